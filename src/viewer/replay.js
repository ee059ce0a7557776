// The board of a stand-alone page: a game that is stepped through, with no server behind it.

import { BoardCanvas } from "./canvas.js";
import { find, input } from "./elements.js";
import { movesOf } from "./geometry.js";
import { initKeys } from "./keys.js";
import { bindSteps, placeAfter, showPlace } from "./steps.js";

/**
 * @param {ReplayedGame} game
 * @param {string[]} played
 * @returns {Scene["stones"]}
 */
function stonesAfter({ setUp, first }, played) {
  /** @type {Colour[]} */
  const turns = first === "white" ? ["white", "black"] : ["black", "white"];
  const standing = /** @type {const} */ (["black", "white", "wall"]).flatMap((colour) =>
    movesOf(setUp?.[colour]).map((point) => ({ point, colour, number: null })),
  );
  const moved = played.map((point, index) => ({
    point,
    colour: turns[index % 2],
    number: index + 1,
  }));
  return [...standing, ...moved.filter(({ point }) => point !== "pass")];
}

/** Drives the elements of `replay.html`. */
export class Replay {
  #board = new BoardCanvas(find("board", HTMLCanvasElement));
  #slider = input("slider");
  #annotate;
  /** @type {ReplayedGame | undefined} */
  #game;
  /** How many moves are on the board. */
  at = 0;

  /**
   * @param {(played: string[], atEnd: boolean) => Partial<Scene> | void} annotate Lets the page
   *   follow each step, and add marks of its own to the board.
   */
  constructor(annotate) {
    this.#annotate = annotate;
    this.#slider.oninput = () => this.goTo(this.#slider.valueAsNumber);
    bindSteps((moves) => this.goTo(this.at + moves));
    initKeys();
  }

  /**
   * Shows a game at its end.
   * @param {ReplayedGame} game
   */
  open(game) {
    this.#game = game;
    this.goTo(Infinity);
  }

  /** Leaves the keys nothing to step through, while the page shows no game. */
  close() {
    this.#game = undefined;
  }

  /** @param {number} wanted How many moves to show. */
  goTo(wanted) {
    const game = this.#game;
    if (!game) return;
    const moves = movesOf(game.moves);
    this.at = placeAfter(0, wanted, moves.length);
    const [played, atEnd] = [moves.slice(0, this.at), this.at === moves.length];
    showPlace(this.at, moves.length);
    Object.assign(this.#slider, { max: moves.length, value: this.at });
    this.#board.show(game, {
      stones: stonesAfter(game, played),
      last: played.at(-1) ?? null,
      numbers: true,
      given: game.given ?? 0,
      five: atEnd ? movesOf(game.five) : [],
      forbidden: atEnd ? movesOf(game.forbidden) : [],
      ...this.#annotate(played, atEnd),
    });
  }
}
