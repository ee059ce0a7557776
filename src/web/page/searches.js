// Keeps the right search running: what a button asked for, else the engine's move, else analysis.

import { stepFrom } from "./actions.js";
import { Call } from "./api.js";
import { complain, say } from "./messages.js";
import { same, state, update, watch } from "./state.js";
import { words } from "./text/index.js";
import { actor, engineThinks } from "./turn.js";

/** The server's limit on one search. */
const ANALYSIS_MILLIS = 600_000;
/** An instant answer would land before the eye has seen the stone that it answers. */
const SHORTEST_MOVE_MILLIS = 300;

/** @type {Call | null} */
let search = null;
/** @type {unknown[]} */
let running = [];

/**
 * The search that the state calls for. It starts again whenever an item of `key` changes.
 * @returns {{ key: unknown[], order: SearchOrder, follow: (search: Call) => Promise<void> } | null}
 */
function wanted() {
  const { view, requestedSearch: order, lines } = state;
  if (order) return { key: [order], order, follow: (search) => followRequested(search, order) };
  if (engineThinks()) {
    const level = actor();
    return {
      key: [view, level],
      order: { action: "play", level, millis: state.moveMillis },
      follow: (search) => playMove(search, view),
    };
  }
  if (state.live && state.visible && !view.outcome) {
    return {
      key: [view, lines],
      order: { action: "analyze", lines, millis: ANALYSIS_MILLIS },
      follow: async (search) => showAnalysis(await search.reply(showAnalysis)),
    };
  }
  return null;
}

/** @param {Api.AnalysisReport} analysis */
const showAnalysis = (analysis) => update({ analysis });
/** @param {Api.Review} review */
const showReview = (review) => update({ review });

/** @type {(search: Call, view: Api.GameView) => Promise<void>} */
async function playMove(search, view) {
  const pause = new Promise((resume) => setTimeout(resume, SHORTEST_MOVE_MILLIS));
  /** @type {Api.TurnStep} */
  const step = await search.reply(showAnalysis);
  await pause;
  if (search.cancelled) return;
  await stepFrom(view, step);
  if (state.view === view) update({ paused: true });
  else if (step.choice) say(words().engineChose[step.choice]);
}

/** @type {(search: Call, order: SearchOrder) => Promise<void>} */
async function followRequested(search, { action }) {
  if (action === "review") showReview(await search.reply(showReview));
  else if (action === "play") showHint(await search.reply());
  else update({ solution: await search.reply() });
  update({ requestedSearch: null });
}

/** @param {Api.TurnStep} step */
function showHint({ choice, moves }) {
  update({ hint: moves });
  const { takeBlack, takeWhite, placeTwo, hintIs } = words();
  const advice = choice ? [{ black: takeBlack, white: takeWhite, more: placeTwo }[choice]] : [];
  say(hintIs([...advice, ...moves].join(" ")));
}

function steer() {
  const next = wanted();
  if (same(running, next?.key ?? [])) return;
  running = next?.key ?? [];
  search?.cancel();
  search = null;
  if (!next) return;
  const started = new Call({ ...state.view.game, at: state.view.at, ...next.order });
  search = started;
  next.follow(started).catch((error) => {
    if (started.cancelled) return;
    // Left as it is, the state would only ask for the same search again.
    update(
      state.requestedSearch
        ? { requestedSearch: null }
        : engineThinks()
          ? { paused: true }
          : { live: false },
    );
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
    ["view", "notes", "players", "paused", "requestedSearch", "live", "lines", "visible", "tab"],
    steer,
  );
}
