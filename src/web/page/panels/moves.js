// The list of moves, the comment on the one shown, and stepping through them.

import { backToMainLine, goBy, goTo } from "../actions.js";
import { button, element, fillButtons, make, stoneIcon } from "../dom.js";
import { state, watch } from "../state.js";
import { moveName, words } from "../text/index.js";
import { bindSteps, showPlace } from "../viewer/steps.js";

function showList() {
  const { view, notes } = state;
  element("no-moves").hidden = view.moves.length > 0;
  fillButtons(element("move-list"), view.moves, (row, { point, colour }, index) => {
    const number = index + 1;
    const name = words().played(number, words()[colour], moveName(point));
    if (row.ariaLabel !== name)
      row.replaceChildren(make("small", "", String(number)), stoneIcon(colour), moveName(point));
    row.ariaLabel = name;
    row.ariaCurrent = String(number === view.at);
    row.tabIndex = number === Math.max(1, view.at) ? 0 : -1;
    row.classList.toggle("commented", Boolean(notes.comments[number]));
    row.onclick = () => goTo(number);
  });
  // Not scrollIntoView, which on a phone would scroll the board out of sight.
  const panel = element("moves-panel");
  const current = element("move-list").querySelectorAll("button")[Math.max(0, view.at - 1)];
  if (current) panel.scrollTop = current.offsetTop - panel.clientHeight / 2;
}

function showSteps() {
  const { view, notes, mainLine } = state;
  showPlace(view.at, view.moves.length);
  button("main-line").hidden = !mainLine;
  element("comment").textContent = notes.comments[view.at] ?? "";
  element("comment").hidden = !notes.comments[view.at];
}

export function initMoves() {
  bindSteps(goBy);
  button("main-line").onclick = () => backToMainLine();
  watch(["view", "notes", "language", "tab"], showList);
  watch(["view", "notes", "mainLine"], showSteps);
}
