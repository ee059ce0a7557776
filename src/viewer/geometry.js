// Where the points of a board lie on its canvas, in device pixels.

/** The room between the outer lines and the edge, in cells. It holds the coordinates. */
const MARGIN = 1.05;

/**
 * The column and row of a point such as "h8", counted from 0.
 * @param {Point} point
 * @returns {[number, number]}
 */
export const locate = (point) => [point.charCodeAt(0) - 97, Number(point.slice(1)) - 1];

/** @type {(column: number, row: number) => Point} */
export const pointAt = (column, row) => String.fromCharCode(97 + column) + (row + 1);

/** @type {(pos?: string | null) => string[]} */
export const movesOf = (pos) => pos?.match(/pass|[a-z]\d+/g) ?? [];

/** @type {(columns: number, rows: number) => number} */
export const aspectRatio = (columns, rows) => (columns - 1 + 2 * MARGIN) / (rows - 1 + 2 * MARGIN);

export class Geometry {
  /**
   * @param {{ width: number, height: number }} canvas
   * @param {BoardLook} look
   */
  constructor({ width, height }, { columns, rows, flipped = false, fromBottom = false }) {
    this.width = width;
    this.height = height;
    this.columns = columns;
    this.rows = rows;
    this.flipped = flipped;
    this.fromBottom = fromBottom;
    // Whole pixels keep every line equally sharp.
    this.cell = Math.max(1, Math.round(width / (columns - 1 + 2 * MARGIN) - 0.25));
    this.line = Math.max(1, Math.round(this.cell / 44));
    const middleOfLine = (this.line % 2) / 2;
    this.left = Math.floor((width - this.cell * (columns - 1)) / 2) + middleOfLine;
    this.top = Math.floor((height - this.cell * (rows - 1)) / 2) + middleOfLine;
  }

  /**
   * A row's place counted from the top, or the row at such a place.
   * @param {number} row
   */
  fromTop(row) {
    return this.flipped ? this.rows - 1 - row : row;
  }

  /**
   * @param {Point} point
   * @returns {[number, number]}
   */
  centre(point) {
    const [column, row] = locate(point);
    return [this.left + column * this.cell, this.top + this.fromTop(row) * this.cell];
  }

  /**
   * The point under a pixel, if there is one.
   * @param {number} x
   * @param {number} y
   */
  pointUnder(x, y) {
    const column = Math.round((x - this.left) / this.cell);
    const row = Math.round((y - this.top) / this.cell);
    const inside = column >= 0 && column < this.columns && row >= 0 && row < this.rows;
    return inside ? pointAt(column, this.fromTop(row)) : null;
  }

  /** The points that carry a dot. */
  stars() {
    const { columns, rows } = this;
    const shortest = Math.min(columns, rows);
    const inset = shortest >= 13 ? 3 : 2;
    const centred = columns % 2 === 1 && rows % 2 === 1;
    const centre = centred ? [pointAt((columns - 1) / 2, (rows - 1) / 2)] : [];
    if (shortest < 8) return centre;
    /** @param {number} side */
    const places = (side) => [
      inset,
      side - 1 - inset,
      ...(centred && shortest >= 19 ? [(side - 1) / 2] : []),
    ];
    return centre.concat(places(columns).flatMap((x) => places(rows).map((y) => pointAt(x, y))));
  }
}
