// Checks what callers pass, and turns a request into JSON. The api checks the request's own fields.

/** @import { EngineOptions, SearchOptions } from "./index.js" */

/** WebAssembly has 4 GiB in all, and no allocation may take half of that. */
const MOST_HASH = 1024;
const ENGINE_OPTIONS = ["level", "seed", "hash"];
const SEARCH_OPTIONS = ["progress", "stop", "signal"];
/** The api counts whole milliseconds, while JavaScript's clocks give fractions. */
const DURATIONS = ["millis", "time_left", "increment"];

/**
 * Refuses all but an object of fields. A promise or a number has none, so it would pass for `{}`.
 * @param {unknown} value
 * @param {string} name
 * @param {string} example
 */
function checkObject(value, name, example) {
  const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (type !== "Object") {
    throw new TypeError(`${name} must be an object such as ${example}, not ${type}`);
  }
}

/**
 * @param {object} options
 * @param {string[]} known
 */
function checkNames(options, known) {
  const name = Object.keys(options).find((key) => !known.includes(key));
  if (name) throw new TypeError(`unknown option "${name}": the options are ${known.join(", ")}`);
}

/** @param {EngineOptions} options */
export function coreSettings(options) {
  checkObject(options, "the options", "{ level: 5 }");
  checkNames(options, ENGINE_OPTIONS);
  const { hash = 32, seed } = options;
  if (!Number.isInteger(hash) || hash < 1 || hash > MOST_HASH) {
    throw new RangeError(`hash must be a whole number of MiB from 1 to ${MOST_HASH}`);
  }
  if (seed !== undefined && !(Number.isSafeInteger(seed) && seed >= 0)) {
    throw new RangeError("seed must be a whole number, and not negative");
  }
  return { hashBytes: hash << 20, seed: seed === undefined ? seed : BigInt(seed) };
}

/** @param {object} fields */
export function checkRequest(fields) {
  checkObject(fields, "the request", '{ moves: "h8h9" }');
  const name = SEARCH_OPTIONS.find((key) => key in fields);
  if (name) throw new TypeError(`"${name}" belongs in the options, which are the second argument`);
}

/** @param {SearchOptions<any>} options */
export function checkSearchOptions(options) {
  checkObject(options, "the options", "{ signal }");
  checkNames(options, SEARCH_OPTIONS);
  const { progress, ...signals } = options;
  if (progress && typeof progress !== "function") {
    throw new TypeError("progress must be a function");
  }
  for (const [name, signal] of Object.entries(signals)) {
    if (signal && !signal.throwIfAborted) throw new TypeError(`${name} must be an AbortSignal`);
  }
}

/**
 * A field as the api reads it. JSON would make an object of bytes, make `null` of a number that is
 * not finite, and leave out a function.
 * @param {string} name
 * @param {unknown} value
 */
function plain(name, value) {
  if (value instanceof ArrayBuffer) return Array.from(new Uint8Array(value));
  if (ArrayBuffer.isView(value)) {
    return Array.from(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  }
  if (typeof value === "function") throw new TypeError(`${name} cannot be a function`);
  if (typeof value !== "number") return value;
  if (value === Infinity) return Number.MAX_SAFE_INTEGER;
  if (!Number.isFinite(value)) return String(value);
  return DURATIONS.includes(name) ? Math.floor(value) : value;
}

/** @param {object} fields */
export function requestJson(fields) {
  const entries = Object.entries(fields).map(([name, value]) => [name, plain(name, value)]);
  return JSON.stringify(Object.fromEntries(entries));
}
