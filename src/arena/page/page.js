// Draws a match report from its data. Names reach the page only as text nodes.

import { button, element, find, make, select } from "../../viewer/elements.js";
import { Replay } from "../../viewer/replay.js";

/**
 * @typedef {{value: ?number, low: ?number, high: ?number}} Elo Null stands for infinite.
 * @typedef {{engines: number[], points: [number, Elo][]}} EloCurve
 * @typedef {{rule: string, columns: number, rows: number, flipped: boolean}} MatchBoard
 * @typedef {{board: number, number: number, seats: number[], winner: ?number, ending: string,
 *   detail: ?string, opening: number, moves: string, five: string, ms: number[]}} ListedGame
 */

const GAMES_PER_PAGE = 20;
const CHART_HEIGHT = 260;

/**
 * @type {{names: string[], boards: MatchBoard[], tables: string[][][], notes: string[],
 *   curves: EloCurve[], games: ListedGame[]}}
 */
const report = JSON.parse(element("data").textContent);
const chart = find("chart", SVGSVGElement);

/** @type {(tag: "td" | "th", cells: (Node | string)[]) => HTMLElement} */
const tableRow = (tag, cells) => make("tr", "", ...cells.map((cell) => make(tag, "", cell)));

/** @type {(id: string, labels: string[], changed: () => void) => void} */
function offer(id, labels, changed) {
  select(id).append(...labels.map((text) => new Option(text)));
  select(id).onchange = changed;
}

function showSummary() {
  const boards = new Set(report.boards.map((b) => `${b.rule} ${b.columns}×${b.rows}`));
  document.title = element("title").textContent = report.names.join(" v ");
  element("subtitle").textContent = `${report.games.length} games, ${[...boards].join(", ")}`;
  for (const [headings, ...rows] of report.tables) {
    const table = make("table", "", tableRow("th", headings));
    table.append(...rows.map((cells) => tableRow("td", cells)));
    element("tables").append(make("div", "scroll", table));
  }
  element("notes").append(...report.notes.map((note) => make("li", "", note)));
}

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => Element} */
function chartPart(tag, attributes, text = "") {
  const part = document.createElementNS(chart.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, `${value}`);
  part.append(text);
  return part;
}

/**
 * About five round numbers that cover a range.
 * @type {(low: number, high: number) => number[]}
 */
