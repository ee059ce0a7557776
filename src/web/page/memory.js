// Keeps the address and the browser's store in step with the board.

import { address } from "./address.js";
import { spentTime } from "./clock.js";
import { readLocal, writeLocal } from "./local.js";
import { notify } from "./messages.js";
import { pick, state, watch } from "./state.js";
import { NONE, ROOT } from "./tree/tree.js";
import { gameNodes } from "./turn.js";
import { claim } from "./work/claims.js";
import { handOver, storeWork } from "./work/store.js";
import { freshId } from "./work/work.js";

/** @import { Work } from "./work/work.js" */

/** Browsers refuse more than about ten changes of address a second. */
const ADDRESS_INTERVAL = 120;
/** Where a tab notes the work that it last showed. */
const TAB_KEY = "wuzi.tab.1";
const SESSION = /** @type {const} */ ([
  "index",
  "node",
  "players",
  "paused",
  "tab",
  "live",
  "clock",
]);

/**
 * How this tab stands to the work that it shows.
 * @type {{ author: string, readAt: string, edition: number, isCopy: boolean }}
 */
let lease = { author: "", readAt: "", edition: 0, isCopy: false };
/** @type {Map<Work, WorkUpdate>} What the store has not confirmed yet. */
const unstored = new Map();
let storing = false;
let isRefused = false;
let addressTimer = 0;
let addressIsStale = false;

/**
 * Call it with the work that is about to be shown.
 * @type {(work: Work, stored: Partial<StoredWork>) => void}
 */
export function adopt(work, { revision = "", isCopy = false }) {
  claim(work.id);
  lease = { author: freshId(), readAt: revision, edition: state.edition, isCopy };
}

/** @returns {WorkUpdate} */
function snapshot() {
  const { work, game, line, edition } = state;
  const { author, readAt } = lease;
  const moves = gameNodes().filter((node) => game.tree.move(node)).length;
  const { name, id: source } = work.source;
  const { rule, size, packed } = game;
  const stored = {
    ...pick(SESSION),
    id: work.id,
    source,
    revision: edition === lease.edition && readAt ? readAt : `${author}/${edition}`,
    isCopy: lease.isCopy && edition === lease.edition,
    touched: Date.now(),
    address: address(),
    tip: line[line.length - 1],
    spent: spentTime(),
    histories: work.histories(),
    title: { name, names: packed.players, rule, size, moves, games: work.count },
  };
  return { work: stored, author, readAt };
}

function isWorthKeeping() {
  const { work, game } = state;
  const { position, comment } = game.tree.note(ROOT);
  const hasLines = game.tree.firstChildren[ROOT] !== NONE || Boolean(position || comment);
  return hasLines || work.count > 1 || game.done.length > 0 || game.canRedo;
}

async function store() {
  if (!isWorthKeeping()) return;
  unstored.set(state.work, snapshot());
  if (storing) return;
  storing = true;
  for (const [work, update] of unstored) {
    try {
      work.id = await storeWork({ ...update, work: { ...update.work, id: work.id } }, work.source);
      if (work === state.work && history.state?.work !== work.id) writeAddressSoon();
    } catch {
      if (!isRefused) notify((text) => [text.notStored]);
      isRefused = true;
    }
    // A later update goes to the end of the map, where this loop comes to it.
    const latest = unstored.get(work);
    unstored.delete(work);
    if (latest && latest !== update) unstored.set(work, latest);
  }
  storing = false;
}

export function writeAddress() {
  addressIsStale = false;
  history.replaceState({ work: state.work.id }, "", address());
}

function writeAddressSoon() {
  addressIsStale = true;
  if (addressTimer) return;
  writeAddress();
  addressTimer = window.setTimeout(() => {
    addressTimer = 0;
    if (addressIsStale) writeAddressSoon();
  }, ADDRESS_INTERVAL);
}

/** Leaves the present work behind in the history, where the browser's Back button finds it. */
export function turnPage() {
  writeAddress();
  history.pushState(history.state, "");
}

/** The history entry's state at the start. Chromium drops it if the address changes during a reload. */
export function firstEntry() {
  const [arrival] = performance.getEntriesByType("navigation");
  const isReload = arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
  return history.state ?? (isReload ? readLocal(TAB_KEY, "sessionStorage") : null);
}

export function initMemory() {
  watch([...SESSION, "work", "line", "edition", "rows"], () => {
    writeAddressSoon();
    store();
  });
  // The entry is another's now, and must not be given this board's address.
  window.addEventListener("popstate", () => (addressIsStale = false));
  window.addEventListener("pagehide", () => {
    writeLocal(TAB_KEY, { work: state.work.id }, "sessionStorage");
    if (state.clock && isWorthKeeping()) unstored.set(state.work, snapshot());
    for (const [{ id }, update] of unstored) handOver({ ...update, work: { ...update.work, id } });
  });
  window.addEventListener("beforeunload", (event) => {
    if (isRefused && state.game.done.length > 0) event.preventDefault();
  });
}
