// Shows both players' time, and ends the game when one has none left.

import { checkFlag } from "../actions/play.js";
import { clockRuns, steerClock, timesLeft } from "../clock.js";
import { element, setText } from "../dom.js";
import { state, watch } from "../state.js";
import { seatToAct } from "../turn.js";

const TICK_MILLIS = 100;
/** Below this, a clock turns red and shows tenths. */
const LOW_MILLIS = 10_000;
const faces = [...element("players").querySelectorAll("time")];
let ticker = 0;

/** @param {number} millis */
function reading(millis) {
  if (millis < LOW_MILLIS) return `0:0${(Math.floor(millis / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(millis / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  const left = timesLeft();
  faces.forEach((face, seat) => {
    setText(face, reading(left[seat]));
    face.classList.toggle("low", left[seat] < LOW_MILLIS);
    face.classList.toggle("running", clockRuns() && seat === seatToAct());
  });
  if (clockRuns() && left[seatToAct()] === 0) checkFlag();
}

function steer() {
  steerClock();
  window.clearInterval(ticker);
  for (const face of faces) face.hidden = !state.clock;
  if (state.clock) tick();
  if (clockRuns()) ticker = window.setInterval(tick, TICK_MILLIS);
}

export function initClocks() {
  watch(["view", "edition", "clock", "paused", "tab", "players", "requestedSearch"], steer);
}
