// What the stage is to show of a record: its things, a mark on some, and arrows between them.

import { awaitedIn } from "./record.js";
import { bannedActsOn, isBannedIn, relationOf, rolesOf } from "./replies.js";
import { isRoom } from "./stage/room.js";

const ROLE_TAGS = { source: "from", instrument: "with", recipient: "to" };
const OVER_A_BAN = ["option", "gone"]; // the only marks that a banned thing takes, outside a ready order
const TICKED = ["found", (label) => `✓ ${label}`];
const NAMED = ["named", (label) => label];
const ROBOT = Symbol("the id of no thing");

// A mark has a `kind` and a `tag`, and the later of two on one thing wins. An arrow leads `to` the end of a move,
// and `from` that of an earlier one or else from the thing itself.
//
// An earlier order that still has its buttons keeps its arrows, and only its things have ticks.
export function markedScene(record) {
  const { state, latest, preview } = record;
  const turn = latest.hear ?? latest.choose;
  const standing = awaitedIn(record) && !turn?.ready && state.order;
  const things = thingsOf(state, turn, latest.look);
  const marks = new Map();

  function mark(ids, kind, tagFor, inTurn = turn) {
    for (const id of ids.filter((one) => things.has(one))) {
      const staysBanned = isBannedIn(inTurn, id, state) && !OVER_A_BAN.includes(kind);
      marks.set(id, staysBanned ? banMarkOf(things.get(id), state) : { kind, tag: tagFor(things.get(id).label) });
    }
  }

  for (const change of latest.look ? ["kept", "new", "gone"] : []) {
    mark(latest.look[change], change, (label) => `${change}: ${label}`);
  }
  if (latest.done) mark(movedIn(latest.done), "found", (label) => `moved: ${label}`);
  for (const thing of things.values()) {
    if (state.forbidden.includes(thing.id) || bannedActsOn(thing.id, state))
      marks.set(thing.id, banMarkOf(thing, state));
  }
  if (latest.describe) mark([latest.describe.id], standing ? "named" : "found", () => latest.describe.phrase);
  for (const { settled } of turn?.captions ?? []) mark(Object.values(settled).flat(), ...NAMED);
  for (const step of turn?.steps ?? []) if (!step.forbidden) markStep(mark, step, turn);
  if (turn?.outcome === "found" && !turn.steps.length) mark(idsOf(turn), ...(standing ? NAMED : subjectMarkOf(turn)));
  if (standing) mark(standing.ids, ...TICKED, { ready: true });
  for (const { number, ids } of optionsOf(state)) mark(ids, "option", () => `${number}`);

  const arrows = standing ? arrowsOf([asStep(standing)], true, state) : arrowsOf(turn?.steps ?? [], turn?.ready, state);
  return { state, photo: preview, things: [...things.values()], marks, arrows, hasOrder: Boolean(standing) };
}

// On a small stage the options of a question in a room are too small to tell apart, so they fill it. What else is
// marked may then lie outside, and has no tag. But a standing order has to stay in view.
export function closeOnOptions(scene) {
  const closeOn = optionsOf(scene.state).flatMap(({ ids }) => ids);
  if (closeOn.length < 2 || !isRoom(scene.state) || scene.hasOrder) return scene;
  const untagged = ([id, mark]) => [id, mark.kind === "option" ? mark : { kind: mark.kind }];
  return { ...scene, closeOn, marks: new Map([...scene.marks].map(untagged)) };
}

// Those of the open question that are still there, under the numbers that the server knows them by.
export function optionsOf({ options, entities }) {
  const present = new Set(entities.map(({ id }) => id));
  return options
    .map(({ ids, phrase }, place) => ({ number: place + 1, phrase, ids: ids.filter((id) => present.has(id)) }))
    .filter(({ ids }) => ids.length);
}

// What has just gone is shown where it last was. A referent may bring an outline that its entity lacks.
function thingsOf(state, turn, view) {
  const gone = state.gone.filter(({ id }) => view?.gone.includes(id)).map((thing) => ({ ...thing, isGone: true }));
  const things = new Map([...state.entities, ...gone].map((thing) => [thing.id, thing]));
  const answers = [turn ?? {}, ...(turn?.steps ?? []).flatMap(rolesOf).map(([, answer]) => answer)];
  for (const { id, mask } of answers.flatMap((answer) => answer.referents ?? [])) {
    if (mask && things.has(id)) things.set(id, { ...things.get(id), mask });
  }
  return things;
}

const idsOf = ({ referents = [] }) => referents.map(({ id }) => id);
const movedIn = (report) => report.moved.map(({ id }) => id);

function banMarkOf({ id, label }, state) {
  return { kind: "forbidden", tag: `⊘ ${state.forbidden.includes(id) ? label : bannedActsOn(id, state)}` };
}

// A tick says that the reply has found it. What a question or an unready order is about is only named.
function subjectMarkOf({ ready, verdict }) {
  const isFound = ready || ["found", "noted"].includes(verdict?.outcome);
  return isFound ? TICKED : NAMED;
}

// The theme is marked last, so that it wins.
function markStep(mark, step, turn) {
  const settled = rolesOf(step).filter(([, answer]) => answer.outcome === "found");
  for (const [role, answer] of settled.reverse()) {
    const ids = idsOf(answer);
    if (role === "theme") {
      mark(ids, ...subjectMarkOf(turn));
    } else {
      mark(ids, "goal", (label) => `${ROLE_TAGS[role] ?? relationOf(step.goal)} ${label}`);
    }
  }
}

const asStep = ({ moves, robot }) => ({ moves, goal: { position: robot } });

// A thing starts where an earlier move has left it. In a step without a theme, it is the robot that moves.
function arrowsOf(steps, isReady, { viewpoint }) {
  const arrows = [];
  const left = new Map(viewpoint ? [[ROBOT, { position: viewpoint.position }]] : []);
  for (const { forbidden, theme, goal, moves = [] } of steps) {
    if (forbidden) continue;
    const ways = !theme && goal?.position ? [{ id: ROBOT, position: goal.position }] : [];
    for (const move of [...moves, ...ways]) {
      arrows.push({ from: left.get(move.id), to: move, isReady });
      left.set(move.id, move);
    }
  }
  return arrows;
}
