// The browser's record of a conversation. Several tabs may add to it, so two copies can always be merged.
//
// A record has the server's last `state` and saved `file`, the `photo` as it was given and its `preview`, and the
// `latest` response, which the stage marks. Its `revision` counts the changes to those.
//
// An entry of its `log` has what was `said`, the `act` that goes to the server, and then a `reply`. Until it has one,
// its `status` is pending, unheard, refused, outdated or discarded. An entry never changes: a later `revision` with its
// `id` replaces it. So a discarded one stays in the log, or another tab would bring it back.

const VERSION = 2;

export const isPending = ({ status }) => status === "pending";
export const pendingIn = ({ log }) => log.filter(isPending);
export const shownLogOf = ({ log }) => log.filter(({ status }) => status !== "discarded");
export const isReport = ({ act }) => act?.route === "done";

export const newRecord = ({ log, ...rest }) => ({
  time: Date.now(),
  ...rest,
  version: VERSION,
  revision: 0,
  log: log.map((entry, place) => ({ ...entry, id: `${place}`, revision: 0, place })),
});

// Puts the entry at the end of the log, in place of any earlier revision, and returns it as it stands there.
export function append(record, entry) {
  const { id = crypto.getRandomValues(new Uint32Array(2)).join("-"), revision = 0 } = entry;
  const place = 1 + record.log.reduce((last, one) => Math.max(last, one.place), 0);
  const appended = { ...entry, id, place, revision: revision + 1 };
  record.log = inOrder([...record.log.filter((one) => one.id !== id), appended]);
  record.time = Date.now();
  return appended;
}

// Where neither is newer, it has the objects of `own`.
export function merged(own, other) {
  const entries = new Map(own.log.map((entry) => [entry.id, entry]));
  for (const entry of other.log) if (replaces(entry, entries.get(entry.id))) entries.set(entry.id, entry);
  const lead = other.revision - own.revision || other.state.turns - own.state.turns;
  return { ...(lead > 0 ? other : own), log: inOrder([...entries.values()]), time: Math.max(own.time, other.time) };
}

const replaces = (entry, known) => !known || (!known.reply && (entry.reply || entry.revision > known.revision));
const inOrder = (log) => log.sort((one, other) => isPending(one) - isPending(other) || one.place - other.place);

// The entry of the order that is to be carried out, if there is one. Any later command or ban replaces it, ready or not,
// and a new view outdates the places that it had planned.
export function awaitedIn({ state, log }) {
  const last = log.findLast(({ reply }) => reply?.ready || reply?.steps?.length || reply?.changes);
  return state.order_stands && last?.reply.ready ? last : undefined;
}

// What has to be sent before anything else. Version 1 let later lines overtake these, and then it is too late for them.
export function unheardIn({ log }) {
  const lastHeard = log.findLastIndex(({ said, reply }) => said && reply);
  return log.slice(lastHeard + 1).filter(({ status, act }) => status === "unheard" && act);
}

// What a click on this route is about, as text: the order that it reports on, or the question that it answers.
export function subjectOf(route, record) {
  const { order, options } = record.state;
  if (route === "done") return JSON.stringify([awaitedIn(record)?.reply.text, order]);
  return route === "choose" ? JSON.stringify(options.map(({ ids }) => ids)) : undefined;
}

// The lines that were sent before a click may have withdrawn its order, or have asked another question.
export const isOutdated = ({ act }, record) => Boolean(act.subject) && act.subject !== subjectOf(act.route, record);

// Version 1 had no ids. Its reasons were sentences, and its responses had no verdict.
export function upgraded(record) {
  if (record.version) return record;
  const log = record.log.map((entry) => {
    if (!Array.isArray(entry.reply?.why)) return entry;
    const findings = entry.reply.why.map((text) => ({ text, ids: [] }));
    return { ...entry, reply: { ...entry.reply, why: { words: [], things: [{ findings }] } } };
  });
  const withVerdict = ([route, turn]) => [route, turn.outcome ? { verdict: { outcome: turn.outcome }, ...turn } : turn];
  const latest = Object.fromEntries(Object.entries(record.latest).map(withVerdict));
  return newRecord({ ...record, log, latest });
}
