// A conversation as a file. It is what `chat --save` writes, with the photo inside, so that it resumes by itself.
// It also has the `page`, since the dialogue alone does not tell of new views, clicks, steps or reasons.

import { element } from "./dom.js";
import { pageOf, shownIn } from "./saved_log.js";

const OPENING = '"conversation": {';
const START_BYTES = 4096;
const MOST_BYTES = 384 << 20; // more than the server takes, so it will say why

export async function download(record) {
  const { file, photo, title } = record;
  const text = await file.text();
  const added = { page: pageOf(record), ...(photo && { photo: await inBase64(photo) }) };
  // Spliced in, since parsing would round the large numbers of a user's data.
  const inside = `${JSON.stringify(added).slice(1, -1)}, `;
  const content = new Blob([text.replace(OPENING, () => OPENING + inside)], { type: "application/jsonl" });
  const name = `${title.replace(/(-conversation)?\.\w+$/, "")}-conversation.jsonl`;
  const link = element("a", { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// What the page needs of a saved conversation, or null for another kind of file. The server judges a damaged one.
export async function readSaved(file) {
  const start = await file.slice(0, START_BYTES).text();
  if (!/^\s*\{.*"conversation"\s*:/s.test(start)) return null;
  const unread = { log: [], photo: null, lacksPhoto: false };
  if (file.size > MOST_BYTES) return unread;
  try {
    const saved = JSON.parse(await file.text());
    const { conversation } = saved;
    if (!conversation) return null;
    const photo = conversation.photo ? new File([fromBase64(conversation.photo)], file.name) : null;
    const { isDamaged, ...shown } = shownIn(saved);
    const warning = isDamaged && `${file.name}: its log cannot be read, so only the words of the dialogue are shown.`;
    return { ...shown, warning, photo, lacksPhoto: Boolean(conversation.pixels) && !photo };
  } catch {
    return unread;
  }
}

const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

function inBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
