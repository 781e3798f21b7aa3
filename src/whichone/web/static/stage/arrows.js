// A command's arrows, each from a theme to its goal. In a room, a ghost of the theme shows where it would end up.

import { svg } from "../dom.js";
import { around, distance, minus, pathOf, plus, times } from "./geometry.js";

const HEAD = 15; // pixels
const BOW = 0.3; // of an arrow's length

// Each has its `nodes`, and the `room` that tags should leave at its end.
export function drawnArrows(arrows, layout) {
  const shapes = new Map(layout.shapes.map((shape) => [shape.thing.id, shape]));
  return arrows.flatMap(({ from, to, moves, isReady }) => {
    const endOf = ({ id, position }) => (position && layout.placed(shapes.get(moves)?.thing, position)) || shapes.get(id);
    const [start, end] = [endOf(from), endOf(to)];
    if (!start || !end) return [];
    const room = [around(end.anchor, 1.5 * HEAD), ...(end.ghost ? [end.box] : [])];
    return [{ nodes: [end.ghost, arrow(start.anchor, end.anchor, isReady)].filter(Boolean), room }];
  });
}

// It bows upwards, as a thing that is carried would go.
function arrow(start, end, isReady) {
  if (distance(start, end) < 1) return null;
  const [x, y] = minus(end, start);
  const control = plus(times(plus(start, end), 0.5), times(x > 0 ? [y, -x] : [-y, x], BOW));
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
