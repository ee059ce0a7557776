import type * as Api from "./built/api.js";

export type * from "./built/api.js";

/** A game. What it leaves out is as in an empty game of freestyle on 15 by 15. */
export type Game = Partial<Omit<Api.GameSpec, "size" | Points>> & {
  /** The side of a square board, or columns and rows as `"15x20"`. */
  size?: number | string;
} & { [List in Points]?: string | readonly string[] };

/** The fields of a game that list points: as `"h8i9"`, or as `["h8", "i9"]`. */
type Points = "moves" | "black" | "white" | "walls";

/** From 1 to 9, `"classic"` or `"max"`. */
export type Strength = number | Api.Level;

/** A game, with the limits and the other fields of one action. */
export type Question<Action extends Api.ApiAction["action"]> = Game &
  Partial<
    Omit<Extract<Api.ApiRequest, { action: Action }>, "action" | "level" | keyof Api.GameSpec>
  > &
  (Action extends "play" ? { level?: Strength } : unknown);

export interface EngineOptions {
  /** How well it plays where a request does not say. The default is `"max"`. */
  level?: Strength;
  /** Makes the choice among equal moves, and so the graded levels, repeatable. */
  seed?: number;
  /** The most memory for the hash table, in MiB. The default is 32. */
  hash?: number;
}

export interface RequestOptions {
  /** Cancels the request, which then fails with the signal's reason. */
  signal?: AbortSignal;
}

export interface SearchOptions<News> extends RequestOptions {
  /** Is given what the search has found so far, each time that it finds more. */
  progress?: (news: News) => void;
  /** Has the search answer at once, with what it has. */
  stop?: AbortSignal;
}

/** A method that searches. With no limit in its question, it takes one second. */
type Search<Action extends Api.ApiAction["action"], Reply, News = Reply> = (
  question?: Question<Action>,
  options?: SearchOptions<News>,
) => Promise<Reply>;

/**
 * A player and referee, which works off the calling thread. It keeps no game: each request brings
 * its own. Its searches take turns, so make several engines to use several cores.
 */
export class Engine {
  constructor(options?: EngineOptions);

  /** The move to play, such as `"h8"`. A game that opens with Swap2 needs `play`. */
  bestMove: (
    question?: Omit<Question<"play">, "swap2">,
    options?: SearchOptions<Api.AnalysisReport>,
  ) => Promise<Api.Move>;
  /** The engine's turn: a move, or a step of Swap2. */
  play: Search<"play", Api.TurnStep, Api.AnalysisReport>;
  /** The best moves, with their scores, lines and reasons. */
  analyze: Search<"analyze", Api.AnalysisReport>;
  /** A proof that the side to move wins. */
  solve: Search<"solve", Api.Solution>;
  /** The moves that stop a win which the opponent threatens. */
  defend: Search<"defend", Api.Solution>;
  /** A judgement on each move of the game. The limits are for each position. */
  review: Search<"review", Api.Review>;

  /** The referee's account: the stones, the turn, the forbidden points and the outcome. */
  view: (question?: Question<"view">, options?: RequestOptions) => Promise<Api.GameView>;
  /** Reads the first game of a file, given as its text or its bytes. */
  open: (
    question: Game & { file: string | Uint8Array | ArrayBuffer },
    options?: RequestOptions,
  ) => Promise<Api.OpenedGame>;
  /** Writes the game as a file. */
  save: (
    question: Question<"save"> & { format: Api.Format },
    options?: RequestOptions,
  ) => Promise<Api.SavedGame>;

  /** Any request of the api, with its action among its fields. */
  request<Action extends Api.ApiAction["action"]>(
    request: Question<Action> & { action: Action },
    options?: SearchOptions<Api.ApiReply>,
  ): Promise<Api.ApiReply>;

  /** Fails what is still running, and frees the workers. A later request starts new ones. */
  close(): void;
}

/** Why the engine has no answer: an illegal move, a game that is over, or a faulty request. */
export class RefusalError extends Error {
  /** The cause, for a program to read. */
  readonly refusal: Api.Refusal;
}
