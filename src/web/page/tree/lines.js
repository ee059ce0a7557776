// Lines through a tree: which way one goes on, and the game that the referee is asked about.

import { NONE, ROOT } from "./tree.js";

/** @import { MoveTree } from "./tree.js" */

/** @type {Api.SetUpPosition} */
export const EMPTY_BOARD = { black: "", white: "", walls: "", first: "black" };

/**
 * What a node does, without all that is said about it.
 * @type {(tree: MoveTree, node: number) => LineStep}
 */
export function stepOf(tree, node) {
  const { choice, position, swapped } = tree.note(node);
  return { move: tree.move(node), choice, position, swapped };
}

/** @param {LineStep} step */
const stepKey = ({ move, choice, position }) =>
  move ??
  choice ??
  (position && [position.black, position.white, position.walls, position.first].join());

/** @type {(tree: MoveTree, parent: number, step: LineStep) => number | undefined} */
export const childWith = (tree, parent, step) =>
  tree.children(parent).find((child) => stepKey(stepOf(tree, child)) === stepKey(step));

/**
 * Whether `node` only says that a line ends where variations go on.
 * @type {(tree: MoveTree, node: number) => boolean}
 */
export const isEndMark = (tree, node) =>
  tree.firstChildren[node] === NONE && !stepKey(stepOf(tree, node));

/** @type {(tree: MoveTree, node: number) => number[]} */
export const branches = (tree, node) =>
  tree.children(node).filter((child) => !isEndMark(tree, child));

/**
 * The node that continues the main line of `node`, if that goes on.
 * @type {(tree: MoveTree, node: number) => number}
 */
export function mainChild(tree, node) {
  const child = tree.firstChildren[node];
  return child === NONE || isEndMark(tree, child) ? NONE : child;
}

/**
 * From the root to `node`, and on along its main line.
 * @type {(tree: MoveTree, node: number) => number[]}
 */
export function lineThrough(tree, node) {
  const line = tree.pathTo(node);
  for (let at = mainChild(tree, node); at !== NONE; at = mainChild(tree, at)) line.push(at);
  return line;
}

/**
 * The part of `line` around `node` that is one game: from a set-up, or the root, until the next.
 * @type {(tree: MoveTree, line: number[], node: number) => number[]}
 */
export function gameAround(tree, line, node) {
  const here = line.indexOf(node);
  /** @param {number} at */
  const begins = (at) => at === ROOT || Boolean(tree.note(at).position);
  const start = line.findLastIndex((at, index) => index <= here && begins(at));
  const end = line.findIndex((at, index) => index > here && begins(at));
  return line.slice(start, end < 0 ? undefined : end);
}

/**
 * The first of `nodes` and those with a move, so that index N has the position after N moves.
 * @type {(tree: MoveTree, nodes: number[]) => number[]}
 */
export const moveNodes = (tree, nodes) => nodes.filter((node, index) => !index || tree.move(node));

/**
 * The game that `nodes` make, which are those of `gameAround`.
 * @param {{ tree: MoveTree, rule: Api.Rule, size: Api.Size }} game
 * @param {number[]} nodes
 * @returns {Api.GameSpec}
 */
export function specOf({ tree, rule, size }, nodes) {
  const { position = EMPTY_BOARD, swap2 } = tree.note(nodes[0]);
  return {
    rule,
    size,
    ...position,
    moves: nodes.map((node) => tree.move(node) ?? "").join(""),
    swap2: swap2 ? nodes.flatMap((node) => tree.note(node).choice ?? []) : null,
  };
}
