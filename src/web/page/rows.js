// Which end the rows are counted from. Inside the page it is always the top: only names change.

import { state } from "./state.js";

/** `serve --rows` puts its choice in the address that it prints. */
const served = new URLSearchParams(location.search).get("rows");

/** The rows that the user has asked for, if any. They outrank a file's custom. */
export const chosenRows = () =>
  /** @type {Api.Rows | undefined} */ (
    [state.rows, served].find((rows) => rows === "top" || rows === "bottom")
  );

/** @returns {Api.Rows} */
export const rowsInUse = () => chosenRows() ?? state.game?.packed.rows ?? "top";

/**
 * Counts the points in `pos` from the other end of the board.
 * @type {(pos: string, height: number) => string}
 */
export const fromOtherEnd = (pos, height) =>
  pos.replace(/\d+/g, (row) => (Number(row) > height ? row : String(height + 1 - Number(row))));

/**
 * What the user calls a point of the board, or several.
 * @param {string} pos
 */
export const named = (pos) => (rowsInUse() === "top" ? pos : fromOtherEnd(pos, state.view.rows));
