// A scene in metres, in a parallel view, laid out on the stage. stage.js says what a layout has.

import { svg } from "../dom.js";
import {
  around,
  bounds,
  cornersOf,
  distance,
  dot,
  fitting,
  hull,
  minus,
  pathOf,
  plus,
  times,
  withMargin,
} from "./geometry.js";
import { isAt } from "./seeing.js";
import { backToFront, entryOf, normalOf, rayOnlyAt, solidOf } from "./solids.js";

const MARGIN = 22; // pixels
const DOT = 6; // the radius of a thing without a size
const REACH = 0.35; // of the room's diagonal: how far from its target a click's ray starts
const CLOSE = 0.002; // the same, where other things are in the way

export function isRoom({ has_photo, entities, viewpoint }) {
  if (has_photo || !entities.length) return !has_photo && Boolean(viewpoint);
  return entities.every(({ centre }) => centre) || entities.some(({ xyxy }) => !xyxy);
}

// The way that someone faces, in radians. Without a stated one, it is towards the middle of the things.
export function headingOf({ position, facing }, { entities }) {
  const centres = entities.map(({ centre }) => centre).filter(Boolean);
  const [x, y] = facing ?? minus(times(centres.reduce(plus, [0, 0, 0]), 1 / (centres.length || 1)), position);
  return Math.atan2(y, x);
}

// The camera's `turn` is the heading that runs up the stage, and its `tilt` is how steeply it looks down.
export function layOutRoom({ state, things, arrows, closeOn }, size, { turn, tilt }) {
  const forward = [Math.cos(turn), Math.sin(turn), 0];
  const right = [forward[1], -forward[0], 0];
  const down = minus(times(forward, -Math.sin(tilt)), [0, 0, Math.cos(tilt)]);
  const gaze = minus(times(forward, Math.cos(tilt)), [0, 0, Math.sin(tilt)]);
  const flat = (point) => [dot(point, right), dot(point, down)];

  const placed = things
    .filter(({ centre }) => centre)
    .map((thing) => ({ thing, solid: solidOf(thing), ...state.looks[thing.id] }));
  const poses = [
    ["robot", state.viewpoint],
    ["you", state.speaker],
  ].filter(([, pose]) => pose);
  const goals = arrows.filter(({ to }) => to.position).flatMap(({ to }) => cornersAfter(to, things));
  const { extent, floor, plot } = plotOf(placed, poses);
  const onFloor = ([x, y]) => [x, y, floor];
  const drawnCorners = ({ solid, structure }) => (structure ? solid.base.map(onFloor) : solid.corners);
  const shown = [
    ...cornersOf(plot).map(onFloor),
    ...placed.flatMap(drawnCorners),
    ...poses.map(([, pose]) => onFloor(pose.position)),
    ...goals,
  ];
  const close = placed.filter(({ thing }) => closeOn?.includes(thing.id)).flatMap(drawnCorners);
  const whole = bounds(shown.map(flat));
  const view = close.length ? withMargin(bounds(close.map(flat)), whole) : whole;
  const { toStage, fromStage } = fitting(view, size, MARGIN);
  const project = (point) => toStage(flat(point));
  const polygon = (points, attributes) => svg("path", { d: pathOf([points.map(project)]), ...attributes });

  // Walls, floors and ceilings lie flat, so that they hide nothing.
  function shapeOf({ thing, solid, colour, structure }) {
    const corners = drawnCorners({ solid, structure });
    const anchor = project(structure ? onFloor(solid.centre) : solid.centre);
    const loop = thing.size ? hull(corners.map(project)) : cornersOf(around(anchor, DOT));
    const paint = { class: colour ? "face" : "face uncoloured", fill: colour ?? "none" };
    const drawn = () => {
      if (structure) return structure === "wall" && polygon(corners, { class: "wall" });
      if (!thing.size) return svg("circle", { cx: anchor[0], cy: anchor[1], r: DOT, ...paint });
      return svg("g", {}, ...solid.faces.flatMap((face) => shaded(face, paint)));
    };
    return {
      thing,
      solid,
      anchor,
      loops: [loop],
      box: bounds(loop),
      body: !thing.isGone && drawn(),
      isSetting: Boolean(structure),
    };
  }

  function shaded(face, paint) {
    const normal = normalOf(face);
    if (dot(normal, gaze) > -1e-6) return [];
    const shade = (1 - normal[2] ** 2) * (0.2 + 0.12 * dot(normal, right));
    return [polygon(face, paint), shade > 0.01 && polygon(face, { class: "shade", opacity: shade.toFixed(2) })];
  }

  // A dot on the floor, with an arrow the way that it faces.
  function personOf([name, pose]) {
    const heading = headingOf(pose, state);
    const foot = onFloor(pose.position);
    const step = (angle, length) =>
      plus(foot, times([Math.cos(heading + angle), Math.sin(heading + angle), 0], length * extent));
    const arrow = [foot, step(0.9, 0.035), step(0, 0.08), step(-0.9, 0.035)];
    const anchor = project(foot);
    const body = svg(
      "g",
      { class: `person ${name}` },
      polygon(arrow, {}),
      svg("circle", { cx: anchor[0], cy: anchor[1], r: 8 }),
    );
    return { name, body, anchor, box: bounds([...arrow.map(project), ...cornersOf(around(anchor, 8))]) };
  }

  function ghostOf(thing) {
    const loops = solidOf(thing)
      .faces.filter((face) => dot(normalOf(face), gaze) < 0)
      .map((face) => face.map(project));
    return {
      anchor: project(thing.centre),
      box: bounds(loops.flat()),
      ghost: svg("path", { d: pathOf(loops), class: "ghost" }),
    };
  }

  function endOf(thing, move) {
    if (!move.position) return null;
    if (thing?.size) return ghostOf(after(move, thing));
    return { anchor: project(thing ? move.position : onFloor(move.position)) };
  }

  // The ray runs along the line of sight, to the shape that was clicked or else to the floor. But a ray goes on through
  // what it meets, so where several things lie on that line it would be taken for one that was not clicked.
  function pointerAt(point, shape) {
    const [x, y] = fromStage(point);
    const onLine = plus(times(right, x), times(down, y));
    const place = plus(onLine, times(gaze, depthOf(shape, onLine)));
    const others = standing.filter((other) => other !== shape && !other.thing.isGone);
    if (!standing.includes(shape) || !others.some((other) => isAt(other, point))) {
      return { gesture: { ray: [minus(place, times(gaze, REACH * extent)), gaze] }, place };
    }
    const solids = others.map(({ solid }) => solid);
    return { gesture: { ray: rayOnlyAt(shape.solid, solids, CLOSE * extent) }, place };
  }

  // How far along the line of sight the shape lies, or else the floor.
  function depthOf(shape, onLine) {
    if (!shape || shape.isSetting) return (floor - onLine[2]) / gaze[2];
    return shape.thing.size ? entryOf(shape.solid, onLine, gaze) : dot(shape.solid.centre, gaze);
  }

  const shapes = placed.map(shapeOf);
  const standing = shapes.filter(({ isSetting }) => !isSetting);
  const shadows = standing
    .filter(({ thing }) => thing.size && !thing.isGone)
    .map(({ solid }) => solid.base.map(onFloor));
  return {
    shapes: [...shapes.filter(({ isSetting }) => isSetting), ...backToFront(standing, gaze)],
    ground: [
      polygon(cornersOf(plot).map(onFloor), { class: "floor" }),
      svg("path", { d: pathOf(gridOf(plot).map((line) => line.map(onFloor).map(project))), class: "grid" }),
      ...shadows.map((shadow) => polygon(shadow, { class: "shadow" })),
    ],
    people: poses.map(personOf),
    project,
    middleOf: ({ centre }) => project(centre),
    placed: endOf,
    pointerAt,
  };
}

