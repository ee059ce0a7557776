// What all actions share: they take turns, and the referee judges a node before it is shown.

import { Refused, referee } from "../api.js";
import { complain, say } from "../messages.js";
import { state, update } from "../state.js";
import { gameAround, lineThrough, specOf } from "../tree/lines.js";
import { movesOf } from "../viewer/geometry.js";

/** @import { Editor } from "../work/editor.js" */
/** @import { EditedGame } from "../work/game.js" */

let queue = Promise.resolve();
let waiting = 0;

/** @param {number} more */
function countWaiting(more) {
  waiting += more;
  document.body.ariaBusy = String(waiting > 0);
}

/** @param {unknown} error */
function giveUp(error) {
  // Nobody should lose on time while no move can be made.
  if (error instanceof Refused && error.refusal.kind === "offline") update({ paused: true });
  complain(error);
}

/**
 * Makes actions wait for each other, so that quick clicks each see the result of the last.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<unknown> | void} action
 * @returns {(...given: Arguments) => Promise<void>}
 */
export function inTurn(action) {
  return (...given) => {
    countWaiting(1);
    return (queue = queue
      .then(() => action(...given))
      .catch(giveUp)
      .catch(reportError)
      .then(() => countWaiting(-1)));
  };
}

/** Waits for the actions that have been asked for so far. */
export const settled = inTurn(() => {});

/**
 * The referee knows nothing of the play before a set-up, in which the players may have swapped.
 * @type {(game: EditedGame, node: number, view: Api.GameView) => Api.GameView}
 */
export function seated({ tree }, node, view) {
  if (!tree.note(gameAround(tree, tree.pathTo(node), node)[0]).swapped) return view;
  return { ...view, actors: view.actors.map((seat) => 1 - seat), colours: ["white", "black"] };
}

/**
 * The referee's account of `node`. A library, or a change of rule, can leave an illegal move on the
 * way there. The account is then of the position before that move.
 * @type {(game: EditedGame, node: number, rule?: Api.Rule) => Promise<Pick<State, "view" | "illegal">>}
 */
export async function judge(game, node, rule = game.rule) {
  const spec = { ...specOf(game, gameAround(game.tree, game.tree.pathTo(node), node)), rule };
  try {
    return { view: seated(game, node, await referee(spec)), illegal: null };
  } catch (error) {
    if (!(error instanceof Refused) || error.refusal.kind !== "illegal_move") throw error;
    const moves = movesOf(spec.moves);
    const legal = moves.splice(0, error.refusal.number - 1).join("");
    const view = seated(game, node, await referee({ ...spec, moves: legal }));
    return { view, illegal: { moves, refusal: error.refusal } };
  }
}

/**
 * Shows a node, and drops what was found or said for the last one. The line that was followed stays
 * if the node is on it.
 * @param {Partial<State> & Pick<State, "node" | "view" | "illegal">} changes
 */
export function show(changes) {
  const { node, game = state.game } = changes;
  const isSameGame = game === state.game;
  const tip =
    isSameGame && state.line.includes(node) && state.line.findLast((at) => game.tree.has(at));
  const { requestedSearch: search, solved } = state;
  const isSolved = solved && [solved.origin, ...solved.nodes].includes(node);
  say("");
  update({
    line: lineThrough(game.tree, tip || node),
    // A review is of a line that it has noted, wherever the board goes meanwhile.
    requestedSearch: isSameGame && search?.action === "review" ? search : null,
    solved: isSameGame && isSolved && changes.view.game.rule === solved.rule ? solved : null,
    analysis: null,
    hint: [],
    spotlight: null,
    resultClosed: false,
    ...changes,
  });
}

/**
 * Edits the game on the board, and gives the node that `build` has led to.
 * @type {(kind: Edit["kind"], build: (editor: Editor) => number | void) => number}
 */
export function edit(kind, build) {
  const { game, node, line, edition } = state;
  const to = game.edit(kind, node, build);
  const tip = line.findLast((at) => game.tree.has(at)) ?? to;
  update({ edition: edition + 1, line: lineThrough(game.tree, tip) });
  return to;
}
