// The list of what has been said. An entry is drawn again only if it changes, so a screen reader says it once.

import { badgesOf } from "./badges.js";
import { $, button, element } from "./dom.js";
import { whyOf } from "./why.js";

const SIGNS = { missing: "✕", ambiguous: "?" };
const FATES = {
  unheard: "Not heard",
  refused: "Not heard",
  outdated: "Not sent, because the lines before it have changed what it was about",
};

const drawn = new WeakMap();
let offer; // the one pair of buttons that reports on an order

// Each of the `unheard` entries can be discarded. The last has the button that sends them all again.
export function drawLog(entries, { unheard = [], sendAgain, discard, highlight } = {}) {
  const items = entries.map((entry) => {
    const [isUnheard, isLast] = [unheard.includes(entry), entry === unheard.at(-1)];
    const before = drawn.get(entry);
    if (before?.isUnheard !== isUnheard || before.isLast !== isLast) {
      const remedies = [
        isUnheard && button("small", () => discard(entry), "Discard"),
        isLast && button("small", sendAgain, "Send again"),
      ];
      drawn.set(entry, { isUnheard, isLast, item: itemOf(entry, remedies, highlight) });
    }
    return drawn.get(entry).item;
  });
  const log = $("log");
  const wanted = new Set(items);
  for (const item of [...log.children]) if (!wanted.has(item)) item.remove();
  for (const [place, item] of items.entries()) {
    if (log.children[place] !== item) log.insertBefore(item, log.children[place]);
  }
}

// Under the reply of this entry. Without one, the buttons go. `report` takes a button's words, and whether all went well.
export function offerToReport(entry, report) {
  const reporting = (className, words, ok) => button(className, () => report(words, ok), words);
  offer ??= element(
    "p",
    { className: "offer" },
    reporting("primary", "Carry it out", true),
    reporting("", "It failed", false),
  );
  const answer = entry && drawn.get(entry).item.querySelector(".answer");
  if (!answer) offer.remove();
  else if (offer.parentNode !== answer) answer.insertBefore(offer, answer.querySelector("details"));
}

// A reply that is taller than the log is shown from its start.
export function showLatest() {
  const log = $("log");
  const last = log.lastElementChild?.lastElementChild;
  if (last) log.scrollTop = Math.min(log.scrollHeight, last.offsetTop - 4);
}

function itemOf({ said, status, reply, isPointing }, remedies, highlight) {
  const gesture = isPointing && element("span", { title: "with a gesture" }, "◎ ");
  return element(
    "li",
    { className: status ?? "" },
    said && element("p", { className: "said" }, gesture, said),
    status in FATES && element("p", { className: "fate" }, FATES[status], ...remedies),
    reply && replyOf(reply, highlight),
  );
}

function replyOf(reply, highlight) {
  const { text, steps = [], ready, why } = reply;
  const badges = badgesOf(reply);
  const items = steps.map((step) => stepOf(step, ready));
  return element(
    "div",
    { className: "answer" },
    badges.length && element("p", { className: "badges" }, ...badges),
    element("p", { className: "reply" }, text),
    steps.length && element("ol", { className: "steps", ariaLabel: "Steps" }, ...items),
    why && whyOf(why, highlight),
  );
}

function stepOf({ forbidden, parts }, isReady) {
  const words = parts.map((part) => (part.role ? roleOf(part, forbidden, isReady) : part.text));
  const spaced = words.flatMap((word) => [" ", word]).slice(1);
  return element("li", { className: forbidden ? "banned" : "" }, ...spaced);
}

function roleOf({ text, role, outcome, isBanned }, isInABan, isReady) {
  const shown = (kind, words) => element("span", { className: `role ${kind}`, title: role }, words);
  if (outcome in SIGNS) return shown(outcome, `${text} ${SIGNS[outcome]}`);
  if (isInABan) return shown("forbidden", text);
  if (isBanned) return shown("forbidden", `${text} ⊘`);
  if (role !== "theme") return shown("goal", text);
  return shown(isReady ? "found" : "named", text);
}
