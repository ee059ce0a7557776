// Starts the site and a browser, and gives each test a board in a fresh profile.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";

import { Board } from "./board.js";
import { startSite, staticFolder } from "./site.js";

/** @import { Browser, BrowserContext, Page, Viewport } from "puppeteer-core" */

/**
 * @typedef {object} Setting
 * @property {string} [at] The board's address after the `#`.
 * @property {string} [url] Another page to open in place of the site.
 * @property {Viewport} [screen]
 * @property {string} [language]
 * @property {() => void} [prepare] Runs in each document before its own scripts.
 * @property {boolean} [serverOnly] Whether the test is skipped on a static site.
 */

const DESKTOP = { width: 1100, height: 720 };

/** @type {(width: number, height: number) => Viewport} */
export const touchScreen = (width, height) => ({
  width,
  height,
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
});

/** @param {string[]} names */
function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return candidates.find(existsSync) ?? assert.fail(`no ${names[0]} on PATH`);
}

export function startBrowser() {
  const { WUZI_BROWSER, CHROMIUM, FIREFOX } = process.env;
  if (WUZI_BROWSER === "firefox") {
    const executablePath = FIREFOX ?? onPath("firefox", "firefox-esr");
    return puppeteer.launch({ browser: "firefox", executablePath });
  }
  const executablePath = CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  // Chromium's sandbox does not start for root, as which containers run.
  return puppeteer.launch({ executablePath, args: ["--disable-gpu", "--no-sandbox"] });
}

/** @type {import("./site.js").Site} */
let site;
/** @type {Browser} */
let browser;

/** Call once in each file of tests. */
export function useBrowser() {
  before(async () => ([site, browser] = await Promise.all([startSite(), startBrowser()])));
  after(() => Promise.all([site?.stop(), browser?.close()]));
}

/**
 * Opens a tab, and lists in `faults` its errors and its requests to other hosts.
 * @type {(profile: BrowserContext, url: string, setting: Setting, faults: string[]) => Promise<Board>}
 */
export async function openTab(profile, url, setting, faults) {
  const { screen = DESKTOP, language = "en-GB", prepare } = setting;
  const page = await profile.newPage();
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith("http") && hostname !== "127.0.0.1") faults.push(request.url());
  });
  await page.setViewport(screen);
  await page.evaluateOnNewDocument((value) => {
    Object.defineProperty(navigator, "language", { value });
  }, language);
  if (prepare) await page.evaluateOnNewDocument(prepare);
  await page.goto(url);
  const board = new Board(page, (other) => openTab(profile, other, setting, faults));
  await board.shows("#place", /./);
  return board;
}

/**
 * A test on a fresh page, which fails on any console error and any request to another host.
 * @type {(name: string, setting: Setting, steps: (board: Board, page: Page) => Promise<void>) => void}
 */
export function scenario(name, setting, steps) {
  test(name, { skip: Boolean(setting.serverOnly && staticFolder) }, async (t) => {
    const profile = await browser.createBrowserContext();
    t.after(() => profile.close());
    /** @type {string[]} */
    const faults = [];
    const url = setting.url ?? site.url + (setting.at ? `#${setting.at}` : "");
    if (process.env.WUZI_OFFLINE) await site.goOffline?.(profile);
    const board = await openTab(profile, url, setting, faults);
    // A server that a test has stopped refuses connections, which Chromium logs.
    const unexpected = () => faults.filter((fault) => !fault.includes("net::ERR_"));
    await steps(board, board.page).finally(() => assert.deepEqual(unexpected(), []));
  });
}
