// Puts the static site together: the board's page, the package's engine, and the files in site/.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

/** The types, and the package's files that no browser loads. */
const NOT_SERVED = /\.d\.ts$|^(package\.json|tsconfig\.json|node(-worker)?\.js|head\.html)$/;
/** The scripts that only a worker runs. */
const WORKER_SCRIPT = /^(service-worker|package\/(browser-worker|answer|built\/core))\.js$/;

/** @param {string | Buffer} contents */
const digest = (contents) => `sha256-${createHash("sha256").update(contents).digest("base64")}`;

/**
 * The files under a folder, as relative addresses in order.
 * @param {string} folder
 */
function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => statSync(path.join(folder, name)).isFile());
  return files.map((name) => name.replaceAll(path.sep, "/")).sort();
}

/**
 * Adds to the page's head. Its scripts are listed so that they load at once, and not import by import.
 * @param {string} site
 * @param {string} head
 */
function extendPage(site, head) {
  const scripts = filesIn(site).filter((name) => name.endsWith(".js") && !WORKER_SCRIPT.test(name));
  const links = scripts.map((name) => `<link rel="modulepreload" href="${name}" />\n`);
  const page = path.join(site, "index.html");
  const parts = readFileSync(page, "utf8").split("</title>\n");
  if (parts.length !== 2) throw new Error(`${page} should have one title, which ends its line`);
  writeFileSync(page, `${parts[0]}</title>\n${head}${links.join("")}${parts[1]}`);
}

/**
 * Tells the service worker the site's files. Any change to one of them so changes the service
 * worker too, which is how browsers learn of a new version.
 * @param {string} site
 */
export function listFilesForServiceWorker(site) {
  const script = path.join(site, "service-worker.js");
  const names = filesIn(site).filter((name) => name !== "service-worker.js");
  const digests = names.map((name) => [name, digest(readFileSync(path.join(site, name)))]);
  const release = { version: digest(digests.join()), files: Object.fromEntries(digests) };
  const line = `const RELEASE = ${JSON.stringify(release)};`;
  writeFileSync(script, readFileSync(script, "utf8").replace(/^const RELEASE = .*/m, line));
}

/**
 * @param {string} root The top of the checkout.
 * @param {string} site The folder to write.
 */
export function buildSite(root, site) {
  const parts = {
    "src/web/page": ".",
    "src/viewer": "viewer",
    "bindings/wasm/package": "package",
    // Its transport.js takes the place of the page's.
    "bindings/wasm/site": ".",
    LICENSE: "LICENSE.txt",
  };
  for (const [from, to] of Object.entries(parts)) {
    const filter = (/** @type {string} */ file) => !NOT_SERVED.test(path.basename(file));
    cpSync(path.join(root, from), path.join(site, to), { recursive: true, filter });
  }
  extendPage(site, readFileSync(path.join(root, "bindings/wasm/site/head.html"), "utf8"));
  listFilesForServiceWorker(site);
}
