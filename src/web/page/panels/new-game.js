// The dialog that starts a game.

import { newGame } from "../actions/open.js";
import { button, element, fillMenu, find, input, radio, select, setRadio } from "../dom.js";
import { state, update } from "../state.js";
import { fillLevels } from "./level-menu.js";
import { MOVE_TIMES } from "./settings.js";
import { duration, words } from "../text/index.js";
import { ROOT } from "../tree/tree.js";
import { HUMAN, RULES, humans } from "../turn.js";

const SIDES = Array.from({ length: 22 }, (_, index) => 5 + index);
const CLOCK_TIMES = [0, 0.5, 1, 2, 3, 5, 10, 15, 20, 30, 60, 90].map((minutes) => 60_000 * minutes);
const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 30].map((seconds) => 1000 * seconds);
const dialog = find("new-dialog", HTMLDialogElement);
/** Most boards are square, so the rows follow the columns until they are chosen themselves. */
let rowsFollow = true;

const opensWithSwap2 = () => Boolean(state.game.tree.note(ROOT).swap2);

/** Offers the game that is on the board again. */
function open() {
  const { view, players, clock } = state;
  const level = players.find((player) => player !== HUMAN) ?? state.level;
  setRadio("mode", ["engines", "versus", "people"][humans()]);
  setRadio("seat", String(Math.max(0, players.indexOf(HUMAN))));
  fillLevels(select("new-level"), [], level);
  const minutes = (/** @type {number} */ millis) => (millis ? duration(millis) : words().noClock);
  fillMenu(select("new-clock"), CLOCK_TIMES, minutes, clock?.millis ?? 0);
  fillMenu(select("new-increment"), INCREMENTS, duration, clock?.increment ?? 0);
  rowsFollow = view.columns === view.rows;
  fillMenu(select("new-time"), MOVE_TIMES, duration, state.moveMillis);
  fillMenu(select("new-rule"), RULES, (rule) => words().rules[rule], view.game.rule);
  fillMenu(select("new-width"), SIDES, String, view.columns);
  fillMenu(select("new-height"), SIDES, String, view.rows);
  input("new-swap2").checked = opensWithSwap2();
  adapt();
  dialog.showModal();
}

function adapt() {
  const text = words();
  const seats = input("new-swap2").checked ? text.yourSwap2Seats : text.yourSeats;
  seats.forEach((name, seat) => (element(`seat-${seat}`).textContent = name));
  element("new-seat").hidden = radio("mode") !== "versus";
  element("new-engine").hidden = radio("mode") === "people";
  select("new-increment").disabled = select("new-clock").value === "0";
  element("rule-note").textContent = text.ruleNotes[RULES[select("new-rule").selectedIndex]];
}

function start() {
  const level = select("new-level").value;
  /** @param {string} seat */
  const player = (seat) => {
    const human =
      radio("mode") === "people" || (radio("mode") === "versus" && radio("seat") === seat);
    return human ? HUMAN : level;
  };
  const rule = RULES[select("new-rule").selectedIndex];
  const size = `${select("new-width").value}x${select("new-height").value}`;
  update({ level, moveMillis: Number(select("new-time").value) });
  const [millis, increment] = ["new-clock", "new-increment"].map((id) => Number(select(id).value));
  const swap2 = input("new-swap2").checked ? [] : null;
  newGame({ rule, size, swap2 }, [player("0"), player("1")], millis ? { millis, increment } : null);
}

export function initNewGame() {
  button("new").onclick = open;
  button("new-cancel").onclick = () => dialog.close();
  button("result-again").onclick = () => {
    const { rule, size } = state.game;
    newGame({ rule, size, swap2: opensWithSwap2() ? [] : null }, state.players, state.clock);
  };
  select("new-height").onchange = () => (rowsFollow = false);
  select("new-width").onchange = () => {
    if (rowsFollow) select("new-height").value = select("new-width").value;
  };
  element("new-form").onchange = adapt;
  element("new-form").onsubmit = start;
}
