// Drawing a box on a picture, by dragging from one corner to the opposite one.

import { $ } from "./dom.js";
import { bounds, distance, sides } from "./stage/geometry.js";
import { SLACK } from "./stage/seeing.js";
import { placeOf } from "./stage/stage.js";

const DIGITS = 4; // that are kept of a box's greatest coordinate

let start = null; // the event that began the drag

export const isArmed = () => $("draw").ariaPressed === "true";

// A finger scrolls the page, unless drawing is armed. Any drag that is under way is dropped.
export function arm(isOn) {
  $("draw").ariaPressed = String(isOn);
  drop();
}

// `onBox` is given the box in the picture's own pixels.
export function listenForBoxes(onBox) {
  const stage = $("stage");
  stage.addEventListener("pointerdown", (event) => {
    const mayDraw = !$("draw").hidden && event.button === 0 && (isArmed() || event.pointerType === "mouse");
    start = mayDraw ? event : null;
  });
  // The stage captures a drag, so that it ends in no click on a thing.
  stage.addEventListener("pointermove", (event) => {
    if (!start || !event.buttons || distance(pointOf(start), pointOf(event)) < SLACK) return;
    stage.setPointerCapture(event.pointerId);
    const box = bounds([start, event].map(pointOf));
    const [left, top, width, height] = [box[0], box[1], ...sides(box)].map((length) => `${length}px`);
    Object.assign($("band").style, { left, top, width, height });
    $("band").hidden = false;
  });
  stage.addEventListener("pointerup", (event) => {
    const corners = start && !$("band").hidden ? [start, event] : null;
    drop();
    if (!corners) return;
    const box = rounded(bounds(corners.map(placeOf)));
    const isASlip = Math.min(...sides(bounds(corners.map(pointOf)))) < SLACK;
    if (!isASlip && Math.min(...sides(box)) > 0) onBox(box);
  });
  stage.addEventListener("pointercancel", drop);
}

function drop() {
  start = null;
  $("band").hidden = true;
}

function pointOf({ clientX, clientY }) {
  const { left, top } = $("stage").getBoundingClientRect();
  return [clientX - left, clientY - top];
}

function rounded(box) {
  const wholeDigits = Math.ceil(Math.log10(Math.max(...box.map(Math.abs), 1e-9)));
  return box.map((side) => Number(side.toFixed(Math.max(DIGITS - wholeDigits, 0))));
}
