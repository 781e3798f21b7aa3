// Why the open case is suspect: its phrase with the words that matter marked, and the panel beside the scene.

import { blamesTheData, data, isPlural, thingUnder } from "./cases.js";
import { $, button, element } from "./dom.js";
import { markedPhrase } from "./phrase.js";
import { pickOf, toneOf } from "./scene.js";
import { highlight } from "./stage/stage.js";
import { claimOf, listing, nameOf, percent, quoted } from "./wording.js";

const MOST_NAMED = 4;
const OF_COMMANDS = ["outcome", "ready", "steps", "may", "position"];
const FAILURES = {
  noun: (quotation) => `is a poor match for ${quotation}`,
  "ruled out": (quotation) => `fails ${quotation}`,
  "less likely": (quotation) => `is only a weak fit for ${quotation}`,
  prominence: () => "fits the words, but another thing is more prominent",
  speck: () => "is too small or too doubtful to look at closely",
};
const REASONS = {
  "fits another thing better": "The phrase fits another thing better than the target.",
  "fits several": "The phrase fits more than one thing.",
  "fits nothing": "The phrase fits nothing in the scene.",
  "a landmark is not annotated": "The phrase relies on a thing that the scene lacks, so the case is not blamed.",
  "not understood": "whichone could not follow some words, so the case is not blamed.",
  fits: "whichone’s answer, or its best guess, agrees with the case.",
};
// Where a reason's own name would mislead: the words for its badge, and its sentence.
const TOO_WEAK = ["not confirmed", "whichone does not confirm the case, but is not sure enough to blame it."];
const DISAGREES = ["not confirmed", "whichone picks another thing. It may be wrong itself, so judge by the scene."];
const OVERLOOKED = ["target not seen", "whichone does not see the target, so it cannot check the case."];
const OTHER_ACT = ["another act", "What whichone would do is not what the case expects."];
const UNEXPECTED_FIT = {
  missing: ["fits something", "The case says that nothing fits the phrase, but whichone finds something."],
  ambiguous: ["fits only one", "The case says that the phrase is ambiguous, but only one thing fits it."],
};
const UNEXPECTED_GROUP = ["not ambiguous", "The case says that the phrase is ambiguous, but whichone need not ask."];
const NO_VIEWPOINT = "The room states no viewpoint, so left and right are whichone’s guess.";

// `choose` is given the id of a numbered thing that is clicked.
export function drawGrounds(now, choose) {
  const standing = { ...now, choose };
  const { one, isChanged } = standing;
  const [reason, verdict] = reasonOf(standing);
  const scene = data.scenes[one.scene].name;
  $("phrase").replaceChildren(...markedPhrase(one.phrase, { failed: wordsFailed(standing), unheard: one.unheard }));
  $("why").textContent = `${isChanged ? "as filed: " : ""}${reason} · suspicion ${percent(one.suspicion)}`;
  $("why").classList.toggle("blames", blamesTheData(one) && !isChanged);
  $("facts").textContent = `Case ${one.id} in ${scene}`;
  $("verdict").textContent = isChanged ? `Before your change: ${verdict}` : verdict;
  $("verdict").classList.toggle("past", isChanged);
  $("grounds").replaceChildren(
    ...entry("expected", "The case expects", ...(one.isCommand ? expectationsOf(one) : [])),
    ...entry("target", isChanged ? "Target, after your change" : "Target", ...aboutTheTarget(standing)),
    ...entry("checked", "Words checked", one.checked.length && [one.checked.map(quoterFor(one)).join(", ")]),
    ...entry("unheard", "Not followed", one.unheard.length && [listing(one.unheard.map(quoted))]),
    ...entry("pick", "whichone’s pick", ...aboutThePick(standing)),
    ...entry("landmark", "Landmarks used", ...aboutLandmarks(standing)),
  );
  $("choices").hidden = one.isCommand || !one.options.length;
  $("choosing").textContent = `Press a number to ${isPlural(one) ? "add or remove a" : "make its thing the"} target`;
  $("options").replaceChildren(...one.options.map((id) => element("li", {}, optionOf(id, standing))));
}

function reasonOf({ one, things }) {
  if (one.isCommand && blamesTheData(one)) return OTHER_ACT;
  if (one.reason === "not understood" && !one.unheard.length) {
    if (one.targets.some((id) => !things[id].label)) return OVERLOOKED;
    const picksAnother = one.answered === "found" && one.picked.some((id) => !one.targets.includes(id));
    return picksAnother && one.targets.length ? DISAGREES : TOO_WEAK;
  }
  if (one.reason === "fits another thing better" && !one.targets.length) {
    return one.expected === "ambiguous" && one.picked.length > 1 ? UNEXPECTED_GROUP : UNEXPECTED_FIT[one.expected];
  }
  return [one.reason, REASONS[one.reason]];
}

// Words that the phrase does not have are not passed off as its own.
const quoterFor = (one) => (words) =>
  one.phrase.toLowerCase().includes(words.toLowerCase()) ? quoted(words) : `${quoted(words)} (whichone’s wording)`;

// Each line is a list of texts and elements.
function entry(kind, title, ...lines) {
  const paragraphs = lines.filter(Boolean).map((line) => element("p", {}, ...line));
  if (!paragraphs.length) return [];
  return [element("dt", { className: kind }, title), element("dd", { id: `about-${kind}` }, ...paragraphs)];
}

