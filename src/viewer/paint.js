// Draws a scene on the board, layer by layer.

import { blend, cross, disc, label, penOf, polygon, ring } from "./brushes.js";
import { RADIUS, paintBoard, paintStone } from "./materials.js";

/** @import { Geometry } from "./geometry.js" */

const RED = "#d23b22";
const GREEN = "#17705d";
const BLUE = "#1456c8";
const PAPER = "#f6e3b8";
const HEAT = { offence: "208 44 20", defence: "20 92 200" };
const HALO = "255 250 215";
const ON_STONE = { black: "#f6f2e9", white: "#26211b", wall: "#26211b" };

/** @type {Scene} */
const EMPTY_SCENE = {
  stones: [],
  last: null,
  numbers: false,
  given: 0,
  five: [],
  forbidden: [],
  heat: [],
  badges: [],
  branches: [],
  labels: [],
  shapes: [],
  line: [],
  advice: [],
  preview: null,
  cursor: null,
};

export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Geometry} geometry
   * @param {boolean} dim Whether the page is dark.
   */
  constructor(canvas, geometry, dim) {
    this.pen = penOf(canvas);
    this.geometry = geometry;
    this.cell = geometry.cell;
    this.board = paintBoard(geometry, dim);
    this.sprites = {
      black: paintStone(geometry, "black"),
      white: paintStone(geometry, "white"),
      wall: paintStone(geometry, "wall"),
    };
  }

  /** @param {Partial<Scene>} layers */
  paint(layers) {
    const scene = { ...EMPTY_SCENE, ...layers };
    const { pen, cell, geometry } = this;
    pen.drawImage(this.board, 0, 0);
    for (const { point, kind, strength } of scene.heat) {
      this.glow(point, cell * (0.3 + 0.4 * strength), HEAT[kind], strength);
    }
    for (const point of scene.forbidden) {
      cross(pen, geometry.centre(point), 0.17 * cell, 0.08 * cell, RED);
    }
    for (const point of scene.five) this.glow(point, 0.95 * cell, HALO, 1);
    for (const stone of scene.stones) this.stone(stone, 1);
    this.five(scene.five);
    this.annotate(scene);
    if (scene.preview) this.stone(scene.preview, 0.5);
    for (const badge of scene.badges) this.badge(badge);
    scene.line.forEach((stone, index) => {
      this.stone(stone, 0.74);
      this.number(stone.point, index + 1, ON_STONE[stone.colour]);
    });
    for (const point of scene.advice) this.advice(point);
    if (scene.cursor) ring(pen, geometry.centre(scene.cursor), 0.54 * cell, 0.07 * cell, BLUE);
  }

  /**
   * @param {Point} point
   * @param {number} radius
   * @param {string} rgb
   * @param {number} strength From 0 to 1.
   */
  glow(point, radius, rgb, strength) {
    const [x, y] = this.geometry.centre(point);
    const tint = (/** @type {number} */ share) => `rgb(${rgb} / ${share * strength})`;
    const glow = this.pen.createRadialGradient(x, y, 0, x, y, radius);
    disc(this.pen, [x, y], radius, blend(glow, { 0: tint(0.95), 0.5: tint(0.7), 1: tint(0) }));
  }

  /**
   * @param {{ point: Point, colour: Piece }} stone
   * @param {number} opacity
   */
  stone({ point, colour }, opacity) {
    const [x, y] = this.geometry.centre(point).map((middle) => Math.floor(middle) - this.cell);
    this.pen.globalAlpha = opacity;
    this.pen.drawImage(this.sprites[colour], x, y);
    this.pen.globalAlpha = 1;
  }

  /**
   * Numbers, labels, shapes and branches. A point shows only one of them.
   * @param {Scene} scene
   */
  annotate(scene) {
    const { stones, labels, shapes, branches } = scene;
    const pieces = new Map(stones.map(({ point, colour }) => [point, colour]));
    const marked = new Map([...labels, ...shapes]);
    const texts = new Map(labels);
    const inkAt = (/** @type {Point} */ point) =>
      pieces.get(point) === "black" ? "#9cc4ff" : BLUE;
    for (const stone of stones) if (!marked.has(stone.point)) this.mark(stone, scene);
    for (const branch of branches.filter(({ point }) => !pieces.has(point))) {
      this.branch({ ...branch, label: texts.get(branch.point) ?? branch.label });
      texts.delete(branch.point);
    }
    for (const [point, text] of texts) {
      if (!pieces.has(point)) disc(this.pen, this.geometry.centre(point), 0.36 * this.cell, PAPER);
      this.caption(point, text, inkAt(point));
    }
    for (const [point, shape] of shapes) this.shape(point, shape, inkAt(point));
  }

  /**
   * A small stone, which is ringed if its line is the one that is followed.
   * @param {Scene["branches"][number]} branch
   */
  branch({ point, colour, label: text, followed }) {
    const { pen, cell } = this;
    const centre = this.geometry.centre(point);
    const radius = cell * (text ? 0.34 : 0.2);
    disc(pen, centre, radius, colour === "black" ? "#2b2622d9" : "#fffdf6ee");
    ring(pen, centre, radius, cell * (followed ? 0.07 : 0.025), followed ? BLUE : "#4a3014");
    if (text) this.caption(point, text, ON_STONE[colour]);
  }

  /** @type {(point: Point, text: string, colour: string) => void} */
  caption(point, text, colour) {
    const characters = [...text].slice(0, 8);
    // A Chinese character is about as wide as two letters.
    const width = characters.reduce((sum, character) => sum + (character > "\u2e80" ? 1 : 0.6), 0);
    const size = this.cell * Math.max(0.2, Math.min(0.46, 0.68 / width));
    label(this.pen, this.geometry.centre(point), characters.join(""), size, colour);
  }

  /** @type {(point: Point, shape: Api.MarkShape, colour: string) => void} */
  shape(point, shape, colour) {
    const { pen, cell } = this;
    const [centre, width] = [this.geometry.centre(point), 0.07 * cell];
    if (shape === "circle") ring(pen, centre, 0.24 * cell, width, colour);
    else if (shape === "cross") cross(pen, centre, 0.19 * cell, width, colour);
    else polygon(pen, centre, 0.3 * cell, shape === "square" ? 4 : 3, width, colour);
  }

  /**
   * A stone's number, or the dot of the last move.
   * @param {Scene["stones"][number]} stone
   * @param {Scene} scene
   */
  mark({ point, colour, number }, { numbers, given, last }) {
    const red = colour === "black" ? "#ff7a5c" : RED;
    const ink = number && number <= given ? `${ON_STONE[colour]}80` : ON_STONE[colour];
    if (numbers && number) this.number(point, number, point === last ? red : ink);
    else if (point === last) disc(this.pen, this.geometry.centre(point), 0.12 * this.cell, red);
  }

  /**
   * @param {Point} point
   * @param {number} number
   * @param {string} colour
   */
  number(point, number, colour) {
    const size = this.cell * (number < 100 ? 0.42 : 0.34);
    label(this.pen, this.geometry.centre(point), String(number), size, colour);
  }

  /** @param {Point[]} row */
  five(row) {
    const { pen, cell } = this;
    for (const point of row)
      ring(pen, this.geometry.centre(point), RADIUS * cell, 0.075 * cell, RED);
  }

  /** @param {Scene["badges"][number]} badge */
  badge({ point, text, best, losing }) {
    const [dark, pale, ink] = losing
      ? ["#a83a26", "#f2b8a8", "#4d1408"]
      : [GREEN, "#9fd6c3", "#0b3d33"];
    const { pen, cell } = this;
    const centre = this.geometry.centre(point);
    disc(pen, centre, 0.42 * cell, best ? dark : pale);
    ring(pen, centre, 0.42 * cell, 0.04 * cell, best ? "#f4fff9" : `${dark}80`);
    label(pen, centre, text, cell * (text.length > 3 ? 0.27 : 0.33), best ? "#fff" : ink);
  }

  /** @param {Point} point */
  advice(point) {
    const centre = this.geometry.centre(point);
    disc(this.pen, centre, 0.44 * this.cell, "#3ecfa83d");
    ring(this.pen, centre, 0.44 * this.cell, 0.085 * this.cell, GREEN);
  }
}
