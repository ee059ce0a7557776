// Studying: files, analysis, solving, review and set-up positions.

import assert from "node:assert/strict";

import { scenario, useBrowser } from "./harness.js";

useBrowser();

const SGF =
  "(;GM[4]SZ[15]RU[renju]PB[<b>Ann</b>]PW[李四];B[hh];W[ii]C[<img src=x> is text](;B[jh])(;B[aa]))";

scenario("a file is opened, survives a reload, and is saved", {}, async (board) => {
  await board.open("game.sgf", SGF);
  await board.isAt(3);
  await board.press("Move 2: White i9");
  await board.hasAddress(/at=2/);
  await board.reload();
  await board.shows("#comment", "<img src=x> is text");
  await board.shows("#variant", "Renju");
  assert.deepEqual(await board.texts(".player b"), ["<b>Ann</b>", "李四"]);

  assert.match(
    String(await board.save("sgf")),
    /PB\[<b>Ann<\/b>\].*C\[<img src=x> is text\].*B\[jh\].*B\[aa\]/s,
  );
  assert.match(String(await board.save("psq")), /^Piskvorky 15x15.*\n8,8,0\r?\n9,9,0\r?\n10,8,0/);
  assert.equal(String(await board.save("pos")), "h8i9j8\n");
  await board.shows("[role=alert]", "pos cannot hold");
});

scenario("games are dropped and pasted, and a bad one loses nothing", {}, async (board, page) => {
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File(["Piskvorky 20x20, 11:11, 0\r\n10,10,0\r\n11,11,0\r\n-1\r\n"], "a.psq"),
    );
    document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  });
  await board.isAt(2);
  await board.shows("#variant", "20×20");
  await board.paste("H8 I9 T20");
  await board.isAt(3);
  await board.paste("h8h8");
  await board.shows("[role=alert]", "h8 is taken");
  await board.paste("h8".repeat(600_000));
  await board.shows("[role=alert]", "limit of 1 MiB");
  await board.isAt(3);
  await board.paste(new URL("#rule=caro&moves=a1", page.url()).href);
  await board.isAt(1);
});

scenario("a bad address says why, and gives an empty board", { at: "size=99" }, async (board) => {
  await board.shows("[role=alert]", "a side is from 5 to 26");
  await board.isAt(0);
});

scenario("analysis shows reasons, lines and heat", { at: "h8a1i8a3j8" }, async (board, page) => {
  await board.tab("Analysis");
  await board.check("Live analysis");
  await board.shows("#lines .entry", "stops the open three");
  assert.equal((await board.texts("#lines .entry")).length, 3);
  await page.select("#line-count", "1");
  await board.play("o15");
  await board.shows("#lines .entry", /Win in 2.*makes an open four/);

  const pictures = new Set();
  const look = async () =>
    pictures.add(await page.evaluate(() => document.querySelector("canvas")?.toDataURL()));
  for (const map of ["Offence", "Defence", "No heat map"]) {
    await board.check(map);
    await look();
  }
  await page.hover("#lines .entry");
  await look();
  assert.equal(pictures.size, 4);
});

scenario("analysis names a move's mirror images", { at: "h8" }, async (board) => {
  await board.tab("Analysis");
  await board.check("Live analysis");
  await board.shows("#lines .entry", /same as \w+ \w+ \w+/);
});

scenario("a position is set up, solved and played out", {}, async (board) => {
  await board.tab("Set up");
  await board.check("White");
  for (const point of ["h8", "i8", "a1", "j8", "a1"]) await board.click(point);
  await board.hasAddress(/white=h8i8j8$/);
  await board.tab("Solve");
  await board.check("By fours (VCF)");
  await board.press("Find a win");
  await board.shows("#verdict", "Black has no win");
  await board.press("Find defences");
  await board.shows("#verdict", "2 defences");
  await board.tab("Set up");
  await board.check("White to move");
  await board.tab("Solve");
  await board.press("Find a win");
  await board.shows("#verdict", "White wins by force");
  await board.press("Play this line");
  await board.shows("#result", "White wins");
});

scenario(
  "a review finds the missed win, and its graph jumps",
  { at: "h8h9i8i9j8j9k8g8a1" },
  async (board, page) => {
    await board.tab("Review");
    await page.select("#review-time", "100");
    await board.press("Review the game");
    await board.shows("#review-note", "After move 9");
    await board.choose("#mistakes .entry", /9\. a1.*Missed win.*Better: l8/);
    await board.isAt(8, 9);
    const { width } = (await (await page.$("#graph"))?.boundingBox()) ?? assert.fail("no graph");
    await page.click("#graph", { offset: { x: width / 3, y: 20 } });
    await board.isAt(3, 9);
    await board.play("c3");
    await board.isAt(4);
    await board.press("Back to the game");
    await board.isAt(3, 9);
    await board.shows("#mistakes", "Missed win");
  },
);
