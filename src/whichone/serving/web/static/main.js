// Which screen is shown. The browser's history holds the key of the conversation, so Back and reloading find it.

import { json } from "./api.js";
import { onChangeElsewhere, stored } from "./archive.js";
import { Conversation, pendingIn } from "./conversation.js";
import { $, single } from "./dom.js";
import { takeFiles } from "./intake.js";
import { download } from "./saved.js";
import { drawEarlier, offerSamples } from "./start.js";
import { clearProblem, inTurn, showProblem } from "./status.js";
import { current, isKept, keep, look, say, showTalk } from "./talk.js";
import { takeTokenFromAddress } from "./token.js";

let last = null; // the conversation that this tab holds on the server, also while the start page is shown
let isOpening = false;

function show(conversation) {
  const replacesLast = conversation && last && last.record.key !== conversation.record.key;
  if (replacesLast && isKept(last)) last.release();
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
  const record = key && (await stored(key));
  if (key !== history.state) return;
  // What this tab holds is as new as the archive's, unless another tab has gone on.
  const isHeld = key && key === last?.record.key;
  if (isHeld && (!isKept(last) || record?.time <= last.record.time)) return show(last);
  if (!record) return show(null);
  for (const entry of pendingIn(record)) entry.status = "unheard";
  const conversation = new Conversation(record);
  show(conversation);
  inTurn("Taking up the conversation…", () => conversation.reconnect().then(() => keep(conversation)));
}

function begin(waiting, make, ideas, line) {
  if (isOpening) return showProblem("One file is still being opened. Please wait for it.");
  isOpening = true;
  clearProblem();
  inTurn(waiting, async () => {
    const conversation = await make().finally(() => (isOpening = false));
    conversation.record.ideas = ideas;
    clearProblem();
    await keep(conversation);
    history.pushState(conversation.record.key, "");
    show(conversation);
    scrollTo(0, 0);
    if (line) say(line);
  });
}

async function takeUpChange(key) {
  if (!current) return drawEarlier(go);
  if (key !== current.record.key) return;
  const record = await stored(key);
  const isStillShown = key === current?.record.key;
  if (!record || !isStillShown) return;
  const isMidTurn = pendingIn(record).length > 0 || pendingIn(current.record).length > 0;
  if (!isMidTurn) show(new Conversation(record));
}

takeFiles(() => Boolean(current), {
  start: (file) => begin(`Looking at ${file.name}…`, () => Conversation.start(file)),
  resume: (file, saved, image) => begin(`Reading ${file.name}…`, () => Conversation.resume(file, saved, image)),
  view: look,
});
offerSamples((fetched, ideas, line) =>
  begin("Looking at the sample…", () => fetched().then(Conversation.start), ideas, line),
);
onChangeElsewhere(takeUpChange);
$("home").onclick = single(() => go(null));
$("download").onclick = single(() => inTurn("Saving…", () => download(last.record)));
addEventListener("popstate", follow);
addEventListener("beforeunload", (event) => last && !isKept(last) && event.preventDefault());

await follow();
json("GET", "health").catch((error) => showProblem(error.message)); // which asks for the token, if one is needed
