// Where a room is seen from: behind the robot, behind the speaker, from above, or wherever it has been dragged to.

import { $, element } from "../dom.js";
import { clamp } from "./geometry.js";
import { headingOf } from "./room.js";

// In radians.
const UP_THE_PAGE = Math.PI / 2;
const FROM_ABOVE = Math.PI / 2;
const TILT = 0.72;
const LEAST_TILT = 0.15;
const ASIDE = 0.3; // so that two sides of a box show
const STEP = Math.PI / 8; // of a button that turns the room
const RADIANS_A_PIXEL = 0.008;

export let camera = null;
let views = new Map();
let chosen = null; // the name of a view, or null once it has been turned
let redraw;

// The choice lasts while the room's viewpoints stay the same, and a named view follows whoever moves.
export function offerViews(state, onChange) {
  const behind = (pose) => ({ turn: (pose ? headingOf(pose, state) : UP_THE_PAGE) + ASIDE, tilt: TILT });
  const offered = new Map([
    [state.viewpoint ? "Robot's view" : "From the front", behind(state.viewpoint)],
    ...(state.speaker ? [["Your view", behind(state.speaker)]] : []),
    ["From above", { turn: UP_THE_PAGE, tilt: FROM_ABOVE }],
  ]);
  const isSameChoice = `${[...offered.keys()]}` === `${[...views.keys()]}`;
  views = offered;
  redraw = onChange;
  if (!isSameChoice) {
    [chosen] = views.keys();
    $("views").replaceChildren(
      ...[...views.keys()].map((name) => element("button", { onclick: () => choose(name) }, name)),
    );
  }
  settle(views.get(chosen) ?? camera);
}

export const dragBy = ([right, down]) => turnBy(-right * RADIANS_A_PIXEL, down * RADIANS_A_PIXEL);

function turnBy(turn, tilt) {
  chosen = null;
  settle({ turn: camera.turn + turn, tilt: clamp(camera.tilt + tilt, LEAST_TILT, FROM_ABOVE) });
  redraw();
}

function choose(name) {
  chosen = name;
  settle(views.get(name));
  redraw();
}

function settle(view) {
  camera = view;
  for (const button of $("views").children) button.ariaPressed = String(button.textContent === chosen);
}

$("turn-left").onclick = () => turnBy(STEP, 0);
$("turn-right").onclick = () => turnBy(-STEP, 0);
