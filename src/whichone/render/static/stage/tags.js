// Where tags go: on the stage, over no other tag, and where they cannot be taken for another thing's.
//
// A tag has its `size`, and the `box` and `anchor` of what it is for. A spot is the box that a tag takes.

import { area, around, clamp, cornersOf, middle, overlap, plus, sides } from "./geometry.js";
import { pointsOver, topmostAt } from "./seeing.js";

const GAP = 2; // pixels round each tag
const EDGE = 3; // of the stage, which stays free
const RING = 14; // from one ring of places round a thing to the next
const NEAR_RINGS = 4;
const SMALL = 44; // pixels across
const ROOMY = 1.6; // a thing this many times as wide and high as its mark's tag can carry it
const BACKDROP = 5; // a thing with this many times a name's area is only a backdrop to it

export const isSmall = ({ box }) => Math.max(...sides(box)) < SMALL;

// Whether a tag lies on its thing or against it.
export const touches = (spot, box) => overlap(widened(spot), box);

export class Tags {
  #stageSize;
  #shapes;
  #taken;
  #lettered = new Set();

  constructor(stageSize, shapes, taken) {
    this.#stageSize = stageSize;
    this.#shapes = shapes;
    this.#taken = taken;
  }

  // A mark has to be shown, so it goes as far away as it must. It keeps off its rivals where it can.
  placeMark(tag, isByRival) {
    const allRings = Math.max(...this.#stageSize) / RING;
    return (
      this.#place(tag, placesForMark(tag, NEAR_RINGS), (spot) => !isByRival(spot)) ??
      this.#place(tag, placesForMark(tag, allRings), () => true)
    );
  }

  // A name goes on its thing or against it. Where there is no room for that, it is left out.
  placeName(tag) {
    const isOnIt = (point) => topmostAt(this.#shapes, point) === tag.shape;
    const isAgainstIt = (spot) => pointsRound(spot).some(isOnIt) && this.#hidesNoOther(spot, tag);
    return (
      this.#place(tag, pointsOver(tag), (spot) => endsOf(spot).every(isOnIt)) ??
      this.#place(tag, placesBeside(tag), isAgainstIt) ??
      this.#place(tag, pointsOver(tag), (spot) => isOnIt(middle(spot)))
    );
  }

  // A cup's name may lie on the table, if the table has a name of its own.
  #hidesNoOther(spot, tag) {
    const under = topmostAt(this.#shapes, middle(spot));
    if (!under) return true;
    return isSmall(tag) && this.#lettered.has(under) && area(under.box) > BACKDROP * area(spot);
  }

  // At the first of these places that is free and suits it. Undefined if there is none.
  #place({ size, shape }, places, suits) {
    const halves = size.map((side) => side / 2);
    const reach = reachOf(size);
    for (const place of places) {
      const centre = place.map((part, axis) =>
        clamp(part, halves[axis] + EDGE, this.#stageSize[axis] - halves[axis] - EDGE),
      );
      const spot = around(centre, ...halves);
      const withGap = around(centre, ...reach);
      if (this.#taken.some((taken) => overlap(taken, withGap)) || !suits(spot)) continue;
      this.#taken.push(withGap);
      this.#lettered.add(shape);
      return spot;
    }
  }
}

const reachOf = (size) => size.map((side) => side / 2 + GAP);
const widened = ([left, top, right, bottom]) => [left - 3 * GAP, top - 3 * GAP, right + 3 * GAP, bottom + 3 * GAP];

function endsOf(spot) {
  const [left, , right] = spot;
  const [x, y] = middle(spot);
  return [left, x, right].map((across) => [across, y]);
}

// Its middle, and points just outside it: what is seen at any of these, a tag seems to be for.
export function pointsRound(spot) {
  const rim = widened(spot);
  const [, top, , bottom] = rim;
  const [x] = middle(rim);
  return [...endsOf(rim), [x, top], [x, bottom], ...cornersOf(rim)];
}

function* placesForMark(tag, rings) {
  const [x, y] = tag.anchor;
  const [reachX, reachY] = reachOf(tag.size);
  if (sides(tag.box).every((side, axis) => side >= ROOMY * tag.size[axis])) {
    const underItsTop = tag.box[1] + reachY + GAP;
    yield [x, Math.max(underItsTop, y - 6 * reachY)];
    yield [x, y + 2 * reachY];
    yield [x, y - 2 * reachY];
  }
  yield* placesBeside(tag);
  for (let ring = 1; ring <= rings; ring++) {
    const steps = 4 + 4 * ring;
    for (let step = 0; step < steps; step++) {
      const angle = (2 * Math.PI * step) / steps;
      yield plus(tag.anchor, [Math.sin(angle) * (reachX + ring * RING), -Math.cos(angle) * (reachY + ring * RING)]);
    }
  }
}

function* placesBeside({ size, box: [left, top, right, bottom], anchor: [x, y] }) {
  const [reachX, reachY] = reachOf(size);
  yield [x, top - reachY - GAP];
  yield [x, bottom + reachY + GAP];
  yield [right + reachX + GAP, y];
  yield [left - reachX - GAP, y];
}
