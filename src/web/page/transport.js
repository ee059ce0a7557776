// The transport to the engine's server, whose end is src/web/routes.rs. The static site has its own
// version of this file, and of no other.

const tab = crypto.randomUUID();
let serial = 0;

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
  if (response.status === 413) return yield { refused: { kind: "too_large" } };
  if (!response.ok || !response.body) {
    return yield { refused: { kind: "other", message: await response.text() } };
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    // Only the new text is searched, since a library comes as one long line.
    const lines = read.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** @type {Transport} */
export const transport = {
  send({ action, ...fields }, signal) {
    const ticket = { tab, serial: ++serial };
    // The server stops a search whose connection closes.
    const response = post(action, JSON.stringify({ ...fields, ticket }), signal);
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
