// What the reviewer has decided, and in what order. The browser keeps both.
//
// A decision is {status}. One that changes the case also has an `outcome` and, if that is "found", the `thing`.

const VERSION = 1; // of what is stored
const MOST_UNDONE = 1000;

export class Decisions {
  #prefix;
  #onUnsaved;
  #held = new Map();

  constructor(digest, onUnsaved) {
    this.#prefix = `whichone-review-${VERSION}:${digest}:`;
    this.#onUnsaved = onUnsaved;
    this.#guarded(() => Object.keys(localStorage).forEach((key) => this.reread(key)));
  }

  of(number) {
    return this.#held.get(String(number));
  }

  // Without a decision, the case's is cleared.
  make(number, decision) {
    const before = this.of(number);
    if (JSON.stringify(before) === JSON.stringify(decision)) return;
    this.#keep(number, decision);
    this.#keep("history", [...this.#history, { number, before }].slice(-MOST_UNDONE));
  }

  // The number of the case whose decision `undo` would take back.
  get latest() {
    return this.#history.at(-1)?.number;
  }

  undo() {
    const { number, before } = this.#history.at(-1);
    this.#keep(number, before);
    this.#keep("history", this.#history.slice(0, -1));
  }

  // The open case's `number`, and the `filters`.
  get view() {
    return this.#held.get("view");
  }

  set view(view) {
    this.#keep("view", view);
  }

  // For a key that another tab has written.
  reread(key) {
    if (!key?.startsWith(this.#prefix)) return;
    this.#held.set(key.slice(this.#prefix.length), JSON.parse(localStorage.getItem(key)) ?? undefined);
  }

  get #history() {
    return this.#held.get("history") ?? [];
  }

  // Each case has a key of its own, so that two tabs do not overwrite each other's work.
  #keep(name, value) {
    const key = this.#prefix + name;
    this.#held.set(String(name), value);
    this.#guarded(() => (value ? localStorage.setItem(key, JSON.stringify(value)) : localStorage.removeItem(key)));
  }

  #guarded(access) {
    try {
      access();
    } catch {
      this.#onUnsaved();
    }
  }
}
