// What the reviewer has decided, and in what order. The browser keeps both.
//
// A decision is {status}. One that changes the case also has an `outcome` and its targets, the `things`.
// It is kept under the case's key, so it outlasts changes to other rows, and two tabs do not overwrite each
// other's work.

import { data } from "./cases.js";
import { Store } from "./storage.js";

const VERSION = 2; // of what is stored
const MOST_UNDONE = 1000;
const LONGEST_PHRASE = 60; // characters, which are kept to name a case that has gone

const numbers = new Map(data.cases.map(({ key }, number) => [key, number]));

export class Decisions {
  #cases;
  #progress;

  constructor(onUnsaved) {
    const shelf = `whichone-review-${VERSION}:${shelfOf(new Store(`whichone-review-${VERSION}:shelf:`, onUnsaved))}`;
    this.#cases = new Store(`${shelf}:case:`, onUnsaved);
    this.#progress = new Store(`${shelf}:progress:`, onUnsaved);
    this.#followChangedScenes();
    this.#takeOver(new Store(`whichone-review-1:${data.digest}:`, onUnsaved));
  }

  of(number) {
    return this.#cases.get(data.cases[number]?.key)?.decision;
  }

  // Without a decision, the case's is cleared.
  make(number, decision) {
    const before = this.of(number);
    if (JSON.stringify(before) === JSON.stringify(decision)) return;
    this.#keep(number, decision);
    this.#progress.set("history", [...this.#history, { key: data.cases[number].key, before }].slice(-MOST_UNDONE));
  }

  // The number of the case whose decision `undo` would take back.
  get latest() {
    return numbers.get(this.#history[this.#latestPlace]?.key);
  }

  undo() {
    const place = this.#latestPlace;
    this.#keep(this.latest, this.#history[place].before);
    this.#progress.set("history", this.#history.toSpliced(place, 1));
  }

  // The open case's `number`, and the `filters`.
  get view() {
    const view = this.#progress.get("view");
    return view && { number: numbers.get(view.key), filters: view.filters };
  }

  set view({ number, filters }) {
    this.#progress.set("view", { key: data.cases[number]?.key, filters });
  }

  // The phrases of decided cases that this report lacks, until the reviewer has taken note of them.
  get lost() {
    return this.#strays.filter(([, { isNoted }]) => !isNoted).map(([, { phrase }]) => phrase);
  }

  noteLost() {
    for (const [key, kept] of this.#strays) this.#cases.set(key, { ...kept, isNoted: true });
  }

  // For a key that another tab has written.
  reread(key) {
    this.#cases.reread(key);
    this.#progress.reread(key);
  }

  get #strays() {
    return this.#cases.entries.filter(([key]) => !numbers.has(key));
  }

  get #history() {
    return this.#progress.get("history") ?? [];
  }

  get #latestPlace() {
    return this.#history.findLastIndex(({ key }) => numbers.has(key));
  }

  #keep(number, decision) {
    const { key, phrase } = data.cases[number];
    const origin = { phrase: phrase.slice(0, LONGEST_PHRASE), digest: data.digest, number };
    return this.#cases.set(key, decision && { decision, ...origin });
  }

  // While no row of the file has changed, a case is known by its place, even if its scene has been corrected.
  #followChangedScenes() {
    for (const [key, { decision, digest, number }] of this.#strays) {
      if (digest === data.digest && !this.of(number) && this.#keep(number, decision)) this.#cases.set(key, undefined);
    }
  }

  // Version 1 kept decisions by the file's digest and the case's number. They stay there for the report that made them.
  #takeOver(earlier) {
    const taken = new Set(this.#progress.get(`taken:${data.digest}`));
    const fresh = earlier.entries.filter(([name]) => data.cases[name] && !taken.has(name));
    for (const [name, { thing, ...decision }] of fresh) {
      const things = decision.outcome && (thing ? [thing] : []);
      if (this.of(name) || this.#keep(Number(name), { ...decision, things })) taken.add(name);
    }
    if (fresh.length) this.#progress.set(`taken:${data.digest}`, [...taken]);
    if (!this.view && earlier.get("view")) this.view = earlier.get("view");
  }
}

// A file's decisions lie together. It finds them by its contents if it is renamed, and by its name if it is edited.
function shelfOf(shelves) {
  const names = [`digest:${data.digest}`, `file:${data.file}`];
  const shelf = names.map((name) => shelves.get(name)).find(Boolean) ?? data.digest;
  for (const name of names) shelves.set(name, shelf);
  return shelf;
}
