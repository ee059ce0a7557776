// What a worker does, in Node or in a browser.

import { Core, initSync } from "./built/core.js";

/** @import { Order, WorkerMessage } from "./internal.js" */

/** @type {Core | undefined} */
let core;

/** @param {Order} order */
function start({ module, settings: { hashBytes, seed } }) {
  initSync({ module });
  const [entropy] = crypto.getRandomValues(new BigUint64Array(1));
  return new Core(hashBytes, seed, entropy);
}

/**
 * Carries out one order. No other message is read until it ends.
 * @param {Order} order
 * @param {(message: WorkerMessage) => void} post
 * @param {() => void} [pause] Is called after each report, and may throw to end the work.
 */
export function answer(order, post, pause) {
  try {
    core ??= start(order);
    if (order.weights) core.addWeights(order.weights);
    const rule = core.answer(order.request, order.manner, {
      report(event, refusal) {
        post({ event, refusal });
        pause?.();
      },
    });
    if (rule) post({ needs: /** @type {import("./built/api.js").Rule} */ (rule) });
  } catch (error) {
    post({ fault: String(error) });
  }
}
