// The site under test: the executable's server, or the static folder that WUZI_SITE names.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { createInterface } from "node:readline";

/** @typedef {{ url: string, stop: () => Promise<unknown> }} Site */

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

/** @returns {Promise<Site>} */
export async function startServer(port = "0") {
  const server = spawn(executable(), ["serve", "--port", port], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const [url] = await once(createInterface(server.stdout), "line");
  return { url: String(url), stop: () => (server.kill(), ended) };
}

/**
 * @param {string} folder
 * @returns {Promise<Site>}
 */
async function serveFolder(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const isOurs = pathname.startsWith(SUB_PATH);
    const body = isOurs && (await readFile(path.join(folder, name)).catch(() => null));
    const type = MEDIA_TYPES[path.extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = async () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, stop };
}

export const startSite = () => (staticFolder ? serveFolder(staticFolder) : startServer());
