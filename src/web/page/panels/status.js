// Says whose turn it is and how the game ended: the players, the status line and the result.

import { element, fillMenu, setText } from "../dom.js";
import { state, update, watch } from "../state.js";
import { moveName, playerLabel, words } from "../text/index.js";
import {
  HUMAN,
  LEVELS,
  actor,
  ending,
  engineThinks,
  enginesTurn,
  humans,
  isOver,
} from "../turn.js";
import { locate } from "../viewer/geometry.js";

const cards = [...element("players").children].map((card) => ({
  card,
  stone: /** @type {HTMLElement} */ (card.querySelector(".stone")),
  name: /** @type {HTMLElement} */ (card.querySelector("b")),
  menu: /** @type {HTMLSelectElement} */ (card.querySelector("select")),
}));

/** @param {number} seat */
function seatName(seat) {
  const colour = state.view.colours?.[seat];
  return colour ? state.notes[colour] || words()[colour] : words().swap2Seats[seat];
}

function showPlayers() {
  const { view, players } = state;
  cards.forEach(({ card, stone, name, menu }, seat) => {
    const active = !isOver() && view.actors[view.at] === seat;
    card.classList.toggle("active", active);
    card.classList.toggle("thinking", active && engineThinks());
    stone.dataset.colour = view.colours?.[seat] ?? "";
    name.textContent = name.title = menu.ariaLabel = seatName(seat);
    fillMenu(menu, [HUMAN, ...LEVELS], playerLabel, players[seat]);
  });
}

/** @param {Api.GameEnd | Api.RecordedResult} end */
const winnerOf = (end) => ("winner" in end ? end.winner : null);

/** @param {Api.GameEnd | Api.RecordedResult} end */
function describe(end) {
  const text = words();
  const winner = winnerOf(end);
  const youWon = humans() === 1 && state.view.colours?.[state.players.indexOf(HUMAN)] === winner;
  const title = !winner ? text.draw : youWon ? text.youWin : text.wins(text[winner]);
  if (!("kind" in end)) return { title, reason: end.resigned ? text.byResignation : text.byRecord };
  if (end.kind === "foul") return { title, reason: text.byFoul(text.fouls[end.foul]) };
  if (end.kind === "five") return { title, reason: text.byFive };
  return {
    title,
    reason: state.view.game.moves.endsWith("passpass") ? text.byPasses : text.byFullBoard,
  };
}

function status() {
  const text = words();
  const { duty, to_move: toMove, actors, at } = state.view;
  const end = ending();
  if (state.tab === "setup") return text.settingUp;
  if (state.requestedSearch) return text.working[state.requestedSearch.action];
  if (engineThinks()) return text.thinking;
  if (end) return `${describe(end).title} · ${describe(end).reason}`;
  if (enginesTurn()) return text.paused(text[toMove]);
  const who = humans() === 1 && actor() === HUMAN ? text.yourTurn : seatName(actors[at]);
  if (duty.kind === "place") return text.toPlace(who, duty.stones, text[toMove]);
  if (duty.kind === "choose") return text.toChoose(who, text[toMove]);
  return humans() === 1 ? text.yourMove(text[toMove]) : text.toMove(text[toMove]);
}

function showResult() {
  const end = ending();
  const { view, flipped } = state;
  element("result").hidden = !end || state.resultClosed || state.tab === "setup";
  if (!end) return;
  const { title, reason } = describe(end);
  element("result-title").textContent = title;
  element("result-reason").textContent = reason;
  element("result-stone").dataset.colour = winnerOf(end) ?? "";
  // The result goes to the half of the board where it hides least of the five.
  const decisive = view.outcome?.kind === "five" ? view.outcome.row[2] : view.moves.at(-1)?.point;
  const inFirstRows = decisive !== undefined && locate(decisive)[1] < (view.rows - 1) / 2;
  element("result").classList.toggle("low", inFirstRows !== flipped);
}

function showVariant() {
  const { game, columns, rows } = state.view;
  const parts = [words().rules[game.rule], `${columns}×${rows}`, ...(game.swap2 ? ["Swap2"] : [])];
  element("variant").textContent = parts.join(" · ");
}

function announceMove() {
  const { moves, at } = state.view;
  const last = moves[at - 1];
  element("spoken").textContent = last
    ? words().played(at, words()[last.colour], moveName(last.point))
    : "";
}

export function initStatus() {
  cards.forEach(({ menu }, seat) => {
    menu.onchange = () => {
      const [first, second] = state.players;
      update({ players: seat === 0 ? [menu.value, second] : [first, menu.value] });
    };
  });
  element("result-close").onclick = () => update({ resultClosed: true });
  watch(["view"], announceMove);
  watch(
    [
      "view",
      "notes",
      "players",
      "paused",
      "requestedSearch",
      "tab",
      "resultClosed",
      "flipped",
      "language",
    ],
    () => {
      showVariant();
      showPlayers();
      showResult();
      setText(element("status"), status());
    },
  );
}
