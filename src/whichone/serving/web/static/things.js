// A card for each thing, with what has been said of it. The cards are also the keyboard's way to the stage.

import { $, badge, button, element } from "./dom.js";
import { optionsOf } from "./marks.js";
import { bannedActsOn } from "./replies.js";

const MOST_AT_FIRST = 120;

let isExpanded = false;

// Every ban, also one that names no thing on the stage. A record from before these were sent has none.
export function drawBans({ bans = [] }) {
  $("bans").hidden = !bans.length;
  $("bans").replaceChildren(...bans.map((words) => element("li", {}, `⊘ don't ${words}`)));
}

export function drawThings({ state, latest }, { pick, hover }) {
  const changes = new Map();
  for (const change of ["kept", "new"]) for (const id of latest.look?.[change] ?? []) changes.set(id, change);
  const numbers = new Map();
  for (const { number, ids } of optionsOf(state)) for (const id of ids) numbers.set(id, number);
  const isSpokenOf = ({ id }) => Object.hasOwn(state.said, id);
  const present = state.entities.filter((thing) => !state.looks[thing.id].structure || isSpokenOf(thing));
  const listed = present.filter((thing, place) => isExpanded || place < MOST_AT_FIRST || isSpokenOf(thing));

  function contentOf(thing, change) {
    const { name, colour } = state.looks[thing.id];
    const swatch = colour && element("i", { className: "swatch" });
    if (swatch) swatch.style.background = colour;
    const said = isSpokenOf(thing) ? state.said[thing.id].filter((text) => text !== name) : [];
    const ban = state.forbidden.includes(thing.id) ? "don't touch" : bannedActsOn(thing.id, state);
    const badges = [
      numbers.has(thing.id) && badge("option", `${numbers.get(thing.id)}`),
      change && badge(change, change),
      state.out_of_view?.includes(thing.id) && badge("kept", "out of view"),
      ban && badge("forbidden", `⊘ ${ban}`),
    ];
    return [
      element("span", { className: "title" }, swatch, name, " ", ...badges),
      ...said.map((text) => element("q", {}, text)),
    ];
  }

  function cardOf(thing) {
    const card = button("card", () => pick(thing.id), ...contentOf(thing, changes.get(thing.id)));
    card.dataset.id = thing.id;
    card.onpointerenter = card.onfocus = () => hover(thing.id);
    card.onpointerleave = card.onblur = () => hover(null);
    return card;
  }

  function expand() {
    isExpanded = true;
    drawThings({ state, latest }, { pick, hover });
    $("things").children[listed.length].firstChild.focus();
  }

  const focused = $("things").contains(document.activeElement) && document.activeElement.dataset.id;
  const cards = listed.map(cardOf);
  const more =
    listed.length < present.length ? [button("card", expand, `Show all ${present.length.toLocaleString()}`)] : [];
  const gone = state.gone.map((thing) => {
    const change = state.out_of_view?.includes(thing.id) ? null : "gone";
    return element("div", { className: "card absent" }, ...contentOf(thing, change));
  });
  $("things").replaceChildren(...[...cards, ...more, ...gone].map((card) => element("li", {}, card)));
  cards.find((card) => card.dataset.id === focused)?.focus({ preventScroll: true });
}
