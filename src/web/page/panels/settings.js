// The dialog of preferences.

import { button, element, fillMenu, find, input, radio, select, setRadio } from "../dom.js";
import { state, update, watch } from "../state.js";
import { duration } from "../text/index.js";

export const MOVE_TIMES = [200, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000];
const SWITCHES = /** @type {const} */ (["numbers", "flipped", "tapTwice"]);
const CHOICES = /** @type {const} */ (["language", "theme", "rows"]);

function show() {
  document.documentElement.dataset.theme = state.theme;
  for (const name of SWITCHES) input(name).checked = state[name];
  for (const name of CHOICES) setRadio(name, state[name]);
  fillMenu(select("move-time"), MOVE_TIMES, duration, state.moveMillis);
}

export function initSettings() {
  button("settings").onclick = () => find("settings-dialog", HTMLDialogElement).showModal();
  for (const name of SWITCHES) input(name).onchange = () => update({ [name]: input(name).checked });
  for (const name of CHOICES) element(name).onchange = () => update({ [name]: radio(name) });
  select("move-time").onchange = () => update({ moveMillis: Number(select("move-time").value) });
  watch([...SWITCHES, ...CHOICES, "moveMillis"], show);
}
