// The tree of moves, the buttons that reorder and prune it, and stepping through it.

import { goBy, goTo, neighbour, switchBranch } from "../actions/navigate.js";
import { deleteLine, promote } from "../actions/study.js";
import { button, element, make, stoneIcon } from "../dom.js";
import { rowsInUse } from "../rows.js";
import { state, watch } from "../state.js";
import { choiceName, moveName, words } from "../text/index.js";
import { outline } from "../tree/outline.js";
import { ROOT } from "../tree/tree.js";
import { gameNodes } from "../turn.js";
import { bindSteps, showPlace } from "../viewer/steps.js";

/** @import { OutlineItem, OutlineRow } from "../tree/outline.js" */

/** Deeper variations are indented no further, so that they keep room for their moves. */
const DEEPEST_INDENT = 6;
const list = element("tree");
/** @type {unknown[]} What the list was last made from. */
let drawn = [];

/** @param {OutlineItem} item */
function chip({ node, number, colour, folded, more }) {
  const { tree } = state.game;
  const { choice, position, comment, labels, suggested } = tree.note(node);
  const move = tree.move(node);
  const made = make("button", more ? "more" : "");
  made.value = String(node);
  made.tabIndex = -1;
  if (more) {
    made.append(`+${more}`);
    made.ariaLabel = words().moreBranches(more);
    return made;
  }
  if (move) {
    made.append(make("small", "", String(number)), stoneIcon(colour), moveName(move));
    made.ariaLabel = words().played(number, words()[colour], moveName(move));
  } else {
    made.append(make("i", "", choice ? choiceName(choice) : position ? words().setUpNode : "·"));
  }
  const label = labels?.find(([point]) => point === move)?.[1];
  if (label) made.append(make("em", "", label));
  made.classList.toggle("commented", Boolean(comment));
  made.classList.toggle("suggested", Boolean(suggested));
  made.classList.toggle("folded", Boolean(folded));
  return made;
}

/** @param {OutlineRow} row */
function rowElement({ indent, items }) {
  const made = make("div", indent ? "variation" : "main", ...items.map(chip));
  made.dataset.indent = String(indent);
  made.style.setProperty("--indent", String(Math.min(indent, DEEPEST_INDENT)));
  return made;
}

function showTree() {
  const { game, line, node, edition, language, tab } = state;
  if (tab !== "moves") return;
  const rows = outline(game.tree, line, node);
  const hadFocus = list.contains(document.activeElement);
  const source = [game, edition, language, rowsInUse(), JSON.stringify(rows)];
  if (source.some((part, index) => part !== drawn[index]))
    list.replaceChildren(...rows.map(rowElement));
  drawn = source;
  element("no-moves").hidden = rows.length > 0;
  const chips = [...list.querySelectorAll("button")].filter((it) => !it.matches(".more"));
  const current = chips.find(({ value }) => Number(value) === node) ?? chips[0];
  for (const each of chips) {
    each.ariaCurrent = String(Number(each.value) === node);
    each.tabIndex = each === current ? 0 : -1;
  }
  if (hadFocus) current?.focus({ preventScroll: true });
  if (current) reveal(current);
}

/**
 * Not scrollIntoView, which on a phone would scroll the page too.
 * @param {HTMLElement} chip
 */
function reveal(chip) {
  const top = chip.offsetTop - list.scrollTop;
  const margin = Math.min(chip.offsetHeight, list.clientHeight / 4);
  if (top < margin || top + chip.offsetHeight > list.clientHeight - margin) {
    list.scrollTop = chip.offsetTop - (list.clientHeight - chip.offsetHeight) / 2;
  }
}

function showButtons() {
  const { game, line, node } = state;
  const { tree } = game;
  const nodes = gameNodes();
  const moves = (/** @type {number[]} */ some) => some.filter((at) => tree.move(at)).length;
  const place = `${moves(nodes.slice(0, nodes.indexOf(node) + 1))} / ${moves(nodes)}`;
  showPlace(line.indexOf(node), line.length - 1, place);
  button("branch-up").disabled = neighbour(-1) === undefined;
  button("branch-down").disabled = neighbour(1) === undefined;
  button("promote").disabled = tree.pathTo(node).every((at) => tree.placeOf(at) <= 0);
  button("delete").disabled = node === ROOT;
}

export function initMoves() {
  bindSteps(goBy);
  list.onclick = ({ target }) => {
    const chosen = target instanceof Element && target.closest("button");
    if (chosen) goTo(Number(chosen.value));
  };
  new ResizeObserver(showTree).observe(list);
  button("branch-up").onclick = () => switchBranch(-1);
  button("branch-down").onclick = () => switchBranch(1);
  button("promote").onclick = () => promote();
  button("delete").onclick = () => deleteLine();
  watch(["game", "node", "line", "edition"], showButtons);
  watch(["game", "node", "line", "edition", "language", "rows", "tab"], showTree);
}
