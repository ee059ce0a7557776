// What the page asks of the engine. It keeps no game, so each request carries its own.

import { fromBase64, toBase64 } from "./base64.js";
import { transport } from "./transport.js";

/** The limit of `record::MAX_BYTES`. A larger file is refused before it is read. */
const LARGEST_FILE = 64 << 20;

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
 * The game after all its moves, and then `step`.
 * @type {(game: Api.GameSpec, step?: Api.TurnStep) => Promise<Api.GameView>}
 */
export const referee = (game, step) => new Call({ action: "view", ...game, step }).reply();

/**
 * Reads all games of a file. The rule and size of `usual` serve where the file names none.
 * @type {(file: Blob, usual: Api.GameSpec, reading?: { rows?: Api.Rows, layout?: Api.ListLayout }) => Promise<Api.ImportedFile>}
 */
export async function importFile(file, usual, reading) {
  if (file.size > LARGEST_FILE) throw new Refused({ kind: "too_large" });
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refused({ kind: "unreadable" });
  });
  return new Call({
    action: "import",
    ...usual,
    file: toBase64(new Uint8Array(bytes)),
    ...reading,
  }).reply();
}

/**
 * Writes games as a file. A request always has a game of its own, which `usual` stands for.
 * @type {(games: Api.PackedGame[], format: Api.Format, usual: Api.GameSpec) => Promise<{ file: Blob, losses: Api.FormatLoss[] }>}
 */
export async function exportFile(games, format, usual) {
  /** @type {Api.ExportedFile} */
  const { file, losses } = await new Call({ action: "export", ...usual, games, format }).reply();
  return { file: new Blob([fromBase64(file)]), losses };
}
