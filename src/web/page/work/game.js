// One game as it has been edited: its tree, and the history that undo and redo move through.
//
// A new edit empties the list for redo, which would lose any moves that were undone. So their lines
// are parked. One comes back as a variation when play goes on from where it left the tree, or by
// redo.

import { childWith, stepOf } from "../tree/lines.js";
import { unpack } from "../tree/packing.js";
import { NONE, ROOT } from "../tree/tree.js";
import { Editor, apply } from "./editor.js";

/** @import { MoveTree } from "../tree/tree.js" */

/**
 * A line is parked as text. Each row has a step, a tab, and what had been written on its node.
 * @type {(tree: MoveTree, end: number, noteOf?: (node: number) => Note) => string}
 */
function lineTo(tree, end, noteOf = () => ({})) {
  const rows = tree.pathTo(end).map((node) => {
    const { comment, labels, marks } = noteOf(node);
    return `${JSON.stringify(stepOf(tree, node))}\t${JSON.stringify({ comment, labels, marks })}\n`;
  });
  return rows.slice(1).join("");
}

/** @type {(line: string, column: number) => any[]} */
const columnOf = (line, column) =>
  line.split("\n").flatMap((row) => (row ? JSON.parse(row.split("\t")[column] ?? "{}") : []));
/** @type {(line: string) => LineStep[]} */
const asSteps = (line) => columnOf(line, 0);
/** A line without its notes. One that begins another is then its prefix. */
const routeOf = (/** @type {string} */ line) => line.replace(/\t[^\n]*/g, "");

export class EditedGame {
  /**
   * @param {Api.PackedGame} packed The game as it was opened, which is never changed.
   * @param {GameHistory} [history]
   */
  constructor(packed, history) {
    this.packed = packed;
    this.tree = unpack(packed.tree);
    this.rule = packed.rule;
    this.size = packed.size;
    /** @type {Edit[]} */
    this.done = history?.done ?? [];
    /** @type {Edit[]} */
    this.undone = history?.undone ?? [];
    /** @type {GameHistory["reviews"]} */
    this.reviews = history?.reviews ?? {};
    /** @type {Set<string>} */
    this.parked = new Set();
    this.tree.reserve(history?.nodes ?? 0);
    for (const { changes } of this.done) changes.forEach((it) => apply(this, it, "after"));
    this.parked = new Set(history?.parked);
  }

  /** @returns {GameHistory} */
  history() {
    const [done, undone, reviews] = [[...this.done], [...this.undone], { ...this.reviews }];
    return { done, undone, reviews, parked: [...this.parked], nodes: this.tree.size };
  }

  get canRedo() {
    return this.undone.length + this.parked.size > 0;
  }

  /**
   * Makes one edit, unless `build` does nothing.
   * @param {Edit["kind"]} kind
   * @param {number} from The node on the board, to which undo returns.
   * @param {(editor: Editor) => number | void} build Gives the node to show, if that is another.
   */
  edit(kind, from, build) {
    const editor = new Editor(this);
    const to = build(editor) ?? from;
    // A move along a line that is already there changes nothing, but can be taken back all the same.
    if (editor.changes.length === 0 && to === from) return to;
    const last = this.undone.length === 0 ? this.done.at(-1) : undefined;
    this.#parkUndone();
    this.#settleParked(editor);
    const [change] = editor.changes;
    const typedOn = kind === "comment" && last?.kind === kind && last.to === to && last.changes[0];
    if (typedOn && typedOn.kind === "note" && change.kind === "note") typedOn.after = change.after;
    else this.done.push({ kind, from, to, changes: editor.changes });
    return to;
  }

  /** Takes back the last edit, and gives the node to show. */
  undo() {
    const edit = /** @type {Edit} */ (this.done.pop());
    const isPlay = ["move", "reply"].includes(edit.kind) && edit.changes.length > 0;
    const line = isPlay ? lineTo(this.tree, edit.to, (node) => this.#lastNote(node)) : undefined;
    this.undone.push({ ...edit, line });
    for (const change of edit.changes.toReversed()) apply(this, change, "before");
    return edit.from;
  }

  /**
   * Makes the last undone edit again, or else brings back a parked line. Gives the node to show.
   * @param {number} from The node on the board.
   */
  redo(from) {
    const edit = this.undone.pop();
    if (!edit) return this.edit("restore", from, (it) => unpark(it, [...this.parked].at(-1) ?? ""));
    this.done.push({ ...edit, line: undefined });
    for (const change of edit.changes) apply(this, change, "after");
    return edit.to;
  }

  /** Whether undone moves wait to be put back, and so need the root's position as it is. */
  get holdsUndoneMoves() {
    return this.parked.size > 0 || this.undone.some(({ line }) => line);
  }

  /**
   * The note that `node` had before any undo: a move can be taken back only after its comment.
   * @param {number} node
   */
  #lastNote(node) {
    for (const { changes } of this.undone) {
      const last = changes.findLast((it) => it.kind === "note" && it.node === node);
      if (last?.kind === "note") return last.after;
    }
    return this.tree.note(node);
  }

  #parkUndone() {
    const lines = this.undone.splice(0).flatMap(({ line }) => line ?? []);
    const routes = lines.map(routeOf);
    const isContinued = (/** @type {string} */ route) =>
      routes.some((other) => other.length > route.length && other.startsWith(route));
    for (const line of lines) if (!isContinued(routeOf(line))) this.parked.add(line);
  }

  /**
   * Brings back the parked lines that leave the tree where the edit has added to it. Those that
   * begin in a line which it has deleted go with that line.
   * @param {Editor} editor
   */
  #settleParked(editor) {
    const { tree } = this;
    const changes = [...editor.changes];
    const created = changes.filter((change) => change.kind === "create");
    const deleted = changes.flatMap((it) =>
      it.kind === "place" && it.after === NONE ? it.node : [],
    );
    const gone = deleted.map((node) => routeOf(lineTo(tree, node)));
    for (const line of [...this.parked]) {
      if (gone.some((start) => routeOf(line).startsWith(start)))
        editor.make({ kind: "unpark", line });
      else if (this.#meets(line, created)) unpark(editor, line);
    }
  }

  /**
   * Whether a node has been created on `line`, or beside it where it leaves the tree.
   * @type {(line: string, created: { node: number, parent: number }[]) => boolean}
   */
  #meets(line, created) {
    let last = ROOT;
    for (const step of asSteps(line)) {
      const next = childWith(this.tree, last, step);
      if (next === undefined) return created.some(({ parent }) => parent === last);
      if (created.some(({ node }) => node === next)) return true;
      last = next;
    }
    return false;
  }
}

/** @type {(editor: Editor, line: string) => number | undefined} */
function unpark(editor, line) {
  editor.make({ kind: "unpark", line });
  const nodes = editor.merge(ROOT, asSteps(line));
  columnOf(line, 1).forEach((note, index) => {
    const isNew = editor.changes.some((it) => it.kind === "create" && it.node === nodes[index]);
    if (isNew && Object.keys(note).length > 0) editor.amend(nodes[index], note);
  });
  return nodes.at(-1);
}
