// Generated from the Rust types of src/api by `UPDATE_TYPES=1 cargo test --lib typescript`.

export as namespace Api;

/**
 * What a search has found, explained. It prints as a table.
 */
export type AnalysisReport = {
/**
 * The side whose moves these are.
 */
to_move: Colour,
/**
 * The last iteration.
 */
depth: number,
/**
 * Moves made on the board.
 */
nodes: number,
/**
 * The time taken.
 */
seconds: number,
/**
 * The chance of a draw after the best move.
 */
draw: number,
/**
 * A line for each distinct move, best first. Never empty.
 */
lines: Array<Candidate>, };

/**
 * What a request asks for.
 */
export type ApiAction = { "action": "view",
/**
 * A turn to take first. Later moves of the game stay only if the turn follows them.
 */
step?: TurnStep, } | { "action": "play",
/**
 * How well it plays. Without it, at the level of the engine's settings.
 */
level?: Level, } | { "action": "analyze",
/**
 * How many moves, from 1 to 10. Without it, one.
 */
lines?: number, } | { "action": "label" } | { "action": "solve",
/**
 * The kind of win. Without it, by threats.
 */
method: SolveMethod,
/**
 * Whether to go on from the first win to the shortest.
 */
shortest: boolean, } | { "action": "defend",
/**
 * The kind of win. Without it, by threats.
 */
method: SolveMethod, } | { "action": "review" } | { "action": "open",
/**
 * The contents of the file. JSON gives them as a string, or as a list of bytes.
 */
file: Uint8Array<ArrayBuffer> | string, } | { "action": "save",
/**
 * The kind of file.
 */
format: Format,
/**
 * A result that the board does not show.
 */
result: RecordedResult | null,
/**
 * The `source` of an opened game, whose other lines, names and comments are then kept.
 */
source: string, };

/**
 * One message to whoever asked, for a transport that sends messages. A request gets any number of
 * `progress`, and then one of the others.
 */
export type ApiEvent = { "progress": ApiReply } | { "done": ApiReply } | { "refused": Refusal };

/**
 * The answer to a request, or its progress. In JSON it is the value alone, since the request's
 * action tells which it is.
 */
export type ApiReply = GameView | TurnStep | AnalysisReport | PositionLabel | Solution | Review | OpenedGame | SavedGame;

/**
 * One question about one game.
 */
export type ApiRequest = {
/**
 * The edge where row 1 lies, in the request and its reply. Without it, the top.
 */
rows?: Rows,
/**
 * The position meant is the one after this many moves. Without it, the last.
 */
at?: number,
/**
 * The time for a search, in milliseconds. With no limit at all, it is one second.
 */
millis?: number,
/**
 * What is left on the match clock, in milliseconds. A search takes its share, up to `millis`.
 */
time_left?: number,
/**
 * What each move adds to the match clock, in milliseconds.
 */
increment?: number,
/**
 * The most nodes for a search.
 */
nodes?: number,
/**
 * The greatest depth for a search. The solver has no depths.
 */
depth?: number, } & ({ "action": "view",
/**
 * A turn to take first. Later moves of the game stay only if the turn follows them.
 */
step?: TurnStep, } | { "action": "play",
/**
 * How well it plays. Without it, at the level of the engine's settings.
 */
level?: Level, } | { "action": "analyze",
/**
 * How many moves, from 1 to 10. Without it, one.
 */
lines?: number, } | { "action": "label" } | { "action": "solve",
/**
 * The kind of win. Without it, by threats.
 */
method: SolveMethod,
/**
 * Whether to go on from the first win to the shortest.
 */
shortest: boolean, } | { "action": "defend",
/**
 * The kind of win. Without it, by threats.
 */
method: SolveMethod, } | { "action": "review" } | { "action": "open",
/**
 * The contents of the file. JSON gives them as a string, or as a list of bytes.
 */
file: Uint8Array<ArrayBuffer> | string, } | { "action": "save",
/**
 * The kind of file.
 */
format: Format,
/**
 * A result that the board does not show.
 */
result: RecordedResult | null,
/**
 * The `source` of an opened game, whose other lines, names and comments are then kept.
 */
source: string, }) & {
/**
 * What wins, and what is forbidden.
 */
rule: Rule,
/**
 * The board's columns and rows.
 */
size: Size,
/**
 * The black stones that stand before the first move.
 */
black: string,
/**
 * The white stones that stand before the first move.
 */
white: string,
/**
 * The points where nobody may play.
 */
walls: string,
/**
 * Who makes the first move.
 */
first: Colour,
/**
 * The moves, each a point or `pass`.
 */
moves: string,
/**
 * The choices so far, in a game that opens with Swap2.
 */
swap2: Array<Swap2Pick> | null, };

