// The ways in which a file arrives: chosen, dropped, pasted or from the camera. None ends a conversation unasked.

import { hasLiveCamera, snapshot } from "./camera.js";
import { $, answerTo, single } from "./dom.js";
import { readSaved } from "./saved.js";
import { clearProblem, showProblem } from "./status.js";

let whenChosen = null; // takes the file from the dialog that is open

// `uses` has what to do with a file: `start`, `view` and `resume`.
export function takeFiles(isTalking, uses) {
  async function take(file, use) {
    if (!file || document.querySelector("dialog[open]")) return;
    clearProblem();
    const saved = await readSaved(file).catch(() => {
      throw new Error(`${file.name}: this cannot be read as a file`);
    });
    if (saved) return resume(file, saved);
    use ??= isTalking() ? await ask("use-dialog", file) : "start";
    if (use) put(file, use);
  }

  // The conversation may have been left while a dialog was open.
  const put = (file, use) => uses[isTalking() ? use : "start"](file);

  async function resume(file, saved) {
    if (!saved.lacksPhoto) return uses.resume(file, saved);
    const image = (await ask("photo-dialog", file)) && (await chosenFile());
    if (image) uses.resume(file, saved, image);
  }

  async function useCamera() {
    if (!hasLiveCamera()) return take(await chosenFile("environment"));
    clearProblem();
    const taken = await snapshot(isTalking());
    if (taken) put(taken.file, taken.use);
  }

  const explained = (work) => work.catch((error) => showProblem(error.message));
  $("choose").onclick = single(() => explained(chosenFile().then((file) => take(file, "start"))));
  $("new-view").onclick = single(() => explained(chosenFile().then((file) => take(file, "view"))));
  $("start-camera").onclick = $("camera").onclick = single(() => explained(useCamera()));
  $("file").onchange = $("file").oncancel = () => {
    const [file] = $("file").files;
    const use = whenChosen ?? ((unasked) => explained(take(unasked)));
    [whenChosen, $("file").value] = [null, ""];
    use(file);
  };
  $("file").onchange(); // a file may have been put there before this script ran
  document.onpaste = ({ clipboardData }) => explained(take(clipboardData.files[0]));
  document.ondragover = document.ondragleave = showDragging;
  document.ondrop = (event) => {
    showDragging(event);
    explained(take(event.dataTransfer.files[0]));
  };
}

// Left to itself, the browser would open a dropped file in place of the page.
function showDragging(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
}

function ask(dialog, file) {
  $(dialog).querySelector(".file-name").textContent = file.name;
  return answerTo($(dialog));
}

// With `camera`, a phone opens its own.
function chosenFile(camera) {
  const input = $("file");
  if (camera) input.setAttribute("capture", camera);
  else input.removeAttribute("capture");
  return new Promise((resolve) => {
    whenChosen = resolve;
    input.click();
  });
}
