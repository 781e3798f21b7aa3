// A thing of a room as a solid: its faces, where a ray enters it, a ray that means only it, and what it hides.

import { bounds, cross, dot, minus, overlap, plus, times, unit } from "./geometry.js";

const BASE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const POINTED = /\b(pyramid|cone|tetrahedron)$/i;
const SIGNS = [-1, 0, 1];
// To the faces, edges and corners of a cube. None is downwards, where it would meet whatever a thing stands on.
const DIRECTIONS = SIGNS.flatMap((x) => SIGNS.flatMap((y) => [0, 1].map((z) => [x, y, z])))
  .filter((signs) => signs.some(Boolean))
  .map(unit);
const MOST_SORTED = 400; // more things are drawn by their distance alone

const turned = ([x, y, z], yaw) => [x * Math.cos(yaw) - y * Math.sin(yaw), x * Math.sin(yaw) + y * Math.cos(yaw), z];

// Each face lists its corners anticlockwise, as seen from outside. The underside is never seen.
export function solidOf({ label, centre, size = [0, 0, 0], yaw = 0 }) {
  const offsetOf = (signs) => signs.map((sign, axis) => (sign * size[axis]) / 2);
  const corner = (signs) => plus(centre, turned(offsetOf(signs), yaw));
  const taper = POINTED.test(label) ? 0 : 1;
  const low = BASE.map(([x, y]) => corner([x, y, -1]));
  const high = BASE.map(([x, y]) => corner([taper * x, taper * y, 1]));
  const walls = BASE.map((_, at) => [low[at], low[(at + 1) % 4], high[(at + 1) % 4], high[at]]);
  return { centre, size, yaw, base: low, corners: [...low, ...high], faces: taper ? [...walls, high] : walls };
}

export const normalOf = ([first, second, third]) => unit(cross(minus(second, first), minus(third, second)));

// How far along the line it enters the solid's box, or would if it did not pass by.
export function entryOf({ centre, size, yaw }, origin, direction) {
  const from = turned(minus(origin, centre), -yaw);
  const along = turned(direction, -yaw);
  const entries = along.map((part, axis) =>
    Math.abs(part) < 1e-9 ? -Infinity : ((-Math.sign(part) * size[axis]) / 2 - from[axis]) / part,
  );
  return Math.max(...entries);
}

// It starts a `gap` outside the solid and runs through its centre, the way that passes farthest from the others.
export function rayOnlyAt(solid, others, gap) {
  function rayAlong(direction) {
    const origin = plus(solid.centre, times(direction, entryOf(solid, solid.centre, direction) - gap));
    const cosines = others.map(({ centre }) => dot(unit(minus(centre, origin)), direction));
    return { ray: [origin, direction], nearness: cosines.reduce((a, b) => Math.max(a, b), -1) };
  }

  return DIRECTIONS.map(rayAlong).sort((a, b) => a.nearness - b.nearness)[0].ray;
}

// Shapes, each with its `solid` and its `box` on the stage, so that none is drawn over one that hides it.
export function backToFront(shapes, gaze) {
  const byDistance = shapes.toSorted((a, b) => dot(b.solid.centre, gaze) - dot(a.solid.centre, gaze));
  if (shapes.length > MOST_SORTED || !shapes.length) return byDistance;
  const volume = ({ solid }) => solid.size.reduce((product, side) => product * side);
  // Furniture mostly stands square to the largest piece.
  const { yaw } = shapes.reduce((a, b) => (volume(b) > volume(a) ? b : a)).solid;
  const towardsEye = turned(gaze, -yaw).map((part) => (part > 0 ? -1 : 1));
  const nearness = (corner) => turned(corner, -yaw).map((part, axis) => part * towardsEye[axis]);
  const spans = new Map(shapes.map((shape) => [shape, bounds(shape.solid.corners.map(nearness))]));

  function isBefore(a, b) {
    const [mine, theirs] = [spans.get(a), spans.get(b)];
    const slack = (axis) => 0.2 * Math.min(mine[axis + 3] - mine[axis], theirs[axis + 3] - theirs[axis]);
    return [0, 1, 2].some((axis) => mine[axis] >= theirs[axis + 3] - slack(axis));
  }

  // Of two that interlock, as an apple and its bowl do, the smaller is drawn over the larger.
  const covers = (a, b) => overlap(a.box, b.box) && !isBefore(b, a) && (isBefore(a, b) || volume(a) < volume(b));
  const [order, seen] = [[], new Set()];
  const draw = (shape) => {
    if (seen.has(shape)) return;
    seen.add(shape);
    byDistance.filter((other) => covers(shape, other)).forEach(draw);
    order.push(shape);
  };
  byDistance.forEach(draw);
  return order;
}
