// Vectors are arrays of any length, and a box is left, top, right and bottom.

export const plus = (a, b) => a.map((part, axis) => part + b[axis]);
export const minus = (a, b) => a.map((part, axis) => part - b[axis]);
export const times = (a, factor) => a.map((part) => part * factor);
export const dot = (a, b) => a.reduce((sum, part, axis) => sum + part * b[axis], 0);
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
export const unit = (a) => times(a, 1 / (Math.hypot(...a) || 1));
export const distance = (a, b) => Math.hypot(...minus(a, b));
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

// The least value along each axis, and then the greatest.
export function bounds(points) {
  const extreme = (pick) => points.reduce((best, point) => best.map((part, axis) => pick(part, point[axis])));
  return [...extreme(Math.min), ...extreme(Math.max)];
}

export const middle = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];
export const sides = ([left, top, right, bottom]) => [right - left, bottom - top];
export const area = (box) => sides(box)[0] * sides(box)[1];
export const around = ([x, y], reachX, reachY = reachX) => [x - reachX, y - reachY, x + reachX, y + reachY];
export const holds = ([left, top, right, bottom], [x, y]) => left <= x && x <= right && top <= y && y <= bottom;
export const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

// With room on every side, as a close view needs. It stays within the `whole` view, so it is never the smaller one.
export function withMargin(box, whole) {
  const margin = 0.15 * Math.max(...sides(box));
  const wide = [box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin];
  return wide.map((side, at) => clamp(side, whole[at % 2], whole[2 + (at % 2)]));
}

// The scale and shift that put a box in the middle of a stage of this size.
export function fitting(box, size, margin) {
  const scale = Math.min(...sides(box).map((side, axis) => (size[axis] - 2 * margin) / Math.max(side, 1e-9)));
  const shift = minus(times(size, 0.5), times(middle(box), scale));
  return {
    toStage: (point) => plus(times(point, scale), shift),
    fromStage: (point) => times(minus(point, shift), 1 / scale),
  };
}

// By the even-odd rule, so a loop inside another is a hole.
export function encloses(loops, [x, y]) {
  let isInside = false;
  for (const loop of loops) {
    loop.forEach(([x0, y0], at) => {
      const [x1, y1] = loop[(at + 1) % loop.length];
      if (y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)) isInside = !isInside;
    });
  }
  return isInside;
}

// Of the smallest convex polygon round the points (Andrew's monotone chain).
export function hull(points) {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const half = (ordered) => {
    const chain = [];
    for (const point of ordered) {
      while (chain.length > 1 && turn(chain.at(-2), chain.at(-1), point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.toReversed())];
}

export const cornersOf = ([left, top, right, bottom]) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

// As the data of an SVG path.
export const pathOf = (loops) =>
  loops.map((loop) => `M${loop.map((point) => point.map((part) => part.toFixed(1))).join("L")}Z`).join("");
