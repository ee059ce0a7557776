// Opening and saving: collections, libraries, warnings, and the end from which rows are counted.

import assert from "node:assert/strict";

import { scenario, useBrowser } from "./harness.js";
import { startServer } from "./site.js";

useBrowser();

const SGF =
  "(;GM[4]SZ[15]RU[renju]PB[<b>Ann</b>]PW[李四];B[hh];W[ii]C[<img src=x> is text](;B[jh])(;B[aa]))";
const LIB_HEADER = [0xff, ...Buffer.from("RenLib"), 0xff, 3, 4, ...Array(10).fill(0xff)];
/** h8, and then h7 or i7, counted from the top. */
const LIBRARY = Buffer.from([...LIB_HEADER, 0x78, 0, 0x68, 0xc0, 0x69, 0x40]);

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
  await board.shows("#warnings", "psq cannot hold the rule");
  assert.equal(String(await board.save("pos")), "h8i9j8\n");
  await board.shows("#warnings", /^pos cannot hold variations/);
  await board.press("Close the warnings");
  assert.ok(!(await board.isVisible("#notice")));
});

scenario("games are dropped and pasted, and a bad one loses nothing", {}, async (board, page) => {
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const psq = "Piskvorky 20x20, 11:11, 0\r\n10,10,0\r\n11,11,0\r\n-1\r\n";
    dataTransfer.items.add(new File([psq], "a.psq"));
    document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  });
  await board.isAt(2);
  await board.shows("#variant", "20×20");
  await board.paste("H8 I9 T20");
  await board.isAt(3);
  for (const [text, complaint] of [
    ["h8h8", "h8 is taken"],
    ["https://example.org/guide#rules", "not points of the board"],
    ["https://example.org/?page=2#from=feed", "names no game"],
  ]) {
    await board.paste(text);
    await board.shows("#message", complaint);
  }
  await page.evaluate(() => (location.hash = "size=99"));
  await board.shows("#message", "a side is from 5 to 26");
  await board.hasAddress(/moves=h8i9t20/);
  await board.isAt(3);
  await board.paste(new URL("#rule=caro&moves=a1", page.url()).href);
  await board.isAt(1);
});

scenario("a bad address says why, and gives an empty board", { at: "size=99" }, async (board) => {
  await board.shows("[role=alert]", "a side is from 5 to 26");
  await board.isAt(0);
});

scenario(
  "a file with no rule does not take the board's",
  { at: "rule=renju&size=9" },
  async (board) => {
    await board.open("double-three.pos", "f8a1g8a3h6a5h7a7h8a9");
    await board.isAt(10);
    await board.shows("#variant", "Freestyle · 15×15");
    await board.shows("#message", "Freestyle is assumed");
  },
);

scenario("an ambiguous text can be read the other way", {}, async (board) => {
  await board.paste("h8\ni9\nj10");
  await board.isAt(3);
  await board.press("Read it the other way");
  await board.shows("#game-count", "3 of 3 games");
});

scenario("a collection is searched, edited and saved whole", {}, async (board, page) => {
  const names = (/** @type {number} */ index) =>
    index === 4321 ? "PB[Zoë]PW[王五]" : "PB[Ann]PW[Bo]";
  const game = (/** @type {number} */ index) =>
    `(;SZ[15]${names(index)}RE[W+R]C[${"game ".repeat(40)}${index}];B[hh];W[${index === 7 ? "hh" : "ii"}])\n`;
  await board.open("many.sgf", Array.from({ length: 6000 }, (_, index) => game(index)).join(""));
  await board.shows("#game-count", "5,999 of 5,999 games");
  await board.shows("#warnings", "Game 8 is left out. Move 2: h8 is taken");
  assert.ok((await board.texts("[role=option]")).length < 30);
  await page.type("#game-search", "#4322 zoe");
  await board.shows("#game-count", /^1 of/);
  await board.choose("[role=option]", "王五");
  await board.shows("#choose-game", "Game 4,322 of 6,000");
  await board.keys("ArrowLeft");
  await board.isAt(1, 2);
  await board.play("a1");
  await board.keys("g");
  await board.shows("#game-count", /^1 of/);
  await board.press("Close");
  await board.press("Next game");
  await board.shows("#choose-game", "Game 4,323");

  await board.reload();
  const saved = String(await board.save("sgf"));
  await board.shows("#warnings", "what could not be read");
  assert.equal(saved.match(/RE\[W\+R\]/g)?.length, 5999);
  assert.match(saved, /Zoë[^(]*\(;W\[ii\]\)\s*\(;W\[aa\]\)/);
  assert.match(String(await board.save("sgf", "This game")), /^[^(]*\([^(]*game 4322\][^(]*$/);
  await board.choose("#save");
  assert.equal(await board.valueOf("#scope :checked"), "all");
});

scenario("a library keeps its own names for points, unless told", {}, async (board) => {
  await board.open("openings.lib", LIBRARY);
  await board.shows("#variant", "Renju");
  await board.press("Move 2: White i9");
  await board.hasAddress(/rows=bottom&moves=h8i9/);
  assert.equal(await board.seenAt("i7"), "white");
  assert.equal(String(await board.save("pos")), "h8i9\n");
  assert.deepEqual(await board.save("lib"), LIBRARY);

  await board.paste(`${await board.address()}j10`);
  await board.isAt(3);
  assert.equal(await board.seenAt("j6"), "black");
  await board.press("Settings");
  await board.check("At the top");
  await board.press("Done");
  await board.shows("#tree button", "Move 3: Black j6");
  assert.equal(await board.seenAt("j6"), "black");
});

scenario("faults and warnings are in Chinese too", { language: "zh-CN" }, async (board) => {
  await board.open("cut.sgf", "(;SZ[15];B[hh];W[hh])");
  await board.shows("#message", /^无法打开。第 1 行：第 2 手：h8 已有棋子$/);
  await board.open("odd.sgf", "(;SZ[15]RU[象棋];B[hh]C[好])");
  await board.shows("#warnings", "未知的规则“象棋”按无禁手读取");
  await board.save("pos");
  await board.shows("#warnings", /^pos 格式无法保存注释$/);
});

scenario("a file that is opened again points to its edited copy", {}, async (board) => {
  await board.open("game.sgf", SGF);
  await board.isAt(3);
  await board.play("c3");
  await board.reload();
  await board.open("game.sgf", SGF);
  await board.shows("#warnings", "under Recent");
  await board.press("Recent");
  await board.choose("#recent-list .entry", "Edited");
  await board.isAt(4);
});

scenario("serve --rows names the points of any game", { serverOnly: true }, async (board) => {
  const server = await startServer("0", "--rows", "bottom");
  try {
    const tab = await board.openTab(server.url);
    await tab.open("game.sgf", "(;SZ[15];B[cc])");
    await tab.shows("#tree button", "Move 1: Black c13");
    assert.equal(await tab.seenAt("c3"), "black");
  } finally {
    await server.stop();
  }
});
