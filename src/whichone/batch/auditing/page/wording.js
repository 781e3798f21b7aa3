// How the page words things, targets and decisions.

import { earlierStatusOf, standingOf } from "./cases.js";

const WITHOUT_A_TARGET = { missing: "nothing", ambiguous: "several things" };

export const counted = (count) => count.toLocaleString("en");
export const percent = (share) => `${Math.round(100 * share)}%`;
export const quoted = (words) => `“${words}”`;
export const listing = (items, type = "conjunction") => new Intl.ListFormat("en-GB", { type }).format(items);

export function nameOf({ entity, label, xyxy }) {
  if (entity !== undefined) return `${label} #${entity}`;
  return `${label ?? "the box"} at ${(xyxy ?? []).map((side) => Number(side.toPrecision(4))).join(", ")}`;
}

// What a case says that its phrase means.
export function meaningOf({ things, targets, expected }) {
  return targets.length ? listing(targets.map((id) => nameOf(things[id]))) : WITHOUT_A_TARGET[expected];
}

// A case's decision, as a sentence.
export function accountOf(one, decision) {
  const [meant, filed] = [standingOf(one, decision), standingOf(one)].map(meaningOf);
  const name = `case ${one.id}`;
  if (!decision) return `${name} is ${earlierStatusOf(one) ? "as the earlier review left it" : "undecided"}.`;
  if (decision.status === "rejected") return `${name} is rejected, and is left out of the download.`;
  if (decision.outcome) return `${name} is retargeted. It means ${meant}, in place of ${filed}.`;
  return one.isCommand ? `${name} is accepted.` : `${name} is accepted. It means ${meant}.`;
}
