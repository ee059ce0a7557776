// Moves, choices and results. The engine's referee judges each before it enters the tree.

import { referee } from "../api.js";
import { punchClock, timesLeft } from "../clock.js";
import { say } from "../messages.js";
import { state, update } from "../state.js";
import { words } from "../text/index.js";
import { childWith } from "../tree/lines.js";
import { HUMAN, engineThinks, enginesTurn, humans, isOver, seatToAct } from "../turn.js";
import { visit } from "./navigate.js";
import { edit, inTurn, seated, show } from "./show.js";

/** @type {(step: Api.TurnStep, kind: "move" | "reply") => Promise<void>} */
async function take(step, kind) {
  const { game, node: parent, paused: wasPaused } = state;
  const view = seated(game, parent, await referee(state.view.game, step));
  // A step ends a pause, but not one that was asked for while the referee was looking at it.
  const paused = state.paused && !wasPaused;
  const clock = punchClock(view.actors[view.at] !== seatToAct());
  const choices = step.choice ? [{ choice: step.choice }] : [];
  const steps = [...choices, ...step.moves.map((move) => ({ move }))];
  const node = edit(kind, (editor) => editor.play(parent, steps, clock));
  show({ node, view, illegal: null, paused });
}

/** Why a click cannot place a stone now, if it cannot. */
function hindrance() {
  if (state.illegal) return words().illegalLine;
  if (state.view.standing_five) return words().standingFive;
  if (isOver()) return words().over;
  if (enginesTurn()) return engineThinks() ? words().wait : words().waitPaused;
  return state.view.duty.kind === "choose" ? words().chooseFirst : "";
}

/**
 * Plays on a point. A branch that is already there can be followed even where no move can be made.
 * @type {(point: Point) => Promise<void>}
 */
export const play = inTurn(async (point) => {
  const branch = childWith(state.game.tree, state.node, { move: point });
  const isLookedAt = humans() === 2 && !state.clock;
  if (branch !== undefined && (isLookedAt || (hindrance() && !engineThinks())))
    return visit(branch);
  if (hindrance()) return say(hindrance());
  update({ pending: point });
  await take({ choice: null, moves: [point] }, "move").finally(() => update({ pending: null }));
});

/**
 * Takes a step that was meant for `view`, unless the board has moved on since.
 * @type {(view: Api.GameView, step: Api.TurnStep, kind: "move" | "reply") => Promise<void>}
 */
export const stepFrom = inTurn(async (view, step, kind) => {
  if (view === state.view && !isOver()) await take(step, kind);
});

/** @type {(loser: number, ending: string, note?: Note) => void} */
function lose(loser, ending, note) {
  // Before Swap2 has settled the colours, the opener counts as Black.
  const [first, second] = state.view.colours ?? /** @type {const} */ (["black", "white"]);
  const result = { winner: loser === 0 ? second : first, ending };
  edit("result", (editor) => editor.finish(state.node, result, note));
  update({ resultClosed: false });
}

export const resign = inTurn(() => {
  if (isOver()) return;
  lose(humans() === 1 ? state.players.indexOf(HUMAN) : seatToAct(), "resignation");
});

export const checkFlag = inTurn(() => {
  const left = timesLeft();
  if (state.clock && !isOver() && left[seatToAct()] === 0) lose(seatToAct(), "time", { left });
});
