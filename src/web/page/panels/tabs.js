// The row of tabs beside the board.

import { element } from "../dom.js";
import { state, update, watch } from "../state.js";

const tabs = [...element("tabs").querySelectorAll("button")];

function show() {
  for (const tab of tabs) {
    const chosen = tab.value === state.tab;
    tab.ariaSelected = String(chosen);
    tab.tabIndex = chosen ? 0 : -1;
    element(`${tab.value}-panel`).hidden = !chosen;
  }
}

export function initTabs() {
  tabs.forEach((tab, index) => {
    tab.setAttribute("aria-controls", `${tab.value}-panel`);
    tab.onclick = (event) => {
      update({ tab: /** @type {Tab} */ (tab.value), marker: null });
      // After a click by mouse, the arrow keys should still step through the game.
      if (event.detail > 0) tab.blur();
    };
    tab.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const next = tabs[(index + step + tabs.length) % tabs.length];
      next.focus();
      next.click();
    };
  });
  watch(["tab"], show);
}
