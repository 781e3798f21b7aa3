// What the page does.

import { blobAddress, call, json } from "./api.js";
import { $, drawScene, logReply, logUser, suggest } from "./view.js";

const NO_MARKS = { marks: new Map() };

let talk = null; // the conversation, as the server last showed it
let shown = NO_MARKS;
let fileIsView = false;
let last = Promise.resolve();

const path = (rest = "") => `conversations/${talk.id}${rest}`;

// Actions run one after the other, with progress while they last and their error if they fail.
function act(waiting, action) {
  last = last.then(async () => {
    $("problem").hidden = true;
    let isDone = false;
    const ticker = setInterval(async () => {
      const health = await json("GET", "health").catch(() => ({}));
      $("busy").lastElementChild.textContent = health.models === "loading" ? health.step || "Loading the models…" : waiting;
      $("busy").hidden = isDone;
    }, 300);
    try {
      await action();
    } catch (error) {
      Object.assign($("problem"), { textContent: error.message, hidden: false });
    }
    clearInterval(ticker);
    $("busy").hidden = isDone = true;
  });
}

async function refresh(marked) {
  [talk, shown] = [await json("GET", path()), marked];
  drawScene(talk, shown, pick);
  const contenders = talk.entities.filter((entity) => shown.outcome === "ambiguous" && shown.marks.has(entity.id));
  const numbered = contenders.map((entity) => [`${shown.marks.get(entity.id)}: ${entity.label}`, () => pick(entity)]);
  suggest(contenders.length ? numbered.toSorted(([a], [b]) => parseInt(a) - parseInt(b)) : ideas().map((line) => [line, () => say(line)]));
  if (document.activeElement === document.body) $("line").focus({ preventScroll: true });
}

function ideas() {
  if (shown.outcome === "found") return ["no, the other one", "the thing closest to it", "call it my favourite"];
  const labels = talk.entities.map((entity) => entity.label);
  const repeated = labels.find((label, place) => labels.indexOf(label) < place);
  const single = labels.findLast((label) => labels.indexOf(label) === labels.lastIndexOf(label));
  const absent = ["fork", "umbrella"].find((label) => !labels.includes(label));
  return [single && `hand me the ${single}`, `pass me the ${repeated ?? "thing"}`, absent && `where is the ${absent}?`].filter(Boolean);
}

async function answer(turn) {
  logReply(turn);
  if (turn.kind === "unclear") return;
  const numbered = (turn.options ?? []).flatMap((ids, place) => ids.map((id) => [id, `${place + 1}`]));
  const marks = new Map(numbered.length ? numbered : turn.referents.map((one) => [one.id, `✓ ${one.label}`]));
  await refresh({ marks, outcome: turn.outcome });
}

function say(line) {
  act("Looking…", async () => {
    logUser(line);
    await answer(await json("POST", path("/hear"), { line }));
  });
}

function pick(entity) {
  act("Looking…", async () => {
    if (shown.outcome === "ambiguous" && shown.marks.has(entity.id)) {
      logUser(`Number ${shown.marks.get(entity.id)}`);
      return answer(await json("POST", path("/choose"), { entity: entity.id }));
    }
    logUser("What would you call this?");
    const { phrase, distinguishing } = await json("POST", path("/describe"), { entity: entity.id });
    logReply({ reply: `That is ${phrase}${distinguishing ? "" : ", but I can't tell it from the others in words"}.` });
    await refresh({ marks: new Map([[entity.id, phrase]]), outcome: "found" });
  });
}

function open(file, isView) {
  act("Looking at the photo…", async () => {
    const form = new FormData();
    if (file) form.append("image", file);
    const scene = await (file ? json("POST", "scenes", form) : json("POST", "scenes/sample"));
    try {
      await (isView ? look(scene) : start(scene));
      URL.revokeObjectURL($("photo").src);
      $("photo").hidden = !scene.has_photo;
      if (scene.has_photo) $("photo").src = await blobAddress(`scenes/${scene.id}/photo`);
    } finally {
      await call("DELETE", `scenes/${scene.id}`);
    }
    [$("start").hidden, $("talk").hidden, $("tools").hidden] = [true, false, false];
    await refresh(NO_MARKS);
    $("line").focus({ preventScroll: true });
  });
}

async function start(scene) {
  end();
  talk = await json("POST", "conversations", { scene: scene.id });
  $("log").replaceChildren();
  logReply({ reply: "Ask me for anything in the scene, even if it has no box yet." });
}

async function look(scene) {
  const view = await json("POST", path("/look"), { scene: scene.id });
  logUser("Here is a new view.");
  logReply(view);
}

function end() {
  if (talk) call("DELETE", path()).catch(() => {}); // it may have expired
}

function chooseFile(isView) {
  fileIsView = isView;
  $("file").click();
}

$("choose").onclick = $("new-photo").onclick = () => chooseFile(false);
$("new-view").onclick = () => chooseFile(true);
$("sample").onclick = () => open(null, false);
$("file").onchange = () => {
  if ($("file").files.length) open($("file").files[0], fileIsView);
  $("file").value = "";
};
$("download").onclick = () =>
  act("Saving…", async () => {
    const link = { href: await blobAddress(path("/file")), download: "conversation.jsonl" };
    Object.assign(document.createElement("a"), link).click();
  });
$("say").onsubmit = (event) => {
  event.preventDefault();
  if ($("line").value.trim()) say($("line").value.trim());
  $("line").value = "";
};
document.onpaste = ({ clipboardData }) => {
  if (clipboardData.files.length) open(clipboardData.files[0], false);
};
document.ondragover = document.ondragleave = document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop" && event.dataTransfer.files.length) open(event.dataTransfer.files[0], false);
};
addEventListener("pagehide", (event) => event.persisted || end());