/**
 * A move worth considering.
 */
export type Candidate = {
/**
 * The move.
 */
move: Point,
/**
 * The move's mirror images in a symmetrical position, which are the same move.
 */
twins: Array<Point>,
/**
 * The principal variation after the move, from the opponent's reply on.
 */
continuation: Array<Point>,
/**
 * How much the mover wants the point, from 0 to 1.
 */
offence: number,
/**
 * How much the opponent wants the point, from 0 to 1.
 */
defence: number,
/**
 * What the move does, the most urgent first.
 */
reasons: Array<Reason>, score: number, win_rate: number, forced: number | null, };

export type Colour = "black" | "white";

export type Format = "psq" | "sgf" | "pos" | "offset" | "script" | "text" | "svg" | "pgn" | "csv";

export type Foul = "overline" | "double_four" | "double_three";

/**
 * How a game has ended on the board.
 */
export type GameEnd = { "kind": "five",
/**
 * Whose row it is.
 */
winner: Colour,
/**
 * The row, from end to end.
 */
row: Array<Point>, } | { "kind": "foul",
/**
 * Always White.
 */
winner: Colour,
/**
 * What Black's move made.
 */
foul: Foul, } | { "kind": "draw" };

/**
 * What a file says about a game beyond its moves.
 */
export type GameNotes = {
/**
 * The name of Black's player, or nothing.
 */
black: string,
/**
 * The name of White's player, or nothing.
 */
white: string,
/**
 * The comment after each number of moves, from none to all.
 */
comments: Array<string>,
/**
 * The result that the file states.
 */
result: RecordedResult | null,
/**
 * The game as SGF. Saving starts from it, and so keeps what no other field holds.
 */
source: string, };

/**
 * A game, in the words of the board's address. Lists of points are in pos notation, as `h8i9`.
 * What a request leaves out is as in an empty game of freestyle on 15 by 15.
 */
export type GameSpec = {
/**
 * What wins, and what is forbidden.
 */
rule: Rule,
/**
 * The board's columns and rows.
 */
size: Size,
/**
 * The black stones that stand before the first move.
 */
black: string,
/**
 * The white stones that stand before the first move.
 */
white: string,
/**
 * The points where nobody may play.
 */
walls: string,
/**
 * Who makes the first move.
 */
first: Colour,
/**
 * The moves, each a point or `pass`.
 */
moves: string,
/**
 * The choices so far, in a game that opens with Swap2.
 */
swap2: Array<Swap2Pick> | null, };

/**
 * The referee's account of a game after its first `at` moves.
 */
export type GameView = {
/**
 * The whole game, as the next request can give it.
 */
game: GameSpec,
/**
 * How many of its moves are on the board.
 */
at: number,
/**
 * The board's width.
 */
columns: number,
/**
 * The board's height.
 */
rows: number,
/**
 * All moves, including those after `at`.
 */
moves: Array<ListedMove>,
/**
 * Which player acts after each number of moves, from none to all. Player 0 has Black, or opens
 * a game of Swap2.
 */
actors: Array<number>,
/**
 * The colours of players 0 and 1, once Swap2 has settled them.
 */
colours: [Colour, Colour] | null,
/**
 * All that stands on the board.
 */
stones: Array<PlacedPiece>,
/**
 * The colour of the next stone.
 */
to_move: Colour,
/**
 * What the player who acts is to do.
 */
duty: TurnDuty,
/**
 * The points that renju forbids to the side to move.
 */
forbidden: Array<Point>,
/**
 * The points that either side wants.
 */
heat: Array<PointHeat>,
/**
 * How the game has ended, if it has by now.
 */
outcome: GameEnd | null, };

/**
 * What is wrong with a move, mildest first.
 */
export type Judgement = "slower_win" | "inaccuracy" | "mistake" | "blunder" | "missed_win";

export type Level = string;

/**
 * One move of a game.
 */
export type ListedMove = {
/**
 * Where the stone went, or `pass`.
 */
point: Move,
/**
 * Who made it.
 */
colour: Colour, };

export type Move = string;

/**
 * The first game of a file.
 */
export type OpenedGame = {
/**
 * The end of its main line.
 */
view: GameView,
/**
 * What the file says beyond the moves.
 */
notes: GameNotes,
/**
 * How many games the file has.
 */
games: number,
/**
 * What was odd about the file, in English.
 */
warnings: Array<string>, };

/**
 * What can stand on a point.
 */
export type Piece = "black" | "white" | "wall";

/**
 * A stone or a wall on the board.
 */
