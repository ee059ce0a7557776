// What a tab works on: a new game, or all the games of a file, with every edit since.

import { pack, rootAlone } from "../tree/packing.js";
import { EditedGame } from "./game.js";

/** Not `crypto.randomUUID`, which a site without HTTPS lacks. */
export const freshId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Whether any game of a stored work has been edited or reviewed. */
export const hasEdits = (/** @type {StoredWork} */ work) => Object.keys(work.histories).length > 0;

export class Work {
  id = freshId();
  /** @type {Map<number, EditedGame>} */
  #unpacked = new Map();

  /**
   * @param {WorkSource} source
   * @param {Record<number, GameHistory>} histories Those of the games that have one, by index.
   */
  constructor(source, histories = {}) {
    this.source = source;
    this.storedHistories = histories;
  }

  /**
   * @param {Api.PackedGame[]} games
   * @param {string} [name] The file's.
   */
  static of(games, name = "", isPartial = false) {
    return new Work({ id: freshId(), name, isPartial, games });
  }

  get count() {
    return this.source.games.length;
  }

  /** @param {number} index */
  game(index) {
    const game =
      this.#unpacked.get(index) ??
      new EditedGame(this.source.games[index], this.storedHistories[index]);
    this.#unpacked.set(index, game);
    return game;
  }

  /** The histories of the games that have been edited or reviewed, by index. */
  histories() {
    const all = { ...this.storedHistories };
    for (const [index, game] of this.#unpacked) {
      const isTouched = game.done.length + Object.keys(game.reviews).length > 0 || game.canRedo;
      if (isTouched) all[index] = game.history();
    }
    return all;
  }
}

/**
 * A game without moves.
 * @param {Api.GameSpec} spec Its moves and its choices are not taken.
 * @param {Api.Rows} rows
 * @returns {Api.PackedGame}
 */
export function blankGame({ rule, size, black, white, walls, first, swap2 }, rows) {
  const isSetUp = Boolean(black || white || walls) || first !== "black";
  const position = isSetUp ? { black, white, walls, first } : undefined;
  return {
    rule,
    size,
    rows,
    players: ["", ""],
    assumed: { rule: false, size: false },
    summary: { number: 1, moves: 0, result: null, event: "", last_given: 0 },
    tree: pack(rootAlone({ position, swap2: swap2 !== null })),
  };
}
