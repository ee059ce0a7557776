// The buttons of play: undo, redo, hint, pause, move now, resign, and the choices of Swap2.

import { redo, resign, stepFrom, undo } from "../actions.js";
import { button, element } from "../dom.js";
import { hurry } from "../searches.js";
import { state, update, watch } from "../state.js";
import { atEnd, engineThinks, enginesTurn, humans, isOver, nextStop } from "../turn.js";

const HINT_MILLIS = 1000;
const choices = [...element("choices").querySelectorAll("button")];

function show() {
  const { view, notes, paused, requestedSearch } = state;
  const playing = !isOver() && state.tab !== "setup";
  button("undo").disabled = nextStop(-1) === null && !(atEnd() && notes.result?.resigned);
  button("redo").disabled = nextStop(1) === null;
  button("hurry").disabled = !engineThinks() && requestedSearch?.action !== "play";
  button("resign").disabled = !playing || !atEnd() || humans() === 0 || !view.colours;
  // One place in the row holds whichever of these three makes sense.
  const waiting = enginesTurn() && paused;
  const watching = enginesTurn() && !paused && humans() === 0;
  button("resume").hidden = !waiting;
  button("pause").hidden = !watching;
  button("hint").hidden = waiting || watching;
  button("hint").disabled = !playing || enginesTurn();

  /** @type {string[]} */
  const offered = playing && view.duty.kind === "choose" && !engineThinks() ? view.duty.from : [];
  element("choices").hidden = offered.length === 0;
  for (const choice of choices) choice.hidden = !offered.includes(choice.value);
}

export function initControls() {
  button("undo").onclick = () => undo();
  button("redo").onclick = () => redo();
  button("resign").onclick = () => resign();
  button("hurry").onclick = hurry;
  button("pause").onclick = () => update({ paused: true });
  button("resume").onclick = () => update({ paused: false });
  button("hint").onclick = () =>
    update({ requestedSearch: { action: "play", level: "max", millis: HINT_MILLIS } });
  for (const choice of choices) {
    choice.onclick = () =>
      stepFrom(state.view, { choice: /** @type {Api.Swap2Pick} */ (choice.value), moves: [] });
  }
  watch(["view", "notes", "players", "paused", "requestedSearch", "tab"], show);
}
