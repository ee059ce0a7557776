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
  const packedTree = pack(tree);
  const isResultKept = lineThrough(tree, ROOT).some((node) => tree.note(node).result);
  editor.takeBack();
  /** @type {Note[]} */
  const notes = packedTree.notes;
  /** @type {PageLoss[]} */
  const losses = [];
  if (notes.some(({ swap2, choice }) => swap2 || choice)) losses.push("swap2");
  if (notes.filter(({ result }) => result).length > Number(isResultKept))
    losses.push("other_results");
  const assumed = {
    ...game.packed.assumed,
    rule: game.packed.assumed.rule && rule === game.packed.rule,
  };
  return { packed: { ...game.packed, rule, assumed, tree: packedTree }, losses };
}
