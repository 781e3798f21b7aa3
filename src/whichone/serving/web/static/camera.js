// A snapshot from the camera, which is on only while its dialog is open.

import { $, answerTo } from "./dom.js";

const WANTED = { video: { facingMode: "environment", width: { ideal: 1920 } } };
const CAUSES = {
  NotAllowedError: "The browser does not let this page use the camera. Allow it in the address bar, and try again.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "The camera cannot be read. Another program may be using it.",
};

// Browsers offer a live picture only on loopback, or over HTTPS.
export const hasLiveCamera = () => Boolean(navigator.mediaDevices);

// Gives the file and its `use`, "view" or "start"; or null, if the dialog is dismissed.
export async function snapshot(canBeAView) {
  const stream = await navigator.mediaDevices.getUserMedia(WANTED).catch((error) => {
    throw new Error(CAUSES[error.name] ?? `The camera cannot be used: ${error.message}`);
  });
  const video = $("video");
  try {
    video.srcObject = stream;
    await video.play();
    $("snap-view").hidden = !canBeAView;
    $("snap-start").className = canBeAView ? "" : "primary";
    const use = await answerTo($("camera-dialog"));
    return use ? { file: await frameOf(video), use } : null;
  } finally {
    for (const track of stream.getTracks()) track.stop();
    video.srcObject = null;
  }
}

async function frameOf(video) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: video.videoWidth,
    height: video.videoHeight,
  });
  canvas.getContext("2d").drawImage(video, 0, 0);
  return new File([await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92))], "snapshot.jpg");
}
