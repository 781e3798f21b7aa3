// What the log keeps of a response: words and verdicts, which stay true whatever becomes of the scene.

export const ROLES = ["theme", "source", "instrument", "recipient", "goal"];
const BEFORE_ROLE = { source: "from", instrument: "with" };
const RELATIONS = { near: "next to", left: "left of", right: "right of", before: "in front of" };
const PARTS = ["corner", "edge", "middle"];
const MOST_NAMED = 3;
const NOTHING_MOVED = "None of the things has a new place in the scene.";

export function replyTo(route, response, state) {
  if (route === "look") {
    const changes = Object.fromEntries(["kept", "new", "gone"].map((change) => [change, response[change].length]));
    return { text: response.reply, changes };
  }
  if (route === "done") {
    return { text: response.ok && !response.moved.length ? `${response.reply} ${NOTHING_MOVED}` : response.reply };
  }
  if (route === "describe") {
    const doubt = response.distinguishing ? "" : ", but I can't tell it from the others in words";
    return { text: `That is ${response.phrase}${doubt}.` };
  }
  const steps = response.steps.map((step, at) => ({
    forbidden: step.forbidden,
    parts: partsOf(step, response.captions[at], response, state),
  }));
  return { text: response.reply, verdict: response.verdict, steps, ready: response.ready, why: response.explanation };
}

export const rolesOf = (step) => ROLES.filter((role) => step[role]).map((role) => [role, step[role]]);

// What must not be done to a thing, as "don't open". A record from before this was sent has none.
export function bannedActsOn(id, { banned_acts: acts = {} }) {
  return Object.hasOwn(acts, id) ? `don't ${acts[id].join(" or ")}` : undefined;
}

// Whether the turn runs into a ban on this thing. A ready order does not: it may use a banned thing as a landmark.
export function isBannedIn(turn, id, state) {
  if (turn?.ready) return false;
  return state.forbidden.includes(id) || (turn?.verdict?.outcome === "forbidden" && Boolean(bannedActsOn(id, state)));
}

export const nameOf = (thing, state) => state.looks[thing.id]?.name ?? `the ${thing.label}`;

// Each part is a word of the step, or a role with its outcome.
function partsOf(step, { opening, settled }, turn, state) {
  const parts = [{ text: opening }];
  for (const [role, answer] of rolesOf(step)) {
    const names = answer.referents.map((thing) => nameOf(thing, state));
    const isNamed = answer.outcome === "found" && names.length > 0 && names.length <= MOST_NAMED;
    const preposition = role === "goal" ? relationOf(answer) : BEFORE_ROLE[role]; // a phrase has its own
    if (!step.forbidden && (role === "goal" || role === "recipient")) parts.push({ text: "→" });
    else if (role === "recipient") parts.push({ text: "to" });
    if (isNamed && preposition) parts.push({ text: preposition });
    const isBanned = answer.referents.some(({ id }) => isBannedIn(turn, id, state));
    parts.push({ text: isNamed ? names.join(" and ") : answer.phrase, role, outcome: answer.outcome, isBanned });
    const chosen = (settled[role] ?? []).flatMap((id) => state.looks[id]?.name ?? []);
    if (chosen.length && chosen.length <= MOST_NAMED) parts.push({ text: `(so far: ${chosen.join(" and ")})` });
  }
  return parts;
}

export const relationOf = ({ relation }) =>
  RELATIONS[relation] ?? (PARTS.includes(relation) ? `${relation} of` : relation);
