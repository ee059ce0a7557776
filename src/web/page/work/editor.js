// The changes that an edit is made of. Each can be taken back, and stored.

import { childWith } from "../tree/lines.js";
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

  /**
   * Adds a child after the others, but before lines that the engine has only suggested.
   * @type {(parent: number, step: LineStep, note?: Note) => number}
   */
  add(parent, { move, ...step }, note = {}) {
    const { tree } = this;
    const node = tree.size;
    const siblings = tree.children(parent);
    const suggestion = note.suggested ? NONE : siblings.findIndex((at) => tree.note(at).suggested);
    this.make({ kind: "create", node, parent, move });
    if (Object.values({ ...step, ...note }).some(Boolean)) this.amend(node, { ...step, ...note });
    this.setPlace(node, suggestion === NONE ? siblings.length : suggestion);
    return node;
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
   * Makes the line that leads to `node` the main line.
   * @param {number} node
   */
  promote(node) {
    for (const at of this.tree.pathTo(node).slice(1)) this.setPlace(at, 0);
  }
}
