// The list of cases, the most suspect first: its filters, and which case is open.

import { blamesTheData, data, earlierStatusOf } from "./cases.js";
import { $, element, single } from "./dom.js";
import { counted, percent } from "./wording.js";

const LISTED = 50; // rows at a time, however many cases there are
const BLAMED = "blamed on the data";
const FILTERS = ["reason", "status", "search"];
const SIGNS = { accepted: "✓", rejected: "✕", retargeted: "↪" };

const hasReason = (one, reason) => !reason || one.reason === reason || (reason === BLAMED && blamesTheData(one));

export class Queue {
  #decisions;
  #onOpen;
  #ranked = [...data.cases.keys()].sort((a, b) => data.cases[b].suspicion - data.cases[a].suspicion);
  #earlier = data.cases.map(earlierStatusOf);
  #shown = []; // the numbers of the cases that passed the filters. One stays when it is decided
  #place = 0;

  constructor(decisions, onOpen) {
    this.#decisions = decisions;
    this.#onOpen = onOpen;
  }

  // Where the reviewer left off.
  start() {
    for (const reason of ["", BLAMED, ...data.reasons.map(({ name }) => name)]) {
      const count = data.cases.filter((one) => hasReason(one, reason)).length;
      const text = `${reason || "any"} (${counted(count)})`;
      $("reason").append(element("option", { value: reason, disabled: !count }, text));
    }
    const { view } = this.#decisions;
    FILTERS.forEach((id, at) => {
      $(id).value = view?.filters[at] ?? "";
      $(id).oninput = () => this.#filter();
    });
    this.#filter(view?.number);
  }

  // Of the open case. It is undefined if no case passes the filters.
  get number() {
    return this.#shown[this.#place];
  }

  get isAtTheEnd() {
    return this.#place >= this.#shown.length - 1;
  }

  statusOf(number) {
    return this.#decisions.of(number)?.status ?? this.#earlier[number] ?? "undecided";
  }

  move(step) {
    this.#go(this.#place + step);
  }

  // Even a case that the filters would hide.
  open(number) {
    if (!this.#shown.includes(number)) this.#shown.splice(this.#place, 0, number);
    this.#go(this.#shown.indexOf(number));
  }

  nextReason() {
    const menu = $("reason");
    do menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
    while (menu.selectedOptions[0].disabled);
    this.#filter();
  }

  draw() {
    const counts = { accepted: 0, rejected: 0, retargeted: 0, undecided: 0 };
    for (const number of this.#ranked) counts[this.statusOf(number)]++;
    const tallies = Object.entries(counts).map(([status, count]) => `${counted(count)} ${status}`);
    const position = `${counted(this.#place + 1)} of ${counted(this.#shown.length)}, the most suspect first`;
    $("progress").textContent = tallies.join(" · ");
    $("position").textContent = this.#shown.length ? position : "";

    const first = Math.max(0, Math.min(this.#place - LISTED / 2, this.#shown.length - LISTED));
    const rows = this.#shown.slice(first, first + LISTED).map((number) => this.#rowOf(number));
    const [list, open] = [$("list"), rows[this.#place - first]];
    list.replaceChildren(...rows);
    if (open) list.scrollTop = open.offsetTop - list.offsetTop - list.clientHeight / 2;
  }

  #rowOf(number) {
    const [one, status] = [data.cases[number], this.statusOf(number)];
    const row = element(
      "li",
      { className: `${status} ${blamesTheData(one) ? "blames" : ""}`, ariaCurrent: String(number === this.number) },
      element("b", {}, percent(one.suspicion)),
      element("span", {}, one.phrase),
      element("i", { title: status }, SIGNS[status]),
    );
    row.onclick = single(() => this.open(number));
    return row;
  }

  #filter(keptNumber) {
    const [reason, status, search] = FILTERS.map((id) => $(id).value.trim().toLowerCase());
    const isFound = ({ phrase, id, scene }) =>
      [phrase, id, data.scenes[scene].name].some((text) => text.toLowerCase().includes(search));
    this.#shown = this.#ranked.filter((number) => {
      const one = data.cases[number];
      return hasReason(one, reason) && (!status || this.statusOf(number) === status) && (!search || isFound(one));
    });
    this.#go(this.#shown.indexOf(keptNumber));
  }

  #go(place) {
    this.#place = Math.max(0, Math.min(place, this.#shown.length - 1));
    this.#decisions.view = { number: this.number, filters: FILTERS.map((id) => $(id).value) };
    this.#onOpen();
  }
}
