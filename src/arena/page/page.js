// @ts-check
// Draws a match report from its data. Names reach the page only as text nodes.
"use strict";

/**
 * @typedef {{value: ?number, low: ?number, high: ?number}} Elo Null stands for infinite.
 * @typedef {{engines: number[], points: [number, Elo][]}} Curve
 * @typedef {{rule: string, width: number, height: number}} Board
 * @typedef {{board: number, number: number, seats: number[], winner: ?number, ending: string,
 *   detail: ?string, opening: number, moves: string, five: string, ms: number[]}} Game
 */

const PAGE_LENGTH = 20;

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

/** @type {{names: string[], boards: Board[], tables: string[][][], notes: string[], curves: Curve[], games: Game[]}} */
const data = JSON.parse(byId("data").textContent);

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
function html(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Object<string, string | number>, ...children: (Node | string)[]) => Element} */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS(byId("board").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @type {(cells: string[], tag?: string) => HTMLElement} */
const row = (cells, tag = "td") => html("tr", ...cells.map((cell) => html(tag, cell)));

/** @type {(id: string, labels: string[], changed: () => void) => void} */
function offer(id, labels, changed) {
  byId(id).append(...labels.map((label) => new Option(label)));
  byId(id).onchange = changed;
}

function showSummary() {
  const boards = new Set(data.boards.map((b) => `${b.rule} ${b.width}×${b.height}`));
  document.title = byId("title").textContent = data.names.join(" v ");
  byId("subtitle").textContent = `${data.games.length} games, ${[...boards].join(", ")}`;
  for (const [headings, ...rows] of data.tables) {
    const table = html("div", html("table", row(headings, "th"), ...rows.map((r) => row(r))));
    table.className = "scroll";
    byId("tables").append(table);
  }
  byId("notes").append(...data.notes.map((note) => html("li", note)));
}

/** About five round numbers that cover a range. @type {(low: number, high: number) => number[]} */
function ticks(low, high) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(high - low, 5) / 5));
  const step = unit * ([1, 2, 5].find((n) => (high - low) / (n * unit) <= 6) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

function showChart() {
  const points = data.curves[byId("pairing").selectedIndex]?.points ?? [];
  // The first intervals are so wide that they would flatten the rest.
  const settled = points.slice(Math.floor(points.length / 8));
  const values = settled.flatMap(([, elo]) => [elo.low ?? 0, elo.high ?? 0, elo.value ?? 0]);
  const levels = ticks(Math.min(-1, ...values), Math.max(1, ...values));
  const [bottom, top] = [levels[0], levels[levels.length - 1]];
  const games = points[points.length - 1]?.[0] ?? 1;
  /** @type {(count: number) => number} */
  const x = (count) => 55 + (925 * count) / games;
  /** @type {(elo: number) => number} */
  const y = (elo) => 230 - (220 * (Math.min(top, Math.max(bottom, elo)) - bottom)) / (top - bottom);
  /** @type {(pick: (elo: Elo) => number) => string[]} */
  const trace = (pick) => points.map(([count, elo]) => `${x(count)},${y(pick(elo))}`);
  const band = [...trace((e) => e.high ?? top), ...trace((e) => e.low ?? bottom).reverse()];
  const curve = trace((e) => e.value ?? (e.low === null ? bottom : top));
  byId("chart").replaceChildren(
    ...levels.flatMap((elo) => [
      svg("line", { x1: x(0), x2: x(games), y1: y(elo), y2: y(elo), class: elo ? "grid" : "zero" }),
      svg("text", { x: 47, y: y(elo) + 4, "text-anchor": "end" }, `${elo > 0 ? "+" : ""}${elo}`),
    ]),
    ...ticks(0, games)
      .filter((count) => count <= games)
      .map((count) => svg("text", { x: x(count), y: 252, "text-anchor": "middle" }, `${count || "games"}`)),
    svg("polygon", { points: band.join(" "), class: "band" }),
    svg("polyline", { points: curve.join(" "), class: "curve" }),
  );
}

/** The games that pass the filters, and the place among them of the one on the board. */
const view = { games: data.games, chosen: 0 };

/** @type {(pos: string) => string[]} */
const pointsOf = (pos) => pos.match(/[a-z]\d+/g) ?? [];
/** @type {(game: Game) => string} */
const resultOf = (game) => (game.winner === null ? "½–½" : ["1–0", "0–1"][game.winner]);

function filterGames() {
  const loser = byId("result").selectedIndex - 2;
  const ending = byId("ending").selectedIndex ? byId("ending").value : null;
  /** @type {(game: Game) => number} */
  const loserOf = (game) => (game.winner === null ? -1 : game.seats[1 - game.winner]);
  view.games = data.games.filter(
    (game) => (loser < -1 || loserOf(game) === loser) && (!ending || game.ending === ending),
  );
  choose(0);
}

/** @param {number} place */
function choose(place) {
  view.chosen = Math.max(0, Math.min(place, view.games.length - 1));
  const first = view.chosen - (view.chosen % PAGE_LENGTH);
  const shown = view.games.slice(first, first + PAGE_LENGTH);
  const rows = shown.map((game, index) => {
    const names = game.seats.map((seat) => data.names[seat]);
    const line = row([`${game.number}`, ...names, resultOf(game), game.ending]);
    line.classList.toggle("chosen", first + index === view.chosen);
    line.onclick = () => choose(first + index);
    return line;
  });
  byId("list").replaceChildren(row(["Game", "Black", "White", "Result", "Ending"], "th"), ...rows);
  const range = `${first + 1}–${first + shown.length} of ${view.games.length}`;
  byId("range").textContent = shown.length ? range : "no such game";
  byId("earlier").disabled = first === 0;
  byId("later").disabled = first + PAGE_LENGTH >= view.games.length;
  byId("viewer").hidden = !shown.length;
  if (shown.length) showMove(Infinity);
}

/** @type {(board: Board) => Element[]} */
function grid({ width, height }) {
  const columns = Array.from({ length: width }, (_, x) => [
    svg("line", { x1: x, x2: x, y1: 0, y2: height - 1 }),
    svg("text", { x, y: -0.85 }, String.fromCharCode(97 + x)),
  ]);
  const rows = Array.from({ length: height }, (_, y) => [
    svg("line", { x1: 0, x2: width - 1, y1: y, y2: y }),
    svg("text", { x: -0.85, y }, `${y + 1}`),
  ]);
  return [...columns, ...rows].flat();
}

/** Shows the chosen game with so many stones down. @param {number} wanted */
function showMove(wanted) {
  const game = view.games[view.chosen];
  const board = data.boards[game.board];
  const moves = pointsOf(game.moves);
  const count = Math.max(0, Math.min(wanted, moves.length));
  const over = count === moves.length;
  const marked = over && game.five ? pointsOf(game.five) : [moves[count - 1]];
  const stones = moves.slice(0, count).map((point, index) => {
    const [x, y] = [point.charCodeAt(0) - 97, Number(point.slice(1)) - 1];
    const kinds = [index % 2 ? "white" : "black"];
    if (index < game.opening) kinds.push("opening");
    if (marked.includes(point)) kinds.push("marked");
    const circle = svg("circle", { cx: x, cy: y, r: 0.45 });
    return svg("g", { class: kinds.join(" ") }, circle, svg("text", { x, y }, `${index + 1}`));
  });
  byId("board").setAttribute("viewBox", `-1.3 -1.3 ${board.width + 1.1} ${board.height + 1.1}`);
  byId("board").replaceChildren(...grid(board), ...stones);

  const [black, white] = game.seats.map((seat) => data.names[seat]);
  const time = count > game.opening ? `${game.ms[count - game.opening - 1]} ms` : "opening";
  const move = count ? `${count}. ${moves[count - 1]} (${time})` : "The empty board";
  const ending = `${resultOf(game)} by ${game.ending}${game.detail ? `: ${game.detail}` : ""}`;
  byId("players").textContent = `Game ${game.number}: ${black} (Black) v ${white} (White)`;
  byId("caption").textContent = over ? `${move}. ${ending}` : move;
  byId("pos").textContent = moves.slice(0, count).join("");
  Object.assign(byId("move"), { max: moves.length, value: count });
}

/** @type {(moves: number) => void} */
const step = (moves) => showMove(byId("move").valueAsNumber + moves);

byId("earlier").onclick = () => choose(view.chosen - PAGE_LENGTH);
byId("later").onclick = () => choose(view.chosen + PAGE_LENGTH);
byId("back").onclick = () => step(-1);
byId("forward").onclick = () => step(1);
byId("move").oninput = () => step(0);
document.onkeydown = (event) => {
  const moves = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const inField = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (moves && !inField && view.games.length) step(moves);
};

offer("pairing", data.curves.map((c) => c.engines.map((e) => data.names[e]).join(" over ")), showChart);
offer("result", ["Any result", "Draws", ...data.names.map((name) => `Lost by ${name}`)], filterGames);
offer("ending", ["Any ending", ...new Set(data.games.map((game) => game.ending))], filterGames);
showSummary();
showChart();
filterGames();
