// The list of what has been said. An entry is drawn again only if it changes, so a screen reader says it once.

import { $, badge, button, element } from "./dom.js";

const SIGNS = { found: "✓", missing: "✕", ambiguous: "?" };

const drawn = new WeakMap();

export function drawLog(entries, sendAgain) {
  const items = entries.map((entry) => {
    if (!drawn.has(entry) || drawn.get(entry).status !== entry.status) {
      drawn.set(entry, { status: entry.status, item: itemOf(entry, sendAgain) });
    }
    return drawn.get(entry).item;
  });
  const [log, wanted] = [$("log"), new Set(items)];
  for (const item of [...log.children]) if (!wanted.has(item)) item.remove();
  items.forEach((item, place) => log.children[place] === item || log.insertBefore(item, log.children[place]));
}

// A reply that is taller than the log is shown from its start.
export function showLatest() {
  const [log, last] = [$("log"), $("log").lastElementChild?.lastElementChild];
  if (last) log.scrollTop = Math.min(log.scrollHeight, last.offsetTop - 4);
}

function itemOf(entry, sendAgain) {
  const { said, status, reply } = entry;
  const isUnheard = status === "unheard" || status === "refused";
  const again = status === "unheard" && button("small", () => sendAgain(entry), "Send again");
  return element(
    "li",
    { className: status ?? "" },
    said &&
      element("p", { className: "said" }, entry.isPointing && element("span", { title: "with a gesture" }, "◎ "), said),
    isUnheard && element("p", { className: "fate" }, "Not heard ", again),
    reply && replyOf(reply),
  );
}

function replyOf({ text, verdict, changes = {}, steps = [], ready, why }) {
  const hasWork = steps.some((step) => !step.forbidden);
  const badges = [
    verdict &&
      badge(verdict.outcome, `${SIGNS[verdict.outcome]} ${verdict.outcome} ${Math.round(100 * verdict.probability)}%`),
    hasWork && badge(ready ? "ready" : "waiting", ready ? "ready" : "not ready"),
    ...Object.entries(changes).map(([change, count]) => badge(change, `${count} ${change}`)),
  ].filter(Boolean);
  const reveal = ({ target }) => target.scrollIntoView({ block: "nearest" });
  const reasons = why?.map((reason) => element("p", {}, reason));
  return element(
    "div",
    { className: "answer" },
    badges.length && element("p", { className: "badges" }, ...badges),
    element("p", { className: "reply" }, text),
    steps.length && element("ol", { className: "steps", ariaLabel: "Steps" }, ...steps.map(stepOf)),
    reasons && element("details", { ontoggle: reveal }, element("summary", {}, "Why?"), ...reasons),
  );
}

function stepOf({ forbidden, parts }) {
  const words = parts.map(({ text, role, outcome }) => {
    if (!role) return text;
    if (outcome !== "found")
      return element("span", { className: `role ${outcome}`, title: role }, `${text} ${SIGNS[outcome]}`);
    const kind = forbidden ? "forbidden" : role === "theme" ? "found" : "goal";
    return element("span", { className: `role ${kind}`, title: role }, text);
  });
  return element("li", { className: forbidden ? "banned" : "" }, ...words.flatMap((word) => [word, " "]).slice(0, -1));
}
