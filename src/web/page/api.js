// What the page asks of the engine. It keeps no game, so each request carries its own.

import { transport } from "./transport.js";

/** The engine's "no", or the lack of an answer. */
export class Refused extends Error {
  /** @param {PageRefusal} refusal */
  constructor(refusal) {
    super(refusal.kind);
    this.refusal = refusal;
  }
}

/** @returns {never} */
function offline() {
  throw new Refused({ kind: "offline" });
}

/** A request on its way. A tab has one search at a time: starting another ends the last. */
export class Call {
  #cancelling = new AbortController();
  #exchange;

  /** @param {Api.ApiRequest} request */
  constructor(request) {
    this.#exchange = transport.send(request, this.#cancelling.signal);
  }

  /**
   * The reply, after any number of calls to `progress`. The request's action gives their types.
   * @template {Api.ApiReply} Reply
   * @template {Api.ApiReply} News
   * @param {(news: News) => void} [progress]
   * @returns {Promise<Reply>}
   */
  async reply(progress) {
    for (;;) {
      const { done, value: event } = await this.#exchange.events.next().catch(offline);
      this.#cancelling.signal.throwIfAborted();
      if (done) offline();
      if ("refused" in event) throw new Refused(event.refused);
      if ("done" in event) return /** @type {Reply} */ (event.done);
      progress?.(/** @type {News} */ (event.progress));
    }
  }

  /** Asks a search for its answer now. */
  hurry() {
    return this.#exchange.hurry().catch(offline);
  }

  cancel() {
    this.#cancelling.abort();
  }

  get cancelled() {
    return this.#cancelling.signal.aborted;
  }
}

/**
 * The game after `at` moves, or all of them, and then `step`.
 * @type {(game: Api.GameSpec, at?: number, step?: Api.TurnStep) => Promise<Api.GameView>}
 */
export const referee = (game, at, step) => new Call({ action: "view", ...game, at, step }).reply();

/**
 * Reads a game file. The rule and size of `usual` serve where the file names none.
 * @type {(file: Blob, usual: Api.GameSpec) => Promise<Api.OpenedGame>}
 */
export async function readFile(file, usual) {
  const bytes = await file.arrayBuffer().catch((error) => {
    throw new Refused({ kind: "other", message: error.message });
  });
  return new Call({ action: "open", ...usual, file: new Uint8Array(bytes) }).reply();
}

/** @type {(format: Api.Format, game: Api.GameSpec, notes: Api.GameNotes) => Promise<Api.SavedGame>} */
export const writeFile = (format, game, { result, source }) =>
  new Call({ action: "save", ...game, format, result, source }).reply();
