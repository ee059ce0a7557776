// The npm package in Node. The script `package` runs this where the package is installed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, renameSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Engine, RefusalError } from "wuzi";

const QUIET = { moves: "a1o15", millis: Infinity };

/** Options that stop a search at its `count`th report, which they keep. */
function stopAfter(count = 1) {
  const stopping = new AbortController();
  /** @type {any[]} */
  const reports = [];
  const progress = (/** @type {unknown} */ news) => reports.push(news) >= count && stopping.abort();
  return { reports, options: { progress, stop: stopping.signal } };
}

for (const rule of /** @type {const} */ (["freestyle", "standard", "renju", "caro", "caro6"])) {
  test(`a strong level beats a weak one under ${rule}`, async () => {
    const engine = new Engine({ seed: 1 });
    const game = { rule, moves: /** @type {string[]} */ ([]) };
    let outcome;
    while (!(outcome = (await engine.view(game)).outcome)) {
      const level = game.moves.length % 2 ? "max" : 1;
      game.moves.push(await engine.bestMove({ ...game, level, nodes: 2000 }));
    }
    assert.equal("winner" in outcome && outcome.winner, "white");
    engine.close();
  });
}

test("the manual's examples run, and let the process end", () => {
  for (const page of ["README.md", "javascript.md"]) {
    const blocks = [...readFileSync(page, "utf8").matchAll(/```js\n(.*?)```/gs)];
    const input = blocks.map(([, code]) => code).join("");
    const options = { input, encoding: /** @type {const} */ ("utf8"), timeout: 300_000 };
    assert.match(execFileSync(process.execPath, ["--input-type=module"], options), /[a-o]\d/);
  }
});

test("a stopped search gives what it had, and the engine goes on", async () => {
  const engine = new Engine();
  const analysis = stopAfter(4);
  assert.deepEqual(await engine.analyze(QUIET, analysis.options), analysis.reports[3]);
  const turn = stopAfter(2);
  assert.equal(await engine.bestMove(QUIET, turn.options), turn.reports[1].lines[0].move);

  const review = await engine.review({ moves: "h8h9i8i9j8j9", nodes: 500 }, stopAfter(3).options);
  assert.deepEqual([review.complete, review.moves.length], [false, 2]);
  const threes = { moves: "h8a1i8o1g9a15g10o15j9a8j10o8", shortest: true };
  assert.equal((await engine.solve(threes, stopAfter().options)).kind, "win");
  const three = { black: "h8i8j8", first: /** @type {const} */ ("white") };
  const defences = await engine.defend({ ...three, method: "vcf" }, stopAfter(2).options);
  assert.deepEqual("holding" in defences && defences.holding, ["g8"]);
});

test("a search that is stopped before it starts still answers, however long the queue", async () => {
  const engine = new Engine();
  const endless = engine.analyze(QUIET);
  const options = { stop: AbortSignal.abort() };
  assert.equal(await engine.bestMove({ moves: "a1h8b1h9c1h10d1o1" }, options), "e1");
  assert.equal(
    (await engine.play({ swap2: [] }, { stop: AbortSignal.timeout(1) })).moves.length,
    3,
  );
  assert.equal((await engine.view({ moves: "h8" })).to_move, "white");
  engine.close();
  await assert.rejects(endless, { name: "AbortError" });
});

test("a cancelled search fails, and those behind it run in order", async () => {
  const engine = new Engine();
  const cancelling = new AbortController();
  const { signal } = cancelling;
  const results = await Promise.allSettled([
    engine.analyze(QUIET, { signal, progress: () => cancelling.abort("enough") }),
    engine.analyze(QUIET, { signal }),
    engine.analyze(QUIET, { progress: () => assert.fail("in the listener") }),
    engine.bestMove({ moves: "a1h8b1h9c1h10d1o1" }),
  ]);
  const ends = results.map((it) => ("value" in it ? it.value : (it.reason.message ?? it.reason)));
  assert.deepEqual(ends, ["enough", "enough", "in the listener", "e1"]);
});

test("only a seed makes games repeat", async () => {
  /** @param {{ seed?: number }} options */
  async function replies(options) {
    const engine = new Engine({ level: 1, ...options });
    return Promise.all(Array.from({ length: 30 }, () => engine.bestMove({ moves: "h8" })));
  }
  assert.notDeepEqual(await replies({}), await replies({}));
  assert.deepEqual(await replies({ seed: 7 }), await replies({ seed: 7 }));
});

