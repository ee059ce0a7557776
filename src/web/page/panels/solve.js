// Solving from the position on the board.

import { goTo } from "../actions/navigate.js";
import { tryDefence } from "../actions/study.js";
import {
  button,
  element,
  fillButtons,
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
import { duration, moveName, words } from "../text/index.js";
import { isFinal, opponent, stonesUntil } from "../turn.js";

const TIMES = [1000, 3000, 10_000, 60_000, 600_000];
const timeMenu = select("solve-time");

/** @param {SearchOrder} order */
const start = (order) => update({ solved: null, requestedSearch: order });
const chosenEffort = () => ({
  method: /** @type {Api.SolveMethod} */ (radio("method")),
  millis: Number(timeMenu.value),
});

/** @param {SolvedPosition} solved */
function verdict({ solution, mover: colour, method }) {
  const text = words();
  const [mover, other] = [text[colour], text[opponent(colour)]];
  const kind = text.winKinds[method];
  switch (solution.kind) {
    case "win":
      return text[solution.shortest ? "shortestWin" : "provedWin"](
        mover,
        stonesUntil(solution.plies),
      );
    case "none":
      return text.noWin(mover, kind);
    case "safe":
      return text.noThreat(other, kind);
    case "unknown":
      return text.unknown;
    case "defences":
      if (solution.holding.length > 0) return text.defences(other, kind, solution.holding.length);
      return solution.delaying.length + solution.unknown.length > 0
        ? text.noDefenceYet(other, kind)
        : text.noDefence(other, kind);
  }
}

/** @param {Api.Solution | undefined} solution */
function remarks(solution) {
  if (solution?.kind === "win" && solution.trap) return [words().trap(moveName(solution.trap))];
  if (solution?.kind !== "defences") return [];
  const { delaying, unknown } = solution;
  return [
    delaying.length > 0 ? words().delaying(delaying.map(moveName).join(" ")) : "",
    unknown.length > 0 ? words().unsettled(unknown.length) : "",
  ];
}

/** A button for each move of a win, or for each defence. */
function showMoves() {
  const { solved, node, game } = state;
  const solution = solved?.solution;
  const isWin = solution?.kind === "win";
  const points = isWin ? solution.line : solution?.kind === "defences" ? solution.holding : [];
  fillButtons(element("proof"), points, (chip, point, index) => {
    if (!solved) return;
    const { mover, nodes, origin } = solved;
    chip.replaceChildren(stoneIcon(isWin && index % 2 ? opponent(mover) : mover), moveName(point));
    chip.ariaCurrent = String(node !== origin && game.tree.move(node) === point);
    chip.disabled = solved.isOpening;
    chip.onclick = () => (isWin ? goTo(nodes[index], nodes.at(-1)) : tryDefence(point));
  });
}

function show() {
  const { solved, requestedSearch } = state;
  const solving = requestedSearch?.action === "solve" || requestedSearch?.action === "defend";
  const won = solved?.solution.kind === "win";
  fillMenu(timeMenu, TIMES, duration, timeMenu.value || 10_000);
  for (const starter of [button("solve"), button("defend")]) {
    starter.hidden = solving;
    starter.disabled = isFinal();
  }
  button("solve-stop").hidden = !solving;
  button("play-proof").hidden = !won || solved.isOpening;
  element("verdict").classList.toggle("win", won);
  setText(element("verdict"), solved ? verdict(solved) : "");
  showMoves();
  const notes = remarks(solved?.solution).map((text) => make("p", "note", text));
  element("proof-notes").replaceChildren(...notes);
}

export function initSolve() {
  button("solve").onclick = () =>
    start({ action: "solve", ...chosenEffort(), shortest: input("shortest").checked });
  button("defend").onclick = () => start({ action: "defend", ...chosenEffort() });
  button("solve-stop").onclick = hurry;
  button("play-proof").onclick = () => {
    const end = state.solved?.nodes.at(-1);
    if (end !== undefined) goTo(end);
  };
  element("method").onchange = () => update({ solved: null });
  watch(["view", "solved", "requestedSearch", "language", "rows"], show);
}
