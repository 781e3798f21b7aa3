// Which key does what, and when a key must do nothing.

import { $ } from "./dom.js";

const REPEATING = ["j", "k", "arrowdown", "arrowup", "arrowleft", "arrowright", "t"]; // none of them saves anything
const MOVING = ["arrowdown", "arrowup"];
const PRESSING = ["enter", " "]; // a button that has the focus

// `actionOf` is given a key's name in lower case, and gives its action, if it has one.
export function listenForKeys(actionOf) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, { target }] = [event.key.toLowerCase(), event];
    if (target.matches("input, select") && !leaves(key, target)) return;
    const action = actionOf(key, target);
    const isHeld = event.repeat && !REPEATING.includes(key);
    if (action || (isHeld && target.matches("button") && PRESSING.includes(key))) event.preventDefault();
    if (!isHeld) action?.();
  });
  // Once a pointer is done with a menu or a button, the keys belong to the cases again.
  for (const id of ["reason", "status"]) $(id).addEventListener("change", () => $(id).blur());
  addEventListener("click", ({ detail, target }) => detail && target.closest("button")?.blur());
}

// Letters stay in a field. A closed menu is opened by Enter or the space bar, and an open one takes all keys itself.
function leaves(key, field) {
  const isDone = key === "escape" || (key === "enter" && field.matches("input"));
  if (isDone || MOVING.includes(key)) field.blur();
  return MOVING.includes(key);
}
