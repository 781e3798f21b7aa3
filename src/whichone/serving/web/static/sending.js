// Lines go to the server in the order in which they were sent, from whichever tab. One that is not heard stays in the
// log, and nothing overtakes it.

import { append, isOutdated, pendingIn, unheardIn } from "./record.js";
import { clearProblem, inTurn, showProblem } from "./status.js";

const LOST =
  "The server no longer has this conversation: it was restarted, or the conversation was idle for too long. This browser has kept all of it.";
const UNKEPT = "This browser cannot keep a copy of the conversation. Download it before you leave or reload.";

// Browsers offer locks only on loopback, or over HTTPS. Elsewhere, lines that two tabs send at once are both kept, in
// either order.
const hasLocks = Boolean(navigator.locks);
const listeners = [];

// The listener is given each conversation whose record may have changed.
export const onChange = (listener) => listeners.push(listener);
const announce = (conversation) => listeners.forEach((listener) => listener(conversation));

export async function keep(conversation) {
  const wasKept = conversation.isKept;
  await conversation.keep();
  if (wasKept && !conversation.isKept) showProblem(UNKEPT);
}

// Runs the job after all that any tab has asked of this conversation, and on the record as that has left it.
export function inItsTurn(conversation, waiting, job) {
  const run = () =>
    inTurn(waiting, async () => {
      try {
        await conversation.catchUp();
        if (!conversation.isDeleted) await job();
      } finally {
        await keep(conversation);
        announce(conversation);
      }
    });
  return hasLocks ? navigator.locks.request(`whichone ${conversation.record.key}`, run) : run();
}

export function send(conversation, entry) {
  const sent = append(conversation.record, { ...entry, status: "pending" });
  clearProblem();
  inItsTurn(conversation, sent.act.file ? "Looking at the new view…" : "Looking…", async () => {
    const { record } = conversation;
    if (!record.log.includes(sent)) return;
    if (unheardIn(record).length) return sendAgain(conversation);
    if (isOutdated(sent, record)) return append(record, { ...sent, status: "outdated", act: undefined });
    await conversation.perform(sent).catch((error) => fail(conversation, sent, error));
  });
  keep(conversation);
  announce(conversation);
}

// All that was not heard, and then all that waits behind it. The server may have taken a line whose reply was lost.
export function sendAgain(conversation) {
  const unheard = unheardIn(conversation.record);
  if (!unheard.length) return;
  conversation.doubtServer();
  for (const entry of [...unheard, ...pendingIn(conversation.record)]) send(conversation, entry);
}

// In case the server has taken the line, its side is made again from the record.
export function discardUnheard(conversation, entry) {
  clearProblem();
  inItsTurn(conversation, "Discarding…", async () => {
    if (!conversation.record.log.includes(entry)) return;
    append(conversation.record, { id: entry.id, revision: entry.revision, status: "discarded" });
    await conversation.release();
  });
}

// A reply of the page's own, of which the server knows nothing.
export function remark(conversation, text) {
  append(conversation.record, { reply: { text } });
  keep(conversation);
  announce(conversation);
}

// For a conversation from the archive.
export function takeUp(conversation) {
  const waiting = pendingIn(conversation.record);
  inItsTurn(conversation, "Taking up the conversation…", () => {
    giveUp(conversation, waiting);
    return conversation.reconnect();
  });
}

// After a change by another tab, which may be closed before its lines are answered.
export async function keepUpWith(conversation) {
  const known = new Set(conversation.record.log);
  await conversation.catchUp();
  announce(conversation);
  const waiting = pendingIn(conversation.record).filter((entry) => !known.has(entry));
  if (hasLocks && waiting.length) inItsTurn(conversation, "Looking…", () => giveUp(conversation, waiting));
}

// The server may have taken those that are still pending, but nobody waits for their replies.
function giveUp(conversation, entries) {
  for (const entry of entries.filter((one) => conversation.record.log.includes(one))) {
    append(conversation.record, { ...entry, status: "unheard" });
    conversation.doubtServer();
  }
}

// The lines that wait behind it may lean on it, so they are not sent either.
function fail(conversation, entry, error) {
  const fate = error.isFinal ? { status: "refused", act: undefined } : { status: "unheard" };
  append(conversation.record, { ...entry, ...fate });
  giveUp(conversation, pendingIn(conversation.record));
  if (error.status !== 404) return showProblem(error.message);
  showProblem(LOST, { label: "Go on", action: () => sendAgain(conversation) });
}
