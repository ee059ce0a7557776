// The review of a game: a graph of the win rate, and the mistakes.

import { goTo } from "../actions/navigate.js";
import { button, element, fillButtons, fillMenu, make, select, shape, stoneIcon } from "../dom.js";
import { hurry } from "../searches.js";
import { state, update, watch } from "../state.js";
import { because, duration, moveName, percent, words } from "../text/index.js";
import { gameNodes, shownReview } from "../turn.js";

const TIMES = [100, 300, 1000, 3000];
/** A click so near to a mistake's dot is meant for it. */
const DOT_PIXELS = 7;
const timeMenu = select("review-time");
const graph = element("graph");

/** @param {Api.ReviewedMove} move */
const gravity = ({ judgement }) =>
  judgement === "blunder" || judgement === "missed_win" ? "grave" : "";

/** @param {GameReview} review */
const mistakes = (review) => review.moves.filter(({ judgement }) => judgement);

/**
 * How many moves of the reviewed line are on the board. In a variation, those before it.
 * @param {GameReview} review
 */
function movesOnBoard({ nodes }) {
  const path = new Set(state.game.tree.pathTo(state.node));
  return Math.max(
    0,
    nodes.findLastIndex((node) => path.has(node)),
  );
}

/** @type {(review: GameReview, moves: number) => void} */
const goAlong = ({ nodes }, moves) => void goTo(nodes[moves], nodes.at(-1));

/**
 * Black's win rate before a move, had the best been played.
 * @param {Api.ReviewedMove} move
 */
function rateBefore({ colour, better, black_win_rate }) {
  if (!better) return black_win_rate;
  return colour === "black" ? better.win_rate : 1 - better.win_rate;
}

/**
 * Black's share rises from the bottom. One unit across is one move. A mistake's dot is on the
 * position before it, which is the one to learn from. What is not reviewed stays hatched.
 * @param {GameReview} review
 */
function showGraph(review) {
  const { moves, nodes } = review;
  const length = nodes.length - 1;
  const from = length - moves.length;
  const curve = moves.map(({ number, black_win_rate }) => `L${number} ${1 - black_win_rate}`);
  const first = moves.length > 0 ? rateBefore(moves[0]) : 0;
  const dots = mistakes(review).map((move) => {
    const before = moves[move.number - from - 2]?.black_win_rate ?? first;
    const y = Math.min(0.96, Math.max(0.04, 1 - before));
    return shape("path", { class: `slip ${gravity(move)}`, d: `M${move.number - 1} ${y}h0.001` });
  });
  graph.replaceChildren(
    shape(
      "svg",
      { viewBox: `0 0 ${length} 1`, preserveAspectRatio: "none" },
      shape("path", { class: "white", d: `M${from} 0H${length}V1H${from}z` }),
      shape("path", { class: "black", d: `M${from} 1V${1 - first}${curve.join("")}V1z` }),
      shape("path", { class: "even", d: `M${from} 0.5H${length}` }),
      shape("path", { class: "now", d: `M${movesOnBoard(review)} 0V1` }),
      ...dots,
    ),
  );
  graph.ariaValueMax = String(length);
  graph.ariaValueNow = String(movesOnBoard(review));
}

/** @type {(row: HTMLButtonElement, slip: Api.ReviewedMove, review: GameReview) => void} */
function showSlip(row, slip, review) {
  const { number, colour, move, judgement, better } = slip;
  if (!judgement || !better) return;
  const cost = better.win_rate - slip.win_rate;
  const verdict = words().judgements[judgement] + (cost < 0.01 ? "" : ` −${percent(cost)}`);
  const advice = [words().better(moveName(better.move)), because(better.reasons)];
  row.className = `entry ${gravity(slip)}`;
  row.ariaCurrent = String(movesOnBoard(review) === number - 1);
  row.replaceChildren(
    stoneIcon(colour),
    make("b", "", `${number}. ${moveName(move)}`),
    make(
      "span",
      "detail",
      make("span", "", verdict),
      make("small", "", advice.filter(Boolean).join(" · ")),
    ),
  );
  row.onclick = () => goAlong(review, number - 1);
}

/** @type {(review: GameReview | undefined, reviewing: boolean) => string} */
function note(review, reviewing) {
  if (!review) return words().reviewHelp;
  const { moves, nodes, complete } = review;
  if (reviewing) return words().reviewed(moves.length, nodes.length - 1);
  const here = moves.find(({ number }) => nodes[number] === state.node);
  const parts = [
    complete ? "" : words().reviewStopped(moves.length, nodes.length - 1),
    here ? words().rateAt(here.number, percent(here.black_win_rate)) : "",
    here ? because(here.reasons) : "",
    complete && mistakes(review).length === 0 ? words().noSlips : "",
  ];
  return parts.filter(Boolean).join(" · ");
}

function show() {
  const review = shownReview();
  const reviewing = state.requestedSearch?.action === "review";
  const hasMoves = gameNodes().some((node) => state.game.tree.move(node));
  fillMenu(timeMenu, TIMES, duration, timeMenu.value || 300);
  button("review").hidden = reviewing;
  button("review").disabled = button("result-review").disabled = !hasMoves;
  button("review-stop").hidden = !reviewing;
  graph.hidden = !review;
  if (review) showGraph(review);
  element("review-note").textContent = graph.ariaValueText = note(review, reviewing);
  fillButtons(element("mistakes"), review ? mistakes(review) : [], (row, slip) => {
    if (review) showSlip(row, slip, review);
  });
}

/** @param {PointerEvent} event */
function jump({ clientX, type }) {
  const review = shownReview();
  if (!review) return;
  const { left, width } = graph.getBoundingClientRect();
  const length = review.nodes.length - 1;
  const place = Math.max(0, Math.min(length, ((clientX - left) / width) * length));
  const distance = (/** @type {number} */ moves) => (Math.abs(moves - place) * width) / length;
  const [dot] = mistakes(review)
    .map(({ number }) => number - 1)
    .filter((moves) => type === "pointerdown" && distance(moves) <= DOT_PIXELS)
    .sort((a, b) => distance(a) - distance(b));
  goAlong(review, dot ?? Math.round(place));
}

export function initReview() {
  button("review").onclick = button("result-review").onclick = () => {
    /** @type {SearchOrder} */
    const requestedSearch = { action: "review", millis: Number(timeMenu.value) };
    update({ requestedSearch, tab: "review", marker: null, resultClosed: true });
  };
  button("review-stop").onclick = hurry;
  graph.onpointerdown = graph.onpointermove = (event) => event.buttons === 1 && jump(event);
  watch(["view", "line", "edition", "requestedSearch", "language", "rows"], show);
}
