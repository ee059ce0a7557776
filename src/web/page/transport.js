// The transport to the engine's server. src/web/routes.rs is its other end.

const LARGEST_FILE = 1 << 20;
const tab = crypto.randomUUID();
let serial = 0;

/**
 * A file's bytes go bare, since JSON would make them several times longer.
 * @param {Api.ApiRequest} request
 * @param {{ tab: string, serial: number }} ticket
 * @returns {[string, BodyInit]}
 */
function pathAndBody(request, ticket) {
  if (request.action === "open") return [`open/${request.rule}/${request.size}`, request.file];
  const { action, ...fields } = request;
  return [action, JSON.stringify({ ...fields, ticket })];
}

/** @type {(path: string, body: BodyInit, signal?: AbortSignal) => Promise<Response>} */
const post = (path, body, signal) => fetch(`api/${path}`, { method: "POST", body, signal });

/**
 * The lines of JSON in a response, as they arrive.
 * @param {Promise<Response>} pending
 * @returns {AsyncGenerator<TransportEvent>}
 */
async function* eventsOf(pending) {
  const response = await pending;
  if (response.status === 429) return yield { refused: { kind: "busy" } };
  if (!response.ok || !response.body) {
    return yield { refused: { kind: "other", message: await response.text() } };
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** @returns {AsyncGenerator<TransportEvent>} */
async function* tooLarge() {
  yield { refused: { kind: "tooLarge" } };
}

/** @type {Transport} */
export const transport = {
  send(request, signal) {
    // The server would say the same, but only once the upload had begun.
    if (request.action === "open" && request.file.length > LARGEST_FILE) {
      return { events: tooLarge(), hurry: async () => {} };
    }
    const ticket = { tab, serial: ++serial };
    // The server stops a search whose connection closes.
    const response = post(...pathAndBody(request, ticket), signal);
    return {
      events: eventsOf(response),
      async hurry() {
        // Only once it has answered is the server sure to know the ticket.
        await response;
        await post("stop", JSON.stringify(ticket));
      },
    };
  },
};
