// Keeps a review's list and graph in step with its board.

import { button, element } from "../../viewer/elements.js";
import { Replay } from "../../viewer/replay.js";

/** @type {{ game: ReplayedGame, moves: { number: number, better: Point | null }[] }} */
const review = JSON.parse(element("data").textContent);
const list = element("moves");
/** The list and the graph each have one item for each of `review.moves`. */
const rows = [...list.querySelectorAll("li")];
const columns = [...document.querySelectorAll("#graph rect")];
const mistakes = review.moves.filter(({ better }) => better).map(({ number }) => number);

/**
 * Not scrollIntoView, which on a phone would scroll the board out of sight.
 * @param {HTMLElement} row
 */
function reveal(row) {
  const top = row.offsetTop - list.scrollTop;
  if (top < 0 || top + row.offsetHeight > list.clientHeight) {
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }
}

const replay = new Replay((played) => {
  const current = review.moves.findIndex(({ number }) => number === played.length);
  for (const items of [rows, columns]) {
    items.forEach((item, index) => item.classList.toggle("current", index === current));
  }
  if (rows.length > 0) reveal(rows[Math.max(0, current)]);
  const better = review.moves[current]?.better;
  return { advice: better ? [better] : [] };
});

for (const items of [rows, columns]) {
  items.forEach((item, index) =>
    item.addEventListener("click", () => replay.goTo(review.moves[index].number)),
  );
}
button("mistake").disabled = mistakes.length === 0;
button("mistake").onclick = () =>
  replay.goTo(mistakes.find((number) => number > replay.at) ?? mistakes[0]);
replay.open(review.game);
