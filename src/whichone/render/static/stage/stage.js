// The stage: it draws a marked scene, and says what a click is on.
//
// A layout, from picture.js or room.js, is in the stage's pixels. It has `shapes` from back to front, each with its
// `thing`, `loops`, `box`, `anchor` and drawn `body`; the `ground` and the `people`; and four conversions: `project`
// for a place, `middleOf` for a thing, `placed` for a thing at the end of a move, and `pointerAt` from a point of the
// stage to a gesture. A picture's layout also has the `photoBox`, which its photo fills.
//
// A marked scene has its `state`, `things`, `marks` and `arrows`. A mark has a `kind`, a `tag` and perhaps a `tone`,
// which colours it as another kind. Three more fields are optional: `closeOn` lists the ids of the things that are to
// fill the stage, `named` those that alone may carry their names, and `isSeeThrough` fades all that has no mark.
//
// The page supplies the elements: see `#stage` and `#viewing` in its HTML.

import { $, single, svg } from "../dom.js";
import { drawnArrows } from "./arrows.js";
import { area, distance, minus, pathOf, sides } from "./geometry.js";
import { letter } from "./lettering.js";
import { glide } from "./motion.js";
import { layOutPicture, proportionOf } from "./picture.js";
import { isRoom, layOutRoom } from "./room.js";
import { SLACK, isAt, topmostAt, visiblePart } from "./seeing.js";
import { camera, dragBy, offerViews } from "./viewpoints.js";

const ROOM_PROPORTION = 1.25;

let scene, layout, listeners;
let pointer = null;
let dragged = null; // where a drag has got to

export function drawStage(marked) {
  scene = marked;
  const isInMetres = isRoom(scene.state);
  if (isInMetres) offerViews(scene.state, draw);
  $("viewing").hidden = !isInMetres;
  const kindOfPicture = scene.state.has_photo ? "photo" : "boxes";
  $("stage").className = isInMetres ? "room" : kindOfPicture;
  $("stage").classList.toggle("see-through", Boolean(scene.isSeeThrough));
  $("stage").style.setProperty("--proportion", isInMetres ? ROOM_PROPORTION : proportionOf(scene));
  draw();
}

// Those that have just been drawn at a new place, as they were before.
export function showMotion(earlier) {
  if (earlier.length && layout) glide(earlier, layout);
}

// `pick` is given the id of what was clicked, if anything, and the click as a pointer. `choose` is for a number.
export function listenToStage({ pick, choose }) {
  listeners = { pick, choose };
}

// At a part of the thing that can be seen, or null if it has no place on the stage.
export function pointerAt(id) {
  const shape = shapeWith(id);
  return shape ? layout.pointerAt(visiblePart(layout.shapes, shape), shape) : null;
}

// The point of a picture, in its own pixels, that a pointer's event is at.
export const placeOf = (event) => layout.pointerAt(pointOf(event)).place;

export function showPointer(where) {
  pointer = where;
  const [cx, cy] = where ? layout.project(where.place) : [];
  $("pointer").replaceChildren(...(where ? [15, 4].map((r) => svg("circle", { cx, cy, r })) : []));
}

// One thing is also named.
export function highlight(...ids) {
  const shapes = ids.map(shapeWith).filter(Boolean);
  $("hovered").setAttribute("d", shapes.map(({ loops }) => pathOf(loops)).join(" "));
  $("drawing").classList.toggle("over", shapes.length > 0);
  $("hovered-name").textContent = shapes.length === 1 ? scene.state.looks[shapes[0].thing.id].name : "";
}

function draw() {
  const size = [$("stage").clientWidth, $("stage").clientHeight];
  if (!scene || !size[0]) return;
  layout = isRoom(scene.state) ? layOutRoom(scene, size, camera) : layOutPicture(scene, size);
  const marked = layout.shapes.filter(({ thing }) => scene.marks.has(thing.id));
  const arrows = drawnArrows(scene.arrows, layout);
  const underArrows = arrows.flatMap(({ room }) => room);
  const leaders = letter(layout, scene, size, underArrows, { ...listeners, highlight });
  $("ground").replaceChildren(...layout.ground);
  $("shapes").replaceChildren(...layout.shapes.map(drawnShape), ...layout.people.map(({ body }) => body));
  $("marks").replaceChildren(...marked.map(drawnMark), ...leaders, ...arrows.flatMap(({ nodes }) => nodes));
  $("drawing").classList.toggle("marked", marked.length > 0);
  placePhoto(scene.closeOn && layout.photoBox);
  showPointer(pointer);
  highlight(null);
}

// Without a box, the whole photo fits the stage.
function placePhoto(box) {
  const [left, top, width, height] = box ? [box[0], box[1], ...sides(box)].map((length) => `${length}px`) : [];
  Object.assign($("photo").style, { left: left ?? "", top: top ?? "", width: width ?? "", height: height ?? "" });
}

function drawnShape({ thing, body }) {
  return svg("g", { class: scene.marks.has(thing.id) ? "thing" : "thing unmarked", "data-id": thing.id }, body);
}

function drawnMark({ thing, loops }) {
  const d = pathOf(loops);
  const { kind, tone = "" } = scene.marks.get(thing.id);
  return svg(
    "g",
    { class: `mark ${kind} ${tone}`.trim(), "data-id": thing.id },
    svg("path", { d, class: "halo" }),
    svg("path", { d, class: "edge" }),
  );
}

const shapeWith = (id) => layout?.shapes.find(({ thing }) => thing.id === id);

// The options of a question come before whatever else lies over them. Among themselves, a solid hides what is behind
// it. Boxes do not say which is in front, so there the nearest middle wins.
function pickedAt(point) {
  if (scene.isSeeThrough) return smallestAt(point);
  const isOption = ({ thing }) => scene.marks.get(thing.id)?.kind === "option";
  const options = layout.shapes.filter((shape) => isOption(shape) && isAt(shape, point));
  if (!options.length) return topmostAt(layout.shapes, point);
  if (options[0].solid) return options.at(-1);
  return options.sort((a, b) => distance(a.anchor, point) - distance(b.anchor, point))[0];
}

// Where nothing is hidden, each thing must be within reach. Floors and walls are not, since they lie under every click.
function smallestAt(point) {
  const under = layout.shapes.filter((shape) => !shape.isSetting && isAt(shape, point));
  return under.sort((a, b) => area(a.box) - area(b.box))[0];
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
  const isStillAClick = !$("stage").hasPointerCapture(event.pointerId) && distance(point, dragged) < SLACK;
  if (isStillAClick) return;
  $("stage").setPointerCapture(event.pointerId);
  dragBy(minus(point, dragged));
  dragged = point;
};
$("stage").onpointerup = $("stage").onpointercancel = () => (dragged = null);
$("drawing").onpointermove = (event) => highlight(pickedAt(pointOf(event))?.thing.id);
$("drawing").onpointerleave = () => highlight(null);
$("drawing").onclick = single((event) => {
  const point = pointOf(event);
  listeners.pick(pickedAt(point)?.thing.id, layout.pointerAt(point, topmostAt(layout.shapes, point)));
});
new ResizeObserver(draw).observe($("stage"));
