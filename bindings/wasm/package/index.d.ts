import type * as Api from "./built/api.js";

export type * from "./built/api.js";

/** Fields that may be left out, or be `undefined`. */
type Optional<Fields> = { [Name in keyof Fields]?: Fields[Name] | undefined };

/** A game. What it leaves out is as in an empty game of freestyle on 15 by 15. */
export type Game = Optional<
  Omit<Api.GameSpec, "size" | Points> & {
    /** The side of a square board, or columns and rows as `"15x20"`. */
    size: number | string;
  } & Record<Points, string | readonly string[]>
>;

/** The fields of a game that list points: as `"h8i9"`, or as `["h8", "i9"]`. */
type Points = "moves" | "black" | "white" | "walls";

/** From 1 to 9, `"classic"` or `"max"`. */
export type Strength = number | Api.Level;

/** The fields that take more here than the api's own types say. */
interface WiderFields {
  /** How well the engine plays. Without it, at the level of the engine's options. */
  level: Strength;
  /** A turn to take first. Later moves of the game stay only if the turn follows them. */
  step: Optional<Api.TurnStep>;
}

type Widened<Fields> = {
  [Name in keyof Fields]: Name extends keyof WiderFields ? WiderFields[Name] : Fields[Name];
};

/** A game, with the limits and the other fields of one action. */
export type Question<Action extends Api.ApiAction["action"]> = Game &
  Optional<
    Widened<Omit<Extract<Api.ApiRequest, { action: Action }>, "action" | keyof Api.GameSpec>>
  >;

/** The reply to each action. */
export interface Replies {
  view: Api.GameView;
  play: Api.TurnStep;
  analyze: Api.AnalysisReport;
  label: Api.PositionLabel;
  solve: Api.Solution;
  defend: Api.Solution;
  review: Api.Review;
  open: Api.OpenedGame;
  save: Api.SavedGame;
  import: Api.ImportedFile;
  export: Api.ExportedFile;
}

/** What an action reports as its progress. */
type Progress<Action extends keyof Replies> = Replies[Action extends "play" ? "analyze" : Action];

export interface EngineOptions {
  /** How well it plays where a request does not say. The default is `"max"`. */
  level?: Strength | undefined;
  /** Makes the choice among equal moves, and so the graded levels, repeatable. */
  seed?: number | undefined;
  /** The most memory for the hash table, in MiB. The default is 32. */
  hash?: number | undefined;
}

export interface RequestOptions {
  /** Cancels the request, which then fails with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface SearchOptions<News> extends RequestOptions {
  /** Is given what the search has found so far, each time that it finds more. */
  progress?: ((news: News) => void) | undefined;
  /** Has the search answer at once, with what it has. */
  stop?: AbortSignal | undefined;
}

/** A method that searches. With no limit in its question, it takes one second. */
type Search<Action extends keyof Replies> = (
  question?: Question<Action>,
  options?: SearchOptions<Progress<Action>>,
) => Promise<Replies[Action]>;

/**
 * A player and referee, which works off the calling thread. It keeps no game: each request brings
 * its own. Its searches take turns, so make several engines to use several cores.
 */
export class Engine {
  constructor(options?: EngineOptions);

  /** The move to play, such as `"h8"`. A choice of Swap2, or several stones, needs `play`. */
  bestMove: (
    question?: Question<"play">,
    options?: SearchOptions<Api.AnalysisReport>,
  ) => Promise<Api.Move>;
  /** The engine's turn: a move, or a step of Swap2. */
  play: Search<"play">;
  /** The best moves, with their scores, lines and reasons. */
  analyze: Search<"analyze">;
  /** A proof that the side to move wins. */
  solve: Search<"solve">;
  /** The moves that stop a win which the opponent threatens. */
  defend: Search<"defend">;
  /** A judgement on each move of the game. The limits are for each position. */
  review: Search<"review">;

  /** The referee's account: the stones, the turn, the forbidden points and the outcome. */
  view: (question?: Question<"view">, options?: RequestOptions) => Promise<Api.GameView>;
  /** Reads the first game of a file, given as its text or its bytes. The game is `view.game`. */
  open: (
    question: Omit<Question<"open">, "file"> & {
      file: string | Blob | ArrayBuffer | ArrayBufferView;
    },
    options?: RequestOptions,
  ) => Promise<Api.OpenedGame>;
  /** Writes the game as a file of text. The action `export` also writes `lib`. */
  save: (
    question: Question<"save"> & { format: Exclude<Api.Format, "lib"> },
    options?: RequestOptions,
  ) => Promise<Api.SavedGame>;

  /** Any request of the api, with its action among its fields. */
  request<Action extends Api.ApiAction["action"]>(
    request: Question<Action> & { action: Action },
    options?: SearchOptions<Progress<Action>>,
  ): Promise<Replies[Action]>;

  /** Fails what is still running, and frees the workers. A later request starts new ones. */
  close(): void;
}

/** Why the engine has no answer: an illegal move, a game that is over, or a faulty request. */
export class RefusalError extends Error {
  /** The cause, for a program to read. */
  readonly refusal: Api.Refusal;
}
