// Making elements. Every text goes in as a text node, so nothing that a user wrote becomes markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

// A handler that passes over the second click of a double one, even if that lands on something new.
export const single = (handler) => (event) => {
  if (event.detail <= 1) handler(event);
};

export const button = (className, action, ...children) =>
  element("button", { type: "button", className, onclick: single(action) }, ...children);

export const badge = (kind, text) => element("b", { className: `badge ${kind}` }, text);

// Gives the value of the button that closed the dialog, or "" for Escape.
export function answerTo(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

const addresses = new WeakMap();

export function showPicture(image, blob) {
  image.hidden = !blob;
  if (!blob || addresses.get(image) === blob) return;
  addresses.set(image, blob);
  const address = (image.src = URL.createObjectURL(blob));
  image.onload = () => URL.revokeObjectURL(address);
}
