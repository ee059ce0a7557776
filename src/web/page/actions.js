// Everything that changes the game. The engine's referee judges each change before the page shows it.

import { readFile, referee } from "./api.js";
import { EMPTY_GAME, parseAddress, storedSession, turnPage } from "./memory.js";
import { complain, say } from "./messages.js";
import { pick, state, update } from "./state.js";
import { words } from "./text/index.js";
import { HUMAN, atEnd, engineThinks, humans, isOver, nextStop } from "./turn.js";
import { placeAfter } from "./viewer/steps.js";

/** @type {Api.GameNotes} */
const NO_NOTES = { black: "", white: "", comments: [], result: null, source: "" };
/** Taking back this many moves corrects a slip; taking back more starts a variation. */
const TAKE_BACK = 2;

let queue = Promise.resolve();

/**
 * Makes actions wait for each other, so that quick clicks each see the result of the last.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<void> | void} action
 * @returns {(...given: Arguments) => Promise<void>}
 */
function inTurn(action) {
  return (...given) =>
    (queue = queue
      .then(() => action(...given))
      .catch(complain)
      .catch(reportError));
}

/**
 * Shows another position, and drops what was found for the last one.
 * @param {Partial<State> & { view: Api.GameView }} changes
 */
function show(changes) {
  const reviewGoesOn = state.requestedSearch?.action === "review" && !("review" in changes);
  const requestedSearch = reviewGoesOn ? state.requestedSearch : null;
  update({
    requestedSearch,
    analysis: null,
    solution: null,
    hint: [],
    spotlight: null,
    resultClosed: false,
    ...changes,
  });
}

/** @type {(view: Api.GameView, players: [Player, Player], notes?: Api.GameNotes) => Session} */
function session(view, players, notes = NO_NOTES) {
  const { tab = "moves", live = false } = state;
  return {
    view,
    players,
    notes,
    review: null,
    paused: false,
    mainLine: null,
    live,
    tab: tab === "setup" ? "moves" : tab,
  };
}

/** Shows what the address and its history entry hold. */
export const recall = inTurn(async () => {
  const stored = storedSession();
  if (stored) return show(stored);
  const { game, at } = parseAddress(location.hash);
  const view = await referee(game, at).catch((error) => {
    complain(error);
    return referee(EMPTY_GAME);
  });
  const begun = view.moves.length + view.stones.length > 0;
  show(session(view, [HUMAN, begun ? HUMAN : state.level]));
});

/** @type {(game: Partial<Api.GameSpec>, players: [Player, Player]) => Promise<void>} */
export const newGame = inTurn(async (game, players) => {
  const view = await referee({ ...EMPTY_GAME, ...game });
  turnPage();
  show(session(view, players));
});

/** @type {(file: Blob) => Promise<void>} */
export const openGame = inTurn(async (file) => {
  const { view, notes, games, warnings } = await readFile(file, state.view.game);
  turnPage();
  show({ ...session(view, [HUMAN, HUMAN], notes), resultClosed: true });
  const opened = words().opened(view.moves.length, words().rules[view.game.rule]);
  say([opened, ...(games > 1 ? [words().firstOf(games)] : []), ...warnings].join(" · "));
});

/** @param {Api.TurnStep} step */
async function take(step) {
  const { view: before, notes, review, mainLine, paused: wasPaused } = state;
  const view = await referee(before.game, before.at, step);
  // A step ends a pause, but not one that was asked for while the referee was looking at it.
  const paused = state.paused && !wasPaused;
  if (view.game.moves === before.game.moves) return show({ view, paused });
  const kept = before.at + 1;
  const worthKeeping =
    !atEnd() &&
    (before.moves.length - before.at > TAKE_BACK || review || notes.comments.length > kept);
  show({
    view,
    paused,
    notes: { ...notes, comments: notes.comments.slice(0, kept), result: null },
    review: review && { moves: review.moves.filter(({ number }) => number < kept) },
    mainLine: mainLine ?? (worthKeeping ? { view: before, notes, review } : null),
  });
}

/** @type {(point: Point) => Promise<void>} */
export const play = inTurn(async (point) => {
  if (isOver()) return say(words().over);
  if (engineThinks()) return say(words().wait);
  if (state.view.duty.kind === "choose") return say(words().chooseFirst);
  update({ pending: point });
  await take({ choice: null, moves: [point] }).finally(() => update({ pending: null }));
  say("");
});

/**
 * Takes a step that was meant for `view`, unless the board has moved on since.
 * @type {(view: Api.GameView, step: Api.TurnStep) => Promise<void>}
 */
export const stepFrom = inTurn(async (view, step) => {
  if (view === state.view) await take(step);
});

/** @param {number | null} at */
async function visit(at) {
  const { game, moves } = state.view;
  if (at === null || at < 0 || at > moves.length || at === state.view.at) return;
  // The engine must not answer, and so overwrite the game, while its moves are looked through.
  show({ view: await referee(game, at), paused: at < moves.length || humans() === 0 });
}

export const goTo = inTurn(visit);
/** @type {(moves: number) => Promise<void>} */
export const goBy = inTurn((moves) =>
  visit(placeAfter(state.view.at, moves, state.view.moves.length)),
);
export const redo = inTurn(() => visit(nextStop(1)));

export const undo = inTurn(async () => {
  const resigned = atEnd() && state.notes.result?.resigned;
  if (resigned) update({ notes: { ...state.notes, result: null } });
  else await visit(nextStop(-1));
});

export const resign = inTurn(() => {
  const { colours, actors, at } = state.view;
  const loser = humans() === 1 ? state.players.indexOf(HUMAN) : actors[at];
  if (!colours || isOver()) return;
  const result = { winner: colours[1 - loser], resigned: true };
  update({ notes: { ...state.notes, result }, resultClosed: false });
});

export const backToMainLine = inTurn(() => {
  if (state.mainLine) show({ ...state.mainLine, mainLine: null, paused: true });
});

/** @type {(rule: Api.Rule) => Promise<void>} */
export const changeRule = inTurn(async (rule) => {
  show({ view: await referee({ ...state.view.game, rule }, state.view.at), review: null });
});

/**
 * Replaces the game by a set-up position: the stones on the board, changed by `edit`.
 * @type {(edit: (stones: Api.PlacedPiece[]) => Api.PlacedPiece[], changes?: Partial<Api.GameSpec>) => Promise<void>}
 */
export const setUp = inTurn(async (edit, changes = {}) => {
  const { game, to_move: toMove, moves } = state.view;
  const stones = edit(state.view.stones);
  /** @param {Piece} piece */
  const all = (piece) =>
    stones.flatMap(({ point, colour }) => (colour === piece ? point : [])).join("");
  const position = { black: all("black"), white: all("white"), walls: all("wall"), first: toMove };
  const view = await referee({ ...game, ...position, moves: "", swap2: null, ...changes });
  const mainLine = state.mainLine ?? (moves.length > 0 ? pick(["view", "notes", "review"]) : null);
  show({ view, mainLine, notes: NO_NOTES, review: null, paused: true });
});

/**
 * What a click, a tap or the Enter key does to a point.
 * @param {Point} point
 */
export function touch(point) {
  if (state.tab !== "setup") return play(point);
  const { brush } = state;
  return setUp((stones) => {
    const others = stones.filter((stone) => stone.point !== point);
    const again = stones.some((stone) => stone.point === point && stone.colour === brush);
    return brush === "empty" || again
      ? others
      : [...others, { point, colour: brush, number: null }];
  });
}
