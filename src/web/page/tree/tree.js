// The lines of one game, in typed arrays: a library has millions of nodes. It knows no rules.

import { locate, pointAt } from "../viewer/geometry.js";

export const ROOT = 0;
/** In place of a node that is not there, or of the place of one that is deleted. */
export const NONE = -1;

// A move's code is that of src/api/packed/nodes.rs.
const STRIDE = 32;
const PASS = 1023;
export const NO_MOVE = 1022;

/** @param {Api.Move | undefined} move */
function codeOf(move) {
  if (!move) return NO_MOVE;
  if (move === "pass") return PASS;
  const [column, row] = locate(move);
  return row * STRIDE + column;
}

/** Room for the nodes that are added after a tree has been made or has grown. */
const SPARE_NODES = 1024;

/** A node is a number, which no edit changes. Its first child continues its main line. */
export class MoveTree {
  codes = new Uint16Array();
  parents = new Int32Array();
  firstChildren = new Int32Array();
  nextSiblings = new Int32Array();
  /** Indices into `notes`, which many nodes of a library share. */
  noteIndices = new Uint32Array();
  /** @type {Readonly<Note>[]} */
  notes = [{}];
  /** How many numbers have been given to nodes, deleted ones too. */
  size = 0;

  /** @param {number} size */
  reserve(size) {
    this.size = Math.max(this.size, size);
    if (size <= this.codes.length) return;
    const room = size + SPARE_NODES;
    this.codes = extended(this.codes, new Uint16Array(room));
    this.noteIndices = extended(this.noteIndices, new Uint32Array(room));
    for (const links of /** @type {const} */ (["parents", "firstChildren", "nextSiblings"])) {
      this[links] = extended(this[links], new Int32Array(room).fill(NONE));
    }
  }

  /** @param {number} node */
  move(node) {
    const code = this.codes[node];
    if (code === NO_MOVE) return undefined;
    return code === PASS ? "pass" : pointAt(code % STRIDE, Math.floor(code / STRIDE));
  }

  /** @param {number} node */
  note(node) {
    return this.notes[this.noteIndices[node]];
  }

  /** @param {number} node */
  children(node) {
    const all = [];
    for (let at = this.firstChildren[node]; at !== NONE; at = this.nextSiblings[at]) all.push(at);
    return all;
  }

  /**
   * The place of `node` among its siblings, from 0.
   * @param {number} node
   */
  placeOf(node) {
    return this.parents[node] === NONE ? NONE : this.children(this.parents[node]).indexOf(node);
  }

  /**
   * The nodes from the root to `node`, with both.
   * @param {number} node
   */
  pathTo(node) {
    const path = [];
    for (let at = node; at !== NONE; at = this.parents[at]) path.push(at);
    return path.reverse();
  }

  /**
   * Whether `node` can be reached from the root.
   * @param {number} node
   */
  has(node) {
    return this.pathTo(node).every((at) => at === ROOT || this.placeOf(at) !== NONE);
  }

  /**
   * Makes a node that has no place yet.
   * @param {number} node
   * @param {number} parent
   * @param {Api.Move | undefined} move
   */
  create(node, parent, move) {
    this.reserve(node + 1);
    this.parents[node] = parent;
    this.codes[node] = codeOf(move);
  }

  /**
   * @param {number} node
   * @param {Note} note
   */
  setNote(node, note) {
    this.noteIndices[node] = this.notes.push(note) - 1;
  }

  /**
   * Moves `node` among its siblings. `NONE` deletes it, with all that follows, until it is given a
   * place again.
   * @param {number} node
   * @param {number} place
   */
  setPlace(node, place) {
    const parent = this.parents[node];
    const siblings = this.children(parent).filter((child) => child !== node);
    if (place !== NONE) siblings.splice(place, 0, node);
    this.firstChildren[parent] = siblings[0] ?? NONE;
    siblings.forEach((child, index) => (this.nextSiblings[child] = siblings[index + 1] ?? NONE));
  }

  /**
   * The nodes in pre-order, for as long as `visit` does not return false.
   * @param {(node: number) => boolean | void} visit
   */
  walk(visit) {
    const { parents, firstChildren, nextSiblings } = this;
    for (let node = ROOT; node !== NONE && visit(node) !== false;) {
      if (firstChildren[node] !== NONE) {
        node = firstChildren[node];
      } else {
        while (node !== ROOT && nextSiblings[node] === NONE) node = parents[node];
        node = nextSiblings[node];
      }
    }
  }
}

/**
 * @template {Uint16Array | Int32Array | Uint32Array} Numbers
 * @param {Numbers} old
 * @param {Numbers} longer
 */
function extended(old, longer) {
  longer.set(old);
  return longer;
}
