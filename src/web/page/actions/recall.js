// Bringing a work back: from an address, from the browser's history, or from the store.

import { parseAddress } from "../address.js";
import { Refused, importFile, referee } from "../api.js";
import { writeAddress } from "../memory.js";
import { complain } from "../messages.js";
import { state } from "../state.js";
import { moveNodes, specOf } from "../tree/lines.js";
import { pack } from "../tree/packing.js";
import { ROOT } from "../tree/tree.js";
import { HUMAN } from "../turn.js";
import { isClaimed } from "../work/claims.js";
import { EditedGame } from "../work/game.js";
import { recentWorks, sourceOf } from "../work/store.js";
import { Work, blankGame, freshId } from "../work/work.js";
import { begin } from "./open.js";
import { inTurn } from "./show.js";

/** @import { Editor } from "../work/editor.js" */

/**
 * Adds the moves and choices of a game that the referee has accepted.
 * @type {(editor: Editor, parent: number, view: Api.GameView) => number[]}
 */
function addGame(editor, parent, { game, moves, choices_after: choicesAfter }) {
  /** @type {LineStep[]} */
  const steps = moves.map(({ point }) => ({ move: point }));
  game.swap2?.forEach((choice, index) => steps.splice(choicesAfter[index] + index, 0, { choice }));
  return [parent, ...editor.merge(parent, steps)];
}

/**
 * @param {AddressedGame} addressed
 * @param {boolean} isNewPage
 * @param {EarlierSession} [earlier] What version 0.1.0 kept beside the address.
 */
async function beginAt({ spec, rows, at, players, result }, isNewPage, earlier) {
  const view = await referee(spec);
  const source =
    earlier?.notes.source && (await importFile(new Blob([earlier.notes.source]), spec));
  const draft = new EditedGame(source ? source.games[0] : blankGame(view.game, rows));
  const left = earlier?.mainLine && (await referee(earlier.mainLine.view.game));
  /** @type {number[]} */
  let nodes = [];
  draft.edit("move", ROOT, (editor) => {
    for (const line of left ? [left, view] : [view])
      nodes = addGame(editor, startOf(editor, line.game), line);
    if (result) editor.amend(nodes[nodes.length - 1], { result });
  });
  const { black = "", white = "" } = earlier?.notes ?? {};
  const work = Work.of([
    { ...draft.packed, rule: view.game.rule, players: [black, white], tree: pack(draft.tree) },
  ]);
  // Packing numbers the nodes anew, in pre-order.
  /** @type {number[]} */
  const order = [];
  draft.tree.walk((node) => void order.push(node));
  const tip = nodes[nodes.length - 1];
  const node = (at === undefined ? undefined : moveNodes(draft.tree, nodes)[at]) ?? tip;
  const isBegun = view.moves.length + view.stones.length > 0;
  players ??= [HUMAN, isBegun ? HUMAN : state.level];
  const session = {
    node: order.indexOf(node),
    tip: order.indexOf(tip),
    players,
    paused: node !== tip,
  };
  await begin(work, session, isNewPage);
}

/**
 * The root if `spec` starts as it does, and else a set-up after it.
 * @type {(editor: Editor, spec: Api.GameSpec) => number}
 */
function startOf(editor, { black, white, walls, first, swap2 }) {
  const root = specOf(editor.game, [ROOT]);
  const position = { black, white, walls, first };
  const isRoot = Object.entries(position).every(
    ([name, value]) => Reflect.get(root, name) === value,
  );
  const node = isRoot ? ROOT : editor.merge(ROOT, [{ position }])[0];
  if (swap2) editor.amend(node, { swap2: true });
  return node;
}

/** @param {string} hash */
function addressed(hash) {
  const game = parseAddress(hash);
  if (!game) throw new Refused({ kind: "no_address" });
  return game;
}

/** @type {(hash: string) => Promise<void>} */
export const openLink = inTurn((hash) => beginAt(addressed(hash), true));

/** @type {(stored: StoredWork | undefined, isNewPage: boolean) => Promise<boolean>} */
async function resume(stored, isNewPage) {
  const source = stored && (await sourceOf(stored));
  if (!source) return false;
  const work = Object.assign(new Work(source, stored.histories), { id: stored.id });
  await begin(work, stored, isNewPage);
  return true;
}

/**
 * Resumes a work that this history entry did not have, with the engine and the clock at rest. If
 * another tab shows it, this one takes a copy.
 * @type {(stored: StoredWork | undefined, isNewPage: boolean) => Promise<boolean>}
 */
async function pickUp(stored, isNewPage) {
  const isTaken = stored && stored.id !== state.work?.id && (await isClaimed(stored.id));
  const copy = isTaken ? { id: freshId(), isCopy: true } : {};
  return resume(stored && { ...stored, ...copy, paused: true }, isNewPage);
}

/** @type {(id: string) => Promise<void>} */
export const reopen = inTurn(async (id) => {
  const stored = (await recentWorks()).find((work) => work.id === id);
  if (id !== state.work.id) await pickUp(stored, true);
});

/** @type {(hash: string, earlier: EarlierSession) => Promise<void>} */
function migrate(hash, earlier) {
  const { players, notes } = earlier;
  const ending = notes.result?.resigned ? "resignation" : "";
  const result = notes.result ? { winner: notes.result.winner, ending } : undefined;
  return beginAt({ ...addressed(hash), players, result }, false, earlier);
}

/**
 * Shows what the history entry stands for. A failed reload loses the entry's state, so a work is
 * also known by its address. Without an address, the latest work comes back.
 * @type {(hash: string, entry: any) => Promise<void>}
 */
async function recallEntry(hash, entry) {
  if (entry?.session) return migrate(hash, entry.session);
  const works = await recentWorks();
  if (
    await resume(
      works.find(({ id }) => id === entry?.work),
      false,
    )
  )
    return;
  const known = works.find(({ address }) => !hash || address === hash);
  if (!(await pickUp(known, false))) await beginAt(addressed(hash), false);
}

/**
 * Shows what an entry of the history holds. A bad address leaves the board as it is.
 * @type {(hash: string, entry: unknown) => Promise<void>}
 */
export const recall = inTurn((hash, entry) =>
  recallEntry(hash, entry).catch(async (error) => {
    if (state.work) writeAddress();
    else await recallEntry("", null);
    complain(error);
  }),
);
