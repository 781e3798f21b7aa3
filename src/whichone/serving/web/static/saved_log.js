// What a download holds of the page itself: the log as it was shown, and the marks of the last turn.
// The file may come back from anywhere, so only what has these shapes is taken from it.

import { GISTS } from "./badges.js";
import { isPending, shownLogOf } from "./record.js";
import { ROLES } from "./replies.js";
import { attempt, fields, flag, listOf, number, oneOf, optional, text } from "./shapes.js";

const VERSION = 2; // version 1 had `lines`, with only what was said and the words of the reply

const texts = listOf(text);
const [pixel, point] = [listOf(number, 2), listOf(number, 3)];
const outcome = oneOf("found", "missing", "ambiguous");
const verdict = optional(fields({ outcome: oneOf(...Object.keys(GISTS)), probability: optional(number) }));
const each = (names, shape) => Object.fromEntries(names.map((name) => [name, shape]));

const finding = fields({ text, ids: texts, cause: optional(text), effect: optional(text) });
const why = fields({
  words: listOf(fields({ text, part: text })),
  things: listOf(fields({ role: optional(text), phrase: optional(text), findings: listOf(finding) })),
});
const part = fields({ text, role: optional(oneOf(...ROLES)), outcome: optional(outcome), isBanned: optional(flag) });
const reply = fields({
  text,
  verdict,
  ready: optional(flag),
  steps: optional(listOf(fields({ forbidden: flag, parts: listOf(part) }))),
  changes: optional(fields(each(["kept", "new", "gone"], number))),
  why: optional(why),
});
const body = fields({
  entity: optional(text),
  ok: optional(flag),
  at: optional(pixel),
  ray: optional(listOf(point, 2)),
});
const entry = fields({
  said: optional(text),
  isPointing: optional(flag),
  status: optional(oneOf("unheard", "refused", "outdated")),
  act: optional(fields({ route: oneOf("hear", "choose", "describe", "done"), body, subject: optional(text) })),
  reply: optional(reply),
});
const page = fields({ version: oneOf(VERSION), log: listOf(entry), ideas: optional(texts) });

const things = listOf(fields({ id: text }));
const answer = { outcome, referents: things };
const move = fields({
  id: text,
  ...each(["position", "size"], optional(point)),
  at: optional(pixel),
  yaw: optional(number),
});
const step = fields({
  ...each(ROLES, optional(fields(answer))),
  goal: optional(fields({ ...answer, relation: text, position: optional(point) })),
  forbidden: flag,
  moves: optional(listOf(move)),
});
const turn = fields({
  outcome: optional(outcome),
  referents: optional(things),
  ready: flag,
  steps: listOf(step),
  captions: optional(listOf(fields({ settled: fields(each(["theme", "goal"], optional(texts))) }))),
  verdict,
});
const latest = fields({
  ...each(["hear", "choose"], optional(turn)),
  look: optional(fields(each(["kept", "new", "gone"], texts))),
  done: optional(fields({ ok: flag, moved: things })),
  describe: optional(fields({ id: text, phrase: text })),
});

const lines = listOf(fields({ said: optional(text), reply: optional(text) }));
const utterances = listOf(fields({ speaker: text, text }));

// The file of a new view that was not heard is left out, so that one cannot be sent again.
export function pageOf(record) {
  const log = shownLogOf(record).map(({ said, isPointing, reply, ...one }) => {
    const [status, act] = [isPending(one) ? "unheard" : one.status, one.act?.file ? undefined : one.act];
    return { said, isPointing, status, act, reply };
  });
  return { version: VERSION, log, latest: attempt(latest, record.latest), ideas: record.ideas };
}

// The `log`, `latest` and `ideas` of a saved conversation. `isDamaged` if it has a log that cannot be read.
export function shownIn(saved) {
  const { conversation } = saved;
  const own = attempt(page, conversation.page);
  if (own) return { log: own.log.map(asShown), latest: attempt(latest, conversation.page.latest), ideas: own.ideas };
  const plain = attempt(lines, conversation.lines);
  const spoken = plain ?? attempt(utterances, saved.utterances)?.map(lineOf) ?? [];
  const log = spoken.map(({ said, reply: words }) => ({ said, reply: words && { text: words } }));
  return { log, isDamaged: !plain && Boolean(conversation.page || conversation.lines) };
}

// A line that is sent again is the one that the log shows.
function asShown({ act, ...one }) {
  if (one.status !== "unheard" || !act) return one;
  return { ...one, act: act.route === "hear" ? { ...act, body: { ...act.body, line: one.said } } : act };
}

const lineOf = ({ speaker, text: words }) => (speaker === "user" ? { said: words } : { reply: words });
