// The types of the page's scripts. Those up to `Review` are what the server reads and writes.

type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro6";
type Foul = "overline" | "doubleFour" | "doubleThree";
/** In Swap2: the colour that the chooser takes, or two more stones. */
type Choice = Colour | "more";
/** 0 is Black, or whoever opens a game of Swap2. */
type Seat = 0 | 1;

/** Lists of points are in pos notation. */
interface Game {
  rule: string;
  size: string;
  black: string;
  white: string;
  walls: string;
  first: string;
  moves: string;
  /** The choices so far, or null in a game without Swap2. */
  swap2: Choice[] | null;
}

/** What a player does in one turn. */
interface Step {
  choice: Choice | null;
  moves: Point[];
}

interface Stone {
  point: Point;
  colour: Piece;
  /** Null for a stone that was set up. */
  number: number | null;
}

type Outcome =
  | { kind: "five"; winner: Colour; row: Point[] }
  | { kind: "foul"; winner: Colour; foul: Foul }
  | { kind: "draw"; winner?: undefined };

type Duty =
  { kind: "move" } | { kind: "place"; stones: number } | { kind: "choose"; from: Choice[] };

/** The referee's account of a game after its first `at` moves. */
interface View {
  game: Game & { rule: Rule };
  at: number;
  columns: number;
  rows: number;
  /** The whole game, including what comes after `at`. */
  moves: { point: Point; colour: Colour }[];
  /** Who acts after each number of moves, from none to all. */
  actors: Seat[];
  /** Each seat's colour, once Swap2 has settled it. */
  colours: [Colour, Colour] | null;
  stones: Stone[];
  toMove: Colour;
  duty: Duty;
  forbidden: Point[];
  heat: { point: Point; offence: number; defence: number }[];
  outcome: Outcome | null;
}

/** What a file says beyond the moves. */
interface Notes {
  black: string;
  white: string;
  /** By the number of moves played. */
  comments: string[];
  /** A result that the board does not show. */
  result: { winner: Colour | null; resigned: boolean } | null;
  /** The file as SGF. Saving starts from it, and so keeps what the page does not show. */
  source: string;
}

interface Opened {
  view: View;
  notes: Notes;
  games: number;
  warnings: string[];
}

type Refusal =
  | { kind: "taken"; point: Point }
  | { kind: "forbidden"; point: Point; foul: Foul }
  | { kind: "over" }
  | { kind: "tooLarge" }
  | { kind: "busy" }
  | { kind: "offline" }
  | { kind: "other"; message: string };

type Task =
  | { kind: "move"; level: string }
  | { kind: "analyse"; lines: number }
  | { kind: "solve"; method: string; shortest: boolean }
  | { kind: "defend"; method: string }
  | { kind: "review" };

interface Reason {
  kind: "makes" | "threatens" | "stops" | "only_defence" | "ignores" | "prevents";
  shape: string;
  /** In English. */
  text: string;
}

interface Line {
  move: Point;
  continuation: Point[];
  /** For the side that plays the move. */
  win_rate: number;
  /** The moves to a forced win, or to a loss if negative. */
  forced: number | null;
  reasons: Reason[];
}

interface Analysis {
  lines: Line[];
  depth: number;
  nodes: number;
  seconds: number;
}

type Solution =
  /** No defence lasts beyond `plies` moves of both sides. `trap` is a forbidden block. */
  | { kind: "win"; line: Point[]; trap: Point | null; plies: number; shortest: boolean }
  /** "safe": the opponent threatens no win. */
  | { kind: "none" | "unknown" | "safe" }
  /** A delaying move is a four that leaves the threat standing. */
  | { kind: "defences"; holding: Point[]; delaying: Point[]; unknown: Point[] };

interface ReviewedMove {
  /** Counted from 1. */
  number: number;
  colour: Colour;
  move: Point;
  win_rate: number;
  black_win_rate: number;
  reasons: Reason[];
  judgement: "slower_win" | "inaccuracy" | "mistake" | "blunder" | "missed_win" | null;
  better: Line | null;
}

/** It grows from the end of the game towards the start. */
interface Review {
  moves: ReviewedMove[];
}

/** "human", or a level of the engine. */
type Player = string;
type Tab = "moves" | "analysis" | "solve" | "review" | "setup";

/** One line of play, with what is known about it. */
interface Study {
  view: View;
  notes: Notes;
  review: Review | null;
}

/** What a reload, or the browser's Back button, brings back. */
interface Session extends Study {
  players: [Player, Player];
  /** Whether the engine waits although it is its turn. */
  paused: boolean;
  /** The game that a variation has left. */
  mainLine: Study | null;
  tab: Tab;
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

/** A search that the user asked for by a button. */
interface Errand {
  task: Task;
  millis: number;
}

interface State extends Session, Preferences {
  errand: Errand | null;
  analysis: Analysis | null;
  solution: Solution | null;
  hint: Point[];
  /** The first move of the line that is pointed at in the list. */
  spotlight: Point | null;
  pointer: Point | null;
  /** A clicked point, whose stone is drawn while the referee is still being asked. */
  pending: Point | null;
  /** Where the keyboard is on the board. */
  cursor: Point | null;
  brush: Piece | "empty";
  resultClosed: boolean;
  visible: boolean;
}
