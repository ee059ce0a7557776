// The types of the board page's scripts. Those of `Api` are generated, in src/api/types.d.ts.

/** The engine's reasons for a "no", and the page's own. */
type PageRefusal =
  Api.Refusal | { kind: "too_large" | "unreadable" | "no_address" | "busy" | "offline" };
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

type Marker = "label" | Api.MarkShape;

/** What a node does: one of these three. A node that only ends a main line has none. */
interface LineStep {
  move?: Api.Move;
  choice?: Api.Swap2Pick;
  position?: Api.SetUpPosition;
  /** With a position: whether the first player has White from here on, as Swap2 left it. */
  swapped?: boolean;
}

/** All that a node holds but its move: what files keep, and what only the page does. */
interface Note extends Api.NodeNote, Omit<LineStep, "move" | "position"> {
  /** Whether the game that starts here opens with Swap2. */
  swap2?: boolean;
  /** Whether the engine added the node, as a solution or a better line. */
  suggested?: boolean;
  /** The milliseconds on each player's clock after the node. */
  left?: number[];
}

/** One step of an edit. */
type Change =
  | { kind: "create"; node: number; parent: number; move?: Api.Move }
  | { kind: "place"; node: number; before: number; after: number }
  | { kind: "note"; node: number; before: Note; after: Note }
  | { kind: "rule"; before: Api.Rule; after: Api.Rule }
  | { kind: "unpark"; line: string };

/** What one undo takes back. A `move` is a person's, and a `reply` the engine's. */
interface Edit {
  kind:
    | "move"
    | "reply"
    | "restore"
    | "result"
    | "order"
    | "delete"
    | "comment"
    | "mark"
    | "rule"
    | "setup"
    | "suggestion";
  /** The nodes on the board before and after it. */
  from: number;
  to: number;
  changes: Change[];
  /** While a move is undone: the line that led to it, in the form in which it would be parked. */
  line?: string;
}

interface GameReview extends Api.Review {
  /** The line that was reviewed. Index N has the position after N moves. */
  nodes: number[];
}

/** All that has happened to a game since it was opened. */
interface GameHistory {
  done: Edit[];
  undone: Edit[];
  parked: string[];
  /** How many numbers have been given to nodes. */
  nodes: number;
  reviews: Partial<Record<Api.Rule, GameReview>>;
}

/** The games of a work as they were opened. */
interface WorkSource {
  id: string;
  /** The file's name, or nothing. */
  name: string;
  /** Whether part of the file could not be read. */
  isPartial: boolean;
  games: Api.PackedGame[];
}

/** Each player's milliseconds at the start, and those added after each move. */
interface TimeControl {
  millis: number;
  increment: number;
}

/** How long the player at `node` has been thinking. */
interface SpentTime {
  node: number;
  millis: number;
}

/** Where a tab is in its work, and who plays. */
interface Session {
  /** Which of the work's games is on the board. */
  index: number;
  node: number;
  players: [Player, Player];
  /** Whether the engine and the clock wait. */
  paused: boolean;
  tab: Tab;
  /** Whether live analysis is on. */
  live: boolean;
  clock: TimeControl | null;
}

/** What a reload, the browser's Back button or the list of recent games brings back. */
interface StoredWork extends Session {
  id: string;
  /** The id of its `WorkSource`. */
  source: string;
  /** It changes with each edit, and begins with the author of that. */
  revision: string;
  /** Whether it was taken from a work that another tab was showing, and has no edit of its own. */
  isCopy: boolean;
  /** When it was last on the board. */
  touched: number;
  address: string;
  /** The end of the line that was followed. */
  tip: number;
  spent: SpentTime;
  histories: Record<number, GameHistory>;
  title: {
    name: string;
    names: string[];
    rule: Api.Rule;
    size: Api.Size;
    moves: number;
    games: number;
  };
}

/** A work on its way to the store. */
interface WorkUpdate {
  work: StoredWork;
  /** Names the tab, for as long as it shows this work. */
  author: string;
  /** The revision that the tab began from. */
  readAt: string;
}

/** What an address says. */
interface AddressedGame {
  spec: Api.GameSpec;
  rows: Api.Rows;
  at?: number;
  players?: [Player, Player];
  result?: Api.NotedResult;
}

/** What version 0.1.0 kept in a tab's history entry, as far as it is still read. */
interface EarlierSession {
  notes: Pick<Api.GameNotes, "black" | "white" | "result" | "source">;
  players: [Player, Player];
  /** The game that a variation had left. */
  mainLine: { view: { game: Api.GameSpec } } | null;
}

/** The solver's answer, which stays while the board is on its lines. */
interface SolvedPosition {
  origin: number;
  rule: Api.Rule;
  mover: Colour;
  method: Api.SolveMethod;
  solution: Api.Solution;
  /** Whether Swap2 is still going on, so that the moves cannot simply be played. */
  isOpening: boolean;
  /** The nodes of the win, or of the defences that have been tried. */
  nodes: number[];
}

/** What saving leaves out in any format. */
type PageLoss = "swap2" | "other_results" | "unread";

/** Warnings that stay until they are closed, replaced, or about another work. */
interface Notice {
  lines: (text: Words) => string[];
  /** Opens an ambiguous text the other way. */
  reread?: () => void;
}

/** What the browser remembers for every tab. */
interface Preferences {
  language: string;
  theme: string;
  numbers: boolean;
  flipped: boolean;
  /** "top", "bottom", or "auto" for the custom of the file. */
  rows: string;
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
  work: import("./work/work.js").Work;
  game: import("./work/game.js").EditedGame;
  /** Counts the changes to `game`, which are made in place. */
  edition: number;
  /** The nodes from the root through `node` to the end of the line that is followed. */
  line: number[];
  /** The referee's account of `node`. */
  view: Api.GameView;
  /** The moves from an illegal one up to `node`. The view is then of the position before them. */
  illegal: { moves: Api.Move[]; refusal: Api.Refusal } | null;
  /** What a click puts on the board in place of a stone. */
  marker: Marker | null;
  /** Whether the list of the work's games is open. */
  choosing: boolean;
  notice: Notice | null;
  /** The search that a button has asked for. */
  requestedSearch: SearchOrder | null;
  analysis: Api.AnalysisReport | null;
  solved: SolvedPosition | null;
  hint: Point[];
  /** The rank of the line that is pointed at in the list. */
  spotlight: number | null;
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
