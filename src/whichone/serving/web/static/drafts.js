// A half-typed line stays with its conversation, in this tab, also across a reload.

import { $ } from "./dom.js";
import { remember, remembered } from "./tab.js";

let owner = null; // the key of the conversation that the field's text is for

// Without a key, the field is emptied and belongs to no conversation.
export function showDraftOf(key) {
  putAside();
  owner = key;
  $("line").value = (key && remembered(`draft ${key}`)) || "";
}

function putAside() {
  if (owner) remember(`draft ${owner}`, $("line").value);
}

addEventListener("pagehide", putAside);

// Version 1 kept a single draft, which was that of the conversation that is being reloaded.
if (remembered("draft") && history.state) remember(`draft ${history.state}`, remembered("draft"));
remember("draft", "");
