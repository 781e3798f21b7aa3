// A phrase with some of its stretches marked.

import { element } from "./dom.js";

// `marked` has a list of stretches for each class of mark. The later class wins. Gives texts and elements.
export function markedPhrase(phrase, marked) {
  const classes = Array(phrase.length).fill("");
  for (const [name, stretches] of Object.entries(marked)) {
    for (const found of stretches.map((words) => findIn(phrase, words)).filter(Boolean)) {
      classes.fill(name, found.index, found.index + found[0].length);
    }
  }
  const starts = [...classes.keys()].filter((at) => classes[at] !== classes[at - 1]);
  return starts.map((start, at) => {
    const text = phrase.slice(start, starts[at + 1]);
    return classes[start] ? element("mark", { className: classes[start] }, text) : text;
  });
}

// whichone may open a part in its own way, as "with black shirt" for "black shirt". So the later half will do.
function findIn(phrase, stretch) {
  const words = stretch.match(/\S+/g)?.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")) ?? [];
  for (let first = 0; first < words.length && first <= words.length / 2; first++) {
    const found = phrase.match(new RegExp(`(?<!\\p{L})${words.slice(first).join("\\s+")}(?!\\p{L})`, "iu"));
    if (found) return found;
  }
}
