// What the state says about whose turn it is.

import { state } from "./state.js";
import { gameAround } from "./tree/lines.js";

export const HUMAN = "human";
export const LEVELS = ["classic", "1", "2", "3", "4", "5", "6", "7", "8", "9", "max"];
/** @type {Api.Rule[]} */
export const RULES = ["freestyle", "standard", "renju", "caro", "caro6"];

/** @type {(colour: Colour) => Colour} */
export const opponent = (colour) => (colour === "black" ? "white" : "black");

/**
 * The winner's stones until a forced result that is `plies` moves of both sides away.
 * @param {number} plies
 */
export const stonesUntil = (plies) => Math.ceil(Math.abs(plies) / 2);

/** What is said about the node on the board. */
export const noteHere = () => state.game.tree.note(state.node);

/** The nodes of the game on the board, with those that are still to come. */
export const gameNodes = () => gameAround(state.game.tree, state.line, state.node);

/** Which of the two players acts now. */
export const seatToAct = () => state.view.actors[state.view.at];

export const actor = () => state.players[seatToAct()];

export const humans = () => state.players.filter((player) => player === HUMAN).length;

/** How the game ended, if it did at the node on the board. */
export const ending = () => (state.illegal ? null : (state.view.outcome ?? noteHere().result));

/** Whether the position has no move to search for. */
export const isFinal = () =>
  Boolean(state.illegal ?? state.view.outcome ?? state.view.standing_five);

/** The endings that the page itself can bring about off the board. */
export const ENDINGS = ["resignation", "time"];

/** A resignation or a loss on time ends a game against the engine or a clock. Else play may go on. */
export const isOver = () =>
  isFinal() ||
  (ENDINGS.includes(noteHere().result?.ending ?? "") && (humans() < 2 || state.clock !== null));

/** Whether the engine has the turn, even if it has been told to wait. */
export const enginesTurn = () => actor() !== HUMAN && !isOver() && state.tab !== "setup";

export const engineThinks = () => enginesTurn() && !state.paused && !state.requestedSearch;

/** Whether a click on the board would place a stone. */
export const mayPlay = () => !isOver() && !enginesTurn() && state.view.duty.kind !== "choose";

/** The review of the game on the board under its present rule, unless its line has been deleted. */
export function shownReview() {
  const { reviews, rule, tree } = state.game;
  const review = reviews[rule];
  return review && tree.has(review.nodes[1]) ? review : undefined;
}

/** Win rates that are this near to even are neither good nor bad. */
const EVEN_MARGIN = 0.1;

/** @param {Api.Candidate} line */
export function prospect({ win_rate: rate }) {
  return Math.abs(rate - 0.5) <= EVEN_MARGIN ? "even" : rate > 0.5 ? "winning" : "losing";
}
