// Playing: against the engine, between two people, and the engine against itself.

import assert from "node:assert/strict";

import { scenario, touchScreen, useBrowser } from "./harness.js";

useBrowser();

/**
 * Holds back the page's next request to the referee, until `release` is called.
 * @param {import("puppeteer-core").Page} page
 */
async function holdReferee(page) {
  const hold = await page.evaluateHandle(() => {
    const { fetch } = window;
    const hold = { reached: false, release() {} };
    window.fetch = async (url, options) => {
      if (url === "api/view" && !hold.reached) {
        hold.reached = true;
        await new Promise((resume) => (hold.release = () => resume(null)));
      }
      return fetch(url, options);
    };
    return hold;
  });
  return {
    reached: () => page.waitForFunction(({ reached }) => reached, {}, hold),
    release: () => hold.evaluate(({ release }) => release()),
  };
}

scenario("a person beats the engine by following the hints", {}, async (board, page) => {
  await board.newGame(["Play Wuzi", "I play Black"], { level: "1", time: "200" });
  for (let moves = 0; await page.$("#hint:enabled"); moves += 2) {
    await board.press("Hint");
    await board.shows("#message", /^Hint: /);
    await board.click((await board.texts("#message"))[0].replace("Hint: ", ""));
    await board.shows("#place", new RegExp(`^(${moves + 1}|${moves + 2}) `));
    await board.shows("#status", /Your move|win/);
  }
  await board.shows("#result", "You win!");
  await board.press("Play again");
  await board.isAt(0);
});

scenario("two people play to a win", {}, async (board) => {
  await board.newGame(["Two people"]);
  await board.play("h8");
  await board.shows("#status", "White to move");
  await board.play("h9 i8 i9 j8 j9 k8 k9 l8");
  await board.shows("#result", "Black wins");
  await board.shows("[role=status]", "Black wins · Five in a row");
  assert.deepEqual(
    [await board.seenAt("l8"), await board.seenAt("k9"), await board.seenAt("l9")],
    ["black", "white", "wood"],
  );
  await board.click("a8");
  await board.shows("[role=alert]", "The game is over");
  await board.press("Undo");
  await board.isAt(8);
  assert.ok(!(await board.isVisible("#result")));
  await board.press("Redo");
  await board.shows("#result", "Black wins");
});

scenario(
  "a clicked stone does not wait for the server",
  { at: "h8", serverOnly: true },
  async (board, page) => {
    const referee = await holdReferee(page);
    await board.click("i9");
    await page.mouse.move(0, 0);
    assert.equal(await board.seenAt("i9"), "white");
    await board.isAt(1);
    await referee.release();
    await board.isAt(2);
  },
);

scenario("a full board is a draw", {}, async (board) => {
  await board.newGame(["Two people"], { width: "5" });
  await board.play("a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5");
  await board.shows("#result", "Draw");
});

scenario(
  "a taken and a forbidden point say why",
  { at: "rule=renju&moves=f8a1g8a3h6a5h7a7" },
  async (board) => {
    await board.click("g8");
    await board.shows("[role=alert]", "g8 is taken");
    await board.click("h8");
    await board.shows("[role=alert]", "h8 is forbidden to Black: double three");
    await board.isAt(8);
  },
);

scenario("undo ends a search, and move now hurries one", {}, async (board, page) => {
  await board.newGame(["Two people"]);
  await board.play("h8 i9");
  await board.press("Settings");
  await page.select("#move-time", "60000");
  await page.keyboard.press("Escape");
  await page.select("select[aria-label=White]", "max");
  await board.play("j7");
  await board.shows("#status", "thinking");
  await board.click("a1");
  await board.shows("[role=alert]", "It is Wuzi’s turn");
  await board.press("Undo");
  await board.isAt(2);
  await board.shows("#status", "Your move");
  await board.play("k6");
  await board.press("Move now");
  await board.isAt(4);
  await board.press("Undo");
  await board.isAt(2);
});

scenario("the engine opens as Black, and a resignation can be taken back", {}, async (board) => {
  await board.newGame(["I play White"], {
    level: "classic",
    rule: "caro",
    width: "20",
    height: "12",
  });
  await board.isAt(1);
  await board.shows("#variant", "Caro · 20×12");
  await board.press("Resign");
  await board.shows("#result", /Black wins.*By resignation/s);
  await board.press("Undo");
  await board.shows("#status", "Your move, as White");
});

scenario("the engine plays itself to the end, and can be paused", {}, async (board) => {
  await board.newGame(["Watch Wuzi"], { level: "classic", width: "5" });
  await board.press("Pause");
  await board.shows("#status", "paused");
  await board.press("Resume");
  await board.shows("#result", /wins|Draw/);
});

