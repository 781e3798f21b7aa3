// Drawing. Every text goes in as a text node, so nothing that a user wrote becomes markup.

import { layoutOf } from "./layout.js";

export const $ = (id) => document.getElementById(id);

const SIGNS = { found: "✓", missing: "✕", ambiguous: "?" };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const button = (properties, ...children) => element("button", { type: "button", ...properties }, ...children);

// `marks` maps an id to its tag. Smaller boxes lie on top, so that each can be clicked.
export function drawScene(talk, { marks, outcome }, pick) {
  const { frame, boxOf, isPlan } = layoutOf(talk);
  const [left, top, right, bottom] = frame;
  const [width, height] = [right - left, bottom - top];
  const area = ([x0, y0, x1, y1]) => (x1 - x0) * (y1 - y0);
  $("stage").style.setProperty("--shape", width / height);
  $("stage").classList.toggle("bare", !talk.has_photo);
  $("stage").classList.toggle("plan", isPlan);
  $("boxes").replaceChildren(
    ...talk.entities.filter(boxOf).toSorted((a, b) => area(boxOf(b)) - area(boxOf(a))).map((entity) => {
      const [x0, y0, x1, y1] = boxOf(entity);
      const tag = marks.get(entity.id);
      const box = button(
        { className: tag ? `box marked ${outcome}` : "box", onclick: () => pick(entity) },
        element("span", {}, tag ?? entity.label),
      );
      box.dataset.id = entity.id;
      box.ariaLabel = tag && tag !== entity.label ? `${tag}, ${entity.label}` : entity.label;
      const shares = { left: (x0 - left) / width, top: (y0 - top) / height, width: (x1 - x0) / width, height: (y1 - y0) / height };
      for (const [side, share] of Object.entries(shares)) box.style[side] = `${100 * share}%`;
      return box;
    }),
  );
  $("things").replaceChildren(
    ...talk.entities.map((entity) => {
      const said = (talk.said[entity.id] ?? []).map((text) => element("q", { className: "quiet" }, text));
      const title = element("b", {}, `${entity.label} `, element("span", { className: "quiet" }, entity.id));
      return element("li", {}, button({ onclick: () => pick(entity) }, title, ...said));
    }),
  );
  $("hint").textContent =
    outcome === "ambiguous" ? "Type your answer, or click a numbered box." : "Click a thing to have it described.";
}

export function suggest(actions) {
  $("suggestions").replaceChildren(...actions.map(([text, onclick]) => button({ onclick }, text)));
}

export const logUser = (text) => log(element("li", { className: "user" }, text));

export function logReply({ reply, outcome, probabilities, reasons }) {
  const verdict = outcome && `${SIGNS[outcome]} ${outcome} ${Math.round(100 * probabilities[outcome])}%`;
  const why = reasons?.map((reason) => element("p", {}, reason));
  log(
    element(
      "li",
      {},
      verdict && element("b", { className: `badge ${outcome}` }, verdict),
      element("p", { className: "reply" }, reply),
      why && element("details", { ontoggle: reveal }, element("summary", {}, "Why?"), ...why),
    ),
  );
}

const reveal = ({ target }) => target.scrollIntoView({ block: "nearest" });

function log(item) {
  $("log").append(item);
  $("log").scrollTop = $("log").scrollHeight;
}
