// The board's canvas: its resolution, and input by mouse, touch and keyboard.

import { touch } from "../actions.js";
import { element, find } from "../dom.js";
import { same, state, update, watch } from "../state.js";
import { words } from "../text/index.js";
import { Geometry, aspectRatio, locate, pointAt } from "./geometry.js";
import { Painter } from "./paint.js";
import { SCENE_KEYS, compose } from "./scene.js";

/** Phones refuse larger canvases. */
const MOST_PIXELS = 4096;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const canvas = find("board", HTMLCanvasElement);
const darkSystem = matchMedia("(prefers-color-scheme: dark)");
/** @type {Painter} */
let painter;
/** @type {unknown[]} */
let paintedFor = [];

/** Gives the canvas one pixel for each of the screen's, whatever the zoom, and draws. */
function refit() {
  const { view, flipped, theme } = state;
  document.body.style.setProperty("--aspect", String(aspectRatio(view.columns, view.rows)));
  const box = canvas.getBoundingClientRect();
  const zoom = devicePixelRatio * (visualViewport?.scale ?? 1);
  const scale = Math.min(zoom, MOST_PIXELS / Math.max(box.width, box.height));
  const [width, height] = [box.width, box.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  const dim = theme === "auto" ? darkSystem.matches : theme === "dark";
  const key = [width, height, view.columns, view.rows, flipped, dim];
  if (!same(key, paintedFor)) {
    paintedFor = key;
    Object.assign(canvas, { width, height });
    painter = new Painter(canvas, new Geometry(canvas, view, flipped), dim);
  }
  painter.paint(compose());
}

/** @param {MouseEvent} event */
function pointOf({ clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  const scale = canvas.width / box.width;
  return painter.geometry.pointUnder((clientX - box.left) * scale, (clientY - box.top) * scale);
}

function followPointer() {
  let byFinger = false;
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") update({ pointer: pointOf(event) });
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
    const point = pointOf(event);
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
  element("spoken").textContent = `${cursor}, ${words()[piece ?? free]}`;
}

function followKeyboard() {
  canvas.addEventListener("focus", () => {
    const { moves, at, columns, rows } = state.view;
    moveCursor(...locate(moves[at - 1]?.point ?? pointAt(columns >> 1, rows >> 1)));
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
  watch([...SCENE_KEYS, "flipped", "theme"], refit);
  new ResizeObserver(refit).observe(canvas);
  visualViewport?.addEventListener("resize", refit);
  darkSystem.addEventListener("change", refit);
  followPointer();
  followKeyboard();
}
