// Whether a decision can be meant for the open case.
//
// Once one is dropped, the reviewer's hands are a case ahead of the page. So all are dropped until the reviewer pauses.

const GLANCE = 400; // milliseconds: a decision that follows another sooner than this is not about the next case
const PAUSE = 1000;

let seenFrom = 0;
let pausedFrom = 0;

export const isTooSoon = () => performance.now() < Math.max(seenFrom, pausedFrom);

// `byItself` is for a case that opened because the one before it was decided.
export function noteOpening(byItself) {
  seenFrom = byItself ? performance.now() + GLANCE : 0;
}

// For a reviewer who has answered the page, and so has caught up with it.
export function resume() {
  pausedFrom = 0;
}

export function awaitPause() {
  pausedFrom = performance.now() + PAUSE;
}
