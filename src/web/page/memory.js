// What outlasts a reload: the position in the address, the rest of the session in the tab's
// history entry, and the preferences in local storage.

import { pick, watch } from "./state.js";

const STORAGE_KEY = "wuzi.preferences.1";
const SESSION_VERSION = 2;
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

/** @type {Api.GameSpec} */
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

/**
 * Brings a session of version 1 up to date. Its views had names in camel case.
 * @param {unknown} session
 */
const fromVersion1 = (session) =>
  JSON.parse(JSON.stringify(session), (key, value) => {
    if (key === "foul") return value.replace(/[A-Z]/, "_$&").toLowerCase();
    if (!value?.toMove) return value;
    const { toMove, ...view } = value;
    return { ...view, to_move: toMove };
  });

/** @returns {Session | null} */
export function storedSession() {
  const { version, session: stored } = history.state ?? {};
  const session = version === 1 ? fromVersion1(stored) : version === SESSION_VERSION && stored;
  return session && address(session.view) === location.hash ? session : null;
}

/**
 * The part of the address after the path. It names only what differs from an empty game.
 * @param {Api.GameView} view
 */
export function address({ game, at, moves }) {
  const { rule, size, swap2, ...stones } = game;
  const fields = new URLSearchParams({ rule, size });
  for (const [name, value] of Object.entries(stones)) {
    if (value !== EMPTY_GAME[/** @type {keyof Api.GameSpec} */ (name)]) fields.set(name, value);
  }
  if (swap2) fields.set("swap2", swap2.join("-"));
  if (at < moves.length) fields.set("at", String(at));
  return `#${fields}`;
}

/**
 * The game that an address names, for the referee to check. A bare `#h8i9` is a list of moves.
 * @param {string} hash
 * @returns {{ game: Api.GameSpec, at?: number }}
 */
export function parseAddress(hash) {
  const query = hash.replace(/^#/, "");
  const fields = new URLSearchParams(query.includes("=") ? query : `moves=${query}`);
  const { at, swap2 } = Object.fromEntries(fields);
  const named = Object.fromEntries([...fields].filter(([name]) => Object.hasOwn(EMPTY_GAME, name)));
  const choices = /** @type {Api.Swap2Pick[] | undefined} */ (swap2?.split("-").filter(Boolean));
  return {
    game: { ...EMPTY_GAME, ...named, swap2: choices ?? null },
    at: at ? Number(at) : undefined,
  };
}

let resting = false;
let unsaved = false;

function save() {
  const session = pick(SESSION);
  history.replaceState({ version: SESSION_VERSION, session }, "", address(session.view));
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
