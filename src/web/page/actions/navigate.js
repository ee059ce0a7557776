// Moving about in the tree, and through the history of its edits.

import { resetClock } from "../clock.js";
import { state, update } from "../state.js";
import { branches, lineThrough, mainChild } from "../tree/lines.js";
import { NONE } from "../tree/tree.js";
import { HUMAN, humans } from "../turn.js";
import { placeAfter } from "../viewer/steps.js";
import { inTurn, judge, show } from "./show.js";

/**
 * @param {number} node
 * @param {number} [towards] A node after it, whose line is to be followed.
 */
export async function visit(node, towards) {
  const { game } = state;
  if (!game.tree.has(node)) return;
  const followed = towards !== undefined && game.tree.has(towards);
  const line = followed ? { line: lineThrough(game.tree, towards) } : {};
  if (node === state.node) return update(line);
  // The engine must not answer while a game is looked through.
  const paused =
    mainChild(game.tree, node) !== NONE || humans() === 0 || !state.line.includes(node);
  show({ node, ...(await judge(game, node)), paused, resultClosed: true, ...line });
}

export const goTo = inTurn(visit);

/** @type {(steps: number) => Promise<void>} */
export const goBy = inTurn((steps) => {
  const { line, node } = state;
  return visit(line[placeAfter(line.indexOf(node), steps, line.length - 1)]);
});

/**
 * The branch before (-1) or after (+1) the one that the board is in, at the nearest fork.
 * @param {-1 | 1} direction
 */
export function neighbour(direction) {
  const { tree } = state.game;
  for (const node of tree.pathTo(state.node).slice(1).reverse()) {
    const siblings = branches(tree, tree.parents[node]);
    if (siblings.length > 1) return siblings[siblings.indexOf(node) + direction];
  }
  return undefined;
}

/** @type {(direction: -1 | 1) => Promise<void>} */
export const switchBranch = inTurn((direction) => visit(neighbour(direction) ?? state.node));

/** Against the engine, a person's edit and the replies to it are undone and redone as one. */
const isReply = (/** @type {Edit | undefined} */ edit) => humans() === 1 && edit?.kind === "reply";

export const canUndo = () => state.game.done.some((edit) => !isReply(edit));

/**
 * Shows the node that undo or redo has led to. If the referee cannot be reached, they are reversed.
 * @param {number} node
 * @param {number} count How many edits were done before.
 */
async function arrive(node, count) {
  const { game } = state;
  const judged = await judge(game, node).catch((error) => {
    while (game.done.length > count) game.undo();
    while (game.done.length < count) game.redo(node);
    throw error;
  });
  resetClock();
  const line = lineThrough(game.tree, node);
  // The engine would only make again what was undone. A person's clock runs on at a line's end.
  const isPersons = state.players[judged.view.actors[judged.view.at]] === HUMAN;
  const paused = !isPersons || line.at(-1) !== node;
  show({ node, ...judged, line, paused, solved: null, edition: state.edition + 1 });
}

export const undo = inTurn(async () => {
  const { game } = state;
  const count = game.done.length;
  if (!canUndo()) return;
  while (isReply(game.done.at(-1))) game.undo();
  await arrive(game.undo(), count);
});

export const redo = inTurn(async () => {
  const { game } = state;
  const count = game.done.length;
  if (!game.canRedo) return;
  let node = game.redo(state.node);
  while (isReply(game.undone.at(-1))) node = game.redo(node);
  await arrive(node, count);
});
