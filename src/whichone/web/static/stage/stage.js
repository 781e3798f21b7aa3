// The stage: it draws a marked scene, and says what a click is on.
//
// A layout, from picture.js or room.js, is in the stage's pixels. It has `shapes` from back to front, each with its
// `thing`, `loops`, `box`, `anchor` and drawn `body`; the `ground` and the `people`; and three conversions: `project`
// for a place, `placed` for a thing at a position, and `pointerAt` from a point of the stage to a gesture.

import { $, single, svg } from "../dom.js";
import { drawnArrows } from "./arrows.js";
import { around, distance, encloses, holds, minus, pathOf } from "./geometry.js";
import { letter } from "./lettering.js";
import { layOutPicture, proportionOf } from "./picture.js";
import { isRoom, layOutRoom } from "./room.js";
import { Tags } from "./tags.js";
import { camera, dragBy, offerViews } from "./viewpoints.js";

const ROOM_PROPORTION = 1.25;
const SLACK = 6; // pixels: a click this near a tiny thing is on it, and a shorter drag is a click

let scene, layout, onPick;
let pointer = null;
let dragged = null; // where a drag has got to

export function drawStage(marked) {
  scene = marked;
  const isInMetres = isRoom(scene.state);
  if (isInMetres) offerViews(scene.state, draw);
  $("viewing").hidden = !isInMetres;
  $("stage").className = isInMetres ? "room" : scene.state.has_photo ? "photo" : "boxes";
  $("stage").style.setProperty("--proportion", isInMetres ? ROOM_PROPORTION : proportionOf(scene));
  draw();
}

// The listener is given the id of what was picked, if anything, and the click as a pointer.
export function listenToStage(listener) {
  onPick = listener;
}

// At the middle of a thing, or null if it has no place on the stage.
export function pointerAt(id) {
  const shape = shapeWith(id);
  return shape ? layout.pointerAt(shape.anchor, shape) : null;
}

export function showPointer(where) {
  pointer = where;
  const [cx, cy] = where ? layout.project(where.place) : [];
  $("pointer").replaceChildren(...(where ? [15, 4].map((r) => svg("circle", { cx, cy, r })) : []));
}

export function highlight(id) {
  const shape = shapeWith(id);
  $("hovered").setAttribute("d", shape ? pathOf(shape.loops) : "");
  $("drawing").classList.toggle("over", Boolean(shape));
  $("hovered-name").textContent = shape ? scene.state.looks[id].name : "";
}

function draw() {
  const size = [$("stage").clientWidth, $("stage").clientHeight];
  if (!scene || !size[0]) return;
  layout = isRoom(scene.state) ? layOutRoom(scene, size, camera) : layOutPicture(scene, size);
  const marked = layout.shapes.filter(({ thing }) => scene.marks.has(thing.id));
  const arrows = drawnArrows(scene.arrows, layout);
  const tags = new Tags(
    size,
    arrows.flatMap(({ room }) => room),
  );
  const leaders = letter(layout, scene, tags, { pick: (id) => onPick(id), highlight, shapeAt: topmostAt });
  $("ground").replaceChildren(...layout.ground);
  $("shapes").replaceChildren(...layout.shapes.map(drawnShape), ...layout.people.map(({ body }) => body));
  $("marks").replaceChildren(...marked.map(drawnMark), ...leaders, ...arrows.flatMap(({ nodes }) => nodes));
  $("drawing").classList.toggle("marked", marked.length > 0);
  showPointer(pointer);
  highlight(null);
}

const drawnShape = ({ thing, body }) => svg("g", { class: "thing", "data-id": thing.id }, body);

function drawnMark({ thing, loops }) {
  const [d, { kind }] = [pathOf(loops), scene.marks.get(thing.id)];
  return svg(
    "g",
    { class: `mark ${kind}`, "data-id": thing.id },
    svg("path", { d, class: "halo" }),
    svg("path", { d, class: "edge" }),
  );
}

const shapeWith = (id) => layout?.shapes.find(({ thing }) => thing.id === id);

// A hole counts as part of a thing: the coffee is in the cup.
function isAt({ thing, box, loops, anchor }, point) {
  const isInside = holds(box, point) && loops.some((loop) => encloses([loop], point));
  return !thing.isGone && (isInside || holds(around(anchor, SLACK), point));
}

const topmostAt = (point) => layout.shapes.findLast((shape) => !shape.isSetting && isAt(shape, point));

// The options of a question come before whatever lies over them. Where they overlap, the nearest middle wins.
function pickedAt(point) {
  const options = layout.shapes.filter(
    (shape) => scene.marks.get(shape.thing.id)?.kind === "option" && isAt(shape, point),
  );
  const [nearest] = options.sort((a, b) => distance(a.anchor, point) - distance(b.anchor, point));
  return nearest ?? topmostAt(point);
}

function pointOf({ clientX, clientY }) {
  const { left, top } = $("drawing").getBoundingClientRect();
  return [clientX - left, clientY - top];
}

// A drag may start on a tag. Once it is one, the stage captures it, so it ends in no click on a thing.
$("stage").onpointerdown = (event) => {
  dragged = isRoom(scene.state) ? pointOf(event) : null;
};
$("stage").onpointermove = (event) => {
  if (!event.buttons || !dragged) return;
  const point = pointOf(event);
  if (!$("stage").hasPointerCapture(event.pointerId) && distance(point, dragged) < SLACK) return;
  $("stage").setPointerCapture(event.pointerId);
  dragBy(minus(point, dragged));
  dragged = point;
};
$("stage").onpointerup = $("stage").onpointercancel = () => (dragged = null);
$("drawing").onpointermove = (event) => highlight(pickedAt(pointOf(event))?.thing.id);
$("drawing").onpointerleave = () => highlight(null);
$("drawing").onclick = single((event) => {
  const point = pointOf(event);
  onPick(pickedAt(point)?.thing.id, layout.pointerAt(point, topmostAt(point)));
});
new ResizeObserver(draw).observe($("stage"));
