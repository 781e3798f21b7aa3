// One conversation. The browser's record is what counts: the server's side can always be made again from it.
//
// A record has the server's last `state` and saved `file`, the `photo` as it was given and its `preview`, the `log`,
// and the `latest` response, which the stage marks. An entry of the log has what was `said`, the `act` that goes to
// the server, and then a `reply`. Until it has one, its `status` is pending, unheard or refused.

import { blob, discard, json, upload } from "./api.js";
import { replyTo } from "./replies.js";

const GREETINGS = {
  photo: "Ask me for anything in the photo, even if it has no box yet, or tell me what to do.",
  scene: "Ask me for anything in the scene, or tell me what to do.",
};

const STILL_READY = "The last order that was ready is still to be carried out.";

export const pendingIn = ({ log }) => log.filter(({ status }) => status === "pending");

export const isCarryingOut = ({ act }) => act?.route === "done";

// The entry of the order that is to be carried out, if there is one. Any later command or ban replaces it, ready or not,
// and a new view outdates the places that it had planned.
export function awaitedIn({ state, log }) {
  const last = log.findLast(({ reply }) => reply?.ready || reply?.steps?.length || reply?.changes);
  return state.order_stands && last?.reply.ready ? last : undefined;
}

export class Conversation {
  #isInStep; // whether the server is known to stand where the record does

  constructor(record, isInStep = false) {
    this.record = record;
    this.#isInStep = isInStep;
  }

  static async start(file) {
    const state = await withScene(file, (scene) => json("POST", "conversations", { scene }));
    const greeting = { reply: { text: GREETINGS[state.has_photo ? "photo" : "scene"] } };
    return Conversation.#begun(file.name, [greeting], state, file);
  }

  // `image` is for a file that does not hold its photo.
  static async resume(file, { log, photo, isFromPage }, image) {
    const state = await upload("conversations/resume", { conversation: file, image });
    // Only a file from the page says which line it was.
    if (state.order_stands && !isFromPage) log.push({ reply: { text: STILL_READY, ready: true } });
    return Conversation.#begun(file.name, log, state, image ?? photo);
  }

  static async #begun(title, log, state, photo) {
    const record = { key: state.id, title, log, latest: {}, ...(await copyOf(state)), ...(await viewOf(state, photo)) };
    return new Conversation(record, true);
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
    Object.assign(this.record, copy, { latest: { [route]: response } });
    Object.assign(entry, { reply: replyTo(route, response, state), status: undefined, act: undefined });
    this.#isInStep = true;
  }

  // The server may have lost the conversation, or have taken a turn whose reply never came.
  async reconnect() {
    if (this.#isInStep) return;
    const theirs = await json("GET", this.#path).catch((error) => {
      if (error.status !== 404) throw error;
    });
    if (theirs?.turns !== this.record.state.turns) {
      if (theirs) await this.release();
      const conversation = new File([this.record.file], this.record.title);
      this.record.state = await upload("conversations/resume", { conversation, image: this.record.photo });
    }
    this.#isInStep = true;
  }

  // Gives the server its memory back.
  release() {
    this.#isInStep = false;
    return discard(this.#path);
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
