// The start page: samples, examples, and the conversations that this browser holds.

import { blob, discard } from "./api.js";
import { allStored, forget } from "./archive.js";
import { $, button, element, showPicture, single } from "./dom.js";

const examples = [...document.querySelectorAll(".example")];
const lineOf = (example) => example.querySelector("q").textContent;

const SAMPLES = {
  photo: { name: "coffee.png", ideas: examples.map(lineOf) },
  room: {
    name: "room.json",
    ideas: ["hand me the cup", "put the red cup on the counter, but don't touch the kettle", "the book on my left"],
  },
  blocks: {
    name: "blocks.json",
    ideas: [
      "put the green cube on the nearest yellow cube",
      "put the rightmost red cube on the green cube",
      "put the green pyramid on top of it",
      "what is on the white cube?",
    ],
  },
};

// `open` takes a function that gives the file, the lines to suggest, and any line to say at once.
export function offerSamples(open) {
  const opener = (sample, line) => {
    const { name, ideas } = SAMPLES[sample];
    return single(() => open(async () => new File([await blob("GET", `samples/${sample}`)], name), ideas, line));
  };
  for (const card of document.querySelectorAll("[data-sample]")) card.onclick = opener(card.dataset.sample);
  for (const example of examples) example.onclick = opener("photo", lineOf(example));
}

export async function drawEarlier(reopen) {
  const records = await allStored();
  $("earlier").hidden = !records.length;
  $("records").replaceChildren(...records.map((record) => itemOf(record, reopen)));
}

function itemOf({ key, title, time, log, preview, state }, reopen) {
  async function remove() {
    if (!confirm(`Delete the conversation about ${title}? This cannot be undone.`)) return;
    await forget(key);
    await drawEarlier(reopen);
    $("choose").focus();
    await discard(`conversations/${state.id}`);
  }

  const picture = element("img", { alt: "" });
  showPicture(picture, preview);
  const lastLine = log.findLast(({ said }) => said)?.said;
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const words = [element("b", {}, title), lastLine && element("q", {}, lastLine), element("small", {}, when)];
  const deleting = Object.assign(button("plain", remove, "✕"), { ariaLabel: `Delete ${title}`, title: "Delete" });
  return element(
    "li",
    {},
    button("record", () => reopen(key), picture, element("span", {}, ...words)),
    deleting,
  );
}
