// Short messages over the board.

import { Refused } from "./api.js";
import { element } from "./dom.js";
import { words } from "./text/index.js";

let timer = 0;

/** @param {string} text */
export function say(text) {
  element("message").textContent = text;
  window.clearTimeout(timer);
  if (text) timer = window.setTimeout(say, Math.max(3000, 90 * text.length), "");
}

/**
 * Says why something was refused. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 */
export function complain(error) {
  if (!(error instanceof Refused)) throw error;
  say(explain(error.refusal));
}

/** @param {PageRefusal} refusal */
function explain(refusal) {
  switch (refusal.kind) {
    case "taken":
      return words().taken(refusal.point);
    case "forbidden":
      return words().forbidden(refusal.point, words().fouls[refusal.foul]);
    case "other":
      return words().refused(refusal.message);
    default:
      return words()[refusal.kind];
  }
}
