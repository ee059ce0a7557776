// Requests to the engine's server, which keeps no game: each request carries its own.

const LARGEST_FILE = 1 << 20;

/** The server's "no", or the lack of an answer. */
export class Refused extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.kind);
    this.refusal = refusal;
  }
}

/** @returns {never} */
function offline() {
  throw new Refused({ kind: "offline" });
}

/** @type {(path: string, body: BodyInit, signal?: AbortSignal) => Promise<Response>} */
async function post(path, body, signal) {
  const response = await fetch(`api/${path}`, { method: "POST", body, signal }).catch(offline);
  if (response.ok) return response;
  if (response.status === 429) throw new Refused({ kind: "busy" });
  throw new Refused({ kind: "other", message: await response.text() });
}

/**
 * @template T
 * @param {{ done: T } | { refused: Refusal }} reply
 */
function unwrap(reply) {
  if ("refused" in reply) throw new Refused(reply.refused);
  return reply.done;
}

/** @type {<T>(path: string, body: BodyInit) => Promise<T>} */
const ask = async (path, body) => unwrap(await (await post(path, body)).json());

/**
 * The game after `at` moves, or all of them, and then `step`.
 * @type {(game: Game, at?: number, step?: Step) => Promise<View>}
 */
export const referee = (game, at, step) => ask("view", JSON.stringify({ game, at, step }));

/**
 * Reads a game file. The rule and size of `usual` serve where the file names none.
 * @type {(file: Blob, usual: Game) => Promise<Opened>}
 */
export async function readFile(file, { rule, size }) {
  // The server would say the same, but only after the whole upload.
  if (file.size > LARGEST_FILE) throw new Refused({ kind: "tooLarge" });
  return ask(`open/${rule}/${size}`, file);
}

/** @type {(format: string, game: Game, notes: Notes) => Promise<{ text: string, warnings: string[] }>} */
export const writeFile = (format, game, { result, source }) =>
  ask("save", JSON.stringify({ format, game, result, source }));

const tab = crypto.randomUUID();
let serial = 0;

/** A search on the server. A tab has one at a time: starting another ends the last. */
export class Search {
  #ticket = { tab, serial: ++serial };
  #connection = new AbortController();
  #response;

  /**
   * @param {View} view
   * @param {Errand} errand
   */
  constructor({ game, at }, errand) {
    const order = JSON.stringify({ ticket: this.#ticket, game, at, ...errand });
    this.#response = post("search", order, this.#connection.signal);
  }

  /**
   * The answer, after any number of calls to `progress`.
   * @template News, Answer
   * @param {(news: News) => void} progress
   * @returns {Promise<Answer>}
   */
  async follow(progress) {
    const body = (await this.#response).body ?? offline();
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (;;) {
      const { value } = await reader.read().catch(offline);
      this.#connection.signal.throwIfAborted();
      const lines = (unfinished + (value ?? offline())).split("\n");
      unfinished = lines.pop() ?? "";
      for (const event of lines.filter(Boolean).map((line) => JSON.parse(line))) {
        if (!("progress" in event)) return unwrap(event);
        progress(event.progress);
      }
    }
  }

  /** Asks for the answer now. */
  async hurry() {
    // Only once it has answered is the server sure to know the ticket.
    await this.#response;
    await ask("stop", JSON.stringify(this.#ticket));
  }

  /** The server stops a search whose connection closes. */
  cancel() {
    this.#connection.abort();
  }

  get cancelled() {
    return this.#connection.signal.aborted;
  }
}
