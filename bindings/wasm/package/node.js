// The package in Node.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";

import { Assets } from "./assets.js";
import { BaseEngine } from "./engine.js";

export { RefusalError } from "./lane.js";

/** @type {import("./internal.js").Platform} */
const platform = {
  assets: new Assets((url) => readFile(url)),
  spawn(receive) {
    // A worker cannot start under some of the parent's options, such as --input-type.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", receive);
    worker.on("error", (error) => receive({ fault: String(error) }));
    return worker;
  },
};

export class Engine extends BaseEngine {
  /** @param {import("./index.js").EngineOptions} [options] */
  constructor(options) {
    super(platform, options);
  }
}
