// What might be said next: the answers to an open question, or else lines that suit the scene.

import { $, button, element } from "./dom.js";
import { optionsOf } from "./marks.js";

const MOST_OPTIONS = 60;
const SELDOM_THERE = ["fork", "umbrella"];

export function drawSuggestions(record, isPointing, { say, choose }) {
  const { state } = record;
  const line = (text) => button("chip", () => say(text), text);
  const option = ({ number, ids, phrase }) => {
    const action = () => (ids.length === 1 ? choose(ids[0]) : say(phrase ?? `${number}`));
    const digit = element("b", { className: "number" }, `${number}`);
    const name = ids.length === 1 ? state.looks[ids[0]].name : `one of these ${ids.length}`;
    return button("chip", action, digit, " ", phrase ?? name);
  };
  const options = optionsOf(state);
  const answers = [
    ...(state.yes_or_no ? ["yes", "no"].map(line) : []),
    ...(state.yes_or_no && options.length === 1 ? [] : options.slice(0, MOST_OPTIONS).map(option)),
  ];
  const chips = answers.length ? [...answers, line("never mind")] : ideasFor(record, isPointing).map(line);
  $("suggestions").classList.toggle("answers", answers.length > 0);
  $("suggestions").replaceChildren(...chips);
}

function ideasFor({ state, latest, ideas = [], log }, isPointing) {
  if (isPointing) return ["hand me that", "don't touch that"];
  const unsaid = ideas.filter((idea) => !log.some(({ said }) => said === idea));
  const afterReport = latest.done?.ok === false ? ["try again"] : latest.done && state.can_undo ? ["undo that"] : [];
  if (unsaid.length || afterReport.length) return [...unsaid.slice(0, 3 - afterReport.length), ...afterReport];
  const turn = latest.hear ?? latest.choose;
  if (latest.describe) return ["hand me that", "what is next to it?", "call it my favourite"];
  if (turn?.verdict?.outcome === "found" && turn.referents?.length === 1)
    return ["no, the other one", "what is next to it?", "call it my favourite"];

  const counts = new Map();
  for (const { id, label } of state.entities)
    if (!state.looks[id].structure) counts.set(label, (counts.get(label) ?? 0) + 1);
  const single = [...counts.keys()].findLast((label) => counts.get(label) === 1);
  const repeated = [...counts.keys()].find((label) => counts.get(label) > 1);
  const absent = SELDOM_THERE.find((label) => !counts.has(label));
  return [
    single && `hand me the ${single}`,
    repeated && `pass me the ${repeated}`,
    absent && `where is the ${absent}?`,
  ].filter(Boolean);
}
