// The switch between boxes and outlines. The server traces outlines on request, and its answers do not change by that.

import { $ } from "./dom.js";
import { inItsTurn } from "./sending.js";
import { remember, remembered } from "./tab.js";

const traced = new WeakMap(); // for each conversation, its masks by `placeOf` their things
const asked = new WeakSet(); // the conversations whose masks are on their way
let choice = remembered("outlines"); // until one is made, a scene shows the outlines that it has

const placeOf = ({ id, xyxy }) => `${id} ${xyxy}`;
const hasMasks = ({ entities }) => entities.some(({ mask, xyxy }) => mask && xyxy);
const isOn = (state) => (choice ? choice === "on" : hasMasks(state));

// The things as the stage is to draw them. Outlines that are lacking are fetched, and the conversation then changes.
export function asSwitched(things, conversation) {
  const { state } = conversation.record;
  $("outlining").hidden = !(state.has_photo || hasMasks(state));
  $("outlines").checked = isOn(state);
  if (!isOn(state)) return things.map((thing) => ({ ...thing, mask: undefined }));
  const masks = traced.get(conversation) ?? new Map();
  const isUntraced = (thing) => thing.xyxy && !thing.mask && !masks.has(placeOf(thing));
  if (choice && state.has_photo && state.entities.some(isUntraced)) trace(conversation);
  return things.map((thing) => ({ ...thing, mask: thing.mask ?? masks.get(placeOf(thing)) }));
}

export function onSwitch(redraw) {
  $("outlines").onchange = () => {
    choose($("outlines").checked ? "on" : "off");
    redraw();
  };
}

function choose(position) {
  choice = position;
  remember("outlines", position);
}

function trace(conversation) {
  if (asked.has(conversation)) return;
  asked.add(conversation);
  inItsTurn(conversation, "Tracing outlines…", async () => {
    try {
      const masks = new Map(Object.entries(await conversation.masks()));
      const { entities } = conversation.record.state;
      traced.set(conversation, new Map(entities.map((thing) => [placeOf(thing), masks.get(thing.id)])));
    } catch (error) {
      choose("off");
      throw error;
    } finally {
      asked.delete(conversation);
    }
  });
}
