// The game's clock. A node notes the time that each player has left after it, so that undo and
// stepping back set the clock too. Only the turn in progress is timed here.

import { state } from "./state.js";
import { enginesTurn, isOver, seatToAct } from "./turn.js";

/** What the engine's clock keeps back for its moves to reach the board. */
const TRANSIT_MILLIS = 1000;

/** @type {SpentTime} */
let turn = { node: 0, millis: 0 };
/** @type {number | null} When the clock was last started, if it is running. */
let since = null;

/** @returns {SpentTime} */
export const spentTime = () => ({
  node: turn.node,
  millis: turn.millis + (since === null ? 0 : performance.now() - since),
});

/** @param {SpentTime} spent */
export function resetClock(spent = { node: 0, millis: 0 }) {
  [turn, since] = [spent, null];
}

/** The clock starts with the first stone, and never runs against an engine that has to wait. */
export const clockRuns = () =>
  state.clock !== null &&
  state.view.at > 0 &&
  !state.paused &&
  !isOver() &&
  state.tab !== "setup" &&
  !(enginesTurn() && state.requestedSearch);

/** Starts or stops the clock, as the state calls for. */
export function steerClock() {
  resetClock(spentTime());
  if (!clockRuns()) return;
  if (turn.node !== state.node) turn = { node: state.node, millis: 0 };
  since = performance.now();
}

const spentHere = () => (turn.node === state.node ? Math.round(spentTime().millis) : 0);

/** The milliseconds that each player has now. */
export function timesLeft() {
  const { game, node, clock } = state;
  const noted = game.tree.pathTo(node).findLast((at) => game.tree.note(at).left);
  const left =
    (noted !== undefined && game.tree.note(noted).left) || [0, 1].map(() => clock?.millis ?? 0);
  return left.map((millis, seat) => Math.max(0, millis - (seat === seatToAct() ? spentHere() : 0)));
}

/**
 * What to note on a move that is made now.
 * @param {boolean} endsTurn A player who places several stones of an opening gets one increment.
 * @returns {Note}
 */
export function punchClock(endsTurn) {
  if (!state.clock) return {};
  const left = timesLeft();
  if (endsTurn && state.view.at > 0) left[seatToAct()] += state.clock.increment;
  // A move that took no time would count as a given opening stone in a file.
  return { left, millis: Math.max(1, spentHere()) };
}

/** The clock as the engine is told it, if there is one. */
export function enginesClock() {
  if (!state.clock) return {};
  const left = timesLeft()[seatToAct()];
  const margin = Math.min(TRANSIT_MILLIS, Math.floor(left / 2));
  return { time_left: left - margin, increment: state.clock.increment };
}
