// A command's arrows, each from a thing to where it is to go. A ghost shows the thing there or, in a picture, the spot.

import { svg } from "../dom.js";
import { around, distance, minus, pathOf, plus, times } from "./geometry.js";

const HEAD = 15; // pixels
const BOW = 0.3; // of an arrow's length
const MOST_POINTS = 200; // along one arrow, which may lead far beyond the stage

// Each has its `nodes`, and the `room` that tags should leave for it.
export function drawnArrows(arrows, layout) {
  const shapes = new Map(layout.shapes.map((shape) => [shape.thing.id, shape]));
  return arrows.flatMap(({ from, to, isReady }) => {
    const shape = shapes.get(to.id);
    const [start, end] = [from ? layout.placed(shape?.thing, from) : shape, layout.placed(shape?.thing, to)];
    if (!start || !end) return [];
    const curve = curveOf(start.foot ?? start.anchor, end.anchor);
    const room = [...pointsAlong(curve).map((point) => around(point, HEAD / 3)), ...(end.ghost ? [end.box] : [])];
    return [{ nodes: [end.ghost, arrow(curve, isReady)].filter(Boolean), room }];
  });
}

// A quadratic curve that bows upwards, as a thing that is carried would go.
function curveOf(start, end) {
  const [x, y] = minus(end, start);
  return [start, plus(between(start, end, 0.5), times(x > 0 ? [y, -x] : [-y, x], BOW)), end];
}

const between = (a, b, share) => plus(a, times(minus(b, a), share));

function pointsAlong([start, control, end]) {
  const count = Math.min(MOST_POINTS, Math.ceil(distance(start, end) / HEAD));
  const shares = Array.from({ length: count }, (_, at) => (at + 1) / count);
  return shares.map((share) => between(between(start, control, share), between(control, end, share), share));
}

function arrow([start, control, end], isReady) {
  if (distance(start, end) < 1) return null;
  const back = times(minus(control, end), HEAD / distance(control, end));
  const [neck, wing] = [plus(end, back), times([back[1], -back[0]], 0.55)];
  const shaft = `M${start}Q${control} ${neck}`;
  return svg(
    "g",
    { class: isReady ? "arrow" : "arrow unready" },
    svg("path", { d: shaft, class: "halo" }),
    svg("path", { d: pathOf([[end, plus(neck, wing), minus(neck, wing)]]), class: "head" }),
    svg("path", { d: shaft, class: "shaft" }),
  );
}