scenario("two people go through all of Swap2", {}, async (board) => {
  await board.newGame(["Two people", "Open with Swap2"]);
  await board.shows("#status", "Opener: place 3 stones");
  await board.play("h8 h9 k6");
  await board.press("Add two");
  await board.shows("#status", "Chooser: place 2 stones");
  await board.play("c3 m12");
  await board.click("a1");
  await board.shows("[role=alert]", "Choose a colour first");
  await board.press("Take White");
  await board.shows("#status", "White to move");
  assert.deepEqual(await board.texts(".player b"), ["White", "Black"]);
});

scenario("the engine opens a game of Swap2", {}, async (board) => {
  await board.newGame(["Open with Swap2", "I choose"], { level: "max", time: "200" });
  await board.isAt(3);
  await board.press("Take Black");
  await board.isAt(4);
  await board.shows("#status", "Your move, as Black");
});

scenario("the keyboard alone plays, on a flipped board too", { at: "h8" }, async (board, page) => {
  await page.focus("#board");
  await board.keys("ArrowUp", "Enter");
  await board.shows("#spoken", "Move 2: White h7");
  await board.keys("f", "ArrowUp");
  await board.shows("#spoken", "h8, Black");
  board.flipped = true;
  assert.equal(await board.seenAt("h7"), "white");
  await board.keys("Enter", "ArrowUp", "Enter");
  await board.isAt(3);
  await page.keyboard.press("u");
  await board.isAt(2);
});

scenario(
  "a Chinese phone plays by touch",
  { screen: touchScreen(360, 740), language: "zh-CN", at: "h8" },
  async (board, page) => {
    await board.shows("#status", "轮到白方落子");
    await board.click("i9");
    await board.isAt(2);
    await board.press("设置");
    await board.check("触屏上点两次才落子");
    await board.press("完成");
    for (const point of ["a1", "b2", "b2"]) await board.click(point);
    await board.shows("#spoken", "第 3 手：黑方 b2");
    const [visible, whole, pixels] = await page.evaluate(() => [
      document.documentElement.clientWidth,
      document.documentElement.scrollWidth,
      document.querySelector("canvas")?.width,
    ]);
    assert.deepEqual([whole, pixels], [visible, 2 * (Number(visible) - 16)]);
  },
);

scenario("a reload loses nothing, and another tab changes nothing", {}, async (board, page) => {
  await board.newGame(["Play Wuzi"], { level: "classic", rule: "standard" });
  await board.click("h8");
  await board.isAt(2);
  await board.keys("Home");
  await board.hasAddress(/at=0/);

  const other = await board.openTab(await board.address());
  await other.isAt(0, 2);
  await other.page.select("select[aria-label=White]", "human");
  await other.play("a1 b2 c3");

  await page.bringToFront();
  await board.reload();
  await board.isAt(0, 2);
  await board.shows("#variant", "Standard");
  assert.equal(await board.valueOf("select[aria-label=White]"), "classic");
  await board.press("Undo");
  await board.isAt(0);
  await board.press("Redo");
  await board.isAt(2);

  await board.newGame(["Two people"]);
  await board.isAt(0);
  await page.evaluate(() => history.back());
  await board.isAt(2);
});

scenario(
  "passes are shown, and two are a draw",
  { at: "h8passi9passpass" },
  async (board, page) => {
    await board.shows("#result", /Draw.*Both sides passed/s);
    await board.press("Move 2: White pass");
    await board.isAt(2, 5);
    await page.focus("#board");
    await board.shows("#spoken", "h8, Black");
  },
);

scenario(
  "a pause holds although the engine's move is on its way",
  { serverOnly: true },
  async (board, page) => {
    await board.newGame(["Watch Wuzi"], { level: "classic" });
    await board.shows("#place", /^[1-9]/);
    const referee = await holdReferee(page);
    await referee.reached();
    const [before] = await board.texts("#place");
    await board.press("Pause");
    await referee.release();
    await board.isAt(parseInt(before) + 1);
    await board.shows("#status", "paused");
  },
);

/** Runs in the page: its time passes only when a test says so. */
function holdTime() {
  performance.now = () => Number(sessionStorage.getItem("now"));
}

scenario(
  "a clock runs for the side to move, and ends the game",
  { prepare: holdTime },
  async (board, page) => {
    const setTime = (/** @type {number} */ seconds) =>
      page.evaluate((now) => sessionStorage.setItem("now", String(now)), 1000 * seconds);
    await board.newGame(["Two people"], { clock: "60000", increment: "2000" });
    await board.play("h8");
    await setTime(20);
    await board.shows("time.running", "0:40");
    await board.play("i9");
    await setTime(25);
    await board.shows("time.running", "0:55");
    await board.reload();
    await board.press("Pause");
    await board.shows("#status", "The clock is stopped");
    await setTime(500);
    await board.press("Resume");
    await board.shows("time.running", "0:55");
    assert.deepEqual(await board.texts("time"), ["0:55", "0:42"]);
    await setTime(556);
    await board.shows("#result", /White wins.*On time/s);
    assert.match(String(await board.save("sgf")), /RE\[W\+.*W\[ii\]C\[20000ms\]/s);
    await board.press("Undo");
    await board.shows("time.running", "1:00");
  },
);
