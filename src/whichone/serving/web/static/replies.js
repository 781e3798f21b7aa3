// What the log keeps of a response: words and verdicts, which stay true whatever becomes of the scene.

export const ROLES = ["theme", "source", "instrument", "recipient", "goal"];
const BEFORE_ROLE = { source: "from", instrument: "with" };
const RELATIONS = { near: "next to", left: "left of", right: "right of", before: "in front of" };
const PARTS = ["corner", "edge", "middle"];
const MOST_NAMED = 3;

export function replyTo(route, response, state) {
  if (route === "look") {
    const changes = Object.fromEntries(["kept", "new", "gone"].map((change) => [change, response[change].length]));
    return { text: response.reply, changes };
  }
  if (route === "done") return { text: response.reply };
  if (route === "describe") {
    const doubt = response.distinguishing ? "" : ", but I can't tell it from the others in words";
    return { text: `That is ${response.phrase}${doubt}.` };
  }
  const steps = response.steps.map((step) => ({ forbidden: step.forbidden, parts: partsOf(step, state) }));
  return { text: response.reply, verdict: response.verdict, steps, ready: response.ready, why: response.explanation };
}

export const rolesOf = (step) => ROLES.filter((role) => step[role]).map((role) => [role, step[role]]);

const verbOf = ({ verb, particle }) => (particle ? `${verb} ${particle}` : verb);

// A verb that has no action of its own may itself be the ban, as "avoid" and "leave" are.
export function banOf(step, state) {
  const things = step.theme?.outcome === "found" ? step.theme.referents : [];
  if (things.length > 0 && things.every(({ id }) => state.forbidden.includes(id))) return "don't touch";
  return step.action === "other" && things.length === 0 ? "not" : `don't ${verbOf(step)}`;
}

export const nameOf = (thing, state) => state.looks[thing.id]?.name ?? `the ${thing.label}`;

// Each part is a word of the step, or a role with its outcome.
function partsOf(step, state) {
  const parts = [{ text: step.forbidden ? banOf(step, state) : verbOf(step) }];
  for (const [role, answer] of rolesOf(step)) {
    const names = answer.referents.map((thing) => nameOf(thing, state));
    const isNamed = answer.outcome === "found" && names.length > 0 && names.length <= MOST_NAMED;
    const preposition = role === "goal" ? relationOf(answer) : BEFORE_ROLE[role]; // a phrase has its own
    if (role === "goal" || role === "recipient") parts.push({ text: "→" });
    if (isNamed && preposition) parts.push({ text: preposition });
    const isBanned = answer.referents.some(({ id }) => state.forbidden.includes(id));
    parts.push({ text: isNamed ? names.join(" and ") : answer.phrase, role, outcome: answer.outcome, isBanned });
  }
  return parts;
}

export const relationOf = ({ relation }) =>
  RELATIONS[relation] ?? (PARTS.includes(relation) ? `${relation} of` : relation);
