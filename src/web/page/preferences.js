// The settings, which every tab shares.

import { readLocal, writeLocal } from "./local.js";
import { state, update, watch } from "./state.js";

const STORAGE_KEY = "wuzi.preferences.1";

/** @type {Preferences} */
const DEFAULTS = {
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  theme: "auto",
  numbers: false,
  flipped: false,
  rows: "auto",
  tapTwice: false,
  heat: "off",
  lines: 3,
  level: "5",
  moveMillis: 2000,
};
const NAMES = /** @type {(keyof Preferences)[]} */ (Object.keys(DEFAULTS));

/** The settings as this tab last read or wrote them. */
let known = DEFAULTS;

function load() {
  const stored = readLocal(STORAGE_KEY);
  const usable = NAMES.filter((name) => typeof stored[name] === typeof DEFAULTS[name]);
  known = { ...DEFAULTS, ...Object.fromEntries(usable.map((name) => [name, stored[name]])) };
  update(known);
}

/** Writes only what this tab has changed, so that it cannot undo another tab's changes. */
function store() {
  const names = NAMES.filter((name) => state[name] !== known[name]);
  const changed = Object.fromEntries(names.map((name) => [name, state[name]]));
  known = { ...known, ...changed };
  if (names.length > 0) writeLocal(STORAGE_KEY, { ...readLocal(STORAGE_KEY), ...changed });
}

export function initPreferences() {
  load();
  watch(NAMES, store);
  window.addEventListener("storage", ({ key }) => key === STORAGE_KEY && load());
}
