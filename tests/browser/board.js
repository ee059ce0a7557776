// A page with a board, used as a person would: by what it shows, with a mouse or a finger.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";

import { Geometry } from "../../src/viewer/geometry.js";

/** @import { ElementHandle, Page } from "puppeteer-core" */

const DOUBLE_CLICK_MILLIS = 520;
const folder = mkdtempSync(path.join(tmpdir(), "wuzi-files-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** @param {string} text */
const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
/** @param {string} text */
const exactly = (text) => new RegExp(`^\\s*${literal(text)}\\s*$`);

export class Board {
  /**
   * @param {Page} page
   * @param {(url: string) => Promise<Board>} openTab Opens another tab of the same profile.
   */
  constructor(page, openTab) {
    this.page = page;
    this.openTab = openTab;
    this.flipped = false;
    this.lastHit = { x: 0, y: 0, time: 0 };
  }

  /**
   * Waits for a visible element that holds this text, or has it as its label.
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async shows(selector, text) {
    const { source, flags } = typeof text === "string" ? new RegExp(literal(text)) : text;
    /** @type {(selector: string, source: string, flags: string) => Element | undefined} */
    const search = (selector, source, flags) =>
      [...document.querySelectorAll(selector)].find(
        (found) =>
          found.checkVisibility({ visibilityProperty: true }) &&
          [found instanceof HTMLTextAreaElement ? found.value : found.textContent, found.ariaLabel]
            .filter((words) => words !== null)
            .some((words) => new RegExp(source, flags).test(words)),
      );
    const found = await this.page
      .waitForFunction(search, { polling: 20 }, selector, source, flags)
      .catch(async () => assert.fail(`${selector} lacks ${text}: ${await this.texts(selector)}`));
    return /** @type {ElementHandle} */ (found);
  }

  /** @param {string} selector */
  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((found) => found.textContent));
  }

  /** @param {string} selector */
  isVisible(selector) {
    return this.page.$$eval(selector, (all) => all.some((found) => found.checkVisibility()));
  }

  /** @param {string} selector */
  valueOf(selector) {
    return this.page.$eval(selector, (field) => /** @type {HTMLInputElement} */ (field).value);
  }

  /**
   * Waits until the board is at move `at` of a line of `moves`.
   * @param {number} at
   */
  async isAt(at, moves = at) {
    await this.shows("#place", exactly(`${at} / ${moves}`));
  }

  /** @param {RegExp} pattern */
  async hasAddress(pattern) {
    await this.page
      .waitForFunction((source) => new RegExp(source).test(location.hash), {}, pattern.source)
      .catch(async () => assert.match(await this.address(), pattern));
  }

  address() {
    return this.page.evaluate(() => location.href);
  }

  /**
   * Clicks or taps, and never so soon after a hit on the same spot that it makes a double click.
   * @param {number} x
   * @param {number} y
   */
  async hit(x, y) {
    const { page, lastHit } = this;
    const isSameSpot = Math.hypot(x - lastHit.x, y - lastHit.y) < 10;
    if (isSameSpot) await setTimeout(Math.max(0, lastHit.time + DOUBLE_CLICK_MILLIS - Date.now()));
    await (page.viewport()?.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    this.lastHit = { x, y, time: Date.now() };
  }

  /**
   * Clicks or taps the element that `shows` finds.
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async choose(selector, text = "") {
    const { x, y } = await this.middleOf(selector, text);
    await this.hit(x, y);
  }

  /**
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async middleOf(selector, text = "") {
    return (await this.shows(selector, text)).evaluate((found) => {
      found.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = found.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
  }

  /** @param {string} name */
  async press(name) {
    const scope = (await this.isVisible("dialog[open]")) ? "dialog" : "body";
    await this.choose(`${scope} button:enabled:not([role=tab])`, exactly(name));
  }

  /** @param {string} name */
  tab(name) {
    return this.choose("[role=tab]", name);
  }

  /**
   * Turns on a radio button or a switch.
   * @param {string} label
   */
  async check(label) {
    const found = await this.shows("label", exactly(label));
    if (!(await found.$(":checked"))) await this.choose("label", exactly(label));
  }

  /** @param {import("puppeteer-core").KeyInput[]} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * Where a point is: in pixels of the canvas, and as `onScreen` in those of the window.
   * @param {Point} point Counted from the top.
   */
  async locate(point) {
    const { width, height, box, variant } = await this.page.evaluate(() => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("board"));
      canvas.scrollIntoView({ block: "nearest" });
      const { width, height } = canvas;
      const variant = document.querySelector("#variant, #subtitle")?.textContent ?? "";
      return { width, height, box: canvas.getBoundingClientRect().toJSON(), variant };
    });
    const [columns, rows] = (/\d+×\d+/.exec(variant)?.[0] ?? "15×15").split("×").map(Number);
    const geometry = new Geometry({ width, height }, { columns, rows, flipped: this.flipped });
    const [x, y] = geometry.centre(point);
    const scale = box.width / width;
    return { x, y, cell: geometry.cell, onScreen: { x: box.x + x * scale, y: box.y + y * scale } };
  }

  /** @param {Point} point */
  async click(point) {
    const { x, y } = (await this.locate(point)).onScreen;
    await this.hit(x, y);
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
   * @param {number} offCentre 0 looks at the middle of the point, where a branch's mark is.
   */
  async seenAt(point, offCentre = 1) {
    const { x, y, cell } = await this.locate(point);
    const [red, , blue] = await this.page.evaluate(
      (x, y) => {
        // A copy, because Chromium warns when one canvas is read again and again.
        const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
          new OffscreenCanvas(1, 1).getContext("2d")
        );
        pen.drawImage(/** @type {HTMLCanvasElement} */ (document.getElementById("board")), -x, -y);
        return [...pen.getImageData(0, 0, 1, 1).data];
      },
      Math.round(x + 0.12 * cell * offCentre),
      Math.round(y - 0.28 * cell * offCentre),
    );
    if (Math.abs(red - blue) > 30) return "wood";
    return red < 110 ? "black" : "white";
  }

  /**
   * Starts a game from the dialog.
   * @param {string[]} switches The labels of the radio buttons and switches to turn on.
   * @param {Record<string, string>} menus Values by the names of their menus.
   */
  async newGame(switches, menus = {}) {
    await this.choose("#new");
    for (const label of switches) await this.check(label);
    for (const [name, value] of Object.entries(menus))
      await this.page.select(`#new-${name}`, value);
    await this.choose("#start");
    await this.settles();
  }

  /** Waits until the page has dealt with every click and key so far. */
  async settles() {
    await this.page.waitForFunction(() => !document.querySelector("[aria-busy=true]"), {
      polling: 10,
    });
  }

  async reload() {
    await this.page.reload();
    await this.shows("#place", /./);
  }

  /**
   * Gives the file picker a file.
   * @param {string} name
   * @param {string | Uint8Array} contents
   */
  async open(name, contents) {
    writeFileSync(path.join(folder, name), contents);
    const picker = await this.page.$("input#picker");
    await picker?.uploadFile(path.join(folder, name));
  }

  /** @param {string} text */
  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      // Firefox hides the data of a ClipboardEvent that a script has made.
      document.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
    }, text);
  }

  /**
   * Saves from the dialog, and gives the file that the browser is asked to download.
   * @param {string} format
   * @param {string[]} switches
   */
  async save(format, ...switches) {
    const download = await this.page.evaluateHandle(() => {
      const caught = { name: "", blob: new Blob() };
      URL.createObjectURL = (blob) => ((caught.blob = /** @type {Blob} */ (blob)), "blob:");
      HTMLAnchorElement.prototype.click = function () {
        caught.name = this.download;
      };
      return caught;
    });
    await this.choose("#save");
    for (const label of switches) await this.check(label);
    await this.choose(`#formats [value=${format}]`);
    await this.page.waitForFunction(({ name }) => name, { polling: 20 }, download);
    const { name, bytes } = await download.evaluate(async ({ name, blob }) => ({
      name,
      bytes: Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) =>
        String.fromCharCode(byte),
      ).join(""),
    }));
    assert.ok(name.endsWith(`.${format}`), name);
    return Buffer.from(bytes, "latin1");
  }
}
