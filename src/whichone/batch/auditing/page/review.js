// The list, the open case and the keys. Users' text is only ever set as text.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const decisions = new Decisions(data.digest, () => (byId("unsaved").hidden = false));
const blaming = new Set(data.reasons.filter((reason) => reason.blames).map((reason) => reason.name));
const ranked = [...data.cases.keys()].sort((a, b) => data.cases[b].suspicion - data.cases[a].suspicion);

const LISTED = 50; // rows at a time, however many cases there are
const BLAMED = "blamed on the data";
const FILTERS = ["reason", "status", "search"];
const SIGNS = { accepted: "✓", rejected: "✕", retargeted: "↪" };
const SLANT = 0.85;

const camera = { turn: 0.3, tilt: SLANT, isClose: false };
const undoable = [];
let shown = []; // the numbers of the cases that passed the filter. One stays when it is decided
let place = 0;
let cursor = null; // the thing that Enter would make the target

const current = () => data.cases[shown[place]];
const statusOf = (number) => decisions.get(number)?.status ?? "undecided";
const thingIn = (one, thing) => (typeof thing === "number" ? data.scenes[one.scene].things[thing] : thing);
const optionsOf = (one) => one.options.map((thing) => thingIn(one, thing));
const isSame = (a, b) => a === b || (a?.id !== undefined && a.id === b?.id);
const hasReason = (one, reason) => !reason || one.reason === reason || (reason === BLAMED && blaming.has(one.reason));
const nameOf = (thing) => (thing.label ? `${thing.label} #${thing.id}` : "a box");

function targetsOf(number) {
  const [one, decision] = [data.cases[number], decisions.get(number)];
  return decision?.outcome ? [decision.thing].filter(Boolean) : one.targets.map((thing) => thingIn(one, thing));
}

function filter(keptNumber) {
  const [reason, status, search] = FILTERS.map((id) => byId(id).value.trim().toLowerCase());
  shown = ranked.filter((number) => {
    const one = data.cases[number];
    const isFound = !search || `${one.phrase}\n${one.id}\n${data.scenes[one.scene].name}`.toLowerCase().includes(search);
    return isFound && hasReason(one, reason) && (!status || statusOf(number) === status);
  });
  go(shown.indexOf(keptNumber));
}

function go(to) {
  place = Math.max(0, Math.min(to, shown.length - 1));
  cursor = null;
  decisions.set("view", { number: shown[place], filters: FILTERS.map((id) => byId(id).value) });
  show();
}

function decide(decision) {
  if (!current() || (decision.outcome && current().isCommand)) return;
  undoable.push([shown[place], decisions.get(shown[place])]);
  decisions.set(shown[place], decision);
  go(place + 1);
}

function retarget(thing) {
  if (!thing?.id) return;
  const targets = current().targets.map((target) => thingIn(current(), target));
  const isUnchanged = targets.length === 1 && isSame(targets[0], thing);
  const { id, label, xyxy } = thing;
  decide(isUnchanged ? { status: "accepted" } : { status: "retargeted", outcome: "found", thing: { id, label, xyxy } });
}

/** The last decision, or with none left in this sitting, that of the open case. */
function undo() {
  const [number, before] = undoable.pop() ?? [shown[place]];
  if (number === undefined) return;
  decisions.set(number, before);
  if (!shown.includes(number)) shown.splice(place, 0, number);
  go(shown.indexOf(number));
}

function moveCursor(step) {
  if (!current()) return;
  const things = [...new Set([...optionsOf(current()), ...data.scenes[current().scene].things])];
  const from = cursor ? things.indexOf(cursor) : -Math.max(step, 0);
  cursor = things.at((from + step) % things.length);
  showCase();
}

function aim(change) {
  Object.assign(camera, change);
  show();
}

function nextReason() {
  const menu = byId("reason");
  do menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
  while (menu.selectedOptions[0].disabled);
  filter();
}