function expectationsOf({ row }) {
  const stated = OF_COMMANDS.filter((name) => data.columns[name] in row);
  return stated.map((name) => [`${name}: `, element("code", {}, row[data.columns[name]])]);
}

function aboutTheTarget(standing) {
  const { one, things, targets } = standing;
  if (!targets.length) return one.isCommand ? [] : [[`The case says that the phrase ${claimOf(standing)}.`]];
  function lineOf(id) {
    if (things[id].label) return [named(id, standing), endOf(id)];
    const covered = thingUnder(things[id], things);
    if (!covered) return [named(id, standing), " matches nothing that whichone sees."];
    return [named(id, standing), " matches ", named(covered.id, standing), endOf(covered.id, ", which")];
  }
  function endOf(id, link = "") {
    const failures = failuresOf(id, one);
    return failures === null ? "." : `${link} ${failures || "fits all the words that were checked"}.`;
  }
  const isAsGood = (id) => !targets.includes(id) && failuresOf(id, one) === "";
  const rivals = one.reason === "fits several" && !standing.isChanged ? one.options.filter(isAsGood) : [];
  return [
    ...targets.slice(0, MOST_NAMED).map(lineOf),
    targets.length > MOST_NAMED && [`The case has ${targets.length} targets in all.`],
    rivals.length && ["The words also fit ", ...allNamed(rivals, standing), "."],
    restsOnAGuessedSide(standing) && [element("small", {}, NO_VIEWPOINT)],
  ];
}

function restsOnAGuessedSide(standing) {
  const { viewpoint, speaker } = data.scenes[standing.one.scene];
  const isARoom = standing.targets.some((id) => !standing.things[id].xyxy);
  return isARoom && !viewpoint && !speaker && wordsFailed(standing).some((words) => /\b(left|right)/i.test(words));
}

const wordsFailed = ({ one, targets }) => targets.flatMap((id) => one.failures[id] ?? []).map(([, words]) => words);

function aboutThePick(standing) {
  const { one } = standing;
  const [pick, asked] = [pickOf(one), one.picked.slice(1)];
  const orElse = asked.length ? [", or else ", ...allNamed(asked, standing, "disjunction")] : [];
  const hasAsked = one.answered === "ambiguous";
  const best = one.bestOfTheKind;
  const isBestAnother = best !== null && !pick.includes(best) && one.reason !== "fits several";
  return [
    !pick.length && ["Nothing."],
    pick.length && !hasAsked && [...allNamed(pick, standing), "."],
    pick.length && hasAsked && ["It would ask. It leans to ", ...allNamed(pick, standing), ...orElse, "."],
    isBestAnother && ["Of the target’s kind alone, ", named(best, standing), " fits best."],
    [element("q", { id: "reply" }, one.reply)],
  ];
}

function aboutLandmarks(standing) {
  const { landmarks, unannotated } = standing.one;
  const lineOf = ([words, ids]) =>
    ids.length
      ? [`${quoted(words)} was taken to be `, ...allNamed(ids, standing, "disjunction"), "."]
      : [`${quoted(words)} matches nothing that the scene lists.`];
  const isTold = landmarks.some(([words, ids]) => !ids.length && words.includes(unannotated));
  return [...landmarks, ...(unannotated && !isTold ? [[unannotated, []]] : [])].map(lineOf);
}

// As a predicate, which is empty if the thing fails nothing. It is null if that is not known.
function failuresOf(id, one) {
  const worded = one.failures[id]?.map(([how, words]) => FAILURES[how]?.(quoterFor(one)(words)) ?? "is less likely");
  return worded ? listing(worded) : null;
}

function allNamed(ids, standing, type = "conjunction") {
  const rest = ids.length > MOST_NAMED ? [`${ids.length - MOST_NAMED} more`] : [];
  const items = [...ids.slice(0, MOST_NAMED).map((id) => named(id, standing)), ...rest];
  const parts = new Intl.ListFormat("en-GB", { type }).formatToParts(items.map((_, at) => String(at)));
  return parts.map(({ type, value }) => (type === "element" ? items[value] : value));
}

// With the number that it has in the scene, which does the same here as there.
function named(id, standing) {
  const number = numberOf(id, standing);
  const control = number && !standing.one.isCommand ? button("bare", () => standing.choose(id), number) : number;
  return lightingUp(element("span", { className: "named" }, control, nameWithColour(id, standing)), id);
}

function nameWithColour(id, { one, things }) {
  const colours = one.colours[id] ?? [];
  return nameOf(things[id]) + (colours.length ? ` (${listing(colours, "disjunction")})` : "");
}

function numberOf(id, standing) {
  const number = standing.one.options.indexOf(id) + 1;
  return number && element("b", { className: `number ${toneOf(id, standing) ?? "option"}` }, `${number}`);
}

function optionOf(id, standing) {
  const thing = standing.things[id];
  const swatch = thing.colour && element("i", { className: "swatch", title: "Its colour" });
  if (swatch) swatch.style.background = thing.colour;
  const failures = failuresOf(id, standing.one) ?? "";
  const name = nameWithColour(id, standing);
  const text = element("span", { title: failures }, name, swatch, " ", element("small", {}, failures));
  return lightingUp(button("choice", () => standing.choose(id), numberOf(id, standing), text), id);
}

function lightingUp(node, id) {
  node.onpointerenter = node.onfocus = () => highlight(id);
  node.onpointerleave = node.onblur = () => highlight();
  return node;
}
