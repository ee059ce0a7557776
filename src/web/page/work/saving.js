// A game as it goes into a file, and what of it no file can hold.

import { pack } from "../tree/packing.js";
import { lineThrough } from "../tree/lines.js";
import { ROOT } from "../tree/tree.js";
import { Editor } from "./editor.js";

/** @import { EditedGame } from "./game.js" */

/**
 * @param {EditedGame} game
 * @param {number} [tip] The end of a line that is to stand in for the main line.
 * @returns {{ packed: Api.PackedGame, losses: PageLoss[] }}
 */
export function packGame(game, tip) {
  const { tree, rule } = game;
  const editor = new Editor(game);
  if (tip !== undefined) editor.promote(tip);
  const line = lineThrough(tree, ROOT);
  // A result that the main line has gone past is not that of the saved game.
  const passed = line.slice(0, -1).filter((node) => tree.note(node).result);
  for (const node of passed) editor.amend(node, { result: undefined });
  const packedTree = pack(tree);
  const isResultKept = Boolean(tree.note(line[line.length - 1]).result);
  editor.takeBack();
  /** @type {Note[]} */
  const notes = packedTree.notes;
  /** @type {PageLoss[]} */
  const losses = [];
  if (notes.some(({ swap2, choice }) => swap2 || choice)) losses.push("swap2");
  if (passed.length > 0 || notes.filter(({ result }) => result).length > Number(isResultKept))
    losses.push("other_results");
  // Files have times for moves only, and that of a choice would read back as a comment.
  packedTree.notes = notes.map((note) => (note.choice ? { ...note, millis: undefined } : note));
  const assumed = {
    ...game.packed.assumed,
    rule: game.packed.assumed.rule && rule === game.packed.rule,
  };
  return { packed: { ...game.packed, rule, assumed, tree: packedTree }, losses };
}
