// Setting up any position. While this tab is open, the board takes stones from the brush.

import { changeRule, setUp } from "../actions/study.js";
import { button, element, fillMenu, radio, select, setRadio } from "../dom.js";
import { state, update, watch } from "../state.js";
import { words } from "../text/index.js";
import { RULES } from "../turn.js";

function show() {
  setRadio("brush", state.brush);
  setRadio("first", state.view.to_move);
  fillMenu(select("setup-rule"), RULES, (rule) => words().rules[rule], state.view.game.rule);
}

export function initSetup() {
  element("brush").onchange = () =>
    update({ brush: /** @type {State["brush"]} */ (radio("brush")) });
  element("first").onchange = () =>
    setUp((stones) => stones, /** @type {Colour} */ (radio("first"))).then(show);
  select("setup-rule").onchange = () =>
    changeRule(RULES[select("setup-rule").selectedIndex]).then(show);
  button("setup-clear").onclick = () => setUp(() => [], "black");
  button("setup-done").onclick = () => update({ tab: "moves" });
  watch(["view", "brush", "language"], show);
}
