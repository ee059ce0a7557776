// @ts-check
// Steps through the reviewed moves. Without it the page shows the last position.

const list = /** @type {HTMLElement} */ (document.querySelector("ol"));
const rows = [...list.querySelectorAll("li")];
const columns = [...document.querySelectorAll("#graph rect")];
const better = document.createElementNS("http://www.w3.org/2000/svg", "circle");
better.id = "better";
document.querySelector("#board svg")?.append(better);
let current = 0;

/** @param {number} index A row's place in the list. */
function show(index) {
  const row = rows[index];
  if (!row) return;
  current = index;
  const { number, x, y } = row.dataset;
  for (const stone of document.querySelectorAll("[data-move]")) {
    const ahead = Number(stone.getAttribute("data-move")) - Number(number);
    stone.classList.toggle("hidden", ahead > 0);
    stone.classList.toggle("current", ahead === 0);
  }
  for (const mark of document.querySelectorAll(".end")) {
    mark.classList.toggle("hidden", index < rows.length - 1);
  }
  for (const items of [rows, columns]) {
    items.forEach((item, place) => item.classList.toggle("current", place === index));
  }
  better.setAttribute("cx", x ?? "0");
  better.setAttribute("cy", y ?? "0");
  better.setAttribute("r", x ? "14" : "0");
  const top = row.offsetTop - list.scrollTop;
  if (top < 0 || top + row.offsetHeight > list.clientHeight) {
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }
}

function showNextMistake() {
  const mistakes = rows.flatMap((row, index) => (row.dataset.x ? [index] : []));
  show(mistakes.find((index) => index > current) ?? mistakes[0] ?? current);
}

for (const items of [rows, columns]) {
  items.forEach((item, index) => item.addEventListener("click", () => show(index)));
}
document.getElementById("back")?.addEventListener("click", () => show(current - 1));
document.getElementById("forward")?.addEventListener("click", () => show(current + 1));
document.getElementById("mistake")?.addEventListener("click", showNextMistake);
addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft") show(current - 1);
  if (key === "ArrowRight") show(current + 1);
});
show(rows.length - 1);
