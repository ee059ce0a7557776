// The pages that `review --html` and `report --html` write, opened from disk.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { PHONE, executable, scenario, useBrowser } from "./harness.js";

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

scenario("a review steps back to the empty board", { url: review }, async (board, page) => {
  await board.isAt(9);
  assert.deepEqual([await board.seenAt("h8"), await board.seenAt("g8")], ["black", "white"]);
  await page.keyboard.press("ArrowLeft");
  await board.shows("li.current", "g8");
  assert.equal(await board.seenAt("a1"), "wood");
  await page.locator("li", { hasText: "h8" }).first().click();
  await board.isAt(1, 9);
  await board.press("Previous move");
  await board.isAt(0, 9);
  assert.equal(await board.seenAt("h8"), "wood");
  assert.equal(await page.locator(".current").count(), 0);
  await page.keyboard.press("End");
  await board.isAt(9);
});

scenario(
  "a review's graph and its mistakes lead to moves",
  { url: review },
  async (board, page) => {
    await page.locator("#graph rect").nth(2).click();
    await board.isAt(3, 9);
    await page.getByRole("slider").fill("8");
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
  await page.getByLabel("Ending").focus();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await board.shows("#players", /^Game 2:/);
  await page.keyboard.press("ArrowDown");
  await board.shows("#players", /^Game 3:/);
  for (const key of ["ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await board.shows("#caption", "1–0 by five");
  assert.equal(await board.seenAt("a1"), "black");
  await page.keyboard.press("Home");
  await board.shows("#caption", "The empty board");
  assert.equal(await board.seenAt("a1"), "wood");
  await page.keyboard.press("ArrowRight");
  await board.shows("#pos", /^a1$/);
});

scenario("a report's games are filtered", { url: report }, async (board, page) => {
  await page.getByLabel("Result").selectOption("Draws");
  await board.shows("#caption", "½–½");
  await page.getByLabel("Ending").selectOption("five");
  await board.shows("#range", "no such game");
  await page.click("h1");
  await page.keyboard.press("ArrowLeft");
  assert.ok(await page.locator("#board").isHidden());
});

for (const [name, url] of Object.entries({ report, review })) {
  const narrow = { ...PHONE, viewport: { width: 320, height: 640 }, url };
  scenario(`a phone cuts nothing off the ${name}`, narrow, async (_, page) => {
    const cut = await page.evaluate(() =>
      [...document.querySelectorAll("html, h1, p, li, #list td")]
        .filter((part) => part.scrollWidth > Math.min(part.clientWidth, 320))
        .map((part) => part.textContent),
    );
    assert.deepEqual(cut, []);
    if (url === report) assert.ok((await page.innerText("#list")).includes(LONG_NAME));
  });
}
