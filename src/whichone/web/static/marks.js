// What the stage is to show of a record: its things, a mark on some, and arrows between them.

import { relationOf, rolesOf, verbOf } from "./replies.js";

const ROLE_TAGS = { source: "from", instrument: "with", recipient: "to" };

// A mark has a `kind` and a `tag`, and the later of two on one thing wins. An arrow joins ids or positions.
export function markedScene({ state, latest }) {
  const turn = latest.hear ?? latest.choose;
  const marks = new Map();
  const mark = (kind, tag) => (thing) => marks.set(thing.id, { kind, tag: tag(thing) });
  const things = thingsOf(state, turn, latest.look);
  const withIds = (ids) => ids.map((id) => things.get(id)).filter(Boolean);

  for (const change of latest.look ? ["kept", "new", "gone"] : []) {
    withIds(latest.look[change]).forEach(mark(change, ({ label }) => `${change}: ${label}`));
  }
  withIds(state.forbidden).forEach(mark("forbidden", ({ label }) => `⊘ ${label}`));
  if (latest.describe) withIds([latest.describe.id]).forEach(mark("found", () => latest.describe.phrase));
  for (const step of turn?.steps ?? []) {
    const settled = rolesOf(step).filter(([, answer]) => answer.outcome === "found");
    for (const [role, answer] of settled.reverse()) answer.referents.forEach(markOfRole(mark, step, role));
  }
  if (turn?.outcome === "found" && !turn.steps.length)
    turn.referents.forEach(mark("found", ({ label }) => `✓ ${label}`));
  for (const { number, ids } of optionsOf(state)) withIds(ids).forEach(mark("option", () => `${number}`));

  return { state, things: [...things.values()], marks, arrows: arrowsOf(turn, state) };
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

function markOfRole(mark, step, role) {
  const isWhatIsBanned = step.forbidden && (role === "theme" || !step.theme);
  if (isWhatIsBanned) return mark("forbidden", () => `⊘ don't ${verbOf(step)}`);
  if (step.forbidden) return () => {};
  if (role === "theme") return mark("found", ({ label }) => `✓ ${label}`);
  return mark("goal", ({ label }) => `${ROLE_TAGS[role] ?? relationOf(step.goal)} ${label}`);
}

// Only for settled roles: a guess would look like a plan. A thing starts where an earlier step has left it.
function arrowsOf(turn, { viewpoint }) {
  const arrows = [];
  const moved = new Map();
  for (const { forbidden, theme, goal, recipient } of turn?.steps ?? []) {
    const end = goal ?? recipient;
    if (forbidden || end?.outcome !== "found" || (theme && theme.outcome !== "found")) continue;
    const movers = theme
      ? theme.referents.map(({ id }) => ({ id }))
      : viewpoint
        ? [{ position: viewpoint.position }]
        : [];
    movers.forEach((mover, place) => {
      const landmark = end.referents[0] && { id: end.referents[0].id };
      const to = end.position && place === 0 ? { position: end.position } : landmark; // it is the first theme's
      if (!to) return;
      arrows.push({ from: moved.get(mover.id) ?? mover, to, moves: mover.id, isReady: turn.ready });
      moved.set(mover.id, to);
    });
  }
  return arrows;
}
