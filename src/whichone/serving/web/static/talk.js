// The screen of a conversation: what a line or a click does, and what happens when one is not heard.

import { store } from "./archive.js";
import { awaitedIn, isCarryingOut, pendingIn } from "./conversation.js";
import { $, showPicture } from "./dom.js";
import { drawLog, offerToCarryOut, showLatest } from "./log.js";
import { markedScene, optionsOf } from "./marks.js";
import { drawStage, highlight, listenToStage, pointerAt, showMotion, showPointer } from "./stage/stage.js";
import { clearProblem, inTurn, showProblem } from "./status.js";
import { drawSuggestions } from "./suggestions.js";
import { remember, remembered } from "./tab.js";
import { drawThings } from "./things.js";

const LOST =
  "The server no longer has this conversation: it was restarted, or the conversation was idle for too long. This browser has kept all of it.";
const UNKEPT = "This browser cannot keep a copy of the conversation. Download it before you leave or reload.";
const NO_OPTION = "That is none of them. Click a number, or press Point.";

export let current = null;
let pointer = null; // the gesture that goes with the next line
const unkept = new WeakSet();

export const isKept = (conversation) => !unkept.has(conversation);

export function showTalk(conversation) {
  current = conversation;
  if (!conversation) return;
  point(null);
  draw();
}

export async function keep(conversation) {
  try {
    await store(Object.assign(conversation.record, { time: Date.now() }));
    unkept.delete(conversation);
  } catch {
    if (isKept(conversation)) showProblem(UNKEPT);
    unkept.add(conversation);
  }
}

export function say(line) {
  const gesture = pointer?.gesture;
  send({ said: line, isPointing: Boolean(gesture), act: { route: "hear", body: { line, ...gesture } } });
}

export const look = (file) => send({ said: `Here is a new view: ${file.name}`, act: { route: "look", file } });

const optionWith = (id) => optionsOf(current.record.state).find(({ ids }) => ids.includes(id));

// Several things may share a number, and the click says which of them is meant.
function choose(id) {
  const { number, ids } = optionWith(id);
  const said = ids.length > 1 ? `Number ${number}, this one` : `Number ${number}`;
  sendOnce({ said, act: { route: "choose", body: { entity: id } } });
}

const describe = (id) =>
  sendOnce({ said: "What would you call this?", act: { route: "describe", body: { entity: id } } });

// An earlier press that was not heard is sent again, so that the log has it once.
function carryOut() {
  const unheard = current.record.log.find(isCarryingOut);
  sendOnce(unheard ?? { said: "Carry it out", act: { route: "done", body: { ok: true } } });
}

const isAsking = () => optionsOf(current.record.state).length > 0;
const isPointPressed = () => $("point").ariaPressed === "true";

// While a line is being written, a click is its gesture. Else, while a question is open, only its options count: a
// click that has just missed one must not become a gesture, which would pull at the answer that is typed next.
function pick(id, where = pointerAt(id)) {
  if (isPointPressed() || $("line").value.trim()) return pointAndListen(where);
  if (!isAsking()) return id === undefined ? pointAndListen(where) : describe(id);
  if (optionWith(id)) return choose(id);
  $("hint").textContent = NO_OPTION;
}

function pointAndListen(where) {
  point(where);
  if (where) $("line").focus();
}

function point(where) {
  pointer = where;
  $("point").ariaPressed = String(Boolean(where));
  showPointer(where);
  drawPrompts();
}

// A click is about the scene as it is shown, so one that comes before the last reply is dropped.
function sendOnce(entry) {
  if (!pendingIn(current.record).length) send(entry);
}

function send(entry) {
  const conversation = current;
  const { log } = conversation.record;
  if (log.includes(entry)) log.splice(log.indexOf(entry), 1);
  log.push(Object.assign(entry, { status: "pending" }));
  clearProblem();
  point(null);
  drawEntries();
  showLatest();
  keep(conversation);
  inTurn(entry.act.file ? "Looking at the new view…" : "Looking…", async () => {
    if (entry.status !== "pending") return;
    const { entities } = conversation.record.state;
    await conversation.perform(entry).catch((error) => fail(conversation, entry, error));
    await keep(conversation);
    if (conversation !== current) return;
    draw();
    const moved = (entry.reply && conversation.record.latest.done?.moved) ?? [];
    showMotion(entities.filter((thing) => moved.some(({ id }) => id === thing.id)));
    $("talk-top").scrollIntoView({ block: "nearest" });
  });
}

// The lines that wait behind it may lean on it, so they are not sent either.
function fail(conversation, entry, error) {
  const waiting = pendingIn(conversation.record);
  for (const one of waiting) one.status = "unheard";
  if (error.isFinal) Object.assign(entry, { status: "refused", act: undefined });
  if (error.status !== 404 || conversation !== current) return showProblem(error.message);
  showProblem(LOST, { label: "Go on", action: () => waiting.forEach(send) });
}

function draw() {
  const { record } = current;
  showPicture($("photo"), record.preview);
  drawStage(markedScene(record));
  drawThings(record, { pick, hover: highlight });
  drawEntries();
  drawPrompts();
  showLatest();
}

function drawEntries() {
  const { record } = current;
  drawLog(record.log, { sendAgain: send, highlight });
  offerToCarryOut(pendingIn(record).some(isCarryingOut) ? undefined : awaitedIn(record), carryOut);
}

function drawPrompts() {
  drawSuggestions(current.record, Boolean(pointer), { say, choose });
  $("hint").textContent = hint();
  // On a touch screen the keyboard would rise over the reply.
  const hasLostFocus = document.activeElement === document.body || $("start").contains(document.activeElement);
  if (hasLostFocus && matchMedia("(pointer: fine)").matches) $("line").focus({ preventScroll: true });
}

function hint() {
  if (pointer) return "You are pointing. Now say what you want: “hand me that”.";
  if (isPointPressed()) return "Click where you want to point.";
  return isAsking() ? "Type your answer, or click a number." : "Click a thing to have it described, or press Point.";
}

listenToStage({ pick, choose });
$("point").onclick = () => {
  if (isPointPressed()) return point(null);
  $("point").ariaPressed = "true";
  drawPrompts();
};
$("talk").onkeydown = ({ key }) => {
  if (key === "Escape") point(null);
};
$("say").onsubmit = (event) => {
  event.preventDefault();
  const line = $("line").value.trim();
  $("line").value = "";
  if (line) say(line);
};
new ResizeObserver(showLatest).observe($("log"));

// A half-typed line outlasts a reload.
$("line").value = remembered("draft") ?? "";
addEventListener("pagehide", () => remember("draft", $("line").value));