test("a level that is undefined leaves the engine's own", async () => {
  /** @param {{ level?: undefined }} fields */
  async function replies(fields) {
    const engine = new Engine({ level: 1, seed: 7 });
    const reply = () => engine.bestMove({ moves: "h8h9i7", nodes: 200, ...fields });
    return Promise.all(Array.from({ length: 20 }, reply));
  }
  assert.deepEqual(await replies({ level: undefined }), await replies({}));
});

test("times may have fractions, as JavaScript's clocks give them", async () => {
  const engine = new Engine();
  for (const clock of [{ millis: 0.4 }, { millis: 12.5 }, { time_left: 99.9, increment: 0.5 }]) {
    assert.match(await engine.bestMove({ moves: "h8h9", ...clock }), /^[a-o]\d+$/);
  }
});

test("bestMove never gives a part of a turn of Swap2", async () => {
  const engine = new Engine();
  const opened = { moves: "h8h9i7", nodes: 100 };
  await assert.rejects(engine.bestMove({ swap2: [], nodes: 100 }), /use play/);
  await assert.rejects(engine.bestMove({ ...opened, swap2: [] }), /use play/);
  assert.match(await engine.bestMove({ ...opened, swap2: ["black"] }), /^[a-o]\d+$/);
});

test("the package's README links to no page that it lacks", () => {
  assert.doesNotMatch(readFileSync("node_modules/wuzi/README.md", "utf8"), /\]\(\w/);
});

test("a refusal's stack has the caller", async () => {
  async function careless() {
    await new Engine().bestMove({ moves: "h8h8" });
  }
  await assert.rejects(careless, { name: "RefusalError", stack: /careless/ });
});

test("a file opens as text or bytes, under its own rule", async () => {
  const { text } = await new Engine().save({ rule: "renju", moves: "h8h9i7", format: "sgf" });
  const bytes = new TextEncoder().encode(text);
  const part = new DataView(new TextEncoder().encode(`z99${text}`).buffer, 3);
  for (const file of [text, bytes, bytes.buffer, part, new Blob([bytes])]) {
    const { game } = (await new Engine().open({ file })).view;
    assert.deepEqual([game.rule, game.moves], ["renju", "h8h9i7"]);
  }
});

test("a rule's weights are read only when it is played, and again after a failure", async () => {
  cpSync("node_modules/wuzi", "copy", { recursive: true });
  renameSync("copy/built/renju.wuzi", "renju.wuzi");
  const engine = new (await import(pathToFileURL("copy/node.js").href)).Engine();
  assert.equal(await engine.bestMove(), "h8");
  await assert.rejects(engine.bestMove({ rule: "renju" }), /cannot load .*renju\.wuzi/);
  renameSync("renju.wuzi", "copy/built/renju.wuzi");
  assert.equal(await engine.bestMove({ rule: "renju" }), "h8");
});

test("bad input is refused with its cause", async () => {
  /** @type {any} */
  const engine = new Engine();
  await assert.rejects(engine.view({ moves: "h8", step: { moves: ["h8"] } }), (error) => {
    assert.ok(error instanceof RefusalError);
    assert.deepEqual(error.refusal, { kind: "taken", point: "h8" });
    return error.message.includes("h8");
  });
  await assert.rejects(engine.analyze({ node: 5 }), /unknown field "node"/);
  await assert.rejects(engine.analyze({ nodes: NaN }), /nodes/);
  await assert.rejects(engine.analyze({ millis: -Infinity }), /millis/);
  await assert.rejects(engine.analyze({ moves: () => "h8" }), /moves cannot be a function/);
  await assert.rejects(engine.analyze({ progress() {} }), /"progress" belongs in the options/);
  await assert.rejects(engine.analyze({}, { nodes: 5 }), /unknown option "nodes"/);
  await assert.rejects(engine.analyze({}, { progress: true }), /must be a function/);
  await assert.rejects(engine.analyze({}, { stop: new AbortController() }), /an AbortSignal/);
  await assert.rejects(engine.analyze({}, AbortSignal.abort()), /options must be an object/);
  for (const request of ["h8h9", ["h8"], null, Promise.resolve({}), new Uint8Array(1)]) {
    await assert.rejects(engine.view(request), /request must be an object/);
    await assert.rejects(engine.request(request), /request must be an object/);
  }
  assert.throws(() => new Engine(/** @type {any} */ (5)), /options must be an object/);
  await assert.rejects(engine.play({ rule: "go" }), /rule/);
  assert.throws(() => new Engine({ hash: 0 }), /hash must be/);
  assert.throws(() => new Engine({ seed: -1 }), /seed must be/);
});
