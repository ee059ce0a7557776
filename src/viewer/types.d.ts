// The types that all three pages share.

/** A point in pos notation, such as "h8". */
type Point = Api.Point;
type Colour = Api.Colour;
type Piece = Api.Piece;

/** All that the empty board's picture depends on, besides the room that it has. */
interface BoardLook {
  columns: number;
  rows: number;
  /** Whether the board is drawn upside down. */
  flipped?: boolean;
  /** Whether the rows are numbered from the last. That moves no stone. */
  fromBottom?: boolean;
  /** "light" or "dark"; anything else follows the system. */
  theme?: string;
}

/** A game that is stepped through without a referee. Lists of points are in pos notation. */
interface ReplayedGame {
  columns: number;
  rows: number;
  /** Whether row 1 is at the bottom. The points are then named so. */
  flipped?: boolean;
  /** What stands on the board before the first move. */
  setUp?: Record<Piece, string>;
  /** Black, unless it is named. */
  first?: Colour;
  moves: string;
  /** How many of the first moves the players did not choose. */
  given?: number;
  /** The winning row, which is marked after the last move. */
  five: string;
  /** The points that are forbidden after the last move. */
  forbidden?: string | null;
}

/** Everything that the canvas shows. */
interface Scene {
  stones: Api.PlacedPiece[];
  last: Point | null;
  numbers: boolean;
  /** The first moves, which the players did not choose, have faint numbers. */
  given: number;
  five: Point[];
  forbidden: Point[];
  heat: { point: Point; kind: "offence" | "defence"; strength: number }[];
  badges: { point: Point; text: string; best: boolean; losing: boolean }[];
  /** The moves that go on from here in a tree. */
  branches: { point: Point; colour: Colour; label: string; followed: boolean }[];
  labels: [Point, string][];
  shapes: [Point, Api.MarkShape][];
  line: { point: Point; colour: Colour }[];
  advice: Point[];
  preview: { point: Point; colour: Piece } | null;
  cursor: Point | null;
}

type Pen = CanvasRenderingContext2D;
type Pixel = [number, number];
