// Draws a scene into an SVG element: boxes over a photo, or a room as solids.

const ROLES = ["plain", "mentioned", "option", "target", "cursor"]; // later ones are drawn on top
const SMALLEST_SIDE = 0.06; // metres, so that a point can be seen

/** `marks` are {thing, role, tag}. `camera` is {turn, tilt, isClose}; a tilt of 0 radians looks straight down. */
function drawScene(stage, scene, picture, marks, camera, onPick) {
  const placed = marks.filter(({ thing }) => (scene.frame ? thing.xyxy : thing.centre));
  const shapes = placed.map((mark) => ({ ...mark, faces: scene.frame ? flat(mark.thing) : solid(mark.thing, camera) }));
  const poses = Object.entries(scene.poses ?? {}).map(([name, pose]) => poseShape(name, pose, camera));
  const chosen = shapes.filter(({ role }) => ROLES.indexOf(role) >= ROLES.indexOf("option"));
  const frame = camera.isClose && chosen.length ? widened(bounds(chosen)) : (scene.frame ?? bounds([...shapes, ...poses]));
  const [width, height] = [frame[2] - frame[0], frame[3] - frame[1]];
  const letter = 15 * Math.max(width / stage.clientWidth, height / stage.clientHeight);
  stage.setAttribute("viewBox", [frame[0] - letter, frame[1] - letter, width + 2 * letter, height + 2 * letter].join(" "));
  stage.classList.toggle("photo", Boolean(picture));

  const drawn = picture ? [svg("image", { href: picture, width: scene.frame[2], height: scene.frame[3] })] : [];
  // The small lie over the large, so that each can be clicked.
  const rank = (shape) => (picture ? 0 : ROLES.indexOf(shape.role));
  for (const shape of shapes) shape.box = bounds([shape]);
  shapes.sort((a, b) => rank(a) - rank(b) || area(b.box) - area(a.box));
  for (const shape of shapes) {
    const path = svg("path", { d: outline(shape.faces), class: `thing ${shape.role}` });
    if (!picture) path.style.fill = CSS.supports("color", shape.thing.colour ?? "") ? shape.thing.colour : "#c9cdd4";
    path.append(svg("title", {}, `${shape.thing.label} ${shape.thing.id ?? ""}`));
    path.addEventListener("click", () => onPick(shape.thing));
    drawn.push(path);
  }
  drawn.push(...poses.map((pose) => svg("path", { d: outline(pose.faces), class: "mentioned" })));
  stage.replaceChildren(...drawn, ...tags([...shapes, ...poses], letter, Boolean(picture)));
}

/** The most important get their place first, and the others move aside until they are clear. */
function tags(shapes, letter, isPhoto) {
  const taken = [];
  const tagged = shapes.filter((shape) => shape.tag).sort((a, b) => ROLES.indexOf(b.role) - ROLES.indexOf(a.role));
  return tagged.slice(0, 60).map((shape) => {
    const [left, top, right, bottom] = bounds([shape]);
    const wouldHide = bottom - top < 2.5 * letter;
    const y = wouldHide ? top - letter * 0.5 : (isPhoto ? top : (top + bottom) / 2) + letter * 0.3;
    const spot = { x: (left + right) / 2, y, reach: shape.tag.length * letter * 0.32 };
    const collides = (other) => Math.abs(other.x - spot.x) < other.reach + spot.reach && Math.abs(other.y - spot.y) < letter;
    for (let tries = 0; tries < 3 && taken.some(collides); tries++) spot.y += letter * (wouldHide ? -1.2 : 1.2);
    taken.push(spot);
    // Browsers round very small letters, so they are set at a usual size and scaled.
    const transform = `translate(${spot.x} ${spot.y}) scale(${letter / 15})`;
    return svg("text", { transform, "font-size": shape.role === "mentioned" ? 13 : 15, class: shape.role }, shape.tag);
  }).reverse();
}

function flat({ xyxy: [left, top, right, bottom] }) {
  return [[[left, top], [right, top], [right, bottom], [left, bottom]]];
}

/** Its top, and the sides that face the camera. */
function solid({ centre, size = [0, 0, 0], yaw = 0 }, camera) {
  const [long, wide, high] = size.map((side) => Math.max(side, SMALLEST_SIDE) / 2);
  const ring = (z) =>
    [[-long, -wide], [long, -wide], [long, wide], [-long, wide]].map(([along, across]) => {
      const [x, y] = turned(along, across, yaw);
      return projected([centre[0] + x, centre[1] + y, centre[2] + z], camera);
    });
  const [top, bottom] = [ring(high), ring(-high)];
  const sides = top.map((corner, at) => [bottom[at], bottom[(at + 1) % 4], top[(at + 1) % 4], corner]);
  return [top, ...sides.filter(([from, to]) => camera.tilt && to[0] > from[0])];
}

function poseShape(name, { position: [x, y, z], facing }, camera) {
  const heading = facing ? Math.atan2(facing[1], facing[0]) : 0;
  const corners = facing ? [[0.25, 0], [-0.1, 0.1], [-0.1, -0.1]] : [[0.1, 0], [0, 0.1], [-0.1, 0], [0, -0.1]];
  const face = corners.map((corner) => turned(...corner, heading)).map(([dx, dy]) => projected([x + dx, y + dy, z], camera));
  return { faces: [face], role: "mentioned", tag: name };
}

function projected([x, y, z], { turn, tilt }) {
  const [right, away] = turned(x, y, turn);
  return [right, -away * Math.cos(tilt) - z * Math.sin(tilt)];
}

function turned(x, y, angle) {
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}

function bounds(shapes) {
  const points = shapes.flatMap((shape) => shape.faces.flat());
  const end = (pick, axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
  return points.length ? [end(Math.min, 0), end(Math.min, 1), end(Math.max, 0), end(Math.max, 1)] : [0, 0, 1, 1];
}

function widened([left, top, right, bottom]) {
  const margin = 0.25 * Math.max(right - left, bottom - top);
  return [left - margin, top - margin, right + margin, bottom + margin];
}

function area([left, top, right, bottom]) {
  return (right - left) * (bottom - top);
}

function outline(faces) {
  return faces.map((face) => `M${face.join("L")}Z`).join("");
}

function svg(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}
