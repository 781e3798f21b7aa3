// The report's data, and the things of one case.
//
// A thing's `id` is its number within the case, as the stage needs one for each. Its `entity` is its id in the scene,
// and a mere box has none.

import { $ } from "./dom.js";
import { area } from "./stage/geometry.js";

export const data = JSON.parse($("data").textContent);

const blaming = new Set(data.reasons.filter(({ blames }) => blames).map(({ name }) => name));

export const blamesTheData = ({ reason }) => blaming.has(reason);

// A target has the box that the case gives it, which the scene's own box for it may only overlap.
export function thingsOf(one) {
  const things = [...data.scenes[one.scene].things, ...one.unlisted].map((thing, id) => ({
    ...thing,
    id,
    entity: thing.id,
  }));
  one.boxes.forEach((xyxy, at) => (things[one.targets[at]].xyxy = xyxy));
  return things;
}

// All that a decision keeps of a thing.
export const keptOf = ({ entity, label, xyxy }) => ({ id: entity, label, xyxy });

// The thing that a decision has kept. A box that none of the things has is added to them.
export function findOrAdd(things, { id, label, xyxy }) {
  const isIt = (thing) => (id === undefined ? !thing.entity && `${thing.xyxy}` === `${xyxy}` : thing.entity === id);
  if (!things.some(isIt)) things.push({ id: things.length, entity: id, label, xyxy });
  return things.find(isIt);
}

// The labelled thing that a mere box covers, by the rule that scores an answer.
export function thingUnder({ xyxy }, things) {
  const overlapOf = (thing) => (thing.label && thing.xyxy ? iou(xyxy, thing.xyxy) : 0);
  const best = things.toSorted((a, b) => overlapOf(b) - overlapOf(a))[0];
  return overlapOf(best) >= data.sameThing ? best : undefined;
}

function iou(a, b) {
  const lengths = [0, 1].map((axis) => Math.min(a[axis + 2], b[axis + 2]) - Math.max(a[axis], b[axis]));
  const shared = Math.max(lengths[0], 0) * Math.max(lengths[1], 0);
  return shared / (area(a) + area(b) - shared);
}

// A case as it stands: with the targets and the outcome that a decision has given it, and any `selection`.
export function standingOf(one, decision, selection) {
  const things = thingsOf(one);
  const isChanged = Boolean(decision?.outcome);
  return {
    one,
    things,
    isChanged,
    targets: isChanged ? decision.things.map((thing) => findOrAdd(things, thing).id) : one.targets,
    expected: decision?.outcome ?? one.expected,
    selected: selection ? findOrAdd(things, selection).id : null,
  };
}

// Whether the case file itself says what this retargeting would.
export function isAsFiled(one, change) {
  const { expected, targets } = standingOf(one, change);
  return expected === one.expected && `${targets.toSorted()}` === `${one.targets.toSorted()}`;
}

// A choice adds one thing to such a case's targets or takes one away, and leaves the rest.
export const isPlural = (one) => one.targets.length > 1;

// The decision that a corrected file has brought with it.
export function earlierStatusOf({ row }) {
  return ["accepted", "retargeted"].find((status) => row.review === JSON.stringify(status));
}
