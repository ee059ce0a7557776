// Edits of the tree that are no moves: its order, comments, labels, set-ups and the engine's lines.

import { referee } from "../api.js";
import { say } from "../messages.js";
import { state, update } from "../state.js";
import { words } from "../text/index.js";
import { NONE, ROOT } from "../tree/tree.js";
import { noteHere } from "../turn.js";
import { edit, inTurn, judge, seated, show } from "./show.js";

/** @import { EditedGame } from "../work/game.js" */

export const promote = inTurn(() => {
  edit("order", (editor) => editor.promote(state.node));
});

/** Deletes the node on the board, and all that follows it. */
export const deleteLine = inTurn(async () => {
  const { game, node } = state;
  if (node === ROOT) return;
  const parent = game.tree.parents[node];
  const judged = await judge(game, parent);
  edit("delete", (editor) => (editor.remove(node), parent));
  show({ node: parent, ...judged, paused: true, solved: null });
  say(words().deleted);
});

/**
 * Text goes to the node that it was typed for, even if the engine has moved since.
 * @type {(game: EditedGame, node: number, comment: string) => Promise<void>}
 */
export const setComment = inTurn((game, node, comment) => {
  if (game !== state.game || comment === (game.tree.note(node).comment ?? "")) return;
  edit("comment", (editor) => (editor.amend(node, { comment }), node));
});

/** @param {[Point, string][]} labels */
const nextLetter = (labels) =>
  [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((it) => labels.every(([, text]) => text !== it)) ?? "?";

/**
 * Puts a label or a shape on a point, or takes off what is there.
 * @type {(point: Point, marker: Marker, text: string) => Promise<void>}
 */
export const mark = inTurn((point, marker, text) => {
  const { tree } = state.game;
  /** @param {[Point, unknown]} marking */
  const isElsewhere = ([at]) => at !== point;
  const { labels = [], marks = [] } = noteHere();
  const kept = { labels: labels.filter(isElsewhere), marks: marks.filter(isElsewhere) };
  // A library labels a branch on the node that it leads to.
  const branch = tree.children(state.node).find((child) => tree.move(child) === point);
  const branchLabels = (branch !== undefined && tree.note(branch).labels) || [];
  const wasBare = [...labels, ...marks, ...branchLabels].every(isElsewhere);
  edit("mark", (editor) => {
    if (branch !== undefined && !branchLabels.every(isElsewhere)) {
      return editor.amend(branch, { labels: branchLabels.filter(isElsewhere) });
    }
    if (wasBare && marker === "label") kept.labels.push([point, text || nextLetter(labels)]);
    else if (wasBare && marker !== "label") kept.marks.push([point, marker]);
    editor.amend(state.node, kept);
  });
});

/** @type {(rule: Api.Rule) => Promise<void>} */
export const changeRule = inTurn(async (rule) => {
  const { game, node } = state;
  if (rule === game.rule) return;
  const judged = await judge(game, node, rule);
  edit("rule", (editor) => editor.make({ kind: "rule", before: game.rule, after: rule }));
  show({ node, ...judged });
});

/** Whether the node on the board is a set-up that can be changed without changing any line. */
function isOpenSetUp() {
  const { game, node } = state;
  if (game.tree.firstChildren[node] !== NONE) return false;
  return node === ROOT ? !noteHere().swap2 && !game.holdsUndoneMoves : Boolean(noteHere().position);
}

/**
 * Sets up the stones on the board, as `change` leaves them. That starts a branch of its own.
 * @type {(change: (stones: Api.PlacedPiece[]) => Api.PlacedPiece[], first?: Colour) => Promise<void>}
 */
export const setUp = inTurn(async (change, first) => {
  const { game, node: here, view: before } = state;
  const stones = change(before.stones);
  /** @param {Piece} piece */
  const all = (piece) =>
    stones.flatMap(({ point, colour }) => (colour === piece ? point : [])).join("");
  const wanted = { black: all("black"), white: all("white"), walls: all("wall") };
  const view = await referee({
    ...before.game,
    ...wanted,
    first: first ?? before.to_move,
    moves: "",
    swap2: null,
  });
  // A five that was there before may stay while it is being taken apart.
  const hadFive = before.standing_five || before.outcome?.kind === "five";
  if (view.standing_five && !hadFive) return say(words().standingFive);
  const { black, white, walls } = view.game;
  const position = { black, white, walls, first: view.to_move };
  const swapped = before.colours?.[0] === "white";
  const node = edit("setup", (editor) =>
    isOpenSetUp()
      ? editor.amend(here, { position })
      : editor.merge(here, [{ position, swapped }])[0],
  );
  show({ node, view: seated(game, node, view), illegal: null, paused: true, solved: null });
});

/**
 * Adds lines that the engine has found as one edit, and gives the nodes of each.
 * @param {{ parent: number, moves: Api.Move[], comment: string }[]} lines
 */
export function suggest(lines) {
  const { tree } = state.game;
  /** @type {number[][]} */
  let added = [];
  edit("suggestion", (editor) => {
    added = lines.map(({ parent, moves, comment }) => {
      const known = tree.size;
      const nodes = editor.merge(
        parent,
        moves.map((move) => ({ move })),
        { suggested: true },
      );
      const firstNew = nodes.find((node) => node >= known);
      if (firstNew !== undefined && comment) editor.amend(firstNew, { comment });
      return nodes;
    });
  });
  return added;
}

/**
 * Shows what the solver has found for `view`. A win becomes a variation, which the board follows.
 * @type {(view: Api.GameView, method: Api.SolveMethod, solution: Api.Solution) => Promise<void>}
 */
export const showSolution = inTurn((view, method, solution) => {
  if (view !== state.view) return;
  const { node: origin, game } = state;
  const mover = view.to_move;
  const isOpening = view.duty.kind !== "move";
  const solved = { origin, mover, method, solution, isOpening, rule: game.rule, nodes: [] };
  if (solution.kind !== "win" || isOpening) return update({ solved });
  const comment = words().winComment(words()[mover], words().winKinds[method]);
  const [nodes] = suggest([{ parent: origin, moves: solution.line, comment }]);
  update({
    solved: { ...solved, nodes },
    line: game.tree.pathTo(nodes[nodes.length - 1]),
    paused: true,
  });
});

/**
 * Goes to a defence that the solver has found, which so becomes a variation.
 * @type {(point: Point) => Promise<void>}
 */
export const tryDefence = inTurn(async (point) => {
  const { solved, game } = state;
  if (!solved) return;
  const [[node]] = suggest([{ parent: solved.origin, moves: [point], comment: "" }]);
  update({ solved: { ...solved, nodes: [...solved.nodes, node] } });
  show({ node, ...(await judge(game, node)), paused: true });
});

/**
 * Adds what a review has found better than the moves played.
 * @type {(game: EditedGame, review: GameReview) => Promise<void>}
 */
export const addBetterLines = inTurn((game, { nodes, moves }) => {
  if (game !== state.game) return;
  const lines = moves.flatMap(({ number, judgement, better }) => {
    if (!judgement || !better || !game.tree.has(nodes[number])) return [];
    const parent = game.tree.parents[nodes[number]];
    const comment = words().betterComment(words().judgements[judgement]);
    return { parent, moves: [better.move, ...better.continuation], comment };
  });
  suggest(lines);
});
