// The browser's own copy of each conversation, which outlasts the tab and the server. Other tabs hear of changes.

const STORE = "conversations";

const channel = new BroadcastChannel("whichone");
let database;

export const stored = (key) => inStore("readonly", (store) => store.get(key)).catch(() => undefined);

export async function allStored() {
  const records = await inStore("readonly", (store) => store.getAll()).catch(() => []);
  return records.sort((one, other) => other.time - one.time);
}

export async function store(record) {
  await inStore("readwrite", (store) => store.put(record));
  channel.postMessage(record.key);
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
