// What the state says about whose turn it is.

import { state } from "./state.js";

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

/** The player who acts after `at` moves. */
export const actor = (at = state.view.at) => state.players[state.view.actors[at]];

export const humans = () => state.players.filter((player) => player === HUMAN).length;

export const atEnd = () => state.view.at === state.view.moves.length;

/** How the game ended, if the board shows its end. */
export const ending = () => state.view.outcome ?? (atEnd() ? state.notes.result : null);

/** A result that is only on record, such as a loss on time, leaves the game open to play on. */
export const isOver = () =>
  Boolean(state.view.outcome ?? (atEnd() && state.notes.result?.resigned));

/** Whether the engine has the turn, even if it has been told to wait. */
export const enginesTurn = () => actor() !== HUMAN && !isOver() && state.tab !== "setup";

export const engineThinks = () => enginesTurn() && !state.paused && !state.requestedSearch;

/** Whether a click on the board would place a stone. */
export const mayPlay = () => !isOver() && !engineThinks() && state.view.duty.kind !== "choose";

/**
 * Where undo (-1) or redo (+1) leads: against the engine, to the person's own turn.
 * @param {-1 | 1} direction
 * @returns {number | null}
 */
export function nextStop(direction) {
  const { at, moves } = state.view;
  for (let stop = at + direction; stop >= 0 && stop <= moves.length; stop += direction) {
    if (humans() !== 1 || actor(stop) === HUMAN || stop === moves.length) return stop;
  }
  return null;
}
