// Keeps the right search running: what a button asked for, else the engine's move, else analysis.

import { stepFrom } from "./actions.js";
import { complain, say } from "./messages.js";
import { Search } from "./server.js";
import { same, state, update, watch } from "./state.js";
import { words } from "./text/index.js";
import { actor, engineThinks } from "./turn.js";

/** The server's limit on one search. */
const ANALYSIS_MILLIS = 600_000;
/** An instant answer would land before the eye has seen the stone that it answers. */
const SHORTEST_MOVE_MILLIS = 300;

/** @type {Search | null} */
let search = null;
/** @type {unknown[]} */
let running = [];

/**
 * The search that the state calls for. It starts again whenever an item of `key` changes.
 * @returns {{ key: unknown[], errand: Errand, follow: (search: Search) => Promise<void> } | null}
 */
function wanted() {
  const { view, errand, lines } = state;
  if (errand) return { key: [errand], errand, follow: (search) => runErrand(search, errand) };
  if (engineThinks()) {
    const level = actor();
    const errand = /** @type {Errand} */ ({
      task: { kind: "move", level },
      millis: state.moveMillis,
    });
    return { key: [view, level], errand, follow: (search) => playMove(search, view) };
  }
  if (state.live && state.visible && !view.outcome) {
    const errand = /** @type {Errand} */ ({
      task: { kind: "analyse", lines },
      millis: ANALYSIS_MILLIS,
    });
    return {
      key: [view, lines],
      errand,
      follow: async (search) => showAnalysis(await search.follow(showAnalysis)),
    };
  }
  return null;
}

/** @param {Analysis} analysis */
const showAnalysis = (analysis) => update({ analysis });
/** @param {Review} review */
const showReview = (review) => update({ review });

/** @type {(search: Search, view: View) => Promise<void>} */
async function playMove(search, view) {
  const pause = new Promise((resume) => setTimeout(resume, SHORTEST_MOVE_MILLIS));
  /** @type {Step} */
  const step = await search.follow(showAnalysis);
  await pause;
  if (search.cancelled) return;
  await stepFrom(view, step);
  if (state.view === view) update({ paused: true });
  else if (step.choice) say(words().engineChose[step.choice]);
}

/** @type {(search: Search, errand: Errand) => Promise<void>} */
async function runErrand(search, { task }) {
  if (task.kind === "review") showReview(await search.follow(showReview));
  else if (task.kind === "move") showHint(await search.follow(() => {}));
  else update({ solution: await search.follow(() => {}) });
  update({ errand: null });
}

/** @param {Step} step */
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
  const started = new Search(state.view, next.errand);
  search = started;
  next.follow(started).catch((error) => {
    if (started.cancelled) return;
    // Left as it is, the state would only ask for the same search again.
    update(state.errand ? { errand: null } : engineThinks() ? { paused: true } : { live: false });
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
  watch(["view", "notes", "players", "paused", "errand", "live", "lines", "visible", "tab"], steer);
}