function download() {
  const file = new Blob(correctedLines(data.cases, data.columns, decisions), { type: "application/x-ndjson" });
  const link = html("a", { href: URL.createObjectURL(file), download: `${data.file}-corrected.jsonl` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function show() {
  const counts = { accepted: 0, rejected: 0, retargeted: 0, undecided: 0 };
  for (const number of ranked) counts[statusOf(number)]++;
  byId("progress").textContent = Object.entries(counts).map(([status, count]) => `${counted(count)} ${status}`).join(" · ");
  byId("position").textContent = shown.length ? `${counted(place + 1)} of ${counted(shown.length)}, the most suspect first` : "";
  byId("empty").hidden = shown.length > 0;
  byId("case").hidden = !shown.length;
  showList();
  if (shown.length) showCase();
}

function showList() {
  const first = Math.max(0, Math.min(place - LISTED / 2, shown.length - LISTED));
  const rows = shown.slice(first, first + LISTED).map((number, offset) => {
    const [one, status] = [data.cases[number], statusOf(number)];
    const className = `${status} ${blaming.has(one.reason) ? "blames" : ""}`;
    const row = html("li", { className, ariaCurrent: String(first + offset === place), onclick: () => go(first + offset) });
    row.append(html("b", {}, percent(one.suspicion)), html("span", {}, one.phrase), html("i", { title: status }, SIGNS[status]));
    return row;
  });
  const [list, open] = [byId("list"), rows[place - first]];
  list.replaceChildren(...rows);
  if (open) list.scrollTop = open.offsetTop - list.offsetTop - list.clientHeight / 2;
}

function showCase() {
  const [one, decision, targets] = [current(), decisions.get(shown[place]), targetsOf(shown[place])];
  const [scene, options] = [data.scenes[one.scene], optionsOf(one)];
  const isTarget = (thing) => targets.some((target) => isSame(target, thing));
  const expected = targets.length ? targets.map(nameOf).join(", ") : (decision?.outcome ?? one.expected);
  byId("phrase").textContent = one.phrase;
  byId("why").textContent = `${one.reason} · suspicion ${percent(one.suspicion)}`;
  byId("why").classList.toggle("blames", blaming.has(one.reason));
  Object.assign(byId("decision"), { textContent: decision?.status, hidden: !decision });
  byId("facts").textContent = `Case ${one.id} in ${scene.name}. Expected: ${expected}.`;
  byId("reply").textContent = [
    `whichone: “${one.reply}”`,
    one.landmark && `Not annotated: ${one.landmark}.`,
    one.unheard.length && `Not understood: ${one.unheard.join("; ")}.`,
  ].filter(Boolean).join(" ");
  byId("options").replaceChildren(
    ...(one.isCommand ? [] : options).map((thing, at) => {
      const note = isTarget(thing) ? " (target)" : at === 0 && one.hasBetter ? " (fits better)" : "";
      const button = html("button", { className: isTarget(thing) ? "target" : "", onclick: () => retarget(thing) });
      button.append(html("kbd", {}, at + 1), ` ${nameOf(thing)}${note}`);
      return button;
    }),
  );
  for (const button of document.querySelectorAll(".retargets")) button.hidden = one.isCommand;
  for (const button of document.querySelectorAll(".turns")) button.hidden = Boolean(scene.frame);
  const picture = byId(`picture-${one.scene}`)?.textContent;
  drawScene(byId("stage"), scene, picture, marksOf(one, targets, options, picture), camera, retarget);
}

function marksOf(one, targets, options, picture) {
  const things = data.scenes[one.scene].things;
  const unlisted = [...options, ...targets].filter((thing) => !things.some((listed) => isSame(listed, thing)));
  const said = `${one.phrase} ${one.reply}`.toLowerCase().split(/[^\p{L}]+/u);
  const words = new Set(said.flatMap((word) => [word, word.replace(/s$/, "")]));
  const isSmallPlan = !picture && things.length <= 20;
  return [...things, ...unlisted].map((thing) => {
    const digit = options.findIndex((option) => isSame(option, thing)) + 1 || "";
    if (isSame(thing, cursor)) return { thing, role: "cursor", tag: `↵ ${nameOf(thing)}` };
    if (targets.some((target) => isSame(target, thing))) return { thing, role: "target", tag: `${digit} target`.trim() };
    if (digit) return { thing, role: "option", tag: String(digit) };
    const isMentioned = isSmallPlan || words.has(thing.label.toLowerCase().split(/[ _]/).at(-1));
    return isMentioned ? { thing, role: "mentioned", tag: thing.label } : { thing, role: "plain" };
  });
}

const counted = (count) => count.toLocaleString("en");
const percent = (share) => `${Math.round(100 * share)}%`;

function html(name, properties, text = "") {
  return Object.assign(document.createElement(name), { textContent: text }, properties);
}

const KEYS = {
  a: () => decide({ status: "accepted" }),
  r: () => decide({ status: "rejected" }),
  m: () => decide({ status: "retargeted", outcome: "missing" }),
  s: () => decide({ status: "retargeted", outcome: "ambiguous" }),
  u: undo,
  j: () => go(place + 1),
  k: () => go(place - 1),
  arrowdown: () => go(place + 1),
  arrowup: () => go(place - 1),
  arrowright: () => moveCursor(1),
  arrowleft: () => moveCursor(-1),
  t: () => aim({ turn: camera.turn + Math.PI / 4 }),
  v: () => aim({ tilt: camera.tilt ? 0 : SLANT }),
  z: () => aim({ isClose: !camera.isClose }),
  f: nextReason,
  d: download,
  "/": () => byId("search").select(),
};

function actionFor({ key, target }) {
  const leaves = key === "Enter" || key === "Escape";
  if (target.matches("input")) return leaves && (() => target.blur());
  if (target.matches("select") && key.length > 1) return key === "Escape" && (() => target.blur());
  if (leaves) return cursor && (key === "Enter" ? () => retarget(cursor) : () => go(place));
  if (/^[1-9]$/.test(key)) return current() && (() => retarget(optionsOf(current())[key - 1]));
  return KEYS[key.toLowerCase()];
}

function start() {
  for (const reason of ["", BLAMED, ...data.reasons.map(({ name }) => name)]) {
    const count = data.cases.filter((one) => hasReason(one, reason)).length;
    byId("reason").append(html("option", { value: reason, disabled: !count }, `${reason || "any"} (${counted(count)})`));
  }
  const view = decisions.get("view");
  FILTERS.forEach((id, at) => {
    byId(id).value = view?.filters[at] ?? "";
    byId(id).addEventListener("input", () => filter());
  });
  byId("download").onclick = download;
  for (const button of document.querySelectorAll("[data-key]")) button.onclick = KEYS[button.dataset.key];
  addEventListener("keydown", (event) => {
    const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  addEventListener("storage", (event) => {
    decisions.reread(event.key);
    show();
  });
  addEventListener("resize", show);
  filter(view?.number);
}

start();
