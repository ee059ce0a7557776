// Seeded random clicks, keys, undos and reloads, under which no move may be lost unless deleted.

import assert from "node:assert/strict";

import { scenario, useBrowser } from "./harness.js";

/** @import { Board } from "./board.js" */

useBrowser();

const STEPS = 160;
/** So few points that lines meet and fork, and no five can be made. */
const POINTS = ["a1", "c1", "e2", "b3", "d4", "a5", "c5", "e5"];
const KEYS = /** @type {const} */ ([
  "ArrowLeft",
  "ArrowLeft",
  "ArrowRight",
  "ArrowUp",
  "ArrowDown",
  "Home",
  "End",
]);

/**
 * Every line that the Moves tab lists, as its moves from the start, and the one on the board.
 * @param {Board} board
 */
async function listed(board) {
  await board.settles();
  return board.page.$$eval("#tree > div", (rows) => {
    /** @type {string[][]} The latest line at each indent. */
    const latest = [];
    const found = { lines: /** @type {string[]} */ ([]), current: "" };
    for (const chip of rows.flatMap((row) => [...row.querySelectorAll("button")])) {
      const indent = Number(chip.parentElement?.dataset.indent);
      const [, number, point] = /(\d+): \w+ (\w+)/.exec(chip.ariaLabel ?? "") ?? [];
      const goesOn = latest[indent]?.length === Number(number) - 1;
      const before = (goesOn ? latest[indent] : latest[indent - 1]) ?? [];
      latest.splice(indent, Infinity, [...before.slice(0, Number(number) - 1), point]);
      found.lines.push(latest[indent].join(""));
      if (chip.ariaCurrent === "true") found.current = latest[indent].join("");
    }
    return found;
  });
}

/**
 * Does one thing at random, and gives its name.
 * @type {(board: Board, below: (count: number) => number) => Promise<string>}
 */
async function act(board, below) {
  const chips = await board.page.$$("#tree button");
  /** @type {[name: string, weight: number, act: () => Promise<unknown>][]} */
  const actions = [
    ["play", 12, () => board.click(POINTS[below(POINTS.length)])],
    ["step", 7, () => board.keys(KEYS[below(KEYS.length)])],
    ["jump", 2, async () => chips[below(chips.length)]?.click()],
    ["undo", 6, () => board.keys("u")],
    ["redo", 2, () => board.keys("r")],
    ["promote", 1, () => board.choose("#promote")],
    ["comment", 1, () => board.page.type("#comment", "x").then(() => board.keys("Escape"))],
    ["delete", 1, () => board.keys("Delete")],
    ["reload", 1, () => board.reload()],
  ];
  const lots = actions.flatMap((action) => Array.from({ length: action[1] }, () => action));
  const [name, , run] = lots[below(lots.length)];
  await run();
  return name;
}

for (const seed of [1, 2]) {
  scenario(
    `no move is lost, with seed ${seed}`,
    { at: "size=5&players=human-human" },
    async (board) => {
      let random = seed;
      const below = (/** @type {number} */ count) =>
        (random = (random * 48271) % 2147483647) % count;
      /** @type {Set<string>} The lines that have been played and never deleted. */
      const owed = new Set();
      let before = await listed(board);
      for (let step = 0; step < STEPS; step++) {
        const name = await act(board, below);
        const after = await listed(board);
        const gone = before.lines.filter((line) => !after.lines.includes(line));
        const where = `step ${step}, ${name}`;
        if (name === "reload") assert.deepEqual(after, before, where);
        if (name === "delete")
          assert.ok(
            gone.every((line) => line.startsWith(before.current)),
            where,
          );
        else if (name !== "undo" && name !== "redo") assert.deepEqual(gone, [], where);
        // Redo takes lines away only where it deletes them again.
        const deleted = name === "undo" ? [] : gone;
        for (const line of after.lines) owed.add(line);
        for (const line of owed) if (deleted.some((it) => line.startsWith(it))) owed.delete(line);
        before = after;
      }

      // What was undone last is still there for redo, which may also delete again.
      while (await board.page.$("#redo:enabled")) {
        await board.keys("r");
        const after = await listed(board);
        const gone = before.lines.filter((line) => !after.lines.includes(line));
        for (const line of owed) if (gone.some((it) => line.startsWith(it))) owed.delete(line);
        before = after;
      }
      assert.ok(owed.size > 10, `only ${owed.size} lines were put to the test`);
      assert.deepEqual(
        [...owed].filter((line) => !before.lines.includes(line)),
        [],
      );
      assert.equal(String(await board.save("sgf")).match(/;[BW]\[/g)?.length, before.lines.length);
    },
  );
}
