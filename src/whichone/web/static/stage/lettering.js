// The tags of marked things, and the names of the rest where no photo shows what they are. Each is a button.

import { $, button, element, svg } from "../dom.js";
import { around, area, clamp, encloses, middle, pathOf, sides } from "./geometry.js";
import { touches } from "./tags.js";

const MOST_TAGS = 60;
const MOST_NAMED_ALIKE = 4; // more things of a kind in a room are told by their shape and colour
const SMALL = 44; // pixels across
const SHARES = [0.5, 0.3, 0.7, 0.15, 0.85];

const isSmall = ({ box }) => Math.max(...sides(box)) < SMALL;

// Returns the lines that join tags to their things.
export function letter(layout, { state, marks }, tags, { pick, highlight, shapeAt }) {
  const markOf = (shape) => marks.get(shape.thing.id);
  const marked = layout.shapes
    .filter(markOf)
    .sort((a, b) => precedence(markOf(a), markOf(b)))
    .slice(0, MOST_TAGS);
  const named = state.has_photo ? [] : toBeNamed(layout).filter((shape) => !markOf(shape));

  function tagOf(shape) {
    const { id, label, isGone } = shape.thing;
    const { kind = "name", tag = label } = markOf(shape) ?? {};
    const node = isGone ? element("span", { className: "tag gone" }, tag) : button(`tag ${kind}`, () => pick(id), tag);
    node.dataset.id = id;
    node.ariaLabel = kind === "option" ? `${tag}, ${state.looks[id].name}` : null;
    if (kind !== "option") node.tabIndex = -1; // the cards reach it
    node.onpointerenter = node.onfocus = () => highlight(id);
    node.onpointerleave = node.onblur = () => highlight(null);
    const anchor = shape.solid || kind === "name" ? visiblePart(shape, shapeAt) : shape.anchor;
    return { node, shape, target: { box: shape.box, anchor }, kind };
  }

  const personOf = ({ name, ...target }) => ({
    node: element("span", { className: `tag ${name}` }, name),
    target,
    kind: name,
  });
  const all = [...marked.map(tagOf), ...layout.people.map(personOf), ...named.map(tagOf)];
  $("tags").replaceChildren(...all.map(({ node }) => node));
  const sizes = all.map(({ node }) => [node.offsetWidth, node.offsetHeight]);

  for (const shape of marked) tags.reserve(around(shape.anchor, 5));
  for (const { box } of [...[...marked, ...named].filter(isSmall), ...layout.people]) tags.reserve(box);
  return all.flatMap(({ node, shape, target, kind }, at) => {
    const spot = tags.place(sizes[at], target, kind !== "name" && kind !== "kept");
    node.hidden = !spot;
    if (!spot) return [];
    Object.assign(node.style, { left: `${spot[0]}px`, top: `${spot[1]}px` });
    const isRival = (other) => other !== shape && markOf(other).kind === kind && encloses(other.loops, middle(spot));
    const isClear = touches(spot, target.box) && !(kind === "option" && marked.some(isRival));
    return isClear ? [] : [leaderOf(spot, target, kind)];
  });
}

// Numbers come first, and in order, since that is also the order for the keyboard.
function precedence(one, other) {
  const rank = ({ kind, tag }) => (kind === "option" ? Number(tag) - 1e9 : Number(kind === "kept"));
  return rank(one) - rank(other);
}

function toBeNamed({ shapes }) {
  const counts = new Map();
  for (const { thing } of shapes) counts.set(thing.label, (counts.get(thing.label) ?? 0) + 1);
  const isNamed = ({ thing, solid, isSetting }) =>
    !isSetting && (!solid || counts.get(thing.label) <= MOST_NAMED_ALIKE);
  return shapes
    .filter(isNamed)
    .sort((a, b) => area(a.box) - area(b.box))
    .slice(-MOST_TAGS);
}

// A point of it that nothing lies over, if there is one.
function visiblePart(shape, shapeAt) {
  const [[left, top], [width, height]] = [shape.box, sides(shape.box)];
  const grid = SHARES.flatMap((down) => SHARES.map((across) => [left + across * width, top + down * height]));
  return [shape.anchor, ...grid].find((point) => shapeAt(point) === shape) ?? shape.anchor;
}

// It ends in a dot, or at the edge of a thing that a dot would hide.
function leaderOf(spot, target, kind) {
  const nearest = (box, point) => point.map((part, axis) => clamp(part, box[axis], box[axis + 2]));
  const end = isSmall(target) ? nearest(target.box, middle(spot)) : target.anchor;
  const dot = !isSmall(target) && svg("circle", { cx: end[0], cy: end[1], r: kind === "name" ? 1.5 : 3 });
  return svg("g", { class: `leader ${kind}` }, svg("path", { d: pathOf([[nearest(spot, end), end]]) }), dot);
}
