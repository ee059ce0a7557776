// The games of a file: a bar to step through them, and a list to search. The list makes only the
// rows that are in sight.

import { chooseGame } from "../actions/open.js";
import { button, element, find, input, make, stoneIcon } from "../dom.js";
import { state, update, watch } from "../state.js";
import { count, words } from "../text/index.js";

/** As in the style sheet. */
const ROW_HEIGHT = 54;
const dialog = find("games-dialog", HTMLDialogElement);
const list = element("game-list");
const search = input("game-search");

/** The indices of the games that match, and the place among them that the keyboard is at. */
const found = { games: /** @type {number[]} */ ([]), active: 0 };
/** @type {WeakMap<WorkSource, string[]>} */
const searchTexts = new WeakMap();

/** Without case and accents, so that "soosorv" finds "Soosõrv". */
const plain = (/** @type {string} */ text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** A game's number in its file, where those that could not be read count too. */
const numberOf = (/** @type {number} */ index) => state.work.source.games[index].summary.number;

function filter() {
  const { source } = state.work;
  const texts =
    searchTexts.get(source) ??
    source.games.map(({ players, summary }) => plain([...players, summary.event].join("\n")));
  searchTexts.set(source, texts);
  const terms = plain(search.value).split(/\s+/).filter(Boolean);
  const matches = (/** @type {number} */ index) =>
    terms.every((term) => texts[index].includes(term) || term === `#${numberOf(index)}`);
  found.games = [...texts.keys()].filter(matches);
  element("game-rows").style.height = `${found.games.length * ROW_HEIGHT}px`;
  element("game-count").textContent = words().gamesFound(
    count(found.games.length),
    count(texts.length),
  );
  activate(Math.max(0, found.games.indexOf(state.index)));
}

/** @param {number} place */
function activate(place) {
  found.active = Math.max(0, Math.min(place, found.games.length - 1));
  const top = found.active * ROW_HEIGHT;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
  search.setAttribute("aria-activedescendant", `game-${found.games[found.active]}`);
  showRows();
}

/** @type {(index: number, place: number) => HTMLElement} */
function gameRow(index, place) {
  const { players, summary } = state.work.source.games[index];
  const { result, moves, event } = summary;
  const score = !result ? "" : { black: "1–0", white: "0–1", draw: "½–½" }[result.winner ?? "draw"];
  const names = /** @type {const} */ (["black", "white"]).map((colour, seat) =>
    make("span", "", stoneIcon(colour), make("span", "", players[seat] || words()[colour])),
  );
  const about = [words().moveCount(moves), event].filter(Boolean).join(" · ");
  const row = make(
    "div",
    "",
    make("small", "", String(numberOf(index))),
    ...names,
    make("b", "", score),
    make("small", "", about),
  );
  Object.assign(row, {
    id: `game-${index}`,
    role: "option",
    ariaSelected: String(place === found.active),
  });
  row.style.top = `${place * ROW_HEIGHT}px`;
  row.onclick = () => choose(index);
  return row;
}

function showRows() {
  const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - 4);
  const shown = found.games.slice(first, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 9);
  element("game-rows").replaceChildren(
    ...shown.map((index, place) => gameRow(index, first + place)),
  );
}

/** @param {number | undefined} index */
function choose(index) {
  if (index === undefined) return;
  dialog.close();
  chooseGame(index);
}

/** @param {KeyboardEvent} event */
function followKey(event) {
  const page = Math.floor(list.clientHeight / ROW_HEIGHT);
  const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page }[event.key];
  if (event.isComposing) return;
  if (step) activate(found.active + step);
  else if (event.key === "Enter") choose(found.games[found.active]);
  else return;
  event.preventDefault();
}

function showBar() {
  const { work, index } = state;
  element("games").hidden = work.count < 2;
  element("choose-game").textContent = words().gameOf(
    count(numberOf(index)),
    count(numberOf(work.count - 1)),
  );
  button("previous-game").disabled = index === 0;
  button("next-game").disabled = index === work.count - 1;
  search.placeholder = words().searchGames;
}

function showDialog() {
  if (!state.choosing) return dialog.close();
  dialog.showModal();
  filter();
}

export function initChooser() {
  button("choose-game").onclick = () => update({ choosing: true });
  button("previous-game").onclick = () => chooseGame(state.index - 1);
  button("next-game").onclick = () => chooseGame(state.index + 1);
  dialog.onclose = () => update({ choosing: dialog.open });
  search.oninput = filter;
  search.onkeydown = followKey;
  list.onscroll = showRows;
  watch(["work"], () => (search.value = ""));
  watch(["work", "index", "language"], showBar);
  watch(["choosing", "work"], showDialog);
}
