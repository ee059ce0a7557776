// What the static site has beyond the board: installing, its downloads, and updates.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import process from "node:process";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { openTab, startBrowser } from "../../../tests/browser/harness.js";
import { serveFolder, staticFolder } from "../../../tests/browser/site.js";
import { listFilesForServiceWorker } from "../build-site.js";

/** @typedef {Awaited<ReturnType<typeof openTab>>} Board */

/** @type {Awaited<ReturnType<typeof startBrowser>>} */
let browser;
before(async () => (browser = await startBrowser()));
after(() => browser?.close());

/**
 * Serves a copy of the site, which the test may change, to a fresh profile.
 * @param {import("node:test").TestContext} t
 */
async function host(t) {
  const folder = mkdtempSync(path.join(tmpdir(), "wuzi-site-"));
  cpSync(staticFolder ?? assert.fail("WUZI_SITE must name the site"), folder, { recursive: true });
  const [site, profile] = await Promise.all([serveFolder(folder), browser.createBrowserContext()]);
  t.after(async () => {
    await Promise.all([site.stop(), profile.close()]);
    rmSync(folder, { recursive: true });
  });
  /** @type {string[]} */
  const faults = [];
  const visit = (address = "") => openTab(profile, site.url + address, {}, faults);
  return { folder, site, faults, visit };
}

/** @param {Board} board */
const isKept = ({ page }) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** @param {Board} board */
async function playsAgainstTheEngine(board) {
  await board.click("h8");
  await board.isAt(2);
}

test("the first move needs one rule's weights, and under 2 MB", async (t) => {
  const { folder, site, visit } = await host(t);
  // What it would fetch in the background is not needed.
  rmSync(path.join(folder, "service-worker.js"));
  const board = await visit();
  await playsAgainstTheEngine(board);
  const names = [...site.served];
  assert.deepEqual(
    names.filter((name) => name.endsWith(".wuzi")),
    ["package/built/freestyle.wuzi"],
  );
  const sizes = names.map((name) => gzipSync(readFileSync(path.join(folder, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 2_000_000);
});

test("after one visit it works with no network, under a rule not yet played", async (t) => {
  const { site, faults, visit } = await host(t);
  const first = await visit();
  await isKept(first);
  await site.stop();
  await playsAgainstTheEngine(first);
  await first.page.close();
  const second = await visit("index.html?from=home#rule=caro6&moves=h8h9i7");
  await second.isAt(3);
  assert.deepEqual(faults, []);
});

test("an update takes over whole, once the old version's tabs have closed", async (t) => {
  const { folder, visit } = await host(t);
  const isNew = (/** @type {Board} */ { page }) => page.evaluate(() => "updated" in window);
  /** Looks for an update, and tells whether one is ready to take over. */
  const update = (/** @type {Board} */ { page }) =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing;
      if (worker) await new Promise((changed) => (worker.onstatechange = changed));
      return Boolean(registration.waiting);
    });
  const old = await visit();
  await isKept(old);

  const change = () => appendFileSync(path.join(folder, "main.js"), "window.updated = true;\n");
  change();
  listFilesForServiceWorker(folder);
  // As in the middle of an upload, a file is not the one that the service worker lists.
  change();
  assert.equal(await update(old), false);
  listFilesForServiceWorker(folder);
  assert.equal(await update(old), true);
  const beside = await visit();
  assert.equal(await isNew(beside), false);

  await Promise.all([old.page.close(), beside.page.close()]);
  let board;
  // The browser takes a moment to see that the tabs have gone.
  for (let tries = 0; !(await isNew((board = await visit()))); tries++) {
    assert.ok(tries < 20, "the update never took over");
    await board.page.close();
  }
  assert.equal((await board.page.evaluate(() => caches.keys())).length, 1);
});

test("it can be installed", { skip: process.env.WUZI_BROWSER === "firefox" }, async (t) => {
  const { page } = await (await host(t)).visit();
  const session = await page.createCDPSession();
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  const causes = installabilityErrors.map(({ errorId }) => errorId);
  // A test's profile is a private one, in which nothing can be installed.
  assert.deepEqual(
    causes.filter((cause) => cause !== "in-incognito"),
    [],
  );
  const { errors, data } = await session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  for (const { src, sizes } of JSON.parse(String(data)).icons) {
    const size = await page.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.width}x${image.height}`;
    }, src);
    assert.ok([size, "any"].includes(sizes), src);
  }
});
