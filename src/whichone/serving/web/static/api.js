// Calls to the server.

import { askForToken, authorization } from "./token.js";

export const NO_ANSWER = 0;

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  // Whether the request itself is at fault, so that sending it again would not help.
  get isFinal() {
    return this.status === 400 || this.status === 413;
  }
}

export const json = async (...request) => JSON.parse(await (await blob(...request)).text());

export async function blob(method, path, body) {
  const sentWith = authorization();
  const { status, content } = await exchange(method, path, body, sentWith);
  if (status < 400) return content;
  if (status !== 401) throw new Refusal(status, await causeIn(content, status));
  if (sentWith === authorization() && !(await askForToken())) throw new Refusal(401, "This server needs its token.");
  return blob(method, path, body);
}

// `files` are by the name of their field. The server's errors name the field, and these the file.
export async function upload(path, files) {
  const form = new FormData();
  for (const [field, file] of Object.entries(files)) if (file) form.append(field, file);
  try {
    return await json("POST", path, form);
  } catch (error) {
    if (!error.isFinal) throw error;
    const [, field, cause] = error.message.match(/^(?:"(image|conversation)": )?(.*)/s);
    throw new Refusal(error.status, `${(files[field] ?? Object.values(files)[0]).name}: ${cause}`);
  }
}

// For what the server would drop in time anyway.
export const discard = (path) => blob("DELETE", path).catch(() => {});

async function exchange(method, path, body, credentials) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const headers = {
    ...(credentials && { Authorization: credentials }),
    ...(isJson && { "Content-Type": "application/json" }),
  };
  try {
    const response = await fetch(`api/${path}`, { method, headers, body: isJson ? JSON.stringify(body) : body });
    const content = new Blob([await response.arrayBuffer()], { type: response.headers.get("Content-Type") ?? "" });
    return { status: response.status, content };
  } catch {
    throw new Refusal(NO_ANSWER, "The server does not answer. Is whichone serve still running?");
  }
}

async function causeIn(content, status) {
  try {
    return JSON.parse(await content.text()).error;
  } catch {
    return `The server, or a proxy in front of it, has answered with status ${status}.`;
  }
}
