// Keeps one whole version of the site for use offline, and serves that alone.
//
// A new version downloads in the background, and waits until every tab of the old one has closed.
// So no page ever runs with the files of two versions.

/** The build fills this in: the digest of each file, and one of them all. */
const RELEASE = { version: "", files: /** @type {Record<string, string>} */ ({}) };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites may share the origin, and so its caches. */
const CACHE_PREFIX = `wuzi ${scope} `;
const CACHE = CACHE_PREFIX + RELEASE.version;

/**
 * The address under which a file is kept. Many hosts redirect index.html to its folder.
 * @param {string} name
 */
function addressOf(name) {
  const { origin, pathname } = new URL(name, scope);
  return origin + pathname.replace(/\/index\.html$/, "/");
}

/** Keeps all files or none. A host that is half way through an upload fails the digests. */
async function keepFiles() {
  const requests = Object.entries(RELEASE.files).map(
    ([name, integrity]) => new Request(addressOf(name), { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

async function takeOver() {
  const old = (await caches.keys()).filter((key) => key.startsWith(CACHE_PREFIX) && key !== CACHE);
  await Promise.all(old.map((key) => caches.delete(key)));
  // The page of the first visit will need files too, for each new worker and rule.
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const kept = await caches.match(addressOf(request.url), { cacheName: CACHE, ignoreVary: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
