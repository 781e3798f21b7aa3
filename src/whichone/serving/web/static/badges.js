// The badges over a reply: what it amounts to, whether its order is ready, and what a new view has changed.

import { badge } from "./dom.js";

// For each outcome of the server's verdicts, the badge's colour and its words.
export const GISTS = {
  found: ["found", "✓ found"],
  missing: ["missing", "✕ missing"],
  ambiguous: ["ambiguous", "? ambiguous"],
  asking: ["ambiguous", "? question"],
  forbidden: ["forbidden", "⊘ banned"],
  impossible: ["missing", "✕ can't do"],
  noted: ["named", "noted"],
  answered: ["named", "answer"],
  unknown: ["named", "can't tell"],
  unseen: ["named", "out of view"],
  unclear: ["named", "unclear"],
};

export function badgesOf({ verdict, changes = {}, steps = [], ready }) {
  const hasWork = steps.some((step) => !step.forbidden);
  return [
    verdict && badgeOf(verdict),
    hasWork && badge(ready ? "ready" : "waiting", ready ? "ready" : "not ready"),
    ...Object.entries(changes).map(([change, count]) => badge(change, `${count} ${change}`)),
  ].filter(Boolean);
}

// Over a question, a percentage would be read as confidence in an answer.
function badgeOf({ outcome, probability }) {
  const [colour, words] = GISTS[outcome];
  const isPlain = probability === undefined || outcome === "ambiguous";
  return badge(colour, isPlain ? words : `${words} ${Math.round(100 * probability)}%`);
}
