// A menu of the engine's levels, which says which end is the weak one.

import { fillMenu, make } from "../dom.js";
import { playerLabel, words } from "../text/index.js";
import { LEVELS } from "../turn.js";

/**
 * @param {HTMLSelectElement} menu
 * @param {Player[]} others Players to list before the levels.
 * @param {Player} chosen
 */
export function fillLevels(menu, others, chosen) {
  const players = [...others, ...LEVELS];
  if (menu.length === 0) {
    const options = players.map((player) => new Option("", player));
    // The classic scorer is no step of the ladder.
    const ladder = options.splice(players.indexOf("1"));
    menu.append(...options, make("optgroup", "", ...ladder));
  }
  const group = menu.querySelector("optgroup");
  if (group && group.label !== words().ladder) group.label = words().ladder;
  fillMenu(menu, players, playerLabel, chosen);
}
