// The engine, whatever the platform. index.d.ts documents it.

import { Lane } from "./lane.js";

/** @import { AnalysisReport, ApiReply } from "./built/api.js" */
/** @import { Engine, EngineOptions, SearchOptions } from "./index.js" */
/** @import { Platform } from "./internal.js" */

/** The actions that take as long as their limits allow. */
const SEARCHES = new Set(["play", "analyze", "label", "solve", "defend", "review"]);
/** WebAssembly has 4 GiB in all, and no allocation may take half of that. */
const MOST_HASH = 1024;

/** @param {EngineOptions} options */
function coreSettings({ hash = 32, seed, ...unknown }) {
  const [name] = Object.keys(unknown);
  if (name) throw new TypeError(`an engine has no option "${name}"`);
  if (!Number.isInteger(hash) || hash < 1 || hash > MOST_HASH) {
    throw new RangeError(`hash must be a whole number of MiB from 1 to ${MOST_HASH}`);
  }
  if (seed !== undefined && !(Number.isSafeInteger(seed) && seed >= 0)) {
    throw new RangeError("seed must be a whole number, and not negative");
  }
  return { hashBytes: hash << 20, seed: seed === undefined ? seed : BigInt(seed) };
}

/**
 * A field as JSON can hold it. It would make an object of bytes, and `null` of `Infinity` or `NaN`.
 * @param {unknown} value
 */
function plain(value) {
  if (value instanceof ArrayBuffer) return Array.from(new Uint8Array(value));
  if (value instanceof Uint8Array) return Array.from(value);
  if (value === Infinity) return Number.MAX_SAFE_INTEGER;
  return Number.isNaN(value) ? "NaN" : value;
}

/**
 * What a search would have answered when it reported `news`.
 * @type {(action: string, news: ApiReply) => ApiReply}
 */
function answerSoFar(action, news) {
  if (action !== "play") return news;
  return { choice: null, moves: [/** @type {AnalysisReport} */ (news).lines[0].move] };
}

/** @implements {Engine} */
export class BaseEngine {
  #searches;
  /** Everything else has a worker of its own, so that it need not wait for a search. */
  #referee;
  #level;

  /**
   * @param {Platform} platform
   * @param {EngineOptions} [options]
   */
  constructor(platform, { level, ...options } = {}) {
    const settings = coreSettings(options);
    this.#level = level;
    this.#searches = new Lane(platform, settings, { interrupts: true });
    this.#referee = new Lane(platform, settings, { interrupts: false });
  }

  /**
   * @param {{ action: string }} fields
   * @param {SearchOptions<any>} [options]
   * @returns {Promise<any>}
   */
  async request(fields, { progress, stop, signal, ...unknown } = {}) {
    const [name] = Object.keys(unknown);
    if (name) throw new TypeError(`"${name}" belongs in the request, which is the first argument`);
    const level = fields.action === "play" ? this.#level : undefined;
    const flat = Object.entries({ level, ...fields }).map(([key, it]) => [key, plain(it)]);
    const request = JSON.stringify(Object.fromEntries(flat));
    if (!SEARCHES.has(fields.action)) {
      return this.#referee.ask({ request, manner: "quiet" }, [signal]);
    }

    /** @type {ApiReply | undefined} */
    let latest;
    /** @param {ApiReply} news */
    const note = (news) => {
      latest = news;
      progress?.(news);
    };
    const manner = progress || stop ? "reporting" : "quiet";
    try {
      return await this.#searches.ask({ request, manner, progress: note }, [signal, stop]);
    } catch (error) {
      if (signal?.aborted || !stop?.aborted || error !== stop.reason) throw error;
    }
    if (latest) return answerSoFar(fields.action, latest);
    return this.#referee.ask({ request, manner: "stopped" }, [signal]);
  }

  /**
   * The method that asks for `action`.
   * @param {string} action
   * @returns {(fields?: object, options?: SearchOptions<any>) => Promise<any>}
   */
  #method(action) {
    return async (fields = {}, options) => {
      if (typeof fields !== "object" || Array.isArray(fields)) {
        throw new TypeError(`${action} takes an object, such as { moves: "h8h9" }`);
      }
      return this.request({ ...fields, action }, options);
    };
  }

  view = this.#method("view");
  play = this.#method("play");
  analyze = this.#method("analyze");
  solve = this.#method("solve");
  defend = this.#method("defend");
  review = this.#method("review");
  open = this.#method("open");
  save = this.#method("save");

  /** @type {Engine["bestMove"]} */
  bestMove = async (fields, options) => (await this.play(fields, options)).moves[0];

  close() {
    const reason = new DOMException("the engine was closed", "AbortError");
    this.#searches.close(reason);
    this.#referee.close(reason);
  }
}
