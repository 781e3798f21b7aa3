// The list of what has been said. An entry is drawn again only if it changes, so a screen reader says it once.

import { isCarryingOut } from "./conversation.js";
import { $, badge, button, element } from "./dom.js";
import { whyOf } from "./why.js";

const SIGNS = { found: "✓", missing: "✕", ambiguous: "?" };

const drawn = new WeakMap();
let offer; // the one button that carries out an order

export function drawLog(entries, actions) {
  const items = entries.map((entry) => {
    if (!drawn.has(entry) || drawn.get(entry).status !== entry.status) {
      drawn.set(entry, { status: entry.status, item: itemOf(entry, actions) });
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

// Under the reply of this entry. Without one, the button goes.
export function offerToCarryOut(entry, carryOut) {
  offer ??= button("primary", carryOut, "Carry it out");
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

function itemOf(entry, { sendAgain, highlight }) {
  const { said, status, reply } = entry;
  const isUnheard = status === "unheard" || status === "refused";
  const canBeRepeated = status === "unheard" && !isCarryingOut(entry); // by now, another order may be the ready one
  const again = canBeRepeated && button("small", () => sendAgain(entry), "Send again");
  const gesture = entry.isPointing && element("span", { title: "with a gesture" }, "◎ ");
  return element(
    "li",
    { className: status ?? "" },
    said && element("p", { className: "said" }, gesture, said),
    isUnheard && element("p", { className: "fate" }, "Not heard ", again),
    reply && replyOf(reply, highlight),
  );
}

function replyOf({ text, verdict, changes = {}, steps = [], ready, why }, highlight) {
  const hasWork = steps.some((step) => !step.forbidden);
  const badges = [
    verdict && badgeOf(verdict),
    hasWork && badge(ready ? "ready" : "waiting", ready ? "ready" : "not ready"),
    ...Object.entries(changes).map(([change, count]) => badge(change, `${count} ${change}`)),
  ].filter(Boolean);
  return element(
    "div",
    { className: "answer" },
    badges.length && element("p", { className: "badges" }, ...badges),
    element("p", { className: "reply" }, text),
    steps.length && element("ol", { className: "steps", ariaLabel: "Steps" }, ...steps.map(stepOf)),
    why && whyOf(why, highlight),
  );
}

const badgeOf = ({ outcome, probability }) =>
  badge(outcome, `${SIGNS[outcome]} ${outcome} ${Math.round(100 * probability)}%`);

function stepOf({ forbidden, parts }) {
  const words = parts.map((part) => (part.role ? roleOf(part, forbidden) : part.text));
  const spaced = words.flatMap((word) => [" ", word]).slice(1);
  return element("li", { className: forbidden ? "banned" : "" }, ...spaced);
}

function roleOf({ text, role, outcome }, isForbidden) {
  const shown = (kind, words) => element("span", { className: `role ${kind}`, title: role }, words);
  if (outcome !== "found") return shown(outcome, `${text} ${SIGNS[outcome]}`);
  if (isForbidden) return shown("forbidden", text);
  return shown(role === "theme" ? "found" : "goal", text);
}
