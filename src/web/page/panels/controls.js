// The buttons of play: undo, redo, hint, pause, move now, resign, and the choices of Swap2.

import { canUndo, redo, undo } from "../actions/navigate.js";
import { resign, stepFrom } from "../actions/play.js";
import { button, element } from "../dom.js";
import { hurry } from "../searches.js";
import { state, update, watch } from "../state.js";
import { engineThinks, enginesTurn, humans, isOver, noteHere } from "../turn.js";

const HINT_MILLIS = 1000;
const choices = [...element("choices").querySelectorAll("button")];
const [pause, resume] = [button("pause"), button("resume")];

/** @param {boolean} playing */
function showPause(playing) {
  const { paused, clock } = state;
  const hadFocus = [pause, resume].some((it) => it === document.activeElement);
  const canWait = playing && (clock !== null || (enginesTurn() && (paused || humans() === 0)));
  resume.hidden = !canWait || !paused;
  pause.hidden = !canWait || paused;
  if (hadFocus) (paused ? resume : pause).focus();
  // They take the place of a button that is of no use meanwhile.
  button("hint").hidden = canWait && enginesTurn();
  button("hurry").hidden = canWait && !enginesTurn();
}

function show() {
  const { view, game, requestedSearch } = state;
  const playing = !isOver() && state.tab !== "setup";
  button("undo").disabled = !canUndo();
  button("redo").disabled = !game.canRedo;
  button("hurry").disabled = !engineThinks() && requestedSearch?.action !== "play";
  button("resign").disabled =
    !playing || humans() === 0 || !view.colours || Boolean(noteHere().result);
  button("hint").disabled = !playing || enginesTurn();
  showPause(playing);

  /** @type {string[]} */
  const offered = playing && view.duty.kind === "choose" && !enginesTurn() ? view.duty.from : [];
  element("choices").hidden = offered.length === 0;
  for (const choice of choices) choice.hidden = !offered.includes(choice.value);
}

export function initControls() {
  button("undo").onclick = () => undo();
  button("redo").onclick = () => redo();
  button("resign").onclick = () => resign();
  button("hurry").onclick = hurry;
  pause.onclick = () => update({ paused: true });
  resume.onclick = () => update({ paused: false });
  button("hint").onclick = () =>
    update({ requestedSearch: { action: "play", level: "max", millis: HINT_MILLIS } });
  for (const choice of choices) {
    const step = { choice: /** @type {Api.Swap2Pick} */ (choice.value), moves: [] };
    choice.onclick = () => stepFrom(state.view, step, "move");
  }
  watch(["view", "edition", "players", "paused", "requestedSearch", "tab", "clock"], show);
}
