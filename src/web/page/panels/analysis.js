// Live analysis: the balance, the best lines with their reasons, and the choice of heat map.

import { play } from "../actions/play.js";
import { element, fillButtons, fillMenu, input, make, radio, select, setRadio } from "../dom.js";
import { state, update, watch } from "../state.js";
import { because, moveName, percent, words } from "../text/index.js";
import { isFinal, prospect, stonesUntil } from "../turn.js";

const LINE_COUNTS = [1, 2, 3, 4, 5, 6, 8, 10];

/** @param {Api.Candidate | undefined} best */
function showBalance(best) {
  const bar = element("balance");
  bar.hidden = !state.live || isFinal();
  // The last balance stays until the next is known, so that the bar does not flicker.
  if (!best) return;
  const black = state.view.to_move === "black" ? best.win_rate : 1 - best.win_rate;
  bar.style.setProperty("--black", `${100 * black}%`);
  bar.children[0].textContent = `${words().black} ${percent(black)}`;
  bar.children[1].textContent = `${percent(1 - black)} ${words().white}`;
}

/** @param {Api.Candidate} line */
function worth({ win_rate, forced }) {
  if (forced === null) return percent(win_rate);
  return words()[forced > 0 ? "winIn" : "lossIn"](stonesUntil(forced));
}

/** @type {(row: HTMLButtonElement, line: Api.Candidate, rank: number) => void} */
function showLine(row, line, rank) {
  const twins = line.twins.length > 0 ? words().twins(line.twins.map(moveName).join(" ")) : "";
  const why = [because(line.reasons), twins].filter(Boolean).join(" · ");
  const then = line.continuation.map(moveName).join(" ");
  row.className = "entry";
  row.replaceChildren(
    make("b", "", moveName(line.move)),
    make("span", `rate ${prospect(line)}`, worth(line)),
    make("span", "detail", make("span", "", why), make("small", "", then)),
  );
  row.onclick = () => play(line.move);
  // By rank, so that the board keeps to the row under the pointer when the order changes.
  row.onpointermove = ({ pointerType }) => pointerType !== "touch" && update({ spotlight: rank });
  row.onfocus = () => row.matches(":focus-visible") && update({ spotlight: rank });
  row.onpointerleave = row.onblur = () => update({ spotlight: null });
}

function show() {
  const analysis = state.live ? state.analysis : null;
  input("live").checked = state.live;
  setRadio("heat", state.heat);
  fillMenu(select("line-count"), LINE_COUNTS, String, state.lines);
  showBalance(analysis?.lines[0]);
  fillButtons(element("lines"), analysis?.lines ?? [], showLine);
  const count = new Intl.NumberFormat(state.language, { notation: "compact" }).format;
  const effort =
    analysis &&
    words().effort(
      analysis.depth,
      count(analysis.nodes),
      count(analysis.nodes / Math.max(analysis.seconds, 0.001)),
    );
  element("effort").textContent = effort ?? (state.live ? "" : words().analysisHelp);
}

export function initAnalysis() {
  input("live").onchange = () => update({ live: input("live").checked });
  select("line-count").onchange = () => update({ lines: Number(select("line-count").value) });
  element("heat").onchange = () => update({ heat: radio("heat") });
  watch(["view", "live", "analysis", "heat", "lines", "language", "rows"], show);
}
