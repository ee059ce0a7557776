// The pages that `review --html` and `report --html` write, opened from disk.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { scenario, touchScreen, useBrowser } from "./harness.js";
import { executable } from "./site.js";

useBrowser();

const LONG_NAME = "</script><b>an_engine_whose_name_goes_on_and_on_2027.1";
const folder = mkdtempSync(path.join(tmpdir(), "wuzi-pages-"));
after(() => rmSync(folder, { recursive: true }));

/**
 * Runs a subcommand with `--html`, and gives the address of the page that it writes.
 * @param {string} name
 * @param {string} command
 */
function writePage(name, command) {
  execFileSync(executable(), [...command.split(" "), "--html", name], {
    cwd: folder,
    stdio: "pipe",
  });
  return pathToFileURL(path.join(folder, name)).href;
}

mkdirSync(path.join(folder, "match"));
for (const file of ["match.json", "games.jsonl"]) {
  const sample = readFileSync(new URL(`../arena/sample/${file}`, import.meta.url), "utf8");
  writeFileSync(path.join(folder, "match", file), sample.replaceAll("Old", LONG_NAME));
}
writeFileSync(path.join(folder, "puzzle.sgf"), "(;GM[4]SZ[15]RU[0]AB[aa]AW[oo]PL[W];W[hh];B[ii])");
const report = writePage("report.html", "report match");
const review = writePage("review.html", "review h8h9i8i9j8j9k8g8a1 --nodes 2000");
const puzzle = writePage("puzzle.html", "review puzzle.sgf --nodes 100");
const bottomReport = writePage("bottom-report.html", "report match --rows bottom");
const bottomReview = writePage("bottom-review.html", "review c3d5 --rows bottom --nodes 100");

scenario("a review steps back to the empty board", { url: review }, async (board, page) => {
  await board.isAt(9);
  assert.deepEqual([await board.seenAt("h8"), await board.seenAt("g8")], ["black", "white"]);
  await page.keyboard.press("ArrowLeft");
  await board.shows("li.current", "g8");
  assert.equal(await board.seenAt("a1"), "wood");
  await board.choose("li", "h8");
  await board.isAt(1, 9);
  await board.press("Previous move");
  await board.isAt(0, 9);
  assert.equal(await board.seenAt("h8"), "wood");
  assert.deepEqual(await board.texts(".current"), []);
  await page.keyboard.press("End");
  await board.isAt(9);
});

scenario(
  "a review's graph and its mistakes lead to moves",
  { url: review },
  async (board, page) => {
    await board.choose("#graph rect", /^3\./);
    await board.isAt(3, 9);
    await page.focus("#slider");
    await board.keys("End", "ArrowLeft");
    await board.isAt(8, 9);
    await board.press("Next mistake");
    await board.shows("li.current", /missed win.*l8/is);
  },
);

scenario("a review keeps the stones that were set up", { url: puzzle }, async (board, page) => {
  const seen = () => Promise.all(["a1", "o15", "h8", "i9"].map((point) => board.seenAt(point)));
  assert.deepEqual(await seen(), ["black", "white", "white", "black"]);
  await page.keyboard.press("Home");
  assert.deepEqual(await seen(), ["black", "white", "wood", "wood"]);
});

scenario("a report's games are reached by keyboard", { url: report }, async (board, page) => {
  await page.focus("#ending");
  await board.keys("Tab", "Tab", "Enter");
  await board.shows("#players", /^Game 2:/);
  await page.keyboard.press("ArrowDown");
  await board.shows("#players", /^Game 3:/);
  await board.keys("ArrowUp", "ArrowUp");
  await board.shows("#caption", "1–0 by five");
  assert.equal(await board.seenAt("a1"), "black");
  await page.keyboard.press("Home");
  await board.shows("#caption", "The empty board");
  assert.equal(await board.seenAt("a1"), "wood");
  await page.keyboard.press("ArrowRight");
  await board.shows("#pos", /^a1$/);
});

scenario("a review counts rows from the bottom", { url: bottomReview }, async (board) => {
  await board.shows("li.current", "d5");
  assert.deepEqual([await board.seenAt("c13"), await board.seenAt("d11")], ["black", "white"]);
});

scenario("a report counts rows from the bottom", { url: bottomReport }, async (board) => {
  await board.keys("Home", "ArrowRight");
  await board.shows("#pos", /^a15$/);
  assert.equal(await board.seenAt("a1"), "black");
});

scenario("a report's games are filtered", { url: report }, async (board, page) => {
  await page.select("#result", "Draws");
  await board.shows("#caption", "½–½");
  await page.select("#ending", "five");
  await board.shows("#range", "no such game");
  await page.click("h1");
  await page.keyboard.press("ArrowLeft");
  assert.ok(!(await board.isVisible("#board")));
});

for (const [name, url] of Object.entries({ report, review })) {
  const narrow = { screen: touchScreen(320, 640), url };
  scenario(`a phone cuts nothing off the ${name}`, narrow, async (board, page) => {
    const cut = await page.evaluate(() =>
      [...document.querySelectorAll("html, h1, p, li, #list td")]
        .filter((part) => part.scrollWidth > Math.min(part.clientWidth, 320))
        .map((part) => part.textContent),
    );
    assert.deepEqual(cut, []);
    if (url === report) await board.shows("#list", LONG_NAME);
    await board.choose("#to-start");
    await board.shows("#place", /^0 /);
  });
}