export type PlacedPiece = {
/**
 * Where it stands.
 */
point: Point,
/**
 * What it is.
 */
colour: Piece,
/**
 * The move that placed it, counted from 1. One that was set up has none.
 */
number: number | null, };

export type Point = string;

/**
 * How much each side wants an empty point.
 */
export type PointHeat = {
/**
 * The point.
 */
point: Point,
/**
 * How much the side to move wants it, from 0 to 1.
 */
offence: number,
/**
 * How much the opponent wants it, from 0 to 1.
 */
defence: number, };

/**
 * What a search makes of a position.
 */
export type PositionLabel = {
/**
 * The best move, unless the game is over.
 */
move: Point | null,
/**
 * The chance of a draw.
 */
draw: number,
/**
 * The last iteration.
 */
depth: number,
/**
 * Moves made on the board.
 */
nodes: number, score: number, win_rate: number, forced: number | null, };

export type Reason = { kind: Relation, shape: ThreatShape, text: string, };

/**
 * A result that is on record, whether or not the board shows it.
 */
export type RecordedResult = {
/**
 * Nobody, in a draw.
 */
winner: Colour | null,
/**
 * Whether the loser resigned.
 */
resigned: boolean, };

/**
 * Why a request has no answer. What a player meets in the course of a game has a kind of its own,
 * which a front end can put into any language.
 */
export type Refusal = { "kind": "taken",
/**
 * Where the move was.
 */
point: Point, } | { "kind": "forbidden",
/**
 * Where the move was.
 */
point: Point,
/**
 * What it would make.
 */
foul: Foul, } | { "kind": "over" } | { "kind": "other",
/**
 * The cause, in English.
 */
message: string, };

/**
 * What a move has to do with a shape.
 */
export type Relation = "makes" | "threatens" | "stops" | "only_defence" | "ignores" | "prevents";

/**
 * A game, judged. It prints as a table.
 */
export type Review = {
/**
 * The moves, in playing order. A review that was stopped lacks the first moves.
 */
moves: Array<ReviewedMove>,
/**
 * Whether every move of the game was judged.
 */
complete: boolean, };

/**
 * One move of a game, judged.
 */
export type ReviewedMove = {
/**
 * The move's number, counted from 1.
 */
number: number,
/**
 * The side that played the move.
 */
colour: Colour,
/**
 * The move.
 */
move: Move,
/**
 * Black's expected points after the move, whoever played it.
 */
black_win_rate: number,
/**
 * What the move does, the most urgent first.
 */
reasons: Array<Reason>,
/**
 * What is wrong with the move, if anything.
 */
judgement: Judgement | null,
/**
 * What to play instead. Present just when there is a judgement.
 */
better: Candidate | null, score: number, win_rate: number, forced: number | null, };

export type Rows = "top" | "bottom";

export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro6";

/**
 * A game as a file.
 */
export type SavedGame = {
/**
 * The contents of the file.
 */
text: string,
/**
 * What the format cannot hold, in English.
 */
warnings: Array<string>, };

export type Size = string;

/**
 * What the solver has proved.
 */
export type Solution = { "kind": "win",
/**
 * The moves of both sides, the winner's first.
 */
line: Array<Point>,
/**
 * The point that would stop the last four, if it is forbidden to Black.
 */
trap: Point | null,
/**
 * No defence lasts beyond this many moves of both sides.
 */
plies: number,
/**
 * Whether it is proved that no win of this kind is shorter.
 */
shortest: boolean, } | { "kind": "none" } | { "kind": "unknown" } | { "kind": "safe" } | { "kind": "defences",
/**
 * The moves that stop it.
 */
holding: Array<Point>,
/**
 * The fours that leave the threat standing.
 */
delaying: Array<Point>,
/**
 * The moves that the search was cut short on.
 */
unknown: Array<Point>, };

export type SolveMethod = "vcf" | "vct";

/**
 * A choice in Swap2.
 */
export type Swap2Pick = "black" | "white" | "more";

/**
 * What stones make, weakest first.
 */
export type ThreatShape = "open_two" | "double_two" | "three" | "open_three" | "four" | "double_three" | "vcf" | "four_three" | "trap" | "double_four" | "open_four" | "five";

/**
 * What a turn calls for.
 */
export type TurnDuty = { "kind": "move" } | { "kind": "place",
/**
 * How many are still to be placed.
 */
stones: number, } | { "kind": "choose",
/**
 * The choices that are open.
 */
from: Array<Swap2Pick>, };

/**
 * What a player does in one turn.
 */
export type TurnStep = {
/**
 * A choice of Swap2, which comes before the moves.
 */
choice: Swap2Pick | null,
/**
 * The moves, in order.
 */
moves: Array<Move>, };
