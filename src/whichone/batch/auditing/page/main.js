// What each action of the reviewer does.
//
// Only Accept and Reject move on to the next case, so a new target is seen before it is left. A number saves its thing
// at once. A click on the scene may have meant something else, so it only selects, and only Enter saves a selection.

import { arm, isArmed, listenForBoxes } from "./boxes.js";
import { data, earlierStatusOf, isAsFiled, isPlural, keptOf, standingOf } from "./cases.js";
import { correctedLines } from "./corrections.js";
import { Decisions } from "./decisions.js";
import { $, element, single } from "./dom.js";
import { drawGrounds } from "./grounds.js";
import { listenForKeys } from "./keys.js";
import { awaitPause, isTooSoon, noteOpening, resume } from "./pace.js";
import { Queue } from "./queue.js";
import { drawScene } from "./scene.js";
import { listenToStage } from "./stage/stage.js";
import { accountOf, accountOfLosses, accountOfUndoing, nameOf } from "./wording.js";

const decisions = new Decisions(() => ($("unsaved").hidden = false));
const queue = new Queue(decisions, onOpen);

let selection = null; // a thing, as a decision would keep it
let isClose = false;
let note = ""; // shown in place of what was last saved
let warning = ""; // that decisions were dropped. It stays until a decision is made

const openCase = () => data.cases[queue.number];
const standing = () => standingOf(openCase(), decisions.of(queue.number), selection);
const selectedName = () => nameOf({ ...selection, entity: selection.id });
const wouldRemove = ({ one, targets, selected }) => isPlural(one) && targets.includes(selected);
const canRetarget = () => openCase()?.isCommand === false;

function onOpen() {
  note = selection ? `Not saved: ${selectedName()} was only selected.` : "";
  selection = null;
  noteOpening(false);
  arm(false);
  draw();
}

function tell(text) {
  note = text;
  draw();
}

// Wraps an action that saves, so that it does nothing to a case that the reviewer cannot have seen.
const ifSeen =
  (action) =>
  (...given) => {
    if (!openCase()) return;
    if (isScrolledAway()) return bringBack();
    if (!isTooSoon()) return action(...given);
    drop(warning || `Too fast: what you pressed on case ${openCase().id} was ignored. Pause, and then go on from it.`);
  };

function drop(why) {
  awaitPause();
  warning = why;
  draw();
}

// As it is while the help or the figures are read.
const isScrolledAway = () => $("case").getBoundingClientRect().bottom < innerHeight / 3 && scrollY > 0;

function bringBack() {
  $("case").scrollIntoView();
  tell("Nothing was saved, since the case was out of sight.");
}

function save(decision) {
  decisions.make(queue.number, decision);
  selection = null;
  warning = "";
  arm(false);
  tell(`Saved: ${accountOf(openCase(), decision)}`);
}

function saveAndMoveOn(decision) {
  save(decision);
  const saved = note;
  if (queue.isAtTheEnd) return tell(`${saved} That was the last case in the list.`);
  queue.move(1);
  noteOpening(true);
  tell(saved);
}

// The case with this change, or as its file has it if that is no change.
function decisionFor({ outcome, things } = {}) {
  if (outcome && !isAsFiled(openCase(), { outcome, things })) return { status: "retargeted", outcome, things };
  return { status: earlierStatusOf(openCase()) ?? "accepted" };
}

// Both keep a new target, so that neither can put the old one back. A selection may be a new target or a mere look.
const accept = ifSeen(() =>
  selection
    ? drop(`Case ${openCase().id} was not accepted, because a selection was neither saved nor cancelled.`)
    : saveAndMoveOn(decisionFor(decisions.of(queue.number))),
);
const reject = ifSeen(() => saveAndMoveOn({ ...decisions.of(queue.number), status: "rejected" }));

const retarget = ifSeen((outcome, things = []) => canRetarget() && save(decisionFor({ outcome, things })));

// The reviewer has seen what is selected, so this needs no pause.
function confirm() {
  if (!selection) return;
  resume();
  toggle(selection);
}

// It becomes the one target or, in a plural, it joins the targets or leaves them.
function toggle(thing) {
  const { one, things, targets, selected } = standingOf(openCase(), decisions.of(queue.number), thing);
  const others = isPlural(one) ? targets.filter((id) => id !== selected) : [];
  const ids = wouldRemove({ one, targets, selected }) ? others : [...others, selected];
  if (!ids.length) return cancel("That is the last target. Press M if the phrase means nothing.");
  retarget("found", ids.map((id) => keptOf(things[id])));
}

// No single click takes a target away from a plural.
function choose(id) {
  const now = standing();
  (wouldRemove({ ...now, selected: id }) ? select : toggle)(keptOf(now.things[id]));
}

const clear = ifSeen(() => {
  if (decisions.of(queue.number)) return save(undefined);
  const isInTheFile = earlierStatusOf(openCase());
  tell(isInTheFile ? "That decision is part of the file. To change it, decide again." : "There is nothing to clear.");
});

function undo() {
  const number = decisions.latest;
  if (number === undefined) return tell("There is nothing to undo.");
  const undone = decisions.of(number);
  decisions.undo();
  selection = null;
  warning = "";
  queue.open(number);
  if (isScrolledAway()) $("case").scrollIntoView();
  tell(accountOfUndoing(openCase(), undone, decisions.of(number)));
}

