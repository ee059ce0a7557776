// The board's canvas: what it shows, and input by mouse, touch and keyboard.

import { play } from "../actions/play.js";
import { mark, setUp } from "../actions/study.js";
import { element, find, input } from "../dom.js";
import { named, rowsInUse } from "../rows.js";
import { state, update, watch } from "../state.js";
import { words } from "../text/index.js";
import { BoardCanvas } from "../viewer/canvas.js";
import { locate, pointAt } from "../viewer/geometry.js";
import { SCENE_KEYS, compose } from "./scene.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const canvas = find("board", HTMLCanvasElement);
const board = new BoardCanvas(canvas);

function draw() {
  const { view, flipped, theme } = state;
  const fromBottom = rowsInUse() === "bottom";
  board.show({ columns: view.columns, rows: view.rows, flipped, fromBottom, theme }, compose());
}

/**
 * What a click, a tap or the Enter key does to a point.
 * @param {Point} point
 */
function touch(point) {
  const { tab, marker, brush } = state;
  if (marker) return mark(point, marker, input("label-text").value.trim());
  if (tab !== "setup") return play(point);
  return setUp((stones) => {
    const others = stones.filter((stone) => stone.point !== point);
    const again = stones.some((stone) => stone.point === point && stone.colour === brush);
    return brush === "empty" || again
      ? others
      : [...others, { point, colour: brush, number: null }];
  });
}

function followPointer() {
  let byFinger = false;
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") update({ pointer: board.pointUnder(event) });
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") update({ pointer: null });
  });
  canvas.addEventListener("pointerdown", (event) => (byFinger = event.pointerType === "touch"));
  // Without the focus, the board leaves the arrow keys to step through the game.
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  canvas.addEventListener("click", (event) => {
    const point = board.pointUnder(event);
    const aiming = byFinger && state.tapTwice && point !== state.pointer;
    if (byFinger) update({ pointer: aiming ? point : null });
    if (point && !aiming) touch(point);
  });
}

/** @type {(column: number, row: number) => void} */
function moveCursor(column, row) {
  const { columns, rows, stones } = state.view;
  if (column < 0 || column >= columns || row < 0 || row >= rows) return;
  const cursor = pointAt(column, row);
  update({ cursor, pointer: null });
  const piece = stones.find((stone) => stone.point === cursor)?.colour;
  const free = state.view.forbidden.includes(cursor) ? "forbiddenPoint" : "freePoint";
  element("spoken").textContent = `${named(cursor)}, ${words()[piece ?? free]}`;
}

function followKeyboard() {
  canvas.addEventListener("focus", () => {
    const { stones, at, columns, rows } = state.view;
    const last = stones.find(({ number }) => number === at);
    moveCursor(...locate(last?.point ?? pointAt(columns >> 1, rows >> 1)));
  });
  canvas.addEventListener("blur", () => update({ cursor: null }));
  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!state.cursor || event.altKey) return;
    const [column, row] = locate(state.cursor);
    if (arrow) moveCursor(column + arrow[0], row + (state.flipped ? -arrow[1] : arrow[1]));
    else if (event.key === "Enter" || event.key === " ") touch(state.cursor);
    else return;
    event.preventDefault();
  });
}

export function initBoard() {
  watch([...SCENE_KEYS, "flipped", "rows", "theme"], draw);
  followPointer();
  followKeyboard();
}
