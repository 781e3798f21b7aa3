// The browser's own copy of each conversation, which outlasts the tab and the server. Other tabs hear of changes.

import { upgraded } from "./record.js";

const STORE = "conversations";

const channel = new BroadcastChannel("whichone");
let database;

// Undefined if there is none.
export async function stored(key) {
  const record = await inStore("readonly", (store) => store.get(key));
  return record && upgraded(record);
}

export async function allStored() {
  const records = await inStore("readonly", (store) => store.getAll()).catch(() => []);
  return records.sort((one, other) => other.time - one.time);
}

// Stores and returns what `change` makes of the record, if anything. No other tab can write in between.
export async function revise(key, change) {
  let revised;
  await inStore("readwrite", (store) => {
    const request = store.get(key);
    request.onsuccess = () => {
      revised = change(request.result && upgraded(request.result));
      if (revised) store.put(revised);
    };
    return request;
  });
  if (revised) channel.postMessage(key);
  return revised;
}

export async function forget(key) {
  await inStore("readwrite", (store) => store.delete(key));
  channel.postMessage(key);
}

export const onChangeElsewhere = (listener) => channel.addEventListener("message", ({ data }) => listener(data));

async function inStore(mode, work) {
  const transaction = (await (database ??= opened())).transaction(STORE, mode);
  const request = work(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

function opened() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("whichone", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
