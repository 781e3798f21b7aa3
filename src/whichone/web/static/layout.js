// Where things go on the stage: at their boxes or, in a room, on a plan seen from above.

const LEAST_MARGIN = 0.25; // metres

// `boxOf` gives nothing for a thing that has no place on the stage.
export function layoutOf({ entities, frame, has_photo }) {
  const isRoom = entities.every(({ centre }) => centre) || entities.some(({ xyxy }) => !xyxy);
  const isPlan = isRoom && !has_photo && entities.length > 0;
  const boxOf = isPlan ? footprint : ({ xyxy }) => xyxy;
  return { isPlan, boxOf, frame: isPlan ? around(entities.map(boxOf).filter(Boolean)) : frame };
}

// x runs to the right and y up the page. A turned thing gets the upright box round it.
function footprint({ centre, size = [0, 0, 0], yaw = 0 }) {
  if (!centre) return undefined;
  const [cos, sin] = [Math.abs(Math.cos(yaw)), Math.abs(Math.sin(yaw))];
  const [reachX, reachY] = [(size[0] * cos + size[1] * sin) / 2, (size[0] * sin + size[1] * cos) / 2];
  return [centre[0] - reachX, -centre[1] - reachY, centre[0] + reachX, -centre[1] + reachY];
}

function around(boxes) {
  const side = (place, extreme) => extreme(...boxes.map((box) => box[place]));
  const [left, top, right, bottom] = [side(0, Math.min), side(1, Math.min), side(2, Math.max), side(3, Math.max)];
  const margin = Math.max(LEAST_MARGIN, 0.06 * Math.max(right - left, bottom - top));
  return [left - margin, top - margin, right + margin, bottom + margin];
}
