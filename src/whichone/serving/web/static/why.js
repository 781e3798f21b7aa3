// "Why?": each word of a line with its part, and what each part did to the things that the line might have meant.

import { element } from "./dom.js";

const SIGNS = { matched: "•", "may match": "?", "ruled out": "✕", "less likely": "↓", unchecked: "?", forbidden: "⊘" };
// Parts that go together share a colour. Whatever is not listed describes a thing.
const TONES = {
  doing: ["act", "question", "statement", "answer", "correction", "permission"],
  naming: ["thing", "landmark", "source", "recipient", "tool", "person"],
  placing: ["place", "goal", "distance", "viewpoint"],
  warning: ["ban", "denial", "exception", "condition", "not followed"],
  withdrawn: ["taken back"],
  idle: ["ignored", "small talk"],
};

// `highlight` is given the ids of the things that a sentence is about, while it is pointed at or has the focus.
export function whyOf({ words, things }, highlight) {
  if (!words.length && !things.length) return undefined;
  return element(
    "details",
    { className: "why", ontoggle: ({ target }) => target.scrollIntoView({ block: "nearest" }) },
    element("summary", {}, "Why?"),
    words.length && element("p", { className: "words" }, ...words.flatMap((word) => [wordOf(word), " "])),
    ...things.flatMap((thing) => searchOf(thing, highlight)),
  );
}

function wordOf({ text, part }) {
  const tone = Object.keys(TONES).find((name) => TONES[name].includes(part)) ?? "describing";
  const isPunctuation = part === "ignored" && !/[\p{L}\p{N}]/u.test(text);
  const label = !isPunctuation && element("small", {}, part);
  return element("span", { className: `word ${tone}` }, element("span", {}, text), " ", label);
}

function searchOf({ role, phrase, findings }, highlight) {
  return [
    phrase && element("p", { className: "sought" }, element("small", {}, role), " ", element("b", {}, phrase)),
    element("ul", { className: "findings" }, ...findings.map((finding) => findingOf(finding, highlight))),
  ];
}

function findingOf({ cause, effect, ids, text }, highlight) {
  const sign = element("span", { ariaHidden: "true" }, cause === "all" ? "→" : (SIGNS[effect] ?? "•"));
  const item = element("li", { className: cause === "all" ? "conclusion" : "" }, sign, element("span", {}, text));
  if (!ids.length) return item;
  item.tabIndex = 0;
  item.onpointerenter = item.onfocus = () => highlight(...ids);
  item.onpointerleave = item.onblur = () => highlight();
  return item;
}