function select(thing) {
  if (!canRetarget()) return;
  selection = thing;
  tell("");
}

// A click on a floor or a wall is a click on nothing, and to select the one target would change nothing.
function pick(id) {
  const { things, targets } = standing();
  const isNothing = id === undefined || things[id].structure || `${targets}` === `${id}`;
  select(isNothing ? null : keptOf(things[id]));
}

function selectNext(step) {
  if (!canRetarget()) return;
  const { one, things, selected } = standing();
  const ids = [...new Set([...one.options, ...data.scenes[one.scene].things.keys()])];
  const from = ids.includes(selected) ? ids.indexOf(selected) : -Math.max(step, 0);
  if (ids.length) select(keptOf(things[ids.at((from + step) % ids.length)]));
}

function cancel(why = "") {
  resume();
  arm(false);
  selection = null;
  warning = "";
  tell(why);
}

function toggleDrawing() {
  if (!openCase() || $("draw").hidden) return;
  arm(!isArmed());
  select(null);
}

function toggleView() {
  const { firstElementChild: slanted, lastElementChild: fromAbove } = $("views");
  (fromAbove?.ariaPressed === "true" ? slanted : fromAbove)?.click();
}

function toggleZoom() {
  isClose = !isClose;
  draw();
}

function download() {
  const file = new Blob(correctedLines(decisions), { type: "application/x-ndjson" });
  const link = element("a", { href: URL.createObjectURL(file), download: `${data.file}-corrected.jsonl` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function draw() {
  queue.draw();
  $("empty").hidden = Boolean(openCase());
  $("case").hidden = $("actions").hidden = !openCase();
  drawLosses();
  drawMessage();
  if (!openCase()) return;
  const now = standing();
  const [status, isDecidedHere] = [queue.statusOf(queue.number), Boolean(decisions.of(queue.number))];
  $("decision").textContent = isDecidedHere ? status : `${status} in an earlier review`;
  $("decision").hidden = status === "undecided";
  $("clear").hidden = !isDecidedHere;
  $("zoom").ariaPressed = String(isClose);
  for (const button of document.querySelectorAll(".retargets")) button.hidden = !canRetarget();
  $("draw").hidden = !canRetarget() || !isAPicture(now);
  drawGrounds(now, choose);
  drawScene(now, isClose);
}

// A case can give its target as a box only if all of the scene's things have one.
function isAPicture({ one }) {
  const { things } = data.scenes[one.scene];
  const hasPhoto = Boolean($(`picture-${one.scene}`));
  return things.every(({ xyxy }) => xyxy) && (hasPhoto || things.some(({ centre }) => !centre));
}

function drawLosses() {
  const { lost } = decisions;
  $("lost").hidden = !lost.length;
  $("losses").textContent = accountOfLosses(lost);
}

function labelOfSaving(now) {
  if (!isPlural(now.one)) return "Save as the target";
  return wouldRemove(now) ? "Remove from the targets" : "Add to the targets";
}

function drawMessage() {
  const aboutSelection = selection && `Selected ${selectedName()}. It is not saved yet.`;
  const prompt = isArmed() ? "Drag over the target, from corner to corner." : aboutSelection;
  $("message").textContent = `${warning} ${prompt || note || lastSaved()}`.trim();
  $("saving").classList.toggle("pending", Boolean(prompt || warning));
  if (selection) $("confirm").firstChild.textContent = labelOfSaving(standing());
  $("confirm").hidden = !selection;
  $("cancel").hidden = !prompt;
  $("undo").hidden = Boolean(prompt);
  $("undo").disabled = decisions.latest === undefined;
}

function lastSaved() {
  const number = decisions.latest;
  return number === undefined ? "" : `Last saved: ${accountOf(data.cases[number], decisions.of(number))}`;
}

const KEYS = {
  a: accept,
  r: reject,
  m: () => retarget("missing"),
  s: () => retarget("ambiguous"),
  b: toggleDrawing,
  c: clear,
  u: undo,
  j: () => queue.move(1),
  k: () => queue.move(-1),
  arrowdown: () => queue.move(1),
  arrowup: () => queue.move(-1),
  arrowright: () => selectNext(1),
  arrowleft: () => selectNext(-1),
  enter: confirm,
  escape: cancel,
  t: () => $("viewing").hidden || $("turn-left").click(),
  v: () => $("viewing").hidden || toggleView(),
  z: toggleZoom,
  f: () => queue.nextReason(),
  d: download,
  "/": () => $("search").select(),
};

// Enter belongs to a button or a link that has the focus.
function actionOf(key, focused) {
  if (key === "enter" && focused.matches("button, a")) return undefined;
  const option = /^[1-9]$/.test(key) ? openCase()?.options[key - 1] : undefined;
  return option === undefined ? KEYS[key] : () => choose(option);
}

listenForKeys(actionOf);
listenToStage({ pick, choose });
listenForBoxes((xyxy) => toggle({ xyxy }));
$("lost").querySelector("button").onclick = () => {
  decisions.noteLost();
  draw();
};
for (const button of document.querySelectorAll("[data-key]")) button.onclick = single(() => KEYS[button.dataset.key]());
addEventListener("storage", ({ key }) => {
  decisions.reread(key);
  tell("");
});
queue.start();
