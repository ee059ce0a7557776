// The worker in a browser.
//
// Chromium lets a worker that has been ended compute for two more seconds, so a person who steps
// through a game would leave many behind. The one sign of the end is that synchronous loads fail.

import { answer } from "./answer.js";

/** The least time between two tests for the end, in milliseconds. */
const TEST_INTERVAL = 100;
const emptyFile = URL.createObjectURL(new Blob());
let nextTest = 0;

function canLoad() {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", emptyFile, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

function throwIfEnded() {
  if (performance.now() < nextTest) return;
  if (!canLoad()) throw new Error("it has been ended");
  nextTest = performance.now() + TEST_INTERVAL;
}

/** @param {MessageEvent<import("./internal.js").Order>} message */
self.onmessage = ({ data: order }) => {
  // A content security policy may forbid the load, which then shows nothing.
  const testable = order.manner === "reporting" && canLoad();
  nextTest = testable ? performance.now() + TEST_INTERVAL : Infinity;
  answer(order, (message) => self.postMessage(message), throwIfEnded);
};
