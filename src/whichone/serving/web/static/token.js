// The server's token. It comes after #token= in the address, or is typed in, and is kept for this tab only.

import { $, answerTo } from "./dom.js";
import { remember, remembered } from "./tab.js";

const PREFIX = "#token=";

let token = remembered("token");
let asking = null;

// A header holds bytes, so the token goes as its UTF-8.
export const authorization = () => token && `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}`;

// Says whether the address had one. The caller takes it out of the address.
export function takeTokenFromAddress() {
  if (!location.hash.startsWith(PREFIX)) return false;
  keep(decoded(location.hash.slice(PREFIX.length)));
  $("token-dialog").close("given");
  return true;
}

// Says whether one was given. Requests that are refused together wait for the same answer.
export function askForToken() {
  if (asking) return asking;
  $("token-wrong").hidden = !token;
  asking = answerTo($("token-dialog")).then((answer) => {
    if (answer === "typed") keep($("token").value.trim());
    $("token").value = "";
    asking = null;
    return Boolean(answer);
  });
  return asking;
}

// Not as a query, in which "+" is a space and "&" the end.
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function keep(given) {
  token = given;
  remember("token", given);
}
