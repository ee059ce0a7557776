// The dialog that starts a game.

import { newGame } from "../actions.js";
import { button, element, fillMenu, find, input, radio, select, setRadio } from "../dom.js";
import { state, update } from "../state.js";
import { MOVE_TIMES } from "./settings.js";
import { duration, playerLabel, words } from "../text/index.js";
import { HUMAN, LEVELS, RULES, humans } from "../turn.js";

const SIDES = Array.from({ length: 22 }, (_, index) => 5 + index);
const dialog = find("new-dialog", HTMLDialogElement);

/** Offers the game that is on the board again. */
function open() {
  const { view, players } = state;
  const level = players.find((player) => player !== HUMAN) ?? state.level;
  setRadio("mode", ["engines", "versus", "people"][humans()]);
  setRadio("seat", String(Math.max(0, players.indexOf(HUMAN))));
  fillMenu(select("new-level"), LEVELS, playerLabel, level);
  fillMenu(select("new-time"), MOVE_TIMES, duration, state.moveMillis);
  fillMenu(select("new-rule"), RULES, (rule) => words().rules[rule], view.game.rule);
  fillMenu(select("new-width"), SIDES, String, view.columns);
  fillMenu(select("new-height"), SIDES, String, view.rows);
  input("new-swap2").checked = view.game.swap2 !== null;
  adapt();
  dialog.showModal();
}

function adapt() {
  const text = words();
  const seats = input("new-swap2").checked ? text.yourSwap2Seats : text.yourSeats;
  seats.forEach((name, seat) => (element(`seat-${seat}`).textContent = name));
  element("new-seat").hidden = radio("mode") !== "versus";
  element("new-engine").hidden = radio("mode") === "people";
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
  newGame({ rule, size, swap2: input("new-swap2").checked ? [] : null }, [
    player("0"),
    player("1"),
  ]);
}

export function initNewGame() {
  button("new").onclick = open;
  button("new-cancel").onclick = () => dialog.close();
  button("result-again").onclick = () => {
    const { rule, size, swap2 } = state.view.game;
    newGame({ rule, size, swap2: swap2 && [] }, state.players);
  };
  // Most boards are square, so the rows follow the columns until they are chosen themselves.
  select("new-width").onchange = () => (select("new-height").value = select("new-width").value);
  element("new-form").onchange = adapt;
  element("new-form").onsubmit = start;
}
