// Starts the page.

import { recall } from "./actions/recall.js";
import { initBoard } from "./board/canvas.js";
import { guardDoubleClicks } from "./clicks.js";
import { addIcons } from "./icons.js";
import { firstEntry, initMemory } from "./memory.js";
import { initMessages } from "./messages.js";
import { initAnalysis } from "./panels/analysis.js";
import { initAnnotations } from "./panels/annotations.js";
import { initChooser } from "./panels/chooser.js";
import { initClocks } from "./panels/clocks.js";
import { initControls } from "./panels/controls.js";
import { initMoves } from "./panels/moves.js";
import { initNewGame } from "./panels/new-game.js";
import { initOpen } from "./panels/open.js";
import { initRecent } from "./panels/recent.js";
import { initReview } from "./panels/review.js";
import { initSave } from "./panels/save.js";
import { initSettings } from "./panels/settings.js";
import { initSetup } from "./panels/setup.js";
import { initSolve } from "./panels/solve.js";
import { initStatus } from "./panels/status.js";
import { initTabs } from "./panels/tabs.js";
import { initPreferences } from "./preferences.js";
import { initSearches } from "./searches.js";
import { state, update } from "./state.js";
import { initText } from "./text/index.js";
import { initKeys } from "./viewer/keys.js";
import { takeOver } from "./work/store.js";

/** How long to wait before the engine is asked again for the first position. */
const RETRY_MILLIS = 2000;

addIcons();
initPreferences();
initText();
initSettings();
initMessages();
update({
  edition: 0,
  requestedSearch: null,
  pointer: null,
  pending: null,
  cursor: null,
  brush: "black",
  choosing: false,
  visible: !document.hidden,
});
await takeOver();
for (;;) {
  await recall(location.hash, firstEntry());
  if (state.work) break;
  await new Promise((resume) => setTimeout(resume, RETRY_MILLIS));
}
window.addEventListener("popstate", (event) => recall(location.hash, event.state));

// Reactions run in this order, so a stone is on the board before anything is said about it.
initBoard();
initClocks();
initSearches();
initStatus();
initControls();
initTabs();
initAnnotations();
initMoves();
initAnalysis();
initSolve();
initReview();
initSetup();
initNewGame();
initOpen();
initSave();
initChooser();
initRecent();
initKeys();
guardDoubleClicks();
initMemory();
document.body.classList.add("ready");
update({});
