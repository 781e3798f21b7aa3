// Drawing a box on a picture, by dragging from one corner to the opposite one. Only an armed stage draws.

import { $ } from "./dom.js";
import { bounds, clamp, distance, sides } from "./stage/geometry.js";
import { SLACK } from "./stage/seeing.js";
import { placeOf } from "./stage/stage.js";

const DIGITS = 4; // that are kept of a box's greatest coordinate

let start = null; // the event that began the drag

export const isArmed = () => $("draw").ariaPressed === "true";

// Any drag that is under way is dropped.
export function arm(isOn) {
  $("draw").ariaPressed = String(isOn);
  drop();
}

// `onBox` is given the box in the picture's own pixels.
export function listenForBoxes(onBox) {
  const stage = $("stage");
  // A drag may begin beside the stage, since a box often reaches the picture's edge.
  addEventListener("pointerdown", (event) => {
    const mayDraw = isArmed() && event.button === 0 && !event.target.closest("button, a, nav");
    start = mayDraw ? event : null;
  });
  addEventListener("selectstart", (event) => start && event.preventDefault());
  // The stage captures a drag, so that it ends in no click on a thing.
  addEventListener("pointermove", (event) => {
    if (!start || !event.buttons || distance(pointOf(start), pointOf(event)) < SLACK) return;
    stage.setPointerCapture(event.pointerId);
    const box = bounds([start, event].map(pointOf));
    const [left, top, width, height] = [box[0], box[1], ...sides(box)].map((length) => `${length}px`);
    Object.assign($("band").style, { left, top, width, height });
    $("band").hidden = false;
  });
  addEventListener("pointerup", (event) => {
    const corners = start && !$("band").hidden ? [start, event] : null;
    drop();
    if (!corners) return;
    const box = rounded(bounds(corners.map(onStage).map(placeOf)));
    const isASlip = Math.min(...sides(bounds(corners.map(pointOf)))) < SLACK;
    if (!isASlip && Math.min(...sides(box)) > 0) onBox(box);
  });
  addEventListener("pointercancel", drop);
}

function drop() {
  start = null;
  $("band").hidden = true;
}

function onStage({ clientX, clientY }) {
  const { left, top, right, bottom } = $("stage").getBoundingClientRect();
  return { clientX: clamp(clientX, left, right), clientY: clamp(clientY, top, bottom) };
}

function pointOf(event) {
  const [{ clientX, clientY }, { left, top }] = [onStage(event), $("stage").getBoundingClientRect()];
  return [clientX - left, clientY - top];
}

function rounded(box) {
  const wholeDigits = Math.ceil(Math.log10(Math.max(...box.map(Math.abs), 1e-9)));
  return box.map((side) => Number(side.toFixed(Math.max(DIGITS - wholeDigits, 0))));
}
