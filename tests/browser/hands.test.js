// Slips of the hand, and small screens.

import assert from "node:assert/strict";

import { scenario, touchScreen, useBrowser } from "./harness.js";

useBrowser();

const WON = "h8h9i8i9j8j9k8k9l8";

/** @type {(board: import("./board.js").Board, name: string) => Promise<void>} */
async function doubleClick(board, name) {
  const { x, y } = await board.middleOf("button", name);
  await board.page.mouse.click(x, y);
  await board.settles();
  await board.page.mouse.click(x, y);
  await board.settles();
}

// The page's clock stands still, so that two clicks are one double click however slow the machine.
const stopTime = () => Object.defineProperty(Event.prototype, "timeStamp", { value: 0 });

scenario(
  "a double click reaches only what was aimed at",
  { at: "moves=h8h9k6&swap2=", prepare: stopTime },
  async (board) => {
    await doubleClick(board, "Add two");
    await board.shows("#status", "place 2 stones");
    await board.press("Undo");
    await doubleClick(board, "Take White");
    await board.shows("#status", "White to move");
    await board.paste(`#${WON}`);
    await doubleClick(board, "Play again");
    await board.choose("#new");
    await doubleClick(board, "Start");
    await board.isAt(0);
  },
);

scenario(
  "a click does not play for a paused engine",
  { at: "moves=h8i9j8&at=1&players=human-1" },
  async (board) => {
    await board.click("a1");
    await board.shows("#message", "Press Resume");
    await board.isAt(1, 3);
  },
);

scenario(
  "after a click on a choice, the arrows step through the game",
  { at: "h8i9j8" },
  async (board, page) => {
    await board.tab("Analysis");
    await board.check("Offence");
    await board.keys("ArrowLeft");
    await board.isAt(2, 3);
    assert.equal(await board.valueOf("#heat :checked"), "offence");
    await board.choose("h1");
    await page.focus("select[aria-label=White]");
    await board.keys("ArrowDown", "ArrowLeft");
    await board.isAt(1, 3);
    assert.equal(await board.valueOf("select[aria-label=White]"), "human");
  },
);

scenario("Enter pauses and resumes", { at: "size=26&players=max-max" }, async (board, page) => {
  await page.focus("#pause");
  await board.keys("Enter");
  await board.shows("#resume:focus", "Resume");
  await board.keys("Enter");
  await board.shows("#pause:focus", "Pause");
});

scenario("rows that were chosen are not overwritten by the columns", {}, async (board) => {
  await board.newGame(["Two people"], { height: "12", width: "20" });
  await board.shows("#variant", "20×12");
  await board.newGame([], { width: "19" });
  await board.shows("#variant", "19×12");
});

/** Runs in the page: the texts that do not fit their boxes, or the window. */
function clipped() {
  const pen = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const parts = [...scope.querySelectorAll("button, select, time, strong, #variant, .player b")];
  return parts
    .filter((part) => part.checkVisibility())
    .flatMap((part) => {
      const style = getComputedStyle(part);
      const text =
        part instanceof HTMLSelectElement ? part.selectedOptions[0].text : part.textContent;
      pen.font = `${style.fontSize} ${style.fontFamily}`;
      const padding = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
      const needed =
        part instanceof HTMLSelectElement
          ? pen.measureText(text).width + padding
          : part.scrollWidth;
      return needed > part.clientWidth + 1 || part.getBoundingClientRect().right > innerWidth
        ? text
        : [];
    });
}

/** Runs in the page: whether all of the board is in sight, and nothing lies over it. */
function boardIsInSight() {
  const board = /** @type {HTMLElement} */ (document.getElementById("board"));
  const { x, y, width, height } = board.getBoundingClientRect();
  const shares = [0.03, 0.25, 0.5, 0.75, 0.97];
  return shares.every((across) =>
    shares.every(
      (down) => document.elementFromPoint(x + across * width, y + down * height) === board,
    ),
  );
}

for (const [width, height] of [
  [320, 568],
  [390, 844],
  [844, 390],
  [768, 700],
]) {
  const screen = touchScreen(width, height);
  scenario(
    `a finger plays and studies at ${width}x${height}`,
    { screen, at: WON.slice(0, -2) },
    async (board, page) => {
      await board.play("l8");
      await board.shows("#result", "Black wins");
      assert.ok(await page.evaluate(boardIsInSight));
      for (const tab of ["Analysis", "Solve", "Review", "Set up", "Moves"]) {
        await board.tab(tab);
        assert.deepEqual(await page.evaluate(clipped), [], tab);
      }
      await board.press("Move 7: Black k8");
      await board.isAt(7, 9);
      await board.play("g8");
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      assert.ok(await page.evaluate(boardIsInSight));
      await board.press("Delete");
      await board.isAt(7, 9);

      await board.newGame(["Play Wuzi"], {
        level: "classic",
        clock: "5400000",
        increment: "30000",
      });
      await board.shows("time", "90:00");
      assert.deepEqual(await page.evaluate(clipped), []);
      for (const dialog of ["#new", "#save", "#recent", "#settings"]) {
        await board.choose(dialog);
        await board.shows("dialog[open]", /./);
        assert.deepEqual(await page.evaluate(clipped), [], dialog);
        await board.keys("Escape");
      }
    },
  );
}
