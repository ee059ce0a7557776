// Type-checked against the installed package, and never run.

import { Engine, RefusalError, type AnalysisReport, type Game } from "wuzi";

const engine = new Engine({ level: 5, hash: 16 });
const game: Game = { rule: "renju", size: 15, moves: ["h8", "h9"] };

export const move: string = await engine.bestMove({ ...game, level: "max", time_left: 60_000 });
export const report: AnalysisReport = await engine.analyze(
  { moves: "h8h9", lines: 3, nodes: 1000 },
  { progress: (news) => news.lines[0].score.toFixed(), stop: AbortSignal.timeout(10) },
);
export const text: string = (await engine.save({ ...game, format: "sgf" })).text;
export const kind = (error: unknown) => error instanceof RefusalError && error.refusal.kind;

const opened = await engine.open({ file: new Blob([text]), rows: "bottom" });
await engine.review({ ...opened.view.game, nodes: undefined }, { signal: undefined });
await engine.view({ ...game, step: { moves: ["i7"] } });
await engine.view({ ...game, step: await engine.play(game, { progress: (news) => news.depth }) });
export const score: number = (await engine.request({ action: "label", ...game })).score;

// @ts-expect-error A library is not text.
await engine.save({ ...game, format: "lib" });
// @ts-expect-error Only play has a level.
await engine.analyze({ level: 3 });
// @ts-expect-error There is no such rule.
await engine.view({ rule: "go" });
// @ts-expect-error Only an analysis has lines.
await engine.solve({ lines: 2 });
// @ts-expect-error A file needs a format.
await engine.save(game);
