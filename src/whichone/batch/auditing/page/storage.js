// Values that the browser keeps. If it will not, they last until the page is closed.

export class Store {
  #prefix;
  #onUnsaved;
  #held = new Map();

  constructor(prefix, onUnsaved) {
    this.#prefix = prefix;
    this.#onUnsaved = onUnsaved;
    this.#guarded(() => Object.keys(localStorage).forEach((key) => this.reread(key)));
  }

  get entries() {
    return [...this.#held].filter(([, value]) => value);
  }

  get(name) {
    return this.#held.get(name);
  }

  // Without a value, the name is removed. Says whether the browser has done it.
  set(name, value) {
    const key = this.#prefix + name;
    this.#held.set(name, value);
    const write = () => (value ? localStorage.setItem(key, JSON.stringify(value)) : localStorage.removeItem(key));
    return this.#guarded(write);
  }

  // For a key that another tab has written.
  reread(key) {
    if (!key?.startsWith(this.#prefix)) return;
    this.#held.set(key.slice(this.#prefix.length), JSON.parse(localStorage.getItem(key)) ?? undefined);
  }

  #guarded(access) {
    try {
      access();
      return true;
    } catch {
      this.#onUnsaved();
      return false;
    }
  }
}
