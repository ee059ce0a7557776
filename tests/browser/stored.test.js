// What version 0.1.0 left in bookmarks and in the browser.

import assert from "node:assert/strict";

import { scenario, useBrowser } from "./harness.js";

useBrowser();

scenario("every form of address opens", {}, async (board, page) => {
  for (const [address, variant, status, at, moves] of /** @type {const} */ ([
    ["h8i9j8", "Freestyle · 15×15", "White to move", 3, 3],
    ["rule=renju&size=15&moves=h8i9j8&at=2", "Renju", "Black to move", 2, 3],
    ["size=20x12&black=h8i8&white=a1&walls=c3&first=white", "20×12", "White to move", 0, 0],
    ["moves=h8h9k6c3m12&swap2=more-white", "Swap2", "White to move", 5, 5],
    ["moves=h8&from=bookmark&action=review", "15×15", "White to move", 1, 1],
  ])) {
    await page.evaluate((hash) => (location.hash = hash), address);
    await board.isAt(at, moves);
    await board.shows("#variant", variant);
    await board.shows("#status", status);
  }
});

scenario("stored preferences are kept", { at: "h8" }, async (board, page) => {
  const preferences = { language: "zh", theme: "dark", numbers: true, flipped: true, lines: 5 };
  await page.evaluate(
    (text) => localStorage.setItem("wuzi.preferences.1", text),
    JSON.stringify(preferences),
  );
  await board.reload();
  await board.shows("#status", "轮到白方落子");
  assert.equal(await page.$eval("html", (root) => root.dataset.theme), "dark");
  assert.equal(await board.valueOf("#line-count"), "5");
});

scenario("a tab's session of version 1 survives a reload", { at: "h8" }, async (board, page) => {
  const empty = { rule: "renju", size: "15", black: "", white: "", walls: "", first: "black" };
  const view = (/** @type {string} */ moves) => ({ game: { ...empty, moves, swap2: null } });
  const source = "(;FF[4]GM[4]SZ[15]RU[4]PB[Ann]EV[Cup];B[hh]C[Centre];W[ii])";
  const result = { winner: "white", resigned: true };
  const session = {
    view: view("h8a1"),
    notes: { black: "Ann", white: "", comments: ["", "Centre"], result, source },
    players: ["human", "7"],
    mainLine: { view: view("h8i9j10") },
  };
  await page.evaluate((session) => {
    history.replaceState({ version: 1, session }, "", "#rule=renju&size=15&moves=h8a1");
    history.replaceState = () => {};
  }, session);
  await board.reload();
  await board.shows("#status", /White wins.*resignation/);
  await board.shows(".player b", "Ann");
  assert.equal(await board.valueOf("select[aria-label=White]"), "7");
  assert.match(
    String(await board.save("sgf")),
    /EV\[Cup\].*C\[Centre\].*W\[ii\];B\[jj\].*W\[aa\]/s,
  );
});
