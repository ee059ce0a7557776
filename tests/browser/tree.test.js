// The tree: variations, their order, comments and labels, and undo for all of them.

import assert from "node:assert/strict";

import { scenario, useBrowser } from "./harness.js";

useBrowser();

/** @param {import("./board.js").Board} board */
const savedLines = async (board) =>
  String(await board.save("sgf")).replace(/^\(;[^;(]*|\)\n$|\n/g, "");

scenario("a move anywhere starts a variation", { at: "h8i9j10" }, async (board) => {
  await board.keys("ArrowLeft");
  await board.isAt(2, 3);
  await board.play("a1 a2");
  await board.press("Move 1: Black h8");
  await board.isAt(1, 4);
  await board.play("b2");
  assert.equal(await savedLines(board), ";B[hh](;W[ii](;B[jj])(;B[aa];W[ab]))(;W[bb])");

  await board.keys("ArrowLeft");
  await board.isAt(1, 2);
  await board.play("i9");
  await board.isAt(2, 3);
  await board.keys("ArrowRight", "ArrowDown");
  await board.shows("#spoken", "Move 3: Black a1");
  await board.keys("Home", "End");
  await board.shows("#spoken", "Move 4: White a2");
});

scenario("every kind of edit is undone and redone", { at: "h8i9" }, async (board, page) => {
  const stages = [String(await board.save("sgf"))];
  for (const edit of [
    () => board.keys("ArrowLeft").then(() => board.play("a1")),
    () => board.press("Promote"),
    () => page.type("#comment", "Use R, S and [N]").then(() => board.keys("Escape")),
    () => board.press("Label").then(() => board.click("c3")),
    () => board.check("△").then(() => board.click("h8")),
    () => board.tab("Set up").then(() => board.click("d4")),
    () => board.check("White to move"),
    () => page.select("#setup-rule", "renju"),
    () => board.tab("Moves").then(() => board.press("Resign")),
    () => board.press("Move 2: White i9").then(() => board.press("Delete")),
  ]) {
    await edit();
    await board.settles();
    stages.push(String(await board.save("sgf")));
  }
  assert.equal(new Set(stages).size, stages.length);
  assert.match(
    stages.at(-1) ?? "",
    /W\[aa\]C\[Use R, S and \[N\\\]\]TR\[hh\]LB\[cc:A\];AB\[dd\]PL\[W\]/,
  );

  await board.reload();
  for (const stage of stages.toReversed().slice(1)) {
    await board.press("Undo");
    await board.settles();
    assert.equal(String(await board.save("sgf")), stage);
  }
  await board.reload();
  await board.keys(...stages.slice(1).map(() => /** @type {const} */ ("r")));
  await board.settles();
  assert.equal(String(await board.save("sgf")), stages.at(-1));
});

scenario(
  "a won game outlasts a take-back and another move",
  { at: "h8h9i8i9j8j9" },
  async (board) => {
    await board.play("k8 k9 l8");
    await board.keys("u", "u");
    await board.isAt(7);
    await board.play("g8");
    assert.match(await savedLines(board), /;B\[kh\]\(;W\[gh\]\)\(;W\[ki\];B\[lh\]\)$/);
  },
);

scenario("an undone move waits for redo through other edits", { at: "h8" }, async (board, page) => {
  await board.play("a1");
  await board.keys("u");
  await board.isAt(1);
  await page.type("#comment", "Quiet");
  assert.equal(await savedLines(board), ";B[hh]C[Quiet]");
  await board.reload();
  await board.press("Redo");
  await board.shows("#spoken", "Move 2: White a1");
});

scenario("a file's branches are marked and followed", {}, async (board) => {
  await board.open("tree.sgf", "(;SZ[15];B[hh]LB[aa:X](;W[ii];B[jj])(;W[ig]C[Sharp])(;W[gg]))");
  await board.isAt(3);
  await board.press("Move 1: Black h8");
  await board.isAt(1, 3);
  const middles = ["i9", "i7", "g7", "c3"].map((point) => board.seenAt(point, 0));
  assert.deepEqual(await Promise.all(middles), ["white", "white", "white", "wood"]);
  await board.play("i7");
  await board.shows("#comment", "Sharp");
  assert.equal(await savedLines(board), ";B[hh]LB[aa:X](;W[ii];B[jj])(;W[ig]C[Sharp])(;W[gg])");
  assert.equal(String(await board.save("pos")), "h8i7\n");
});

scenario("a large tree shows only what is near its line", {}, async (board) => {
  const points = [..."abcdefghijklmno"].flatMap((x) => [..."abcd"].map((y) => x + y));
  const replies = [..."abcdefghijklmno"].map((x) => `(;B[${x}o];W[${x}n])`).join("");
  await board.open(
    "wide.sgf",
    `(;SZ[15];B[hh]${points.map((at) => `(;W[${at}]${replies})`).join("")})`,
  );
  await board.isAt(0, 4);
  await board.press("52 more variations");
  await board.press("Move 2: White o4");
  await board.isAt(2, 4);
  assert.ok((await board.texts("#tree button")).length < 40);
  await board.keys("Delete");
  await board.isAt(1, 4);
  assert.equal((await savedLines(board)).match(/;/g)?.length, 1 + 59 * 31);
});

scenario(
  "a line that another rule forbids is kept, and says why",
  { at: "f8a1g8a3h6a5h7a7h8a9" },
  async (board, page) => {
    await board.tab("Set up");
    await page.select("#setup-rule", "renju");
    await board.tab("Moves");
    await board.shows("#status", "Move 10 comes after the end of the game");
    const saved = await board.save("sgf");
    await board.newGame(["Two people"]);
    await board.open("foul.sgf", saved);
    await board.isAt(10);
    await board.keys("ArrowLeft");
    await board.shows("#status", "White wins");
  },
);

scenario("Swap2's choices are undone, and survive a set-up", {}, async (board) => {
  await board.newGame(["Two people", "Open with Swap2"]);
  await board.play("h8 h9 k6");
  for (const [choice, status] of [
    ["Add two", "place 2"],
    ["Take White", "White to move"],
  ]) {
    await board.press(choice);
    await board.shows("#status", status);
    await board.press("Undo");
    await board.shows("#status", "pick a side");
  }
  await board.press("Take Black");
  await board.shows("#status", "White to move");
  await board.tab("Set up");
  await board.check("Wall");
  await board.click("a1");
  await board.hasAddress(/walls=a1/);
  assert.deepEqual(await board.texts(".player b"), ["White", "Black"]);
  await board.save("sgf");
  await board.shows("#warnings", /walls.*Swap2/);
});

scenario("undo stops at the opener's first move as White", {}, async (board, page) => {
  await board.newGame(["Two people", "Open with Swap2"]);
  await board.play("h8 h9 k6");
  await board.press("Take Black");
  await board.shows("#status", "White to move");
  await page.select("select[aria-label=Black]", "classic");
  await board.click("a1");
  await board.isAt(5);
  await board.press("Undo");
  await board.isAt(3);
  await board.shows("#status", "Your move, as White");
});

const OPEN_THREE = "h8a1i8a3j8a5";
const PLAYED = ";B[hh];W[aa];B[ih];W[ac];B[jh];W[ae]";

/** @param {import("./board.js").Board} board */
async function solve(board) {
  await board.tab("Solve");
  await board.press("Find a win");
  await board.shows("#verdict", "Black wins by force");
  await board.tab("Moves");
}

scenario("a move after a game's result is a variation", {}, async (board) => {
  await board.open("resigned.sgf", "(;SZ[15]RE[W+R];B[hh];W[ii])");
  await board.isAt(2);
  await board.play("c3");
  const saved = await board.save("sgf");
  assert.match(String(saved), /RE\[W\+R\].*W\[ii\]\s*\(;\)\s*\(;B\[cc\]\)/s);
  await board.press("Promote");
  assert.match(String(await board.save("sgf")), /^(?!.*RE\[).*W\[ii\];B\[cc\]\)/s);
  await board.shows("#warnings", "result");
  await board.open("again.sgf", saved);
  await board.isAt(2);
  await board.shows("#status", "White wins");
});

scenario("a resignation ends the main line where it is made", { at: "h8i9j8" }, async (board) => {
  await board.keys("ArrowLeft");
  await board.isAt(2, 3);
  await board.press("Resign");
  assert.equal(await savedLines(board), ";B[hh];W[ii](;)(;B[jh])");
});

scenario("a solution is no part of the game that was played", { at: OPEN_THREE }, async (board) => {
  await solve(board);
  const solved = await savedLines(board);
  assert.ok(solved.startsWith(`${PLAYED}(;)(;B[`), solved);
  assert.doesNotMatch(String(await board.save("sgf")), /RE\[/);
  await board.play("o15");
  assert.equal(await savedLines(board), solved.replace("(;)", "(;B[oo])"));
  await board.press("Delete");
  await board.isAt(6);
  assert.equal(await savedLines(board), solved);
  await board.choose("#tree .suggested");
  await board.press("Delete");
  assert.equal(await savedLines(board), PLAYED);
});

scenario(
  "a solution that is played against the engine is the game",
  { at: `moves=${OPEN_THREE}&players=human-classic` },
  async (board) => {
    await solve(board);
    await board.click((await board.texts("#proof button"))[0] ?? "");
    await board.shows("#spoken", "Move 8");
    const saved = String(await board.save("sgf"));
    assert.match(saved, /PW\[Wuzi classic\].*W\[ae\];B\[.h\]C\[[^\]]*\]\s*\(?;W/s);
    assert.doesNotMatch(saved, /RE\[|PB\[/);
  },
);

scenario("a move that is taken back keeps its notes", { at: "h8" }, async (board, page) => {
  await board.play("a1");
  await page.type("#comment", "Too slow");
  await board.keys("Escape");
  await board.play("a2");
  await board.press("Label");
  await board.click("c3");
  await board.press("Label");
  await board.keys("u", "u", "u", "u");
  await board.isAt(1);
  await board.reload();
  await board.play("b5");
  assert.equal(await savedLines(board), ";B[hh](;W[be])(;W[aa]C[Too slow];B[ab]LB[cc:A])");
});

scenario("the time for a Swap2 choice is not saved as a comment", {}, async (board) => {
  await board.newGame(["Two people", "Open with Swap2"], { clock: "3600000" });
  await board.play("h8 h9 k6");
  await board.press("Take White");
  await board.play("a1");
  assert.match(await savedLines(board), /B\[kf\]C\[\d+ms\];;W\[aa\]C\[\d+ms\]$/);
});
