// The wood with its grid, and the stones. They are painted once for each size of the canvas.

import { blend, cross, disc, label, offscreenPen } from "./brushes.js";
import { pointAt } from "./geometry.js";

/** @import { Geometry } from "./geometry.js" */

/** A stone's radius, in cells. */
export const RADIUS = 0.47;
const INK = "#4a3014";

/**
 * The empty board.
 * @param {Geometry} geometry
 * @param {boolean} dim Whether the page around it is dark.
 */
export function paintBoard(geometry, dim) {
  const { width, height } = geometry;
  const pen = offscreenPen(width, height);
  const tones = dim ? ["#d0a565", "#c59856", "#b68746"] : ["#efcf93", "#e6bf7a", "#dbad65"];
  const light = pen.createLinearGradient(0, 0, width, height);
  pen.fillStyle = blend(light, { 0: tones[0], 0.5: tones[1], 1: tones[2] });
  pen.fillRect(0, 0, width, height);
  paintGrain(pen, width, height);
  paintGrid(pen, geometry);
  paintCoordinates(pen, geometry);
  return pen.canvas;
}

/**
 * Quarter-sawn grain: broad faint bands under fine lines that all sway together.
 * @type {(pen: Pen, width: number, height: number) => void}
 */
function paintGrain(pen, width, height) {
  // A fixed sequence, so that the board is the same piece of wood at every size.
  let seed = 5;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  for (let fibre = 0; fibre < 330; fibre++) {
    const broad = fibre < 30;
    const place = random();
    pen.beginPath();
    for (let step = 0; step <= 24; step++) {
      const down = step / 24;
      const sway = 0.006 * Math.sin(4 * down + 5 * place) + 0.002 * Math.sin(9 * down + 23 * place);
      pen.lineTo((place + sway) * width, (1.1 * down - 0.05) * height);
    }
    pen.lineWidth = width * (broad ? 0.01 + 0.04 * random() : 0.0005 + 0.002 * random());
    const tint = random() < 0.68 ? "140 84 24" : "255 240 200";
    pen.strokeStyle = `rgb(${tint} / ${broad ? 0.022 : 0.02 + 0.065 * random()})`;
    pen.stroke();
  }
}

/** @type {(pen: Pen, geometry: Geometry) => void} */
function paintGrid(pen, geometry) {
  const { left, top, cell, line, columns, rows } = geometry;
  const [across, down] = [cell * (columns - 1), cell * (rows - 1)];
  pen.beginPath();
  for (let x = 1; x < columns - 1; x++) pen.rect(left + x * cell - line / 2, top, line, down);
  for (let y = 1; y < rows - 1; y++) pen.rect(left, top + y * cell - line / 2, across, line);
  pen.fillStyle = `${INK}b8`;
  pen.fill();
  pen.strokeStyle = INK;
  pen.lineWidth = 2 * line;
  pen.strokeRect(left - line / 2, top - line / 2, across + line, down + line);
  for (const star of geometry.stars()) disc(pen, geometry.centre(star), 0.085 * cell, INK);
}

/** @type {(pen: Pen, geometry: Geometry) => void} */
function paintCoordinates(pen, geometry) {
  const { left, top, cell, columns, rows, width, height } = geometry;
  const size = Math.min(Math.max(0.26 * cell, 9 * devicePixelRatio), 0.38 * cell, width / 45);
  // Midway between the edge and the stones on the outer lines.
  const [insetX, insetY] = [left, top].map((margin) => (margin - 0.4 * cell) / 2);
  for (let column = 0; column < columns; column++) {
    const letter = pointAt(column, 0)[0].toUpperCase();
    for (const y of [insetY, height - insetY]) {
      label(pen, [left + column * cell, y], letter, size, `${INK}cc`);
    }
  }
  for (let row = 0; row < rows; row++) {
    const name = String(geometry.fromBottom ? rows - row : row + 1);
    for (const x of [insetX, width - insetX]) {
      label(pen, [x, top + geometry.fromTop(row) * cell], name, size, `${INK}cc`);
    }
  }
}

const SHADES = {
  black: { 0: "#6d6e72", 0.25: "#353639", 0.6: "#161618", 1: "#040405" },
  white: { 0: "#ffffff", 0.45: "#f7f5ef", 0.8: "#e0dcd1", 1: "#bdb7a8" },
  wall: { 0: "#aaa395", 1: "#6d665a" },
};

/**
 * A stone and its shadow, in the middle of a square two cells wide.
 * @param {Geometry} geometry
 * @param {Piece} piece
 */
export function paintStone({ cell, line }, piece) {
  const pen = offscreenPen(2 * cell, 2 * cell);
  const radius = RADIUS * cell;
  const middle = cell + (line % 2) / 2;
  const [glintX, glintY] = [middle - 0.34 * radius, middle - 0.42 * radius];
  const light = pen.createRadialGradient(
    glintX,
    glintY,
    0,
    middle - 0.1 * radius,
    middle - 0.1 * radius,
    1.2 * radius,
  );
  pen.save();
  pen.shadowColor = "#2a160088";
  pen.shadowBlur = 0.13 * cell;
  pen.shadowOffsetX = 0.035 * cell;
  pen.shadowOffsetY = 0.065 * cell;
  disc(pen, [middle, middle], radius, blend(light, SHADES[piece]));
  pen.restore();
  if (piece === "wall") cross(pen, [middle, middle], 0.17 * cell, 0.06 * cell, "#3e392f");
  return pen.canvas;
}
