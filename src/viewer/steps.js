// Stepping through a game: the four buttons, their keys, and the count of moves between them.

import { button, element } from "./elements.js";

const STEPS = [
  { id: "to-start", key: "Home", moves: -Infinity },
  { id: "back", key: "ArrowLeft", moves: -1 },
  { id: "forward", key: "ArrowRight", moves: 1 },
  { id: "to-end", key: "End", moves: Infinity },
];

/**
 * Where a step of `moves` from `at` ends, in a game of `length` moves. 0 is before the first move.
 * @type {(at: number, moves: number, length: number) => number}
 */
export const placeAfter = (at, moves, length) => Math.max(0, Math.min(at + moves, length));

/**
 * Call it before `initKeys`, which looks for the keys that the buttons name.
 * @param {(moves: number) => void} goBy
 */
export function bindSteps(goBy) {
  for (const { id, key, moves } of STEPS) {
    button(id).dataset.key = key;
    button(id).onclick = () => goBy(moves);
  }
}

/** @type {(at: number, length: number, text?: string) => void} */
export function showPlace(at, length, text = `${at} / ${length}`) {
  element("place").textContent = text;
  for (const { id, moves } of STEPS) button(id).disabled = placeAfter(at, moves, length) === at;
}
