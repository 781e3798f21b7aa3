// A photo, or a scene file of boxes, laid out on the stage. stage.js says what a layout has.

import { svg } from "../dom.js";
import { area, bounds, clamp, cornersOf, fitting, middle, pathOf, sides } from "./geometry.js";
import { outlineOf } from "./outlines.js";

const MARGIN = 34; // pixels round a scene without a photo, for its tags
const SPECK = 0.01; // of the largest part of an outline

function frameOf({ state, things }) {
  const corners = things.filter(({ xyxy }) => xyxy).flatMap(({ xyxy }) => cornersOf(xyxy));
  return state.has_photo || !corners.length ? state.frame : bounds(corners);
}

export function proportionOf(scene) {
  const [width, height] = sides(frameOf(scene));
  return width / height;
}

export function layOutPicture(scene, size) {
  const { state } = scene;
  const frame = frameOf(scene);
  const { toStage, fromStage } = fitting(frame, size, state.has_photo ? 0 : MARGIN);
  const inFrame = (point) => point.map((part, axis) => clamp(part, frame[axis], frame[axis + 2]));

  function shapeOf(thing) {
    const outline = thing.mask && outlineOf(thing.mask);
    const corners = cornersOf(thing.xyxy).map(inFrame).map(toStage);
    const loops = outline ? withoutSpecks(outline.loops).map((loop) => loop.map(toStage)) : [corners];
    const { colour } = state.looks[thing.id];
    const look = state.has_photo
      ? { class: "trace" }
      : { class: colour ? "face" : "face uncoloured", fill: colour ?? "none" };
    const box = bounds(corners);
    const body = !thing.isGone && svg("path", { d: pathOf(loops), ...look });
    return { thing, loops, box, body, anchor: outline ? toStage(outline.inside) : middle(box) };
  }

  const pointerAt = (point) => {
    const at = inFrame(fromStage(point));
    return { gesture: { at }, place: at };
  };
  return {
    shapes: scene.things
      .filter(({ xyxy }) => xyxy)
      .map(shapeOf)
      .sort((a, b) => area(b.box) - area(a.box)),
    ground: [],
    people: [],
    project: toStage,
    placed: () => null, // a position in metres has no place in a picture
    pointerAt,
  };
}

function withoutSpecks(loops) {
  const areas = loops.map((loop) => area(bounds(loop)));
  const largest = areas.reduce((a, b) => Math.max(a, b));
  return loops.filter((_, at) => areas[at] >= SPECK * largest);
}
