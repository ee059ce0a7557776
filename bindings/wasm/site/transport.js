// The static site's transport: the page's requests go to the engine in a worker, not to a server.

import { Engine, RefusalError } from "./package/browser.js";

/** Left to the first move's downloads, in milliseconds, before the rest of the site follows. */
const HEAD_START = 3000;

const engine = new Engine();
/** @type {Set<Api.Rule>} */
const preparedRules = new Set();

/** Has the browser keep the whole site. Where it may not, as over plain HTTP, the board still plays. */
function keepForOffline() {
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
}

/**
 * Has the searching worker start and build a rule's tables, while the player is still thinking.
 * @param {Api.Rule} rule
 */
function prepare(rule) {
  if (preparedRules.has(rule)) return;
  // A real request meets the same failure, and reports it.
  const ready = engine.analyze({ rule, nodes: 1 }).catch(() => {});
  if (preparedRules.size === 0) ready.then(() => setTimeout(keepForOffline, HEAD_START));
  preparedRules.add(rule);
}

/**
 * The events of a request, as they arrive.
 * @param {Api.ApiRequest} request
 * @param {{ signal: AbortSignal, stop: AbortSignal }} signals
 * @returns {ReadableStreamDefaultReader<TransportEvent>}
 */
function eventsOf(request, signals) {
  /** @param {ReadableStreamDefaultController<TransportEvent>} events */
  async function ask(events) {
    try {
      const progress = (/** @type {Api.ApiReply} */ news) => events.enqueue({ progress: news });
      events.enqueue({ done: await engine.request(request, { ...signals, progress }) });
    } catch (error) {
      if (!(error instanceof RefusalError)) return events.error(error);
      events.enqueue({ refused: error.refusal });
    }
    events.close();
  }
  // A stream can be read only once `start` has ended, so it does not wait for the answer.
  return new ReadableStream({ start: (events) => void ask(events) }).getReader();
}

/** @type {Transport} */
export const transport = {
  send(request, signal) {
    if (request.action === "view") prepare(request.rule);
    const hurrying = new AbortController();
    const events = eventsOf(request, { signal, stop: hurrying.signal });
    return {
      events: {
        next: () => /** @type {Promise<IteratorResult<TransportEvent>>} */ (events.read()),
      },
      hurry: async () => hurrying.abort(),
    };
  },
};
