// Says whose turn it is and how the game ended: the players, the status line and the result.

import { element, setText } from "../dom.js";
import { state, update, watch } from "../state.js";
import { moveName, words } from "../text/index.js";
import { describeRefusal } from "../text/faults.js";
import { HUMAN, actor, ending, engineThinks, enginesTurn, humans, isOver } from "../turn.js";
import { fillLevels } from "./level-menu.js";

const cards = [...element("players").children].map((card) => ({
  card,
  stone: /** @type {HTMLElement} */ (card.querySelector(".stone")),
  name: /** @type {HTMLElement} */ (card.querySelector("b")),
  menu: /** @type {HTMLSelectElement} */ (card.querySelector("select")),
}));

/** @param {number} seat */
function seatName(seat) {
  const colour = state.view.colours?.[seat];
  return colour
    ? state.game.packed.players[colour === "black" ? 0 : 1] || words()[colour]
    : words().swap2Seats[seat];
}

function showPlayers() {
  const { view, players } = state;
  cards.forEach(({ card, stone, name, menu }, seat) => {
    const active = !isOver() && view.actors[view.at] === seat;
    card.classList.toggle("active", active);
    card.classList.toggle("thinking", active && engineThinks());
    stone.dataset.colour = view.colours?.[seat] ?? "";
    name.textContent = name.title = menu.ariaLabel = seatName(seat);
    fillLevels(menu, [HUMAN], players[seat]);
  });
}

/** @param {Api.GameEnd | Api.NotedResult} end */
const winnerOf = (end) => ("winner" in end ? end.winner : null);

/** @param {string} ending */
function reasonOffBoard(ending) {
  const { byResignation, byTime, byRecord } = words();
  return ending === "resignation" ? byResignation : ending === "time" ? byTime : byRecord;
}

/** @param {Api.GameEnd | Api.NotedResult} end */
function describe(end) {
  const text = words();
  const winner = winnerOf(end);
  const youWon = humans() === 1 && state.view.colours?.[state.players.indexOf(HUMAN)] === winner;
  const title = !winner ? text.draw : youWon ? text.youWin : text.wins(text[winner]);
  if (!("kind" in end)) return { title, reason: reasonOffBoard(end.ending) };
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
  if (state.marker) return text.marking;
  if (state.illegal) return describeRefusal(state.illegal.refusal);
  if (state.view.standing_five) return text.standingFive;
  if (state.requestedSearch) return text.working[state.requestedSearch.action];
  if (engineThinks()) return text.thinking;
  if (end) return `${describe(end).title} · ${describe(end).reason}`;
  if (enginesTurn()) return text.paused(text[toMove]);
  if (state.clock && state.paused) return text.clockStopped(text[toMove]);
  const who = humans() === 1 && actor() === HUMAN ? text.yourTurn : seatName(actors[at]);
  if (duty.kind === "place") return text.toPlace(who, duty.stones, text[toMove]);
  if (duty.kind === "choose") return text.toChoose(who, text[toMove]);
  return humans() === 1 ? text.yourMove(text[toMove]) : text.toMove(text[toMove]);
}

function showResult() {
  const end = ending();
  element("result").hidden = !end || state.resultClosed || state.tab === "setup";
  // The card says the same, but a screen reader still hears the status.
  element("status").classList.toggle("unseen", !element("result").hidden);
  if (!end) return;
  const { title, reason } = describe(end);
  element("result-title").textContent = title;
  element("result-reason").textContent = reason;
  element("result-stone").dataset.colour = winnerOf(end) ?? "";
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
      "edition",
      "marker",
      "rows",
      "players",
      "paused",
      "requestedSearch",
      "tab",
      "resultClosed",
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
