// What the page tells the user: short messages over the board, and a notice that stays until closed.

import { Refused } from "./api.js";
import { element, make } from "./dom.js";
import { state, update, watch } from "./state.js";
import { describeRefusal } from "./text/faults.js";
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
  say(describeRefusal(error.refusal));
}

/**
 * Replaces the notice. Its lines are worded anew when the language changes.
 * @param {Notice["lines"] | null} lines
 * @param {Notice["reread"]} [reread]
 */
export const notify = (lines, reread) => update({ notice: lines && { lines, reread } });

export function initMessages() {
  element("notice-close").onclick = () => notify(null);
  element("reread").onclick = () => state.notice?.reread?.();
  watch(["notice", "language"], () => {
    const lines = state.notice?.lines(words()) ?? [];
    element("notice").hidden = lines.length === 0;
    element("reread").hidden = !state.notice?.reread;
    element("warnings").replaceChildren(...lines.map((line) => make("li", "", line)));
  });
}
