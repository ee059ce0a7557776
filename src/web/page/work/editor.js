// The changes that an edit is made of. Each can be taken back, and stored.

import { branches, childWith, isEndMark, mainChild } from "../tree/lines.js";
import { NONE } from "../tree/tree.js";

/** @import { EditedGame } from "./game.js" */

/**
 * Makes a change, or takes it back.
 * @type {(game: EditedGame, change: Change, side: "before" | "after") => void}
 */
export function apply(game, change, side) {
  const { tree } = game;
  if (change.kind === "create") tree.create(change.node, change.parent, change.move);
  else if (change.kind === "place") tree.setPlace(change.node, change[side]);
  else if (change.kind === "note") tree.setNote(change.node, change[side]);
  else if (change.kind === "rule") game.rule = change[side];
  else if (side === "after") game.parked.delete(change.line);
  else game.parked.add(change.line);
}

/** Changes a game, and lists what it has done. */
export class Editor {
  /** @type {Change[]} */
  changes = [];

  /** @param {EditedGame} game */
  constructor(game) {
    this.game = game;
    this.tree = game.tree;
  }

  /** @param {Change} change */
  make(change) {
    this.changes.push(change);
    apply(this.game, change, "after");
  }

  takeBack() {
    for (const change of this.changes.splice(0).reverse()) apply(this.game, change, "before");
  }

  /** @type {(node: number, after: number) => void} */
  setPlace(node, after) {
    const before = this.tree.placeOf(node);
    if (before !== after) this.make({ kind: "place", node, before, after });
  }

  /** @type {(node: number, fields: Note) => void} */
  amend(node, fields) {
    const before = this.tree.note(node);
    this.make({ kind: "note", node, before, after: { ...before, ...fields } });
  }

  /** @type {(parent: number, move?: Api.Move) => number} */
  #create(parent, move) {
    const node = this.tree.size;
    this.make({ kind: "create", node, parent, move });
    return node;
  }

  /** @type {(parent: number, step: LineStep, note?: Note) => number} */
  add(parent, { move, ...step }, note = {}) {
    const node = this.#create(parent, move);
    if (Object.values({ ...step, ...note }).some(Boolean)) this.amend(node, { ...step, ...note });
    this.#placeLast(node);
    return node;
  }

  /**
   * Puts `node` after its siblings, but before lines that the engine has only suggested.
   * @param {number} node
   */
  #placeLast(node) {
    const { tree } = this;
    const parent = tree.parents[node];
    const isSuggested = (/** @type {number} */ at) => Boolean(tree.note(at).suggested);
    const others = (/** @type {number[]} */ all) => all.filter((at) => at !== node);
    const isOpen = !tree.note(parent).result && others(branches(tree, parent)).every(isSuggested);
    if (isOpen && !isSuggested(node)) this.#dropEndMark(parent);
    const siblings = others(tree.children(parent));
    const suggestion = isSuggested(node) ? NONE : siblings.findIndex(isSuggested);
    this.setPlace(node, suggestion === NONE ? siblings.length : suggestion);
    if (siblings.length === 0) this.#keepEnd(parent);
  }

  /**
   * Keeps a played line from running on past its result, or into moves that were only suggested.
   * A solution does continue a set-up, as in any file of puzzles.
   * @param {number} node
   */
  #keepEnd(node) {
    const { tree } = this;
    const next = mainChild(tree, node);
    if (next === NONE) return;
    const { result, suggested, choice } = tree.note(node);
    const isPlayed = !suggested && Boolean(tree.move(node) ?? choice);
    if (result || (isPlayed && tree.note(next).suggested)) this.setPlace(this.#create(node), 0);
  }

  /**
   * Lets the line go on after `node`. A mark on which a file has said something stays.
   * @param {number} node
   */
  #dropEndMark(node) {
    const { tree } = this;
    const first = tree.firstChildren[node];
    if (first !== NONE && isEndMark(tree, first) && Object.keys(tree.note(first)).length === 0)
      this.setPlace(first, NONE);
  }

  /**
   * Follows `steps` from `parent`, and adds those that are not there yet with `note`.
   * @type {(parent: number, steps: LineStep[], note?: Note) => number[]}
   */
  merge(parent, steps, note) {
    let node = parent;
    return steps.map(
      (step) => (node = childWith(this.tree, node, step) ?? this.add(node, step, note)),
    );
  }

  /**
   * Merges steps that a player takes, and gives the last node. Any that the engine had suggested
   * count as played from now on.
   * @type {(parent: number, steps: LineStep[], note: Note) => number | undefined}
   */
  play(parent, steps, note) {
    const nodes = this.merge(parent, steps, note);
    for (const node of nodes.filter((at) => this.tree.note(at).suggested)) {
      this.amend(node, { ...note, suggested: false });
      this.#placeLast(node);
      this.#keepEnd(node);
    }
    return nodes.at(-1);
  }

  /**
   * Ends the game at `node`. Whatever followed it becomes a variation.
   * @type {(node: number, result: Api.NotedResult, note?: Note) => void}
   */
  finish(node, result, note) {
    this.amend(node, { ...note, result });
    this.#keepEnd(node);
  }

  /**
   * Deletes `node`, with all that follows it.
   * @param {number} node
   */
  remove(node) {
    const parent = this.tree.parents[node];
    const wasMain = this.tree.placeOf(node) === 0;
    this.setPlace(node, NONE);
    if (wasMain) this.#keepEnd(parent);
    else if (branches(this.tree, parent).length === 0) this.#dropEndMark(parent);
  }

  /**
   * Makes the line that leads to `node` the main line.
   * @param {number} node
   */
  promote(node) {
    for (const at of this.tree.pathTo(node).slice(1)) {
      this.#dropEndMark(this.tree.parents[at]);
      this.setPlace(at, 0);
    }
  }
}
