// Starts the page.

import { recall } from "./actions.js";
import { initBoard } from "./board/canvas.js";
import { addIcons } from "./icons.js";
import { initMemory, storedPreferences } from "./memory.js";
import { initAnalysis } from "./panels/analysis.js";
import { initControls } from "./panels/controls.js";
import { initFiles } from "./panels/files.js";
import { initMoves } from "./panels/moves.js";
import { initNewGame } from "./panels/new-game.js";
import { initReview } from "./panels/review.js";
import { initSettings } from "./panels/settings.js";
import { initSetup } from "./panels/setup.js";
import { initSolve } from "./panels/solve.js";
import { initStatus } from "./panels/status.js";
import { initTabs } from "./panels/tabs.js";
import { initSearches } from "./searches.js";
import { update } from "./state.js";
import { initText } from "./text/index.js";
import { initKeys } from "./viewer/keys.js";

addIcons();
initText();
update({
  ...storedPreferences(),
  requestedSearch: null,
  pointer: null,
  pending: null,
  cursor: null,
  brush: "black",
  visible: !document.hidden,
});
await recall();
window.addEventListener("popstate", () => recall());

// Reactions run in this order, so a stone is on the board before anything is said about it.
initBoard();
initSearches();
initStatus();
initControls();
initTabs();
initMoves();
initAnalysis();
initSolve();
initReview();
initSetup();
initNewGame();
initFiles();
initSettings();
initKeys();
initMemory();
update({});
