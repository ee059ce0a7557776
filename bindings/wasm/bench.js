#!/usr/bin/env node
// Does the searches of `pbrain-wuzi bench` in WebAssembly, once build.js has run.
// Usage: bindings/wasm/bench.js [--depth N]

import { readFileSync, readdirSync } from "node:fs";
import { parseArgs } from "node:util";

import { Core, initSync } from "./package/built/core.js";

const { depth } = parseArgs({ options: { depth: { type: "string", default: "12" } } }).values;
const built = new URL("package/built/", import.meta.url);
initSync({ module: readFileSync(new URL("core_bg.wasm", built)) });
const core = new Core(1 << 20, undefined, 0n);
for (const name of readdirSync(built).filter((name) => name.endsWith(".wuzi"))) {
  core.addWeights(readFileSync(new URL(name, built)));
}

const { nodes, speed, signature } = JSON.parse(core.bench(Number(depth)));
console.log(`nodes: ${nodes}\nnodes a second: ${speed}\nsignature: ${signature}`);
