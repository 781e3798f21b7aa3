// Where tags go: on the stage, over no other tag, and off the middle of any thing that they could be mistaken for.

import { around, clamp, middle, overlap, plus, sides } from "./geometry.js";

const [GAP, EDGE] = [2, 3]; // pixels
const RING = 14; // from one ring of places round a thing to the next
const RINGS_FOR_A_NAME = 3;

export class Tags {
  #size;
  #taken;

  constructor(size, taken) {
    [this.#size, this.#taken] = [size, taken];
  }

  reserve(box) {
    this.#taken.push(box);
  }

  // The box for a tag of this size, or undefined. One that is `needed` may go anywhere, and a name stays close.
  place(size, { box, anchor }, isNeeded) {
    const [reachX, reachY] = size.map((side) => side / 2 + GAP);
    const within = (point) =>
      point.map((part, axis) => clamp(part, size[axis] / 2 + EDGE, this.#size[axis] - size[axis] / 2 - EDGE));
    const fitsOnIt = sides(box).every((side, axis) => side >= size[axis] * (isNeeded ? 1.6 : 0.9));
    const rings = isNeeded ? Math.max(...this.#size) / RING : RINGS_FOR_A_NAME;
    for (const centre of placesFor(box, anchor, [reachX, reachY], fitsOnIt, isNeeded, rings)) {
      const spot = around(within(centre), reachX, reachY);
      if (this.#taken.some((taken) => overlap(taken, spot))) continue;
      this.reserve(spot);
      return around(middle(spot), size[0] / 2, size[1] / 2);
    }
  }
}

// Whether a tag lies on its thing or against it.
export const touches = (spot, box) =>
  overlap(around(middle(spot), ...sides(spot).map((side) => side / 2 + 3 * GAP)), box);

function* placesFor([left, top, right, bottom], anchor, [reachX, reachY], fitsOnIt, isNeeded, rings) {
  const [x, y] = anchor;
  if (fitsOnIt) yield isNeeded ? [x, Math.max(top + reachY + GAP, y - 6 * reachY)] : anchor;
  if (fitsOnIt)
    yield* [
      [x, y + 2 * reachY],
      [x, y - 2 * reachY],
    ];
  yield* [
    [x, top - reachY - GAP],
    [x, bottom + reachY + GAP],
    [right + reachX + GAP, y],
    [left - reachX - GAP, y],
  ];
  for (let ring = 1; ring <= rings; ring++) {
    for (let step = 0; step < 4 + 4 * ring; step++) {
      const angle = (2 * Math.PI * step) / (4 + 4 * ring);
      yield plus(anchor, [Math.sin(angle) * (reachX + ring * RING), -Math.cos(angle) * (reachY + ring * RING)]);
    }
  }
}
