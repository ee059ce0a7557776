// The package in a browser.

import { Assets } from "./assets.js";
import { BaseEngine } from "./engine.js";

export { RefusalError } from "./lane.js";

/** @type {import("./internal.js").Platform} */
const platform = {
  assets: new Assets(async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  }),
  spawn(receive) {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      receive({ fault: event.message ?? "its script cannot be loaded" });
    };
    return worker;
  },
};

export class Engine extends BaseEngine {
  /** @param {import("./index.js").EngineOptions} [options] */
  constructor(options) {
    super(platform, options);
  }
}
