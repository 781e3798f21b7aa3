// What is seen at a point of the stage. Shapes come from back to front, as in a layout.

import { around, encloses, holds, sides } from "./geometry.js";

export const SLACK = 6; // pixels: a point this near a tiny thing is on it
const SHARES = [0.5, 0.3, 0.7, 0.15, 0.85]; // of a box's sides

// A hole counts as part of a thing: the coffee is in the cup.
export function isAt({ thing, box, loops, anchor }, point) {
  const isInside = holds(box, point) && loops.some((loop) => encloses([loop], point));
  return !thing.isGone && (isInside || holds(around(anchor, SLACK), point));
}

export const topmostAt = (shapes, point) => shapes.findLast((shape) => !shape.isSetting && isAt(shape, point));

// Points all over a shape's box, from its middle outwards.
export function pointsOver({ box, anchor }) {
  const [left, top] = box;
  const [width, height] = sides(box);
  const grid = SHARES.flatMap((down) => SHARES.map((across) => [left + across * width, top + down * height]));
  return [anchor, ...grid];
}

// A point of it that nothing lies over, if there is one.
export const visiblePart = (shapes, shape) =>
  pointsOver(shape).find((point) => topmostAt(shapes, point) === shape) ?? shape.anchor;
