// Decides what the canvas shows.

import { state } from "../state.js";
import { isOver, mayPlay, opponent, stonesUntil } from "../turn.js";

/** The parts of the state that a scene is made from. */
export const SCENE_KEYS = /** @type {const} */ ([
  "view",
  "notes",
  "players",
  "paused",
  "requestedSearch",
  "tab",
  "numbers",
  "heat",
  "live",
  "analysis",
  "solution",
  "review",
  "hint",
  "spotlight",
  "pointer",
  "pending",
  "cursor",
  "brush",
]);

/** @returns {Partial<Scene>} */
export function compose() {
  const { view, cursor } = state;
  const candidates = state.live && !state.pending ? (state.analysis?.lines ?? []) : [];
  const line = lineToShow(candidates);
  const placed = stoneFor(state.pending);
  return {
    stones: placed ? [...view.stones, { ...placed, number: view.at + 1 }] : view.stones,
    last: placed?.point ?? view.moves[view.at - 1]?.point ?? null,
    // Two sets of numbers at once could not be told apart.
    numbers: state.numbers && line.length === 0,
    five: view.outcome?.kind === "five" ? view.outcome.row : [],
    forbidden: view.forbidden,
    heat: heat(),
    badges: line.length > 0 ? [] : candidates.flatMap(badges),
    line: line.map((point, index) => ({
      point,
      colour: index % 2 ? opponent(view.to_move) : view.to_move,
    })),
    advice: advice(),
    preview: placed ? null : stoneFor(state.pointer ?? cursor),
    cursor,
  };
}

/** @param {Api.Candidate[]} candidates */
function lineToShow(candidates) {
  const { solution, tab, spotlight, pointer, cursor } = state;
  if (tab === "solve" && solution?.kind === "win") return solution.line;
  const chosen = spotlight ?? pointer ?? cursor;
  const line = candidates.find(({ move }) => move === chosen);
  return line ? [line.move, ...line.continuation] : [];
}

/** @type {(line: Api.Candidate, rank: number) => Scene["badges"]} */
function badges({ move, twins, win_rate, forced }, rank) {
  const text =
    forced === null
      ? String(Math.round(100 * win_rate))
      : `#${forced < 0 ? "−" : ""}${stonesUntil(forced)}`;
  return [move, ...twins].map((point) => ({ point, text, best: rank === 0 }));
}

/** @returns {Scene["heat"]} */
function heat() {
  const kind = state.heat;
  if (isOver() || (kind !== "offence" && kind !== "defence")) return [];
  return state.view.heat.map((spot) => ({ point: spot.point, kind, strength: spot[kind] }));
}

/** The points to ring: a hint, the defences to a threat, or what was better than the next move. */
function advice() {
  const { hint, tab, solution, review, view } = state;
  if (hint.length > 0) return hint;
  if (tab === "solve" && solution?.kind === "defences") return solution.holding;
  const next = tab === "review" && review?.moves.find(({ number }) => number === view.at + 1);
  return next && next.better ? [next.better.move] : [];
}

/**
 * The stone that a click on `point` would place, by what the referee has said of this position.
 * @param {Point | null} point
 * @returns {Scene["preview"]}
 */
function stoneFor(point) {
  const { view, brush } = state;
  if (!point || view.stones.some((stone) => stone.point === point)) return null;
  if (state.tab === "setup") return brush === "empty" ? null : { point, colour: brush };
  return mayPlay() && !view.forbidden.includes(point) ? { point, colour: view.to_move } : null;
}
