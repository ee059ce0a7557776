// Keeps the right search running: what a button asked for, else the engine's move, else analysis.

import { stepFrom } from "./actions/play.js";
import { addBetterLines, showSolution } from "./actions/study.js";
import { Call } from "./api.js";
import { enginesClock } from "./clock.js";
import { complain, say } from "./messages.js";
import { same, state, update, watch } from "./state.js";
import { choiceName, moveName, words } from "./text/index.js";
import { moveNodes, specOf } from "./tree/lines.js";
import { actor, engineThinks, gameNodes, isFinal } from "./turn.js";

/**
 * @typedef {object} WantedSearch
 * @property {unknown[]} key The search starts again whenever an item of this changes.
 * @property {() => Promise<void>} run
 */

/** The server's limit on one search. */
const ANALYSIS_MILLIS = 600_000;
/** An instant answer would land before the eye has seen the stone that it answers. */
const SHORTEST_MOVE_MILLIS = 300;

/** @type {Call | null} */
let search = null;
/** @type {unknown[]} */
let running = [];

/** @type {(order: SearchOrder, game?: Api.GameSpec) => Call} */
const start = (order, game = state.view.game) => (search = new Call({ ...game, ...order }));

/** @returns {WantedSearch | null} */
function wanted() {
  const { view, requestedSearch: order, lines } = state;
  if (order) return { key: [order], run: () => runRequested(order) };
  if (engineThinks()) return { key: [view, actor()], run: playMove };
  if (state.live && state.visible && !isFinal()) return { key: [view, lines], run: analyze };
  return null;
}

/** @param {Api.AnalysisReport} analysis */
const showAnalysis = (analysis) => update({ analysis });

async function analyze() {
  const call = start({ action: "analyze", lines: state.lines, millis: ANALYSIS_MILLIS });
  showAnalysis(await call.reply(showAnalysis));
}

async function playMove() {
  const { view } = state;
  const call = start({
    action: "play",
    level: actor(),
    millis: state.moveMillis,
    ...enginesClock(),
  });
  const pause = new Promise((resume) => setTimeout(resume, state.clock ? 0 : SHORTEST_MOVE_MILLIS));
  /** @type {Api.TurnStep} */
  const step = await call.reply(showAnalysis);
  await pause;
  if (call.cancelled) return;
  await stepFrom(view, step, "reply");
  if (state.view === view) update({ paused: true });
  else if (step.choice) say(words().engineChose[step.choice]);
}

/**
 * Reviews the whole line on the board. The review stays with the game, under its rule.
 * @param {SearchOrder} order
 */
async function review(order) {
  const { game } = state;
  const { tree, rule, packed } = game;
  const nodes = moveNodes(tree, gameNodes());
  // A file's main line has the lowest numbers, so these are its given stones and no others.
  const given = nodes.slice(1).filter((node) => node <= packed.summary.last_given).length;
  const call = start({ ...order, action: "review", given }, specOf(game, gameNodes()));
  /** @param {Api.Review} found */
  const keep = (found) => {
    game.reviews[rule] = { ...found, nodes };
    update({ edition: state.edition + 1 });
    return game.reviews[rule];
  };
  await addBetterLines(game, keep(await call.reply(keep)));
}

/** @param {SearchOrder} order */
async function runRequested(order) {
  const { view } = state;
  if (order.action === "review") await review(order);
  else if ("method" in order) await showSolution(view, order.method, await start(order).reply());
  else showHint(await start(order).reply());
  if (state.requestedSearch === order) update({ requestedSearch: null });
}

/** @param {Api.TurnStep} step */
function showHint({ choice, moves }) {
  update({ hint: moves });
  say(words().hintIs([...(choice ? [choiceName(choice)] : []), ...moves.map(moveName)].join(" ")));
}

function steer() {
  const next = wanted();
  if (same(running, next?.key ?? [])) return;
  running = next?.key ?? [];
  search?.cancel();
  search = null;
  next?.run().catch((error) => {
    if (running !== next.key) return;
    // Left as it is, the state would only ask for the same search again.
    if (state.requestedSearch) update({ requestedSearch: null });
    else update(engineThinks() ? { paused: true } : { live: false });
    complain(error);
  });
}

/** Ends the running search with what it has found so far. */
export function hurry() {
  const hurried = search;
  hurried?.hurry().catch((error) => hurried.cancelled || complain(error));
}

export function initSearches() {
  document.addEventListener("visibilitychange", () => update({ visible: !document.hidden }));
  watch(
    ["view", "edition", "players", "paused", "requestedSearch", "live", "lines", "visible", "tab"],
    steer,
  );
}
