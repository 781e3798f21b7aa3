// What the stage is to show of a case: its target, whichone's pick, the other numbered things and the landmarks.

import { data } from "./cases.js";
import { $ } from "./dom.js";
import { drawStage } from "./stage/stage.js";
import { nameOf } from "./wording.js";

const FEW = 20; // things, which can all carry their names
const MOST_TAGGED = 3; // of the things that one landmark was taken for
const LONGEST_TAG = 24; // characters

// What whichone has found or, if it would ask, its best guess.
export const pickOf = ({ answered, picked }) => (answered === "ambiguous" ? picked.slice(0, 1) : picked);

export function toneOf(id, { one, targets, selected }) {
  if (id === selected) return "selected";
  if (targets.includes(id)) return "target";
  return pickOf(one).includes(id) ? "pick" : undefined;
}

export function drawScene(standing, isClose) {
  const { one, things } = standing;
  const { frame, viewpoint, speaker, things: listed } = data.scenes[one.scene];
  const picture = $(`picture-${one.scene}`)?.textContent;
  $("photo").hidden = !picture;
  if (picture && $("photo").src !== picture) $("photo").src = picture;

  const looks = things.map((thing) => ({ name: nameOf(thing), colour: thing.colour, structure: thing.structure }));
  const entities = things.slice(0, listed.length);
  const marks = marksOf(standing);
  drawStage({
    state: { has_photo: Boolean(picture), frame, viewpoint, speaker, entities, looks },
    things: things.map((thing) => ({ label: "", ...thing })),
    marks,
    arrows: [],
    isSeeThrough: true,
    named: things.length > FEW ? namesakesIn(standing) : undefined,
    closeOn: isClose ? [...marks.keys()] : undefined,
  });
}

function marksOf(standing) {
  const { one, targets, selected } = standing;
  const marks = new Map(one.landmarks.toReversed().flatMap((landmark) => marksOfLandmark(landmark, standing)));
  const pick = pickOf(one);
  for (const id of new Set([...one.options, ...pick, ...targets, ...(selected === null ? [] : [selected])])) {
    const [number, tone] = [one.options.indexOf(id) + 1, toneOf(id, standing)];
    const has = {
      target: targets.includes(id),
      pick: pick.includes(id),
      landmark: one.landmarks.some(([, ids]) => `${ids}` === `${id}`),
      selected: id === selected,
    };
    const roles = Object.keys(has).filter((role) => has[role]);
    marks.set(id, { kind: number ? "option" : tone, tone, tag: `${number || ""} ${roles.join(", ")}`.trim() });
  }
  return marks;
}

// "A chair" may be any of thirty, and "the wall" any wall. To tag them all would bury the room.
function marksOfLandmark([words, ids], { things }) {
  const areMany = ids.length > MOST_TAGGED;
  const outlined = ids.map((id) => things[id]).filter(({ structure }) => !(areMany && structure));
  return outlined.map(({ id, label }, at) => {
    const tag = words.length > LONGEST_TAG ? label : words;
    return [id, { kind: "landmark", tag: areMany && at > 0 ? "" : tag }];
  });
}

// The things that the phrase has a word for. whichone may have taken the wrong one of them for a landmark.
function namesakesIn({ one, things }) {
  const said = one.phrase.toLowerCase().split(/\P{L}+/u);
  const words = new Set(said.flatMap((word) => [word, word.replace(/s$/, "")]));
  const headOf = ({ label = "" }) => label.toLowerCase().split(/[ _]/).at(-1);
  const landmarks = new Set(one.landmarks.flatMap(([, ids]) => ids.map((id) => things[id].label)));
  return things.filter((thing) => words.has(headOf(thing)) || landmarks.has(thing.label)).map(({ id }) => id);
}
