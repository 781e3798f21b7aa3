// A photo, or a scene file of boxes, laid out on the stage. stage.js says what a layout has.

import { svg } from "../dom.js";
import { cutOut } from "./cutouts.js";
import { area, around, bounds, clamp, cornersOf, fitting, middle, pathOf, sides, withMargin } from "./geometry.js";
import { outlineOf } from "./outlines.js";

const MARGIN = 34; // pixels round a scene without a photo, for its tags
const SPECK = 0.01; // of the largest part of an outline
const FOOT = 0.1; // of a box's height. Its arrow starts there, since its middle may show another thing
const SPOT = [16, 7]; // pixels: the radii of the ring where a thing is to be set down

function frameOf({ state, things, arrows }) {
  const corners = things.filter(({ xyxy }) => xyxy).flatMap(({ xyxy }) => cornersOf(xyxy));
  const spots = arrows.map(({ to }) => to.at).filter(Boolean);
  return state.has_photo || !corners.length ? state.frame : bounds([...corners, ...spots]);
}

export function proportionOf(scene) {
  const [width, height] = sides(frameOf(scene));
  return width / height;
}

export function layOutPicture(scene, size) {
  const { state, photo } = scene;
  const frame = frameOf(scene);
  const close = scene.things.filter(({ id, xyxy }) => xyxy && scene.closeOn?.includes(id));
  const view = close.length ? withMargin(bounds(close.flatMap(({ xyxy }) => cornersOf(xyxy))), frame) : frame;
  const { toStage, fromStage } = fitting(view, size, state.has_photo ? 0 : MARGIN);
  const inFrame = (point) => point.map((part, axis) => clamp(part, frame[axis], frame[axis + 2]));
  const onStage = (box) => bounds(cornersOf(box).map(toStage));

  function shapeOf(thing) {
    const outline = thing.mask && outlineOf(thing.mask);
    const corners = cornersOf(thing.xyxy).map(inFrame).map(toStage);
    const loops = outline ? withoutSpecks(outline.loops).map((loop) => loop.map(toStage)) : [corners];
    const { colour } = state.looks[thing.id];
    const look = state.has_photo
      ? { class: "trace" }
      : { class: colour ? "face" : "face uncoloured", fill: colour ?? "none" };
    const box = bounds(corners);
    const isMoved = photo && thing.seen_xyxy && !thing.isGone;
    const { pixels, veil } = isMoved ? cutOut(photo, onStage(frame), onStage(thing.seen_xyxy), { loops, box }) : {};
    const body = !thing.isGone && svg("g", {}, pixels, svg("path", { d: pathOf(loops), ...look }));
    const anchor = outline ? toStage(outline.inside) : middle(box);
    const foot = outline ? anchor : [anchor[0], box[3] - FOOT * sides(box)[1]];
    return { thing, loops, box, body, veil, anchor, foot };
  }

  // A position in metres has no place in a picture.
  function placed(_, { at }) {
    if (!at) return null;
    const anchor = toStage(at);
    const ghost = svg("ellipse", { cx: anchor[0], cy: anchor[1], rx: SPOT[0], ry: SPOT[1], class: "ghost" });
    return { anchor, box: around(anchor, ...SPOT), ghost };
  }

  const pointerAt = (point) => {
    const at = inFrame(fromStage(point));
    return { gesture: { at }, place: at };
  };
  const shapes = scene.things.filter(({ xyxy }) => xyxy).map(shapeOf);
  return {
    shapes: shapes.sort((a, b) => area(b.box) - area(a.box)),
    ground: shapes.map(({ veil }) => veil).filter(Boolean),
    people: [],
    photoBox: onStage(frame),
    project: toStage,
    middleOf: ({ xyxy }) => toStage(middle(xyxy)),
    placed,
    pointerAt,
  };
}

function withoutSpecks(loops) {
  const areas = loops.map((loop) => area(bounds(loop)));
  const largest = areas.reduce((a, b) => Math.max(a, b));
  return loops.filter((_, at) => areas[at] >= SPECK * largest);
}
