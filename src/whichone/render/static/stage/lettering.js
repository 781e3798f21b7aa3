// The tags of marked things, and the names of the rest where no photo shows what they are. Each is a button.

import { $, button, element, svg } from "../dom.js";
import { area, around, clamp, cornersOf, holds, middle, pathOf } from "./geometry.js";
import { isAt, topmostAt, visiblePart } from "./seeing.js";
import { Tags, isSmall, pointsRound, touches } from "./tags.js";

const MOST_TAGS = 60;
const MOST_NAMED_ALIKE = 4; // more things of a kind in a room are told by their shape and colour
const BARE_MIDDLE = 5; // pixels round the middle of a marked thing, which no tag covers
const ONLY_NAMES = ["name", "kept"]; // the kinds of tag that may be left out

// Tags leave the `taken` boxes free. Returns the lines that join tags to their things.
export function letter(layout, scene, size, taken, actions) {
  const { shapes, people } = layout;
  const markOf = (shape) => scene.marks.get(shape.thing.id);
  const marked = shapes
    .filter((shape) => markOf(shape)?.tag)
    .sort((a, b) => precedence(markOf(a), markOf(b)))
    .slice(0, MOST_TAGS);
  const named = toBeNamed(shapes, scene).filter((shape) => !markOf(shape));
  const options = marked.filter((shape) => markOf(shape).kind === "option");

  function tagOf(shape) {
    const mark = markOf(shape) ?? { kind: "name", tag: shape.thing.label };
    const anchor = shape.solid && !scene.isSeeThrough ? visiblePart(shapes, shape) : shape.anchor;
    return { ...mark, node: nodeOf(shape.thing, mark, scene.state, actions), shape, box: shape.box, anchor };
  }

  const isByOtherOption = (spot, { shape }) =>
    pointsRound(spot).some((point) => options.some((option) => option !== shape && isAt(option, point)));

  // A tick there would seem to lift the ban. But what stands within a banned thing's box has nowhere else for its tag.
  function isOnWhatIsBanned(spot, { shape, kind }) {
    const isRival = (other) =>
      markOf(other).kind === "forbidden" && !cornersOf(shape.box).every((at) => holds(other.box, at));
    return kind === "found" && marked.some((other) => isRival(other) && isAt(other, middle(spot)));
  }

  // As a saucer's tag would be, in the middle of the cup that stands on it.
  function isOnWhatIsInFront(spot, { shape }) {
    const under = topmostAt(shapes, middle(spot));
    return Boolean(shape) && shapes.indexOf(under) > shapes.indexOf(shape);
  }

  const all = [...marked.map(tagOf), ...people.map(tagOfPerson), ...named.map(tagOf)];
  $("tags").replaceChildren(...all.map(({ node }) => node));
  for (const tag of all) tag.size = [tag.node.offsetWidth, tag.node.offsetHeight];

  const middles = marked.map(({ anchor }) => around(anchor, BARE_MIDDLE));
  const easilyHidden = [...marked.filter(isSmall), ...named.filter(isSmall), ...people].map(({ box }) => box);
  const tags = new Tags(size, shapes, [...taken, ...middles, ...easilyHidden]);
  const leaders = [];
  for (const tag of all) {
    const isByRival = (spot) => [isByOtherOption, isOnWhatIsInFront, isOnWhatIsBanned].some((is) => is(spot, tag));
    const isName = ONLY_NAMES.includes(tag.kind);
    const spot = isName ? tags.placeName(tag) : tags.placeMark(tag, isByRival);
    tag.node.hidden = !spot;
    if (!spot) continue;
    Object.assign(tag.node.style, { left: `${spot[0]}px`, top: `${spot[1]}px` });
    if (!isName && (isByRival(spot) || !touches(spot, tag.box))) leaders.push(leaderOf(spot, tag));
  }
  return leaders;
}

function nodeOf({ id, isGone }, { kind, tag: text, tone }, state, { pick, choose, highlight }) {
  const isNumber = kind === "option";
  const action = () => (isNumber ? choose(id) : pick(id));
  const node = isGone ? element("span", { className: "tag gone" }, text) : button(`tag ${kind}`, action, text);
  node.dataset.id = id;
  if (tone) node.classList.add(tone);
  if (isNumber) node.ariaLabel = `${text}, ${state.looks[id].name}`;
  else node.tabIndex = -1; // the cards reach it
  node.onpointerenter = node.onfocus = () => highlight(id);
  node.onpointerleave = node.onblur = () => highlight(null);
  return node;
}

function tagOfPerson({ name, box, anchor }) {
  return { node: element("span", { className: `tag ${name}` }, name), kind: name, box, anchor };
}

// Numbers come first, and in order, since that is also the order for the keyboard.
function precedence(one, other) {
  if (one.kind === "option" && other.kind === "option") return parseInt(one.tag) - parseInt(other.tag);
  const rank = ({ kind }) => ({ option: 0, kept: 2 })[kind] ?? 1;
  return rank(one) - rank(other);
}

// The largest first, since the names of small things may lie on them.
function toBeNamed(shapes, { state, named }) {
  if (state.has_photo) return [];
  const counts = new Map();
  for (const { thing } of shapes) counts.set(thing.label, (counts.get(thing.label) ?? 0) + 1);
  const isNamed = ({ thing, solid, isSetting }) =>
    !isSetting && (named ? named.includes(thing.id) : !solid || counts.get(thing.label) <= MOST_NAMED_ALIKE);
  return shapes
    .filter(isNamed)
    .sort((a, b) => area(b.box) - area(a.box))
    .slice(0, MOST_TAGS);
}

// It ends in a dot, or at the edge of a thing that a dot would hide.
function leaderOf(spot, tag) {
  const nearest = (box, point) => point.map((part, axis) => clamp(part, box[axis], box[axis + 2]));
  const end = isSmall(tag) ? nearest(tag.box, middle(spot)) : tag.anchor;
  const dot = !isSmall(tag) && svg("circle", { cx: end[0], cy: end[1], r: 3 });
  const className = `leader ${tag.tone ?? tag.kind}`;
  return svg("g", { class: className }, svg("path", { d: pathOf([[nearest(spot, end), end]]) }), dot);
}
