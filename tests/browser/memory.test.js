// What survives a reload, a stopped server, a closed tab, and a second tab.

import assert from "node:assert/strict";

import { scenario, useBrowser } from "./harness.js";
import { startServer } from "./site.js";

useBrowser();

const STUDY = "(;SZ[15]PB[Ann]PW[Bo];B[hh](;W[ii]C[Solid])(;W[ig]))";

/** @param {import("./board.js").Board} board */
async function study(board) {
  await board.open("study.sgf", STUDY);
  await board.isAt(2);
  await board.play("a1");
}

/** @param {import("./board.js").Board} board */
async function checkStudy(board) {
  await board.isAt(3);
  const saved = String(await board.save("sgf"));
  assert.match(saved, /PB\[Ann\].*W\[ii\]C\[Solid\];B\[aa\].*W\[ig\]/s);
}

scenario("a closed tab's work comes back, and older work is listed", {}, async (board, page) => {
  await study(board);
  const site = page.url().split("#")[0];
  await page.close({ runBeforeUnload: true });
  const next = await board.openTab(site);
  await checkStudy(next);
  await next.newGame(["Two people"]);
  await next.play("c3");
  await next.press("Recent");
  await next.choose("#recent-list .entry", /study\.sgf.*3 moves/);
  await checkStudy(next);
  await next.press("Undo");
  await next.isAt(2);
});

scenario("work outlasts a reload while the server is down", { serverOnly: true }, async (first) => {
  let server = await startServer();
  try {
    const board = await first.openTab(server.url);
    await study(board);
    await board.hasAddress(/a1/);
    const address = await board.address();
    await server.stop();
    await board.keys("u");
    await board.shows("#message", "does not answer");
    await board.page.reload().catch(() => "The browser shows its own error.");
    server = await startServer(new URL(server.url).port);
    await checkStudy(await board.openTab(address));
  } finally {
    await server.stop();
  }
});

scenario("two tabs that edit one work both keep theirs", {}, async (board, page) => {
  await study(board);
  await board.hasAddress(/a1/);
  const other = await board.openTab(await board.address());
  await other.play("b2");
  await page.bringToFront();
  await board.play("c3");
  await board.reload();
  await board.shows("#spoken", "White c3");
  await other.page.bringToFront();
  await other.reload();
  await other.shows("#spoken", "White b2");
  await other.shows(".player b", "Ann");
});

scenario("the address holds the opponent and a resignation", {}, async (board, page) => {
  await board.newGame(["I play White"], { level: "classic" });
  await board.isAt(1);
  await board.press("Resign");
  await board.hasAddress(/players=classic-human&result=black-resignation$/);
  await page.evaluate(() => (location.hash = "moves=a1&players=3-human&result=white-time"));
  await board.shows("#result", /You win!.*On time/s);
  assert.equal(await board.valueOf("select[aria-label=Black]"), "3");
});

scenario("an older tab leaves the settings of a newer one", { at: "h8" }, async (board, page) => {
  const other = await board.openTab(page.url());
  await other.press("Settings");
  await other.check("Dark");
  await page.bringToFront();
  await board.keys("1");
  await board.reload();
  assert.equal(await page.$eval("html", (root) => root.dataset.theme), "dark");
  assert.ok(await page.$("#numbers:checked"));
});

function refuseStorage() {
  const get = () => {
    throw new DOMException("denied", "SecurityError");
  };
  for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
}

scenario(
  "a browser that refuses storage still plays",
  { at: "h8", prepare: refuseStorage },
  async (board) => {
    await board.shows("#warnings", "does not let this page store games");
    await board.keys("1");
    await board.play("i9");
  },
);

scenario(
  "a reload that overtakes the address keeps the work",
  { at: "h8" },
  async (board, page) => {
    await board.play("a1");
    await page.type("#comment", "Kept");
    await board.settles();
    await page.evaluate(() => {
      history.replaceState(null, "", "#h8");
      history.replaceState = () => {};
    });
    await board.reload();
    await board.isAt(2);
    await board.shows("#comment", "Kept");
  },
);
