// The case file that follows from the decisions: JSON Lines, in the file's order and under its own names for the
// columns. Each cell of a row is JSON text.

import { data } from "./cases.js";

const WAYS = ["referent", "xyxy", "xywh"]; // to give a target
const OUTCOMES = ["found", "missing", "ambiguous"];

const { columns } = data;

export function correctedLines(decisions) {
  const writeId = idWriter();
  return data.cases.flatMap(({ row }, number) => {
    const decision = decisions.of(number);
    if (decision?.status === "rejected") return [];
    const cells = decision?.outcome ? retargeted(row, decision, writeId) : { ...row };
    if (decision) cells.review = JSON.stringify(decision.status);
    return [lineOf(cells)];
  });
}

function lineOf(cells) {
  const pairs = Object.entries(cells).map(([name, cell]) => `${JSON.stringify(name)}: ${cell}`);
  return `{${pairs.join(", ")}}\n`;
}

function retargeted(row, { outcome, things }, writeId) {
  const cells = { ...row };
  for (const way of WAYS) delete cells[columns[way]];
  if (columns.outcome || !things.length) cells[columns.outcome ?? "outcome"] = JSON.stringify(outcome);
  if (hasKindOfAnother(row, outcome)) cells[columns.kind] = JSON.stringify(outcome);
  for (const way of things.length ? waysToGive(things, row) : []) {
    const written = things.map(({ id, xyxy }) => (way === "referent" ? writeId(id) : writtenBox(xyxy, way)));
    cells[columns[way] ?? way] = written.length > 1 ? `[${written.join(", ")}]` : written[0];
  }
  return cells;
}

// Kinds that say nothing of outcomes are the user's own labels, and stay.
function hasKindOfAnother(row, outcome) {
  if (!data.kindsFollowOutcomes || !(columns.kind in row)) return false;
  const implied = OUTCOMES.find((name) => row[columns.kind] === JSON.stringify(name)) ?? "found";
  return implied !== outcome;
}

// As this row gave its target, or else as the file does. An `xywh` holds only one box.
function waysToGive(things, row) {
  const haveIds = things.every(({ id }) => id !== undefined);
  const haveBoxes = things.every(({ xyxy }) => xyxy);
  const canGive = (way) => ({ referent: haveIds, xyxy: haveBoxes, xywh: haveBoxes && things.length === 1 })[way];
  const asInTheFile = WAYS.filter((way) => columns[way] && canGive(way));
  const asInTheRow = asInTheFile.filter((way) => columns[way] in row);
  return [asInTheRow, asInTheFile, [haveBoxes ? "xyxy" : "referent"]].find((ways) => ways.length);
}

function writtenBox([left, top, right, bottom], way) {
  if (way === "xyxy") return JSON.stringify([left, top, right, bottom]);
  return JSON.stringify([left, top, right - left, bottom - top].map((side) => Math.round(side * 1e4) / 1e4));
}

// A whole number is written as the file writes its ids: 7, "7", or 7.0 as pandas does.
function idWriter() {
  const cells = data.cases.map(({ row }) => row[columns.referent]).filter(Boolean);
  const all = (pattern) => cells.length > 0 && cells.every((cell) => pattern.test(cell));
  const [quote, ending] = [all(/^[\d[]/) ? "" : '"', all(/^"?\d+\.0"?$/) ? ".0" : ""];
  return (id) => (/^(0|[1-9]\d*)$/.test(id) ? quote + id + ending + quote : JSON.stringify(id));
}
