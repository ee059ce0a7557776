// The engine, whatever the platform. index.d.ts documents it.

import { checkRequest, checkSearchOptions, coreSettings, requestJson } from "./arguments.js";
import { Lane } from "./lane.js";

/** @import { AnalysisReport, ApiReply } from "./built/api.js" */
/** @import { Engine, EngineOptions, SearchOptions } from "./index.js" */
/** @import { Platform } from "./internal.js" */

/** The actions that take as long as their limits allow. */
const SEARCHES = new Set(["play", "analyze", "label", "solve", "defend", "review"]);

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
  constructor(platform, options = {}) {
    const settings = coreSettings(options);
    this.#level = options.level;
    this.#searches = new Lane(platform, settings, { interrupts: true });
    this.#referee = new Lane(platform, settings, { interrupts: false });
  }

  /**
   * @param {{ action: string, level?: unknown, file?: unknown }} fields
   * @param {SearchOptions<any>} [options]
   * @returns {Promise<any>}
   */
  async request(fields, options = {}) {
    checkRequest(fields);
    checkSearchOptions(options);
    const { progress, stop, signal } = options;
    const level = fields.level ?? (fields.action === "play" ? this.#level : undefined);
    const file = fields.file instanceof Blob ? await fields.file.arrayBuffer() : fields.file;
    const request = requestJson({ ...fields, level, file });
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
      checkRequest(fields);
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
  bestMove = async (fields, options) => {
    const { choice, moves } = await this.play(fields, options);
    if (choice || moves.length !== 1) {
      throw new TypeError("this turn of Swap2 is not a single move: use play");
    }
    return moves[0];
  };

  close() {
    const reason = new DOMException("the engine was closed", "AbortError");
    this.#searches.close(reason);
    this.#referee.close(reason);
  }
}
