// How the page words things, targets and decisions.

import { earlierStatusOf, standingOf } from "./cases.js";
import { sides } from "./stage/geometry.js";

const WITHOUT_A_TARGET = { missing: "means nothing in the scene", ambiguous: "is ambiguous" };
const ACTS = { accepted: "accepting", rejected: "rejecting", retargeted: "the last change to" };
const MOST_QUOTED = 3;

export const counted = (count) => count.toLocaleString("en");
export const percent = (share) => `${Math.round(100 * share)}%`;
export const quoted = (words) => `“${words}”`;
export const listing = (items, type = "conjunction") => new Intl.ListFormat("en-GB", { type }).format(items);

export function nameOf({ entity, label, xyxy }) {
  if (entity !== undefined) return `${label} #${entity}`;
  if (label) return `${label} (unlisted)`;
  return `a box of ${sides(xyxy).map((side) => Number(side.toPrecision(3))).join(" × ")}`;
}

// What a case says of its phrase, as a predicate.
export function claimOf({ things, targets, expected }) {
  return targets.length ? `means ${listing(targets.map((id) => nameOf(things[id])))}` : WITHOUT_A_TARGET[expected];
}

// A case's decision, as a sentence.
export function accountOf(one, decision) {
  const [claim, filed] = [standingOf(one, decision), standingOf(one)].map(claimOf);
  const name = `case ${one.id}`;
  if (!decision) return `${name} is ${earlierStatusOf(one) ? "as the earlier review left it" : "undecided"}.`;
  if (decision.status === "rejected") return `${name} is rejected, and is left out of the download.`;
  if (decision.outcome) return `${name} is retargeted. Its phrase ${claim}. The file said that it ${filed}.`;
  return one.isCommand ? `${name} is accepted.` : `${name} is accepted. Its phrase ${claim}.`;
}

export function accountOfUndoing(one, undone, restored) {
  return `You took back ${ACTS[undone?.status] ?? "clearing"} case ${one.id}. Now ${accountOf(one, restored)}`;
}

// `phrases` are those of the decided cases that the report lacks.
export function accountOfLosses(phrases) {
  const rest = phrases.length > MOST_QUOTED ? [`${counted(phrases.length - MOST_QUOTED)} more`] : [];
  const named = listing([...phrases.slice(0, MOST_QUOTED).map(quoted), ...rest]);
  return `Your earlier decisions on these cases are not applied, because the cases have changed or gone: ${named}.`;
}
