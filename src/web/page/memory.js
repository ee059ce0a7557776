// What outlasts a reload: the position in the address, the rest of the session in the tab's
// history entry, and the preferences in local storage.

import { pick, watch } from "./state.js";

const VERSION = 1;
const STORAGE_KEY = `wuzi.preferences.${VERSION}`;
const SESSION = /** @type {const} */ ([
  "view",
  "notes",
  "review",
  "players",
  "paused",
  "mainLine",
  "tab",
  "live",
]);
/** Browsers refuse more than about ten changes of address a second. */
const ADDRESS_INTERVAL = 120;

/** @type {Game} */
export const EMPTY_GAME = {
  rule: "freestyle",
  size: "15",
  black: "",
  white: "",
  walls: "",
  first: "black",
  moves: "",
  swap2: null,
};

/** @type {Preferences} */
const DEFAULTS = {
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  theme: "auto",
  numbers: false,
  flipped: false,
  tapTwice: false,
  heat: "off",
  lines: 3,
  level: "5",
  moveMillis: 2000,
};

/** @returns {Preferences} */
export const storedPreferences = () => ({
  ...DEFAULTS,
  ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}"),
});

/** @returns {Session | null} */
export function storedSession() {
  const { version, session } = history.state ?? {};
  return version === VERSION && address(session.view) === location.hash ? session : null;
}

/**
 * The part of the address after the path. It names only what differs from an empty game.
 * @param {View} view
 */
export function address({ game, at, moves }) {
  const { rule, size, swap2, ...stones } = game;
  const fields = new URLSearchParams({ rule, size });
  for (const [name, value] of Object.entries(stones)) {
    if (value !== EMPTY_GAME[/** @type {keyof Game} */ (name)]) fields.set(name, value);
  }
  if (swap2) fields.set("swap2", swap2.join("-"));
  if (at < moves.length) fields.set("at", String(at));
  return `#${fields}`;
}

/**
 * The game that an address names, for the referee to check. A bare `#h8i9` is a list of moves.
 * @param {string} hash
 * @returns {{ game: Game, at?: number }}
 */
export function parseAddress(hash) {
  const query = hash.replace(/^#/, "");
  const fields = new URLSearchParams(query.includes("=") ? query : `moves=${query}`);
  const { at, swap2, ...named } = Object.fromEntries(fields);
  const choices = /** @type {Choice[] | undefined} */ (swap2?.split("-").filter(Boolean));
  return {
    game: { ...EMPTY_GAME, ...named, swap2: choices ?? null },
    at: at ? Number(at) : undefined,
  };
}

let resting = false;
let unsaved = false;

function save() {
  const session = pick(SESSION);
  history.replaceState({ version: VERSION, session }, "", address(session.view));
  unsaved = false;
}

function saveSoon() {
  unsaved = true;
  if (resting) return;
  save();
  resting = true;
  setTimeout(() => {
    resting = false;
    if (unsaved) saveSoon();
  }, ADDRESS_INTERVAL);
}

/** Leaves the present game behind in the history, where the browser's Back button finds it. */
export function turnPage() {
  save();
  history.pushState(history.state, "");
}

export function initMemory() {
  const preferences = /** @type {(keyof Preferences)[]} */ (Object.keys(DEFAULTS));
  watch(preferences, () => localStorage.setItem(STORAGE_KEY, JSON.stringify(pick(preferences))));
  watch(SESSION, saveSoon);
}
