// Solving from the position on the board.

import { stepFrom } from "../actions.js";
import {
  button,
  element,
  fillMenu,
  input,
  make,
  radio,
  select,
  setText,
  stoneIcon,
} from "../dom.js";
import { hurry } from "../searches.js";
import { state, update, watch } from "../state.js";
import { duration, words } from "../text/index.js";
import { opponent, stonesUntil } from "../turn.js";

const TIMES = [1000, 3000, 10_000, 60_000, 600_000];
const timeMenu = select("solve-time");

/** @param {SearchOrder} order */
const start = (order) => update({ solution: null, requestedSearch: order });
const chosenEffort = () => ({
  method: /** @type {Api.SolveMethod} */ (radio("method")),
  millis: Number(timeMenu.value),
});

/** @param {Api.Solution} solution */
function verdict(solution) {
  const text = words();
  const [mover, other] = [text[state.view.to_move], text[opponent(state.view.to_move)]];
  switch (solution.kind) {
    case "win":
      return text[solution.shortest ? "shortestWin" : "provedWin"](
        mover,
        stonesUntil(solution.plies),
      );
    case "none":
      return text.noWin(mover);
    case "safe":
      return text.noThreat(other);
    case "unknown":
      return text.unknown;
    case "defences":
      if (solution.holding.length > 0) return text.defences(other, solution.holding.length);
      return solution.delaying.length + solution.unknown.length > 0
        ? text.noDefenceYet(other)
        : text.noDefence(other);
  }
}

/**
 * The moves of a solution, as elements.
 * @param {Api.Solution | null} solution
 */
function chips(solution) {
  const { to_move: toMove } = state.view;
  /** @type {(point: Point, colour?: Colour) => HTMLElement} */
  const chip = (point, colour = toMove) => make("span", "", stoneIcon(colour), point);
  /** @param {string} text */
  const remark = (text) => make("p", "note", text);
  if (solution?.kind === "win") {
    const { line, trap } = solution;
    const moves = line.map((point, index) => chip(point, index % 2 ? opponent(toMove) : toMove));
    return [...moves, remark(trap ? words().trap(trap) : "")];
  }
  if (solution?.kind !== "defences") return [];
  const { holding, delaying, unknown } = solution;
  const remarks = [
    delaying.length > 0 ? words().delaying(delaying.join(" ")) : "",
    unknown.length > 0 ? words().unsettled(unknown.length) : "",
  ];
  return [...holding.map((point) => chip(point)), ...remarks.map(remark)];
}

function show() {
  const { solution, requestedSearch, view } = state;
  const solving = requestedSearch?.action === "solve" || requestedSearch?.action === "defend";
  const won = solution?.kind === "win";
  fillMenu(timeMenu, TIMES, duration, timeMenu.value || 10_000);
  for (const starter of [button("solve"), button("defend")]) {
    starter.hidden = solving;
    starter.disabled = Boolean(view.outcome);
  }
  button("solve-stop").hidden = !solving;
  button("play-proof").hidden = !won || view.duty.kind !== "move";
  element("verdict").classList.toggle("win", won);
  setText(element("verdict"), solution ? verdict(solution) : "");
  element("proof").replaceChildren(...chips(solution));
}

export function initSolve() {
  button("solve").onclick = () =>
    start({ action: "solve", ...chosenEffort(), shortest: input("shortest").checked });
  button("defend").onclick = () => start({ action: "defend", ...chosenEffort() });
  button("solve-stop").onclick = hurry;
  button("play-proof").onclick = () => {
    const { view, solution } = state;
    if (solution?.kind === "win") stepFrom(view, { choice: null, moves: solution.line });
  };
  element("method").onchange = () => update({ solution: null });
  watch(["view", "solution", "requestedSearch", "language"], show);
}
