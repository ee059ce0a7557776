// The site under test: the executable's server, or the static folder that WUZI_SITE names.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { createInterface } from "node:readline";

/** @import { BrowserContext } from "puppeteer-core" */

/**
 * @typedef {object} Site
 * @property {string} url
 * @property {() => Promise<unknown>} stop
 * @property {(profile: BrowserContext) => Promise<void>} [goOffline] Has a profile keep a static
 *   site, which then answers no more.
 */

/** A static site must work wherever a host puts it. */
const SUB_PATH = "/games/wuzi/";
/** @type {Record<string, string | undefined>} */
const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const executable = () => process.env.WUZI ?? assert.fail("WUZI must name the executable");
export const staticFolder = process.env.WUZI_SITE;

/** @type {(port?: string, ...options: string[]) => Promise<Site>} */
export async function startServer(port = "0", ...options) {
  const server = spawn(executable(), ["serve", "--port", port, ...options], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const [url] = await once(createInterface(server.stdout), "line");
  return { url: String(url), stop: () => (server.kill(), ended) };
}

/**
 * A static site, with the names of the files that it has `served`.
 * @param {string} folder
 */
export async function serveFolder(folder) {
  let online = true;
  /** @type {Set<string>} */
  const served = new Set();
  const server = createServer(async (request, response) => {
    if (!online) return void request.socket.destroy();
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const isOurs = pathname.startsWith(SUB_PATH);
    const body = isOurs && (await readFile(path.join(folder, name)).catch(() => null));
    const type = MEDIA_TYPES[path.extname(name)] ?? "application/octet-stream";
    if (body) served.add(name);
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = async () => server.close().closeAllConnections();
  const url = `http://127.0.0.1:${port}${SUB_PATH}`;
  /** @param {BrowserContext} profile */
  async function goOffline(profile) {
    online = true;
    const page = await profile.newPage();
    await page.goto(`${url}icon.svg`);
    await page.evaluate(async () => {
      await navigator.serviceWorker.register("service-worker.js");
      await navigator.serviceWorker.ready;
    });
    await page.close();
    online = false;
  }
  return { url, stop, goOffline, served };
}

export const startSite = () => (staticFolder ? serveFolder(staticFolder) : startServer());
