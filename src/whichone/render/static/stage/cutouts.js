// A photo does not change when an order is carried out. So a moved thing's pixels are cut out and drawn at its new
// place, and its old place is veiled. All is in the stage's pixels.

import { svg } from "../dom.js";
import { bounds, cornersOf, pathOf, sides } from "./geometry.js";

let held = {}; // the one photo that has an address
let count = 0;

// The photo fills `photoBox`, and shows the thing in `seenBox`. The thing's `loops` and `box` are where it is now.
export function cutOut(photo, photoBox, seenBox, { loops, box }) {
  const carried = bounds(cornersOf(photoBox).map(mapping(seenBox, box)));
  const [[x, y], [width, height]] = [carried, sides(carried)];
  const id = `cutout-${count++}`;
  const image = { href: addressOf(photo), x, y, width, height, preserveAspectRatio: "none" };
  const clip = svg("clipPath", { id }, svg("path", { d: pathOf(loops) }));
  const vacated = loops.map((loop) => loop.map(mapping(box, seenBox)));
  return {
    pixels: svg("g", { class: "cutout" }, clip, svg("image", { ...image, "clip-path": `url(#${id})` })),
    veil: svg("path", { d: pathOf(vacated), class: "vacated" }),
  };
}

// Takes each point of the one box to the same point of the other.
function mapping(from, to) {
  const stretch = sides(to).map((side, axis) => side / (sides(from)[axis] || 1));
  return (point) => point.map((part, axis) => to[axis] + (part - from[axis]) * stretch[axis]);
}

function addressOf(photo) {
  if (held.photo !== photo) {
    URL.revokeObjectURL(held.address);
    held = { photo, address: URL.createObjectURL(photo) };
  }
  return held.address;
}