// The floor is a stated one's top, or else what the lowest thing stands on.
function plotOf(placed, poses) {
  const points = placed.length ? placed.flatMap(({ solid }) => solid.corners) : poses.map(([, pose]) => pose.position);
  const [left, near, lowest, right, far, highest] = bounds(points.length ? points : [[0, 0, 0]]);
  const extent = distance([left, near, lowest], [right, far, highest]) || 1;
  const levels = placed.filter(({ structure }) => structure === "level").map(({ solid }) => solid.corners.at(-1)[2]);
  const floor = Math.min(...levels.filter((height) => height < (lowest + highest) / 2 + 1e-9));
  const rim = placed.some(({ structure }) => structure) ? 0 : 0.06 * extent;
  return {
    extent,
    floor: Number.isFinite(floor) ? floor : lowest,
    plot: [left - rim, near - rim, right + rim, far + rim],
  };
}

// Lines a power of ten apart.
function gridOf([left, near, right, far]) {
  const square = 10 ** Math.floor(Math.log10(Math.max(right - left, far - near, 0.01) / 2.5));
  const steps = (from, to) => {
    const first = Math.ceil(from / square);
    return Array.from({ length: Math.floor(to / square) - first + 1 }, (_, at) => (first + at) * square);
  };
  return [
    ...steps(left, right).map((x) => [
      [x, near],
      [x, far],
    ]),
    ...steps(near, far).map((y) => [
      [left, y],
      [right, y],
    ]),
  ];
}

const after = ({ position, size, yaw }, thing) => ({ ...thing, centre: position, ...(size && { size, yaw }) });

function cornersAfter(move, things) {
  const thing = things.find(({ id }) => id === move.id);
  return thing ? solidOf(after(move, thing)).corners : [move.position];
}
