// What this tab keeps across a reload. Where storage is blocked, that is nothing.

export function remembered(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key, text) {
  try {
    sessionStorage.setItem(key, text);
  } catch {
    // It lasts until the page is reloaded.
  }
}
