// Things glide to where an order has put them. The stage is already drawn as they end up.

import { $ } from "../dom.js";
import { minus } from "./geometry.js";

const DURATION = 700; // milliseconds
const LIFT = 0.25; // of the way's length
const FRAMES = 12;

// `earlier` has the things as they were.
export function glide(earlier, layout) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const before = new Map(earlier.map((thing) => [thing.id, thing]));
  const timing = { duration: DURATION, easing: "ease-in-out" };
  layout.shapes.forEach(({ thing }, place) => {
    if (!before.has(thing.id)) return;
    const way = minus(layout.middleOf(before.get(thing.id)), layout.middleOf(thing));
    $("shapes").children[place].animate(arcFrom(way), timing);
  });
  for (const id of ["marks", "tags"]) $(id).animate({ opacity: [0, 0, 1], offset: [0, 0.9, 1] }, timing);
}

function arcFrom([x, y]) {
  return Array.from({ length: FRAMES + 1 }, (_, frame) => {
    const left = 1 - frame / FRAMES;
    const height = 4 * left * (1 - left) * LIFT * Math.hypot(x, y);
    return { translate: `${left * x}px ${left * y - height}px` };
  });
}
