// Work runs one job after the other, with progress while it lasts and its error if it fails.

import { json } from "./api.js";
import { $, button } from "./dom.js";

const PATIENCE = 400; // milliseconds before progress is shown, and between its updates

let last = Promise.resolve();

// The promise is kept once the job has ended, well or not.
export function inTurn(waiting, job) {
  last = last.then(async () => {
    const work = { isDone: false };
    document.body.ariaBusy = "true";
    showProgress(waiting, work);
    try {
      await job();
    } catch (error) {
      showProblem(error.message);
    }
    work.isDone = true;
    $("busy").hidden = true;
    document.body.ariaBusy = "false";
  });
  return last;
}

// `remedy` is the label of a button, and what it does.
export function showProblem(message, remedy) {
  const isFileName = /^[^:]*\.\w+: /.test(message);
  $("cause").textContent = isFileName ? message : message[0].toUpperCase() + message.slice(1);
  $("remedy").replaceChildren(...(remedy ? [button("primary", remedy.action, remedy.label)] : []));
  $("problem").hidden = false;
}

export function clearProblem() {
  $("problem").hidden = true;
}

async function showProgress(waiting, work) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PATIENCE));
    if (work.isDone) return;
    const health = await json("GET", "health").catch(() => ({}));
    if (work.isDone) return;
    $("progress").textContent = health.models === "loading" ? health.step || "Loading the models…" : waiting;
    $("busy").hidden = false;
  }
}

$("dismiss").onclick = clearProblem;
