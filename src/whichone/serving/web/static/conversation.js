// One conversation. The archive's record is what counts: the server's side can always be made again from it.

import { blob, discard, json, upload } from "./api.js";
import { revise, stored } from "./archive.js";
import { append, merged, newRecord } from "./record.js";
import { replyTo } from "./replies.js";

const GREETINGS = {
  photo: "Ask me for anything in the photo, even if it has no box yet, or tell me what to do.",
  scene: "Ask me for anything in the scene, or tell me what to do.",
};

const STILL_READY = "The last order that was ready is still to be carried out.";

export class Conversation {
  isKept = true; // false while the archive fails to take its changes
  isDeleted = false;
  #wasArchived;
  #isInStep; // whether the server is known to stand where the record does

  constructor(record, isNew = false) {
    this.record = record;
    this.#wasArchived = !isNew;
    this.#isInStep = isNew;
  }

  static async start(file, ideas) {
    const state = await withScene(file, (scene) => json("POST", "conversations", { scene }));
    const greeting = { reply: { text: GREETINGS[state.has_photo ? "photo" : "scene"] } };
    return Conversation.#begun({ title: file.name, log: [greeting], ideas }, state, file);
  }

  // `image` is for a file that does not hold its photo. It may be a new view, which the saved marks would not fit.
  static async resume(file, { log, latest, ideas, photo }, image) {
    const state = await upload("conversations/resume", { conversation: file, image });
    const lacksItsOrder = state.order_stands && !log.some(({ reply }) => reply?.ready);
    if (lacksItsOrder) log.push({ reply: { text: STILL_READY, ready: true } });
    return Conversation.#begun({ title: file.name, log, ideas, latest: image ? {} : latest }, state, image ?? photo);
  }

  static async #begun({ latest = {}, ...shown }, state, photo) {
    const fromServer = { key: state.id, ...(await copyOf(state)), ...(await viewOf(state, photo)) };
    return new Conversation(newRecord({ ...shown, latest, ...fromServer }), true);
  }

  // Takes up what other tabs have added, and adds its own. A record that has been deleted stays deleted.
  async keep() {
    const whole = (archived) => (archived ? merged(this.record, archived) : !this.#wasArchived && this.record);
    try {
      this.#takeUp(await revise(this.record.key, whole));
      this.isKept = this.#wasArchived = true;
    } catch {
      this.isKept = false;
    }
  }

  // Takes up what other tabs have added. Where the archive cannot be read, they have added nothing.
  async catchUp() {
    if (!this.#wasArchived) return;
    await stored(this.record.key).then(
      (archived) => this.#takeUp(archived),
      () => {},
    );
  }

  #takeUp(archived) {
    if (!archived) {
      this.isDeleted = true;
      return;
    }
    const record = merged(this.record, archived);
    if (record.state !== this.record.state) this.#isInStep = false;
    this.record = record;
  }

  // The record changes only once all of a turn has arrived, so a turn is never half there.
  async perform(entry) {
    await this.reconnect();
    this.#isInStep = false;
    const { route, body, file } = entry.act;
    const send = (sent) => json("POST", `${this.#path}/${route}`, sent);
    const response = await (file ? withScene(file, (scene) => send({ scene })) : send(body)).catch((error) => {
      this.#isInStep = error.isFinal;
      throw error;
    });
    const state = await json("GET", this.#path);
    const copy = { ...(await copyOf(state)), ...(file && (await viewOf(state, file))) };
    this.#change({ ...copy, latest: { [route]: response } });
    append(this.record, { ...entry, reply: replyTo(route, response, state), status: undefined, act: undefined });
    this.#isInStep = true;
  }

  // By the ids of their things.
  async masks() {
    this.doubtServer();
    await this.reconnect();
    return (await json("GET", `${this.#path}/outlines`)).masks;
  }

  doubtServer() {
    this.#isInStep = false;
  }

  // The server may have lost the conversation, or have taken a turn whose reply never came.
  async reconnect() {
    if (this.#isInStep) return;
    const theirs = await json("GET", this.#path).catch((error) => {
      if (error.status !== 404) throw error;
    });
    if (theirs?.turns !== this.record.state.turns) {
      if (theirs) await discard(this.#path);
      const conversation = new File([this.record.file], this.record.title);
      this.#change({ state: await upload("conversations/resume", { conversation, image: this.record.photo }) });
    }
    this.#isInStep = true;
  }

  // Gives the server its memory back. The new revision tells other tabs to reconnect.
  async release() {
    this.doubtServer();
    await discard(this.#path);
    this.#change({});
  }

  #change(fields) {
    Object.assign(this.record, fields, { revision: this.record.revision + 1 });
  }

  get #path() {
    return `conversations/${this.record.state.id}`;
  }
}

async function withScene(file, use) {
  const { id } = await upload("scenes", { image: file });
  try {
    return await use(id);
  } finally {
    await discard(`scenes/${id}`);
  }
}

const copyOf = async (state) => ({ state, file: await blob("GET", `conversations/${state.id}/file`) });

// The photo is copied, since a chosen file may change on disk. The preview is upright, and any browser shows it.
async function viewOf({ id, has_photo }, photo) {
  if (!has_photo) return { photo: null, preview: null };
  const preview = await blob("GET", `conversations/${id}/photo`);
  return { photo: new File([await photo.arrayBuffer()], photo.name), preview };
}
