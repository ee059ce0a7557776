// The types of the board page's scripts. Those of `Api` are generated, in src/api/types.d.ts.

/** The engine's reasons for a "no", and a transport's. */
type PageRefusal = Api.Refusal | { kind: "tooLarge" | "busy" | "offline" };
type TransportEvent = Api.ApiEvent | { refused: PageRefusal };

/** Carries requests to the engine, wherever that runs. */
interface Transport {
  /** Aborting `signal` stops the work, and nothing more is heard of it. */
  send(request: Api.ApiRequest, signal: AbortSignal): Exchange;
}

/** One request that a transport has sent. */
interface Exchange {
  /** Any progress, and then the reply or a refusal. It fails if the engine cannot be reached. */
  events: AsyncIterator<TransportEvent>;
  /** Has a search answer now, with what it has found. */
  hurry(): Promise<void>;
}

/** "human", or a level of the engine. */
type Player = string;
type Tab = "moves" | "analysis" | "solve" | "review" | "setup";

/** One line of play, with what is known about it. */
interface StudiedLine {
  view: Api.GameView;
  notes: Api.GameNotes;
  review: Pick<Api.Review, "moves"> | null;
}

/** What a reload, or the browser's Back button, brings back. */
interface Session extends StudiedLine {
  players: [Player, Player];
  /** Whether the engine waits although it is its turn. */
  paused: boolean;
  /** The game that a variation has left. */
  mainLine: StudiedLine | null;
  tab: Tab;
  /** Whether live analysis is on. */
  live: boolean;
}

/** What the browser remembers for every tab. */
interface Preferences {
  language: string;
  theme: string;
  numbers: boolean;
  flipped: boolean;
  tapTwice: boolean;
  heat: string;
  lines: number;
  level: string;
  moveMillis: number;
}

/** A request for a search, without its game. */
type SearchOrder = Api.ApiAction & {
  action: "play" | "analyze" | "solve" | "defend" | "review";
  millis: number;
};

interface State extends Session, Preferences {
  /** The search that a button has asked for. */
  requestedSearch: SearchOrder | null;
  analysis: Api.AnalysisReport | null;
  solution: Api.Solution | null;
  hint: Point[];
  /** The first move of the line that is pointed at in the list. */
  spotlight: Point | null;
  /** The point under the mouse, or that the first of two taps has aimed at. */
  pointer: Point | null;
  /** A clicked point, whose stone is drawn while the referee is still being asked. */
  pending: Point | null;
  /** Where the keyboard is on the board. */
  cursor: Point | null;
  brush: Piece | "empty";
  resultClosed: boolean;
  /** Whether the tab is in sight. */
  visible: boolean;
}
