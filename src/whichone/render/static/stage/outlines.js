// A mask in COCO's run-length form, as closed loops in the photo's pixels.

const [FIRST_CHARACTER, MORE, NEGATIVE] = [48, 0x20, 0x10];

const traced = new WeakMap();

// Also gives a point well `inside`. Null for a mask that is empty.
export function outlineOf(mask) {
  if (!traced.has(mask)) {
    const columns = columnsOf(mask);
    traced.set(mask, columns.size ? { loops: loopsOf(columns), inside: insideOf(columns) } : null);
  }
  return traced.get(mask);
}

// Each character has five bits of a number. From the fourth on, a number is the change from two before.
function runsIn(counts) {
  const runs = [];
  let [number, weight] = [0, 1];
  for (const character of counts) {
    const bits = character.charCodeAt(0) - FIRST_CHARACTER;
    [number, weight] = [number + (bits % MORE) * weight, weight * MORE];
    if (bits & MORE) continue;
    runs.push(number - (bits & NEGATIVE ? weight : 0) + (runs.length > 2 ? runs.at(-2) : 0));
    [number, weight] = [0, 1];
  }
  return runs;
}

// For each column that the thing is in, the points at which it begins and ends, in turn.
function columnsOf({ size: [height], counts }) {
  const columns = new Map();
  let place = 0;
  runsIn(counts).forEach((run, at) => {
    const end = place + run;
    while (at % 2 && place < end) {
      const x = Math.floor(place / height);
      const stop = Math.min(end, (x + 1) * height);
      if (!columns.has(x)) columns.set(x, []);
      columns.get(x).push({ x, y: place - x * height }, { x, y: stop - x * height });
      place = stop;
    }
    place = end;
  });
  return columns;
}

// Down the line between two columns, the outline joins the points of both in pairs.
function loopsOf(columns) {
  for (const line of new Set([...columns.keys()].flatMap((x) => [x, x + 1]))) {
    const points = [...(columns.get(line - 1) ?? []), ...(columns.get(line) ?? [])].sort((a, b) => a.y - b.y);
    points.forEach((point, at) => (point[point.x < line ? "right" : "left"] = points[at ^ 1]));
  }
  const [loops, seen] = [[], new Set()];
  for (const first of [...columns.values()].flat()) {
    const loop = [];
    for (let [point, side] = [first, "right"]; !seen.has(point);) {
      seen.add(point);
      loop.push([point.x + 0.5, point.y]);
      const next = point[side];
      if (next.x === point.x) {
        const edge = side === "right" ? point.x + 1 : point.x;
        loop.push([edge, point.y], [edge, next.y]);
        side = side === "right" ? "left" : "right";
      }
      point = next;
    }
    if (loop.length) loops.push(loop);
  }
  return loops;
}

// The middle of a long run that is near the middle column.
function insideOf(columns) {
  const middleColumn = [...columns.keys()][columns.size >> 1];
  let best = { worth: -Infinity };
  for (const [x, points] of columns) {
    for (let at = 0; at < points.length; at += 2) {
      const [top, bottom] = [points[at].y, points[at + 1].y];
      const worth = bottom - top - 2 * Math.abs(x - middleColumn);
      if (worth > best.worth) best = { worth, point: [x + 0.5, (top + bottom) / 2] };
    }
  }
  return best.point;
}
