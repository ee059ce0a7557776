// The review of a game: a graph of the win rate, and the mistakes.

import { goTo } from "../actions.js";
import { button, element, fillButtons, fillMenu, make, select, shape, stoneIcon } from "../dom.js";
import { hurry } from "../searches.js";
import { state, update, watch } from "../state.js";
import { because, duration, percent, words } from "../text/index.js";

const TIMES = [100, 300, 1000, 3000];
const timeMenu = select("review-time");
const graph = element("graph");

/** @param {Api.ReviewedMove} move */
const gravity = ({ judgement }) =>
  judgement === "blunder" || judgement === "missed_win" ? "grave" : "";

/**
 * Black's share rises from the bottom. One unit across is one move.
 * @param {Api.ReviewedMove[]} reviewed
 */
function showGraph(reviewed) {
  const { at, moves } = state.view;
  const [from, to] = [(reviewed[0]?.number ?? 1) - 1, reviewed.at(-1)?.number ?? 0];
  const curve = reviewed
    .map(({ number, black_win_rate }) => `L${number} ${1 - black_win_rate}`)
    .join("");
  const dots = reviewed
    .filter(({ judgement }) => judgement)
    .map((move) => {
      const y = Math.min(0.96, Math.max(0.04, 1 - move.black_win_rate));
      return shape("path", { class: `slip ${gravity(move)}`, d: `M${move.number} ${y}h0.001` });
    });
  graph.replaceChildren(
    shape(
      "svg",
      { viewBox: `0 0 ${moves.length} 1`, preserveAspectRatio: "none" },
      shape("path", { class: "white", d: `M${from} 0H${to}V1H${from}z` }),
      shape("path", {
        class: "black",
        d: `M${from} 1V${1 - (reviewed[0]?.black_win_rate ?? 0)}${curve}V1z`,
      }),
      shape("path", { class: "even", d: `M0 0.5H${moves.length}` }),
      shape("path", { class: "now", d: `M${at} 0V1` }),
      ...dots,
    ),
  );
  graph.ariaValueMax = String(moves.length);
  graph.ariaValueNow = String(at);
}

/** @type {(row: HTMLButtonElement, slip: Api.ReviewedMove) => void} */
function showSlip(row, slip) {
  const { number, colour, move, judgement, better } = slip;
  if (!judgement || !better) return;
  const cost = better.win_rate - slip.win_rate;
  const verdict = words().judgements[judgement] + (cost < 0.01 ? "" : ` −${percent(cost)}`);
  const advice = [words().better(better.move), because(better.reasons)].filter(Boolean).join(" · ");
  row.className = `entry ${gravity(slip)}`;
  row.ariaCurrent = String(state.view.at === number - 1);
  row.replaceChildren(
    stoneIcon(colour),
    make("b", "", `${number}. ${move}`),
    make("span", "detail", make("span", "", verdict), make("small", "", advice)),
  );
  // The position before the mistake is the one to learn from.
  row.onclick = () => goTo(number - 1);
}

/** @param {boolean} reviewing */
function note(reviewing) {
  const { review, view } = state;
  if (!review) return words().reviewHelp;
  if (reviewing) return words().reviewed(review.moves.length, view.moves.length);
  const here = review.moves.find(({ number }) => number === view.at);
  const clean =
    review.moves.length === view.moves.length && !review.moves.some(({ judgement }) => judgement);
  const parts = here
    ? [words().rateAt(view.at, percent(here.black_win_rate)), because(here.reasons)]
    : [];
  return [...parts, clean ? words().noSlips : ""].filter(Boolean).join(" · ");
}

function show() {
  const { review, requestedSearch, view } = state;
  const reviewing = requestedSearch?.action === "review";
  fillMenu(timeMenu, TIMES, duration, timeMenu.value || 300);
  button("review").hidden = reviewing;
  button("review").disabled = button("result-review").disabled = view.moves.length === 0;
  button("review-stop").hidden = !reviewing;
  graph.hidden = !review;
  if (review) showGraph(review.moves);
  element("review-note").textContent = graph.ariaValueText = note(reviewing);
  fillButtons(
    element("mistakes"),
    review?.moves.filter(({ judgement }) => judgement) ?? [],
    showSlip,
  );
}

/** @param {MouseEvent} event */
function jump({ clientX }) {
  const { left, width } = graph.getBoundingClientRect();
  goTo(Math.round(((clientX - left) / width) * state.view.moves.length));
}

export function initReview() {
  button("review").onclick = button("result-review").onclick = () => {
    /** @type {SearchOrder} */
    const requestedSearch = { action: "review", millis: Number(timeMenu.value) };
    update({ requestedSearch, tab: "review", review: { moves: [] }, resultClosed: true });
  };
  button("review-stop").onclick = hurry;
  graph.onpointerdown = graph.onpointermove = (event) => event.buttons === 1 && jump(event);
  watch(["view", "review", "requestedSearch", "language"], show);
}
