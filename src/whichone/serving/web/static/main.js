// Which screen is shown. The browser's history holds the key of the conversation, so Back and reloading find it.

import { json } from "./api.js";
import { onChangeElsewhere, stored } from "./archive.js";
import { Conversation } from "./conversation.js";
import { $, single } from "./dom.js";
import { takeFiles } from "./intake.js";
import { download } from "./saved.js";
import { inItsTurn, keep, keepUpWith, onChange, takeUp } from "./sending.js";
import { drawEarlier, offerSamples } from "./start.js";
import { clearProblem, inTurn, showProblem } from "./status.js";
import { current, look, say, showOpening, showTalk, takeEarlyWords } from "./talk.js";
import { takeTokenFromAddress } from "./token.js";

let last = null; // the conversation that this tab holds on the server, also while the start page is shown
let isOpening = false;

function show(conversation) {
  const left = last;
  if (conversation && left?.isKept && left !== conversation) inItsTurn(left, "Closing…", () => left.release());
  last = conversation ?? last;
  $("start").hidden = Boolean(conversation);
  $("talk").hidden = $("tools").hidden = !conversation;
  document.title = conversation ? `${conversation.record.title} · whichone` : "whichone";
  showTalk(conversation);
  if (!conversation) drawEarlier(go);
}

// To a conversation, or with null to the start page.
function go(key) {
  history.pushState(key, "");
  follow();
}

async function follow() {
  if (takeTokenFromAddress()) history.replaceState(current?.record.key ?? history.state, "", location.pathname);
  const key = history.state;
  if (current && key === current.record.key) return;
  clearProblem();
  const conversation = key && (await conversationWith(key));
  if (key !== history.state) return;
  show(conversation);
  if (conversation) takeUp(conversation);
}

// Null if it has been deleted. The one that this tab holds may have more than the archive could take.
async function conversationWith(key) {
  if (key === last?.record.key) {
    await last.catchUp();
    return last.isDeleted ? null : last;
  }
  const record = await stored(key).catch(() => null);
  return record ? new Conversation(record) : null;
}

// `make` gives the new conversation. It gets `firstLine`, if there is one, and whatever is typed while it opens.
function begin(waiting, make, { firstLine, warning } = {}) {
  if (isOpening) return showProblem("One file is still being opened. Please wait for it.");
  isOpening = true;
  clearProblem();
  if (current) showOpening();
  inTurn(waiting, async () => {
    const conversation = await make().catch(turnBack);
    clearProblem();
    await keep(conversation);
    isOpening = false;
    const { lines, draft } = takeEarlyWords();
    history.pushState(conversation.record.key, "");
    show(conversation);
    scrollTo(0, 0);
    $("line").value = draft;
    for (const line of [firstLine, ...lines].filter(Boolean)) say(line);
    if (warning) showProblem(warning);
  });
}

// The lines that were meant for a file that will not open must not go to the conversation before it.
function turnBack(error) {
  isOpening = false;
  const unsent = takeEarlyWords().lines.map((line) => `“${line}”`);
  if (!current && !$("talk").hidden) show(last);
  throw unsent.length ? new Error(`${error.message.replace(/\.$/, "")}. Not sent: ${unsent.join(", ")}.`) : error;
}

function leaveIfDeleted(conversation) {
  if (conversation !== current || !conversation.isDeleted) return;
  history.replaceState(null, "");
  show(null);
  showProblem(`The conversation about ${conversation.record.title} has been deleted in another tab.`);
}

takeFiles(() => Boolean(current), {
  start: (file) => begin(`Looking at ${file.name}…`, () => Conversation.start(file)),
  resume: (file, saved, image) =>
    begin(`Reading ${file.name}…`, () => Conversation.resume(file, saved, image), { warning: saved.warning }),
  view: look,
});
offerSamples((fetched, ideas, firstLine) =>
  begin("Looking at the sample…", async () => Conversation.start(await fetched(), ideas), { firstLine }),
);
onChange(leaveIfDeleted);
onChangeElsewhere((key) => {
  if (!current) drawEarlier(go);
  else if (key === current.record.key) keepUpWith(current);
});
$("home").onclick = single(() => go(null));
$("download").onclick = single(() => {
  const conversation = current;
  inItsTurn(conversation, "Saving…", () => download(conversation.record));
});
addEventListener("popstate", follow);
addEventListener("beforeunload", (event) => last && !last.isKept && event.preventDefault());

await follow();
json("GET", "health").catch((error) => showProblem(error.message)); // which asks for the token, if one is needed
