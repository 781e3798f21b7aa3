// What the reviewer has decided, kept in the browser; and the case file that follows from it.

/** A decision is {status}. A retargeted one also has an `outcome` and, if that is "found", the `thing`. */
class Decisions {
  #prefix;
  #onUnsaved;
  #held = new Map();

  constructor(digest, onUnsaved) {
    this.#prefix = `whichone-review-1:${digest}:`; // 1 is the version of what is stored
    this.#onUnsaved = onUnsaved;
    this.#guarded(() => Object.keys(localStorage).forEach((key) => this.reread(key)));
  }

  /** `name` is a case's number, or "view". Each has a key of its own, so two tabs do not undo each other's work. */
  get(name) {
    return this.#held.get(String(name));
  }

  set(name, value) {
    const key = this.#prefix + name;
    this.#held.set(String(name), value);
    this.#guarded(() => (value ? localStorage.setItem(key, JSON.stringify(value)) : localStorage.removeItem(key)));
  }

  reread(key) {
    if (key?.startsWith(this.#prefix)) this.#held.set(key.slice(this.#prefix.length), JSON.parse(localStorage.getItem(key)));
  }

  #guarded(access) {
    try {
      access();
    } catch {
      this.#onUnsaved();
    }
  }
}

/** JSON Lines, in the file's order and under its own names for the columns. */
function correctedLines(cases, columns, decisions) {
  return cases.flatMap(({ row }, number) => {
    const decision = decisions.get(number);
    if (decision?.status === "rejected") return [];
    const cells = decision?.outcome ? retargeted(row, columns, decision) : { ...row };
    if (decision) cells.review = JSON.stringify(decision.status);
    return [`{${Object.entries(cells).map(([name, cell]) => `${JSON.stringify(name)}: ${cell}`).join(", ")}}\n`];
  });
}

function retargeted(row, columns, { outcome, thing }) {
  const cells = { ...row };
  const ways = ["referent", "xyxy", "xywh"];
  for (const way of ways) delete cells[columns[way]];
  if (columns.outcome || !thing) cells[columns.outcome ?? "outcome"] = JSON.stringify(outcome);
  if (!thing) return cells;

  // The target is given as this row gave it, or else as the file does.
  const possible = ways.filter((way) => columns[way] && (way === "referent" || thing.xyxy));
  const asBefore = possible.filter((way) => columns[way] in row);
  const chosen = [asBefore, possible, [thing.xyxy ? "xyxy" : "referent"]].find((list) => list.length);
  const [left, top, right, bottom] = thing.xyxy ?? [];
  const written = {
    referent: /^\d/.test(row[columns.referent]) && /^(0|[1-9]\d*)$/.test(thing.id) ? thing.id : JSON.stringify(thing.id),
    xyxy: JSON.stringify(thing.xyxy),
    xywh: JSON.stringify([left, top, right - left, bottom - top].map((side) => Math.round(side * 1e4) / 1e4)),
  };
  for (const way of chosen) cells[columns[way] ?? way] = written[way];
  return cells;
}
