// Decides what the canvas shows.

import { state } from "../state.js";
import { branches } from "../tree/lines.js";
import {
  isOver,
  mayPlay,
  noteHere,
  opponent,
  prospect,
  shownReview,
  stonesUntil,
} from "../turn.js";

/** The parts of the state that a scene is made from. */
export const SCENE_KEYS = /** @type {const} */ ([
  "view",
  "line",
  "edition",
  "players",
  "paused",
  "requestedSearch",
  "tab",
  "numbers",
  "heat",
  "live",
  "analysis",
  "solved",
  "hint",
  "spotlight",
  "pointer",
  "pending",
  "cursor",
  "brush",
  "marker",
]);

/** @returns {Partial<Scene>} */
export function compose() {
  const { view, cursor } = state;
  const candidates = state.live && !state.pending ? (state.analysis?.lines ?? []) : [];
  const line = lineToShow(candidates);
  const placed = stoneFor(state.pending);
  const { labels = [], marks = [] } = placed ? {} : noteHere();
  const last = view.moves[view.at - 1]?.point;
  return {
    stones: placed ? [...view.stones, { ...placed, number: view.at + 1 }] : view.stones,
    last: placed?.point ?? last ?? null,
    // Two sets of numbers at once could not be told apart.
    numbers: state.numbers && line.length === 0,
    five: view.outcome?.kind === "five" ? view.outcome.row : (view.standing_five ?? []),
    forbidden: view.forbidden,
    heat: heat(),
    branches: placed || line.length > 0 || state.tab === "setup" ? [] : branchMarks(),
    labels,
    shapes: marks,
    badges: line.length > 0 ? [] : candidates.flatMap(badges),
    line: line
      .map((point, index) => ({ point, colour: index % 2 ? opponent(view.to_move) : view.to_move }))
      .filter(({ point }) => point !== "pass"),
    advice: advice(),
    preview: placed ? null : stoneFor(state.pointer ?? cursor),
    cursor,
  };
}

/**
 * The ways to go on. A lone one is marked only if it has a label, so that it gives no puzzle away.
 * @returns {Scene["branches"]}
 */
function branchMarks() {
  const { game, node, line, view } = state;
  const { tree } = game;
  const isFork = tree.children(node).length > 1;
  return branches(tree, node).flatMap((child) => {
    const point = tree.move(child);
    const label = tree.note(child).labels?.find(([at]) => at === point)?.[1] ?? "";
    if (!point || point === "pass" || !(isFork || label)) return [];
    return { point, label, colour: view.to_move, followed: line.includes(child) };
  });
}

/** @param {Api.Candidate[]} candidates */
function lineToShow(candidates) {
  const { solved, tab, spotlight, pointer, cursor, illegal, node } = state;
  if (illegal) return illegal.moves;
  if (tab === "solve" && solved?.solution.kind === "win") {
    return solved.solution.line.slice(solved.nodes.indexOf(node) + 1);
  }
  const pointedAt = candidates.find(({ move }) => move === (pointer ?? cursor));
  const line = spotlight === null ? pointedAt : candidates[spotlight];
  return line ? [line.move, ...line.continuation] : [];
}

/** @type {(line: Api.Candidate, rank: number) => Scene["badges"]} */
function badges(line, rank) {
  const { move, twins, win_rate, forced } = line;
  const text =
    forced === null
      ? String(Math.round(100 * win_rate))
      : `#${forced < 0 ? "−" : ""}${stonesUntil(forced)}`;
  const losing = prospect(line) === "losing";
  return [move, ...twins].map((point) => ({ point, text, best: rank === 0, losing }));
}

/** @returns {Scene["heat"]} */
function heat() {
  const kind = state.heat;
  if (isOver() || (kind !== "offence" && kind !== "defence")) return [];
  return state.view.heat.map((spot) => ({ point: spot.point, kind, strength: spot[kind] }));
}

/** The points to ring: a hint, the defences to a threat, or what was better than the next move. */
function advice() {
  const { hint, tab, solved, node, game } = state;
  if (hint.length > 0) return hint;
  if (tab === "solve" && solved?.origin === node && solved.solution.kind === "defences") {
    return solved.solution.holding;
  }
  const review = tab === "review" ? shownReview() : undefined;
  const next = review?.moves.find(({ number }) => game.tree.parents[review.nodes[number]] === node);
  return next?.better ? [next.better.move] : [];
}

/**
 * The stone that a click on `point` would place, by what the referee has said of this position.
 * @param {Point | null} point
 * @returns {Scene["preview"]}
 */
function stoneFor(point) {
  const { view, brush, marker } = state;
  if (!point || marker || view.stones.some((stone) => stone.point === point)) return null;
  if (state.tab === "setup") return brush === "empty" ? null : { point, colour: brush };
  return mayPlay() && !view.forbidden.includes(point) ? { point, colour: view.to_move } : null;
}