function ticks(low, high) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(high - low, 5) / 5));
  const step = unit * ([1, 2, 5].find((n) => (high - low) / (n * unit) <= 6) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** Draws in the page's own pixels, so that the labels stay legible on a phone. */
function showChart() {
  const points = report.curves[select("pairing").selectedIndex]?.points ?? [];
  // The first intervals are so wide that they would flatten the rest.
  const settled = points.slice(Math.floor(points.length / 8));
  const values = settled.flatMap(([, elo]) => [elo.low ?? 0, elo.high ?? 0, elo.value ?? 0]);
  const levels = ticks(Math.min(-1, ...values), Math.max(1, ...values));
  const [bottom, top] = [levels[0], levels[levels.length - 1]];
  const games = points.at(-1)?.[0] ?? 1;
  /** @type {(count: number) => number} */
  const x = (count) => 55 + ((chart.clientWidth - 75) * count) / games;
  /** @type {(elo: number) => number} */
  const y = (elo) =>
    10 + ((CHART_HEIGHT - 40) * (top - Math.min(top, Math.max(bottom, elo)))) / (top - bottom);
  /** @type {(pick: (elo: Elo) => number) => string[]} */
  const trace = (pick) => points.map(([count, elo]) => `${x(count)},${y(pick(elo))}`);
  const band = [...trace((e) => e.high ?? top), ...trace((e) => e.low ?? bottom).reverse()];
  const curve = trace((e) => e.value ?? (e.low === null ? bottom : top));
  chart.setAttribute("height", `${CHART_HEIGHT}`);
  chart.replaceChildren(
    ...levels.flatMap((elo) => [
      chartPart("path", { d: `M${x(0)} ${y(elo)}H${x(games)}`, class: elo ? "grid" : "zero" }),
      chartPart("text", { x: 47, y: y(elo) + 4, class: "level" }, `${elo > 0 ? "+" : ""}${elo}`),
    ]),
    ...ticks(0, games)
      .filter((count) => count <= games)
      .map((count) =>
        chartPart("text", { x: x(count), y: CHART_HEIGHT - 8 }, `${count || "games"}`),
      ),
    chartPart("polygon", { points: band.join(" "), class: "band" }),
    chartPart("polyline", { points: curve.join(" "), class: "curve" }),
  );
  const pairing = select("pairing").value;
  element("legend").textContent = pairing && `${pairing}. The band is the 95% interval.`;
}

/** The games that pass the filters, and the place among them of the one on the board. */
const listed = { games: report.games, chosen: 0 };

/** @type {(game: ListedGame) => string} */
const resultOf = (game) => (game.winner === null ? "½–½" : ["1–0", "0–1"][game.winner]);
/** @type {(game: ListedGame) => string[]} */
const namesOf = (game) => game.seats.map((seat) => report.names[seat]);

const replay = new Replay((played, atEnd) => {
  const game = listed.games[listed.chosen];
  const count = played.length;
  const time = count > game.opening ? `${game.ms[count - game.opening - 1]} ms` : "opening";
  const move = count ? `${count}. ${played.at(-1)} (${time})` : "The empty board";
  const ending = `${resultOf(game)} by ${game.ending}${game.detail ? `: ${game.detail}` : ""}`;
  element("caption").textContent = atEnd ? `${move}. ${ending}` : move;
  element("pos").textContent = played.join("");
});

function filterGames() {
  const loser = select("result").selectedIndex - 2;
  const ending = select("ending").selectedIndex ? select("ending").value : null;
  /** @type {(game: ListedGame) => number} */
  const loserOf = (game) => (game.winner === null ? -1 : game.seats[1 - game.winner]);
  listed.games = report.games.filter(
    (game) => (loser < -1 || loserOf(game) === loser) && (!ending || game.ending === ending),
  );
  choose(0);
}

/** @type {(game: ListedGame, place: number) => HTMLElement} */
function gameRow(game, place) {
  const opener = make("button", "", `${game.number}`);
  opener.ariaLabel = `Game ${game.number}`;
  const result = make("span", "", `${resultOf(game)} `, make("small", "quiet", game.ending));
  const [black, white] = namesOf(game);
  const names = [make("span", "Black", black), make("span", "White", white)];
  const row = tableRow("td", [opener, ...names, result]);
  row.ariaCurrent = String(place === listed.chosen);
  row.onclick = ({ detail: clicks }) => {
    chooseAndFocus(place);
    // On a phone the board is below the list. The keyboard, which makes no clicks, stays in it.
    if (clicks > 0) element("viewer").scrollIntoView({ block: "nearest" });
  };
  row.onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    chooseAndFocus(place + step);
  };
  return row;
}

/**
 * Lists the page of games that has the one at `place`, and puts that one on the board.
 * @param {number} place
 */
function choose(place) {
  const { games } = listed;
  listed.chosen = Math.max(0, Math.min(place, games.length - 1));
  const first = listed.chosen - (listed.chosen % GAMES_PER_PAGE);
  const shown = games.slice(first, first + GAMES_PER_PAGE);
  element("rows").replaceChildren(...shown.map((game, index) => gameRow(game, first + index)));
  const range = `${first + 1}–${first + shown.length} of ${games.length}`;
  element("range").textContent = shown.length ? range : "no such game";
  button("earlier").disabled = first === 0;
  button("later").disabled = first + GAMES_PER_PAGE >= games.length;
  const game = games.at(listed.chosen);
  element("viewer").hidden = !game;
  if (!game) return replay.close();
  const [black, white] = namesOf(game);
  element("players").textContent = `Game ${game.number}: ${black} (Black) v ${white} (White)`;
  replay.open({ ...report.boards[game.board], ...game, given: game.opening });
}

/**
 * Choosing makes the rows anew, which would leave the keyboard nowhere.
 * @param {number} place
 */
function chooseAndFocus(place) {
  choose(place);
  element("rows").querySelectorAll("button")[listed.chosen % GAMES_PER_PAGE].focus();
}

button("earlier").onclick = () => choose(listed.chosen - GAMES_PER_PAGE);
button("later").onclick = () => choose(listed.chosen + GAMES_PER_PAGE);
const pairings = report.curves.map(({ engines }) => engines.map((engine) => report.names[engine]));
offer(
  "pairing",
  pairings.map((names) => names.join(" over ")),
  showChart,
);
offer(
  "result",
  ["Any result", "Draws", ...report.names.map((name) => `Lost by ${name}`)],
  filterGames,
);
offer("ending", ["Any ending", ...new Set(report.games.map((game) => game.ending))], filterGames);
showSummary();
showChart();
addEventListener("resize", showChart);
filterGames();
