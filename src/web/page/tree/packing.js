// Trees as they travel and are stored. src/api/packed/nodes.rs describes the layout.

import { fromBase64, toBase64 } from "../base64.js";
import { MoveTree, NONE, NO_MOVE, ROOT } from "./tree.js";

const MOVE_BITS = (1 << 10) - 1;
const HAS_NOTE = 1 << 13;
const HAS_CHILD = 1 << 14;
const HAS_SIBLING = 1 << 15;

/** @param {Note} note */
export function rootAlone(note) {
  const tree = new MoveTree();
  tree.reserve(1);
  tree.codes[ROOT] = NO_MOVE;
  tree.setNote(ROOT, note);
  return tree;
}

/**
 * The nodes are numbered in pre-order, so those of the main line come first.
 * @param {Api.PackedTree} packed
 */
export function unpack(packed) {
  const words = new Uint16Array(fromBase64(packed.nodes));
  const noted = new Uint32Array(fromBase64(packed.noted));
  const tree = new MoveTree();
  tree.reserve(words.length);
  tree.notes = tree.notes.concat(packed.notes);
  const { codes, parents, firstChildren, nextSiblings, noteIndices } = tree;
  const awaitingSibling = [];
  for (let node = 0, notes = 0; node < words.length; node++) {
    const word = words[node];
    codes[node] = word & MOVE_BITS;
    if (word & HAS_NOTE) noteIndices[node] = noted[notes++] + 1;
    if (word & HAS_SIBLING) awaitingSibling.push(node);
    const next = node + 1;
    if (word & HAS_CHILD) {
      firstChildren[node] = next;
      parents[next] = node;
    } else {
      const elder = awaitingSibling.pop();
      if (elder === undefined) break;
      nextSiblings[elder] = next;
      parents[next] = parents[elder];
    }
  }
  return tree;
}

/**
 * @param {MoveTree} tree
 * @returns {Api.PackedTree}
 */
export function pack(tree) {
  const { codes, firstChildren, nextSiblings, noteIndices } = tree;
  const words = new Uint16Array(tree.size);
  /** @type {number[]} */
  const noted = [];
  /** @type {Map<number, number>} The packed index of each note that is in use. */
  const used = new Map();
  let count = 0;
  tree.walk((node) => {
    const index = noteIndices[node];
    if (index && !used.has(index)) used.set(index, used.size);
    if (index) noted.push(used.get(index) ?? 0);
    words[count++] =
      codes[node] |
      (index ? HAS_NOTE : 0) |
      (firstChildren[node] === NONE ? 0 : HAS_CHILD) |
      (nextSiblings[node] === NONE ? 0 : HAS_SIBLING);
  });
  return {
    nodes: toBase64(words.subarray(0, count)),
    noted: toBase64(Uint32Array.from(noted)),
    notes: [...used.keys()].map((index) => tree.notes[index]),
  };
}
