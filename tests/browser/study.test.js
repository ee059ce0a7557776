// Studying: analysis, solving, review and set-up positions.

import assert from "node:assert/strict";

import { scenario, useBrowser } from "./harness.js";

useBrowser();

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
  await board.hasAddress(/white=h8i8j8&/);
  await board.tab("Solve");
  await board.check("By fours (VCF)");
  await board.press("Find a win");
  await board.shows("#verdict", "Black has no win by fours");
  await board.press("Find defences");
  await board.shows("#verdict", "2 defences to White’s win by fours");
  await board.tab("Set up");
  await board.check("White to move");
  await board.tab("Solve");
  await board.press("Find a win");
  await board.shows("#verdict", "White wins by force");
  await board.isAt(0, 3);
  await board.choose("#proof button");
  await board.isAt(1, 3);
  await board.keys("ArrowRight");
  await board.isAt(2, 3);
  await board.press("Play this line");
  await board.shows("#status", "White wins");
  assert.match(
    String(await board.save("sgf")),
    /AW\[hh\]\[ih\]\[jh\]PL\[W\]\s*;W\[..\]C\[White wins by fours/,
  );
});

scenario(
  "a set-up cannot make a five, and one from a link is not searched",
  { at: "black=a1b1c1d1" },
  async (board, page) => {
    await board.tab("Set up");
    await board.click("e1");
    await board.shows("#message", "cannot hold a finished five");
    await page.evaluate(() => (location.hash = "black=a1b1c1d1e1"));
    await board.shows("#status", "cannot hold a finished five");
    await board.tab("Solve");
    await board.shows("#solve:disabled", "Find a win");
  },
);

scenario(
  "a candidate is played by a click, and a loss is not green",
  { at: "black=h8i8j8k8&white=a1a3&first=white" },
  async (board) => {
    await board.tab("Analysis");
    await board.check("Live analysis");
    await board.choose("#lines .rate.losing", "Loss in");
    await board.isAt(1);
    await board.shows("#lines .rate.winning", "Win in 1");
  },
);

scenario("a review excuses a file's given stones", {}, async (board, page) => {
  const given = ["8,8", "8,9", "9,8", "9,9", "10,8", "1,1", "1,15", "15,1"].map((it) => `${it},0`);
  await board.open(
    "given.psq",
    ["Piskvorky 15x15, 11:11, 0", ...given, "15,15,90", "-1"].join("\n"),
  );
  await board.isAt(9);
  await board.tab("Review");
  await page.select("#review-time", "100");
  await board.press("Review the game");
  await board.shows("#review-note", "After move 9");
  assert.deepEqual(await board.texts("#mistakes b"), ["9. o15"]);
});

scenario(
  "a review goes on beside a move, and says when it was stopped",
  { at: "h8a1o15a15o1c3m13c13m3e5" },
  async (board, page) => {
    await board.tab("Review");
    await page.select("#review-time", "3000");
    await board.press("Review the game");
    await board.shows("#review-note", "of 10 moves");
    await board.play("k11");
    await board.press("Stop");
    await board.shows("#review-note", /^Stopped: only the last \d of 10/);
  },
);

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
    await board.tab("Set up");
    for (const rule of ["renju", "freestyle"]) await page.select("#setup-rule", rule);
    await board.settles();
    await board.reload();
    await board.tab("Review");
    await board.shows("#mistakes", "Missed win");
    const dot = await (await page.$("#graph .slip:last-child"))?.boundingBox();
    await page.mouse.click(
      Number(dot?.x) + Number(dot?.width) / 2,
      Number(dot?.y) + Number(dot?.height) / 2,
    );
    await board.isAt(8, 9);
    assert.match(String(await board.save("sgf")), /\(;B\[aa\]\)\s*\(;B\[lh\]C\[Better than/);
  },
);

/** Runs in the page: an analysis whose lines come in the order that a test gives to `rank`. */
function scriptAnalysis() {
  const { fetch } = window;
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const line = (/** @type {string[]} */ [move, reply]) => ({
    move,
    twins: [],
    continuation: [reply],
    reasons: [],
    win_rate: 0.5,
    forced: null,
  });
  window.fetch = async (url, options) =>
    url === "api/analyze" ? new Response(readable) : fetch(url, options);
  Reflect.set(window, "rank", (/** @type {string[][]} */ lines) => {
    const progress = { depth: 1, nodes: 1, seconds: 1, lines: lines.map(line) };
    writer.write(new TextEncoder().encode(`${JSON.stringify({ progress })}\n`));
  });
}

scenario(
  "the line on the board keeps to the row under the pointer",
  { at: "h8", prepare: scriptAnalysis, serverOnly: true },
  async (board, page) => {
    const lines = [
      ["c3", "d3"],
      ["m12", "n12"],
    ];
    /** @param {string[][]} order */
    const rank = async (order) => {
      await page.evaluate((order) => Reflect.get(window, "rank")(order), order);
      await board.shows("#lines .entry:first-child b", order[0][0]);
    };
    const drawn = () =>
      Promise.all(["d3", "n12"].map(async (at) => (await board.seenAt(at)) !== "wood"));
    await board.tab("Analysis");
    await board.check("Live analysis");
    await rank(lines);
    await page.hover("#lines .entry");
    assert.deepEqual(await drawn(), [true, false]);
    await rank(lines.toReversed());
    assert.deepEqual(await drawn(), [false, true]);
  },
);
