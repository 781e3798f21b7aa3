// The screen of a conversation: what it shows, and what a line or a click does.

import { $, showPicture } from "./dom.js";
import { showDraftOf } from "./drafts.js";
import { drawLog, offerToReport, showLatest } from "./log.js";
import { closeOnOptions, markedScene, optionsOf } from "./marks.js";
import { asSwitched, onSwitch } from "./outlining.js";
import { awaitedIn, isReport, pendingIn, shownLogOf, subjectOf, unheardIn } from "./record.js";
import { discardUnheard, onChange, remark, send, sendAgain } from "./sending.js";
import { drawStage, highlight, listenToStage, pointerAt, showMotion, showPointer } from "./stage/stage.js";
import { drawSuggestions } from "./suggestions.js";
import { drawBans, drawThings } from "./things.js";

const NO_OPTION = "That is none of the options. Click a number, or press Point.";
const SMALL_WINDOW = matchMedia("(max-width: 34rem), (max-height: 32rem)");

export let current = null;
let shown = {}; // the `state`, `latest` and `log` of its record, as they were last drawn
let pointer = null; // the gesture that goes with the next line
const early = []; // the lines for a conversation that is still being opened

export function showTalk(conversation) {
  [current, shown] = [conversation, {}];
  showDraftOf(conversation?.record.key);
  showAsOpening(false);
  if (!conversation) return;
  point(null);
  redraw();
}

// The last conversation leaves the screen at once, so that nothing more goes to it.
export function showOpening() {
  showTalk(null);
  showAsOpening(true);
  drawLog(early);
}

// The `lines` that were sent meanwhile, and the `draft` of another.
export function takeEarlyWords() {
  return { lines: early.splice(0).map(({ said }) => said), draft: current ? "" : $("line").value };
}

function showAsOpening(isOpening) {
  $("talk").classList.toggle("opening", isOpening);
  $("tools").inert = $("point").disabled = isOpening;
}

export function say(line) {
  const gesture = pointer?.gesture;
  submit({ said: line, isPointing: Boolean(gesture), act: { route: "hear", body: { line, ...gesture } } });
}

export const look = (file) => submit({ said: `Here is a new view: ${file.name}`, act: { route: "look", file } });

const optionWith = (id) => optionsOf(current.record.state).find(({ ids }) => ids.includes(id));

// Several things may share a number, and the click says which of them is meant.
function choose(id) {
  const { number, ids } = optionWith(id);
  const said = ids.length > 1 ? `Number ${number}, this one` : `Number ${number}`;
  decide(said, "choose", { entity: id });
}

const describe = (id) =>
  submitOnce({ said: "What would you call this?", act: { route: "describe", body: { entity: id } } });

const report = (said, ok) => decide(said, "done", { ok });

// It takes the place of a decision on the same subject that has just gone unheard.
function decide(said, route, body) {
  const subject = subjectOf(route, current.record);
  const last = unheardIn(current.record).at(-1);
  submitOnce({ ...(last?.act.subject === subject && last), said, act: { route, body, subject } });
}

// A click is about the scene as it is shown, so one that comes before the last reply is dropped.
function submitOnce(entry) {
  if (!pendingIn(current.record).length) submit(entry);
}

function submit(entry) {
  if (current) {
    point(null);
    return send(current, entry);
  }
  early.push({ said: entry.said, status: "pending" });
  drawLog(early);
}

const isAsking = () => optionsOf(current.record.state).length > 0;
const isPointPressed = () => $("point").ariaPressed === "true";

// While a line is being written, a click is its gesture. Else, while a question is open, only its options count: a
// click that has just missed one must not become a gesture, which would pull at the answer that is typed next.
function pick(id, where = pointerAt(id)) {
  if (isPointPressed() || $("line").value.trim()) return pointAndListen(where);
  if (!isAsking()) return id === undefined ? pointAndListen(where) : describe(id);
  if (optionWith(id)) return choose(id);
  if (current.record.log.at(-1).reply?.text !== NO_OPTION) return remark(current, NO_OPTION);
  $("talk-top").scrollIntoView({ block: "nearest" });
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

// Only what has changed is drawn again, so a turn that is on its way leaves the stage and the focus alone.
function redraw() {
  const { state, latest, log } = current.record;
  const before = shown;
  shown = { state, latest, log };
  const isNewTurn = latest !== before.latest;
  const hasNewEntries = log.length !== before.log?.length || log.some((entry, at) => entry !== before.log[at]);
  if (isNewTurn && latest.look) point(null);
  if (state !== before.state) drawThings(current.record, { pick, hover: highlight });
  if (state !== before.state || !pendingIn(current.record).length) drawScene();
  if (isNewTurn && before.state && latest.done) showMotion(movedSince(before.state, latest.done));
  if (!hasNewEntries) return;
  drawEntries();
  drawPrompts();
  showLatest();
  if (before.log) $("talk-top").scrollIntoView({ block: "nearest" });
}

const movedSince = ({ entities }, { moved }) => entities.filter((thing) => moved.some(({ id }) => id === thing.id));

function drawScene() {
  const whole = markedScene(current.record);
  const scene = SMALL_WINDOW.matches ? closeOnOptions(whole) : whole;
  drawBans(scene.state);
  showPicture($("photo"), scene.photo);
  drawStage({ ...scene, things: asSwitched(scene.things, current) });
}

function drawEntries() {
  const { record } = current;
  drawLog(shownLogOf(record), {
    unheard: unheardIn(record),
    sendAgain: () => sendAgain(current),
    discard: (entry) => discardUnheard(current, entry),
    highlight,
  });
  offerToReport(pendingIn(record).some(isReport) ? undefined : awaitedIn(record), report);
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
onSwitch(drawScene);
SMALL_WINDOW.onchange = () => current && drawScene();
onChange((conversation) => conversation === current && redraw());
$("point").onclick = () => {
  if (isPointPressed()) return point(null);
  $("point").ariaPressed = "true";
  drawPrompts();
};
$("talk").onkeydown = ({ key }) => {
  if (key === "Escape" && current) point(null);
};
$("say").onsubmit = (event) => {
  event.preventDefault();
  const line = $("line").value.trim();
  $("line").value = "";
  if (line) say(line);
};
new ResizeObserver(showLatest).observe($("log"));
