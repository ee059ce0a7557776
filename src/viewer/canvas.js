// A canvas that shows a board, sharp at any size and zoom.

import { Geometry, aspectRatio } from "./geometry.js";
import { Painter } from "./paint.js";

/** Phones refuse larger canvases. */
const MOST_PIXELS = 4096;

/** The page's style gives the canvas its size, and reads its shape from `--aspect`. */
export class BoardCanvas {
  #canvas;
  #darkSystem = matchMedia("(prefers-color-scheme: dark)");
  /** @type {{ look: BoardLook, scene: Partial<Scene> } | undefined} */
  #shown;
  /** @type {Painter | undefined} */
  #painter;
  /** The wood is slow to paint, so a painter is kept until something that it depends on changes. */
  #paintedFor = "";

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    const redraw = () => this.#shown && this.show(this.#shown.look, this.#shown.scene);
    new ResizeObserver(redraw).observe(canvas);
    visualViewport?.addEventListener("resize", redraw);
    this.#darkSystem.addEventListener("change", redraw);
  }

  /**
   * @param {BoardLook} look
   * @param {Partial<Scene>} scene
   */
  show(look, scene) {
    this.#shown = { look, scene };
    const { columns, rows, flipped, fromBottom, theme } = look;
    document.body.style.setProperty("--aspect", String(aspectRatio(columns, rows)));
    const [width, height] = this.#sizeInPixels();
    const dim = theme === "dark" || (theme !== "light" && this.#darkSystem.matches);
    const key = [width, height, columns, rows, flipped, fromBottom, dim].join();
    if (!this.#painter || key !== this.#paintedFor) {
      this.#paintedFor = key;
      const canvas = Object.assign(this.#canvas, { width, height });
      this.#painter = new Painter(canvas, new Geometry(canvas, look), dim);
    }
    this.#painter.paint(scene);
  }

  /** @param {MouseEvent} event */
  pointUnder({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const scale = this.#canvas.width / box.width;
    const [x, y] = [(clientX - box.left) * scale, (clientY - box.top) * scale];
    return this.#painter?.geometry.pointUnder(x, y) ?? null;
  }

  /** One pixel of the canvas for each of the screen's. */
  #sizeInPixels() {
    const { width, height } = this.#canvas.getBoundingClientRect();
    const zoom = devicePixelRatio * (visualViewport?.scale ?? 1);
    const scale = Math.min(zoom, MOST_PIXELS / Math.max(width, height));
    return [width, height].map((side) => Math.max(1, Math.round(side * scale)));
  }
}
