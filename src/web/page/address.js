// The part of the address after the `#`, which holds the line on the board.

import { fromOtherEnd, rowsInUse } from "./rows.js";
import { state } from "./state.js";
import { EMPTY_BOARD, specOf } from "./tree/lines.js";
import { ENDINGS, HUMAN, LEVELS, gameNodes } from "./turn.js";

/** @type {Api.GameSpec} */
export const EMPTY_GAME = { rule: "freestyle", size: "15", ...EMPTY_BOARD, moves: "", swap2: null };
const POINT_LISTS = /** @type {const} */ (["black", "white", "walls", "moves"]);

/**
 * Counts the points of `spec` from the other end, if `rows` are not the page's own.
 * @type {(spec: Api.GameSpec, rows: Api.Rows) => Api.GameSpec}
 */
function renamed(spec, rows) {
  if (rows === "top") return spec;
  const height = Number(/\d+\s*$/.exec(spec.size));
  const lists = POINT_LISTS.map((name) => [name, fromOtherEnd(spec[name], height)]);
  return { ...spec, ...Object.fromEntries(lists) };
}

/** The address of the board. It names only what differs from an empty game between two people. */
export function address() {
  const { game, node, view, players } = state;
  const nodes = gameNodes();
  const { rule, size, swap2, ...stones } = renamed(specOf(game, nodes), rowsInUse());
  const fields = new URLSearchParams({ rule, size });
  if (rowsInUse() !== "top") fields.set("rows", rowsInUse());
  for (const [name, value] of Object.entries(stones)) {
    if (value !== EMPTY_GAME[/** @type {keyof Api.GameSpec} */ (name)]) fields.set(name, value);
  }
  if (swap2) fields.set("swap2", swap2.join("-"));
  if (node !== nodes.at(-1)) fields.set("at", String(view.at + (state.illegal?.moves.length ?? 0)));
  // A link has no tree in which to note that the players exchanged colours before a set-up.
  const seats = game.tree.note(nodes[0]).swapped ? players.toReversed() : players;
  if (seats.some((player) => player !== HUMAN)) fields.set("players", seats.join("-"));
  const { result } = game.tree.note(nodes[nodes.length - 1]);
  const ending = ENDINGS.filter((known) => known === result?.ending);
  if (result) fields.set("result", [result.winner ?? "draw", ...ending].join("-"));
  return `#${fields}`;
}

/**
 * What an address names, for the referee to check. A bare `#h8i9` is a list of moves.
 * @param {string} hash
 * @returns {AddressedGame | null} Nothing, if it has none of a game's fields.
 */
export function parseAddress(hash) {
  const query = hash.replace(/^#/, "");
  const fields = new URLSearchParams(query.includes("=") ? query : `moves=${query}`);
  const given = [...fields].filter(([name]) => Object.hasOwn(EMPTY_GAME, name));
  if (given.length === 0) return null;
  const list = (/** @type {string} */ name) => fields.get(name)?.split("-").filter(Boolean);
  const swap2 = /** @type {Api.Swap2Pick[] | undefined} */ (list("swap2")) ?? null;
  const rows = fields.get("rows") === "bottom" ? "bottom" : "top";
  const [first, second] = list("players")?.filter((it) => [HUMAN, ...LEVELS].includes(it)) ?? [];
  const [side, ending = ""] = list("result") ?? [];
  const winner = side === "black" || side === "white" ? side : null;
  return {
    spec: renamed({ ...EMPTY_GAME, ...Object.fromEntries(given), swap2 }, rows),
    rows,
    at: /^\d+$/.test(fields.get("at") ?? "") ? Number(fields.get("at")) : undefined,
    players: second ? [first, second] : undefined,
    result: winner || side === "draw" ? { winner, ending } : undefined,
  };
}
