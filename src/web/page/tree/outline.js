// Lays a tree out in rows, as a book does: a line runs on, and its variations stand indented after
// the move that they replace. Of a large tree it takes only what lies along one line.

import { branches, mainChild } from "./lines.js";
import { NONE, ROOT } from "./tree.js";

/** @import { MoveTree } from "./tree.js" */

/**
 * @typedef {object} OutlineItem
 * @property {number} node
 * @property {number} number How many moves lead to it since the last set-up.
 * @property {Colour} colour Who made its move.
 * @property {boolean} [folded] Whether what follows it is left out.
 * @property {number} [more] It stands for so many more branches of `node`, which are left out.
 * @typedef {{ indent: number, items: OutlineItem[] }} OutlineRow
 */

/** A tree of up to so many nodes is shown whole. */
const MOST_NODES = 600;
/** The most branches that are named at a fork of a large tree, but for the fork on the board. */
const MOST_BRANCHES = 7;
/** How far a large tree is shown before and after the board's node. */
const REACH = 120;

/** @param {MoveTree} tree */
function isSmall(tree) {
  let count = 0;
  tree.walk(() => ++count <= MOST_NODES);
  return count <= MOST_NODES;
}

/** @type {(tree: MoveTree, before: OutlineItem, node: number) => OutlineItem} */
function itemAfter(tree, before, node) {
  const { position } = tree.note(node);
  if (position) return { node, number: 0, colour: position.first === "black" ? "white" : "black" };
  const { number, colour } = before;
  if (!tree.move(node)) return { node, number, colour };
  return { node, number: number + 1, colour: colour === "black" ? "white" : "black" };
}

class Outline {
  /** @type {OutlineRow[]} */
  rows = [];
  /** @type {OutlineRow | null} The row that the next item may join. */
  #row = null;
  #tree;
  #isOpen;
  #showsAll;

  /**
   * @param {MoveTree} tree
   * @param {(node: number) => boolean} isOpen Whether what follows a node is shown.
   * @param {(fork: number) => boolean} showsAll Whether a fork names every branch.
   */
  constructor(tree, isOpen, showsAll) {
    this.#tree = tree;
    this.#isOpen = isOpen;
    this.#showsAll = showsAll;
  }

  /** @type {(item: OutlineItem, indent: number) => void} */
  put(item, indent) {
    if (this.#row?.indent !== indent) this.rows.push((this.#row = { indent, items: [] }));
    const { node } = item;
    const folded = !item.more && !this.#isOpen(node) && this.#tree.firstChildren[node] !== NONE;
    this.#row.items.push({ ...item, folded });
  }

  /**
   * Adds all that is shown after `item`.
   * @type {(item: OutlineItem, indent: number) => void}
   */
  follow(item, indent) {
    for (let fork = item; this.#isOpen(fork.node);) {
      const main = mainChild(this.#tree, fork.node);
      const next = main === NONE ? null : itemAfter(this.#tree, fork, main);
      if (next) this.put(next, indent);
      const others = branches(this.#tree, fork.node).filter((node) => node !== main);
      this.#addVariations(fork, others, indent + 1);
      if (!next) return;
      fork = next;
    }
  }

  /** @type {(fork: OutlineItem, nodes: number[], indent: number) => void} */
  #addVariations(fork, nodes, indent) {
    const limit = this.#showsAll(fork.node) ? Infinity : MOST_BRANCHES;
    const named = nodes.filter((node, place) => place < limit || this.#isOpen(node));
    for (const node of named) {
      const item = itemAfter(this.#tree, fork, node);
      const hasOwnRows = this.#isOpen(node);
      if (hasOwnRows) this.#row = null;
      this.put(item, indent);
      this.follow(item, indent);
      if (hasOwnRows) this.#row = null;
    }
    if (named.length < nodes.length)
      this.put({ ...fork, more: nodes.length - named.length }, indent);
  }
}

/**
 * @param {MoveTree} tree
 * @param {number[]} line The line that is followed.
 * @param {number} node The one on the board.
 */
export function outline(tree, line, node) {
  const whole = isSmall(tree);
  const here = line.indexOf(node);
  const first = whole ? 0 : Math.max(0, here - REACH);
  const near = new Set(line.slice(first, here + REACH));
  const laidOut = new Outline(
    tree,
    (at) => whole || near.has(at),
    (fork) => whole || fork === node,
  );
  /** @type {OutlineItem} */
  const empty = { node: ROOT, number: 0, colour: "white" };
  const top = line.slice(0, first + 1).reduce((item, at) => itemAfter(tree, item, at), empty);
  if (first > 0 || tree.note(ROOT).position) laidOut.put(top, 0);
  laidOut.follow(top, 0);
  return laidOut.rows;
}
