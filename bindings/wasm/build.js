#!/usr/bin/env node
// Builds the npm package and the static site into target/wasm, at the top of the checkout.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

import { buildSite } from "./build-site.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const root = path.join(here, "../..");
const target = path.resolve(process.env.CARGO_TARGET_DIR ?? path.join(root, "target"));
const out = path.join(root, "target/wasm");

/** @param {string[]} args */
function cargo(...args) {
  // Cargo finds the flag for SIMD in this folder's .cargo, unless RUSTFLAGS takes its place.
  const env = { ...process.env, CARGO_TARGET_DIR: target, RUSTFLAGS: undefined };
  execFileSync("cargo", args, { cwd: here, env, stdio: "inherit" });
}

/** Writes package/built: the module, its glue, the weights and the types of the api. */
function buildModule() {
  const built = path.join(here, "package/built");
  const module = path.join(target, "wasm32-unknown-unknown/release/wuzi_wasm.wasm");
  cargo("build", "--release", "--target", "wasm32-unknown-unknown");
  rmSync(built, { recursive: true, force: true });
  cargo("run", "--quiet", "--package", "wuzi-bindgen", module, built);
  rmSync(path.join(built, "core_bg.wasm.d.ts"));
  cpSync(path.join(root, "src/score/weights"), built, { recursive: true });
  cpSync(path.join(root, "src/api/types.d.ts"), path.join(built, "api.d.ts"));
}

/** @param {string} folder */
function buildPackage(folder) {
  cpSync(path.join(here, "package"), folder, { recursive: true });
  cpSync(path.join(root, "LICENSE"), path.join(folder, "LICENSE"));
  // The package has no other page of the manual to link to.
  const manual = readFileSync(path.join(root, "docs/javascript.md"), "utf8");
  const readme = manual.replace(/\[([^\]]+)\]\(([\w-]+\.md)[^)]*\)/g, "$1 (Wuzi's `docs/$2`)");
  writeFileSync(path.join(folder, "README.md"), readme);
}

buildModule();
rmSync(out, { recursive: true, force: true });
buildPackage(path.join(out, "package"));
buildSite(root, path.join(out, "site"));
