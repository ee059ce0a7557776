// Starts the server and Chromium, and gives each test a board to use as a person would.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

import { Geometry } from "../../src/viewer/geometry.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = BROWSERS.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM ?? candidates.find(existsSync) ?? assert.fail("no Chromium on PATH");
}

export const executable = () => process.env.WUZI ?? assert.fail("WUZI must name the executable");

export async function startServer() {
  const server = spawn(executable(), ["serve", "--port", "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [url] = await once(createInterface(server.stdout), "line");
  return { url: String(url), stop: () => server.kill() };
}

export const startBrowser = () =>
  chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });

export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

export class Board {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.flipped = false;
  }

  /**
   * Where a point is: in pixels of the canvas, and of the page from the canvas's corner.
   * @param {Point} point
   */
  async locate(point) {
    const { width, height, scale, variant } = await this.page.evaluate(() => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("board"));
      const { width, height } = canvas;
      const variant = document.querySelector("#variant, #subtitle")?.textContent ?? "";
      return { width, height, scale: canvas.getBoundingClientRect().width / width, variant };
    });
    const [columns, rows] = (/\d+×\d+/.exec(variant)?.[0] ?? "15×15").split("×").map(Number);
    const geometry = new Geometry({ width, height }, { columns, rows }, this.flipped);
    const [x, y] = geometry.centre(point);
    return { x, y, cell: geometry.cell, position: { x: x * scale, y: y * scale } };
  }

  /** @param {Point} point */
  async click(point) {
    const { position } = await this.locate(point);
    await this.page.locator("#board").click({ position });
  }

  /**
   * Plays moves for both sides.
   * @param {string} moves
   */
  async play(moves) {
    for (const point of moves.split(" ")) {
      await this.click(point);
      await this.shows("#spoken", new RegExp(` ${point}$`));
    }
  }

  /**
   * What the canvas shows at a point, judged by a pixel clear of the lines and the marks.
   * @param {Point} point
   */
  async seenAt(point) {
    const { x, y, cell } = await this.locate(point);
    const [red, , blue] = await this.page.evaluate(
      ([x, y]) => {
        // A copy, because Chromium warns when one canvas is read again and again.
        const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
          new OffscreenCanvas(1, 1).getContext("2d")
        );
        pen.drawImage(/** @type {HTMLCanvasElement} */ (document.getElementById("board")), -x, -y);
        return [...pen.getImageData(0, 0, 1, 1).data];
      },
      [Math.round(x + 0.12 * cell), Math.round(y - 0.28 * cell)],
    );
    if (Math.abs(red - blue) > 30) return "wood";
    return red < 110 ? "black" : "white";
  }

  /**
   * Waits until an element is visible and holds this text.
   * @param {string} selector
   * @param {string | RegExp} hasText
   */
  async shows(selector, hasText) {
    await this.page.locator(selector, { hasText }).first().waitFor();
  }

  /**
   * Waits until the board is at move `at` of `moves`.
   * @param {number} at
   */
  async isAt(at, moves = at) {
    await this.shows("#place", new RegExp(`^${at} / ${moves}$`));
  }

  /** @param {string} name */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).first().click();
  }

  /** @param {string} name */
  async tab(name) {
    await this.page.getByRole("tab", { name }).click();
  }

  /**
   * Starts a game from the dialog.
   * @param {string[]} switches The labels of the radio buttons and switches to turn on.
   * @param {Record<string, string>} menus Values by the names of their menus.
   */
  async newGame(switches, menus = {}) {
    await this.page.click("#new");
    for (const label of switches) await this.page.getByLabel(label).check();
    for (const [name, value] of Object.entries(menus))
      await this.page.selectOption(`#new-${name}`, value);
    await Promise.all([this.page.waitForResponse("**/api/view"), this.press("Start")]);
  }
}

/** @type {Awaited<ReturnType<typeof startServer>>} */
let server;
/** @type {Browser} */
let browser;

/** Call once in each file of tests. */
export function useBrowser() {
  before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
  after(async () => {
    server?.stop();
    await browser?.close();
  });
}

/**
 * A test on a fresh page, which fails on any console error and any request to another host.
 * @param {string} name
 * @param {BrowserContextOptions & { at?: string, url?: string }} options `at` is the board's
 *   address after the `#`, and `url` that of a stand-alone page to open instead.
 * @param {(board: Board, page: Page) => Promise<void>} steps
 */
export function scenario(name, { at = "", url, ...options }, steps) {
  test(name, async (t) => {
    const context = await browser.newContext({
      locale: "en-GB",
      viewport: { width: 1100, height: 720 },
      ...options,
    });
    t.after(() => context.close());
    /** @type {string[]} */
    const faults = [];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on(
      "request",
      (request) => request.url().includes(url ?? server.url) || faults.push(request.url()),
    );
    const page = await context.newPage();
    await page.goto(url ?? `${server.url}#${at}`);
    const board = new Board(page);
    await board.shows(url ? "#place" : "#status", /./);
    await steps(board, page).finally(() => assert.deepEqual(faults, []));
  });
}
