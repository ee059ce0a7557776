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
 * How well the engine plays. Without it, at the level of the engine's settings.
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
method: SolveMethod, } | { "action": "review",
/**
 * How many of the first moves the players were given. They are not judged.
 */
given?: number, } | { "action": "open",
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
source: string, } | { "action": "import",
/**
 * The bytes of the file, in base64.
 */
file: string,
/**
 * What a text of moves holds, where that is ambiguous.
 */
layout?: ListLayout, } | { "action": "export",
/**
 * The games.
 */
games: Array<PackedGame>,
/**
 * The kind of file.
 */
format: Format, };

/**
 * One message to whoever asked, for a transport that sends messages. A request gets any number of
 * `progress`, and then one of the others.
 */
export type ApiEvent = { "progress": ApiReply } | { "done": ApiReply } | { "refused": Refusal };

/**
 * The answer to a request, or its progress. In JSON it is the value alone, since the request's
 * action tells which it is.
 */
export type ApiReply = GameView | TurnStep | AnalysisReport | PositionLabel | Solution | Review | OpenedGame | SavedGame | ImportedFile | ExportedFile;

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
 * How well the engine plays. Without it, at the level of the engine's settings.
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
method: SolveMethod, } | { "action": "review",
/**
 * How many of the first moves the players were given. They are not judged.
 */
given?: number, } | { "action": "open",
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
source: string, } | { "action": "import",
/**
 * The bytes of the file, in base64.
 */
file: string,
/**
 * What a text of moves holds, where that is ambiguous.
 */
layout?: ListLayout, } | { "action": "export",
/**
 * The games.
 */
games: Array<PackedGame>,
/**
 * The kind of file.
 */
format: Format, }) & {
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
 * Which of a game's rule and size neither its file nor the user gave, so that the usual was taken.
 */
export type Assumed = {
/**
 * Whether the rule was assumed.
 */
rule: boolean,
/**
 * Whether the size was assumed.
 */
size: boolean, };

/**
 * A fault in a record, and its place.
 */
export type BadRecord = {
/**
 * The line, counted from 1. A fault of the whole file has none.
 */
line: number | null,
/**
 * What is wrong.
 */
cause: RecordFault, };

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

/**
 * What a format has at some place. It prints as the object of "expected".
 */
export type Expectation = "sgf_game" | "sgf_line_end" | "sgf_value" | "sgf_value_end" | "sgf_point" | "psq_move" | "sav_height" | "sav_width" | "sav_count" | "sav_move" | "sav_end" | "offsets" | "end_after_result" | "no_side_line" | "bdt_game" | "bdt_move" | "contest_game" | "contest_move" | "rif_game" | "playok_gomoku";

/**
 * Games as a file.
 */
export type ExportedFile = {
/**
 * The bytes of the file in base64, or none if the format can hold none of the games.
 */
file: string,
/**
 * What the format cannot hold.
 */
losses: Array<FormatLoss>, };

/**
 * What a file holds.
 */
export type FileKind = "weights" | "self_play_games" | "match_file" | "program" | "sgf" | "psq" | "sav" | "lib" | "binary_pos" | "bdt" | "rif" | "playok" | "contest" | "move_list" | "protocol_script" | "pgn" | "csv" | "text_diagram" | "svg" | "picture" | "archive" | "pdf" | "html" | "json" | "log" | "other_text" | "other_binary";

/**
 * Something of which a file may hold only so much.
 */
export type FileLimit = "bytes" | "games" | "nesting" | "set_up_points" | "nodes" | "node_values" | "moves" | "annotation_bytes";

/**
 * What was odd about a file that could still be read.
 */
export type FileOddity = { "code": "game_left_out",
/**
 * The game's number, counted from 1.
 */
game: number,
/**
 * What is wrong with the game.
 */
fault: RecordFault, } | { "code": "opening_left_out",
/**
 * The game's number, counted from 1.
 */
game: number,
/**
 * What is wrong with the opening.
 */
fault: RecordFault, } | { "code": "variation_cut",
/**
 * What is wrong with the move.
 */
fault: RecordFault, } | { "code": "pass_left_out",
/**
 * Why the pass cannot be played.
 */
fault: RecordFault, } | { "code": "rest_left_out",
/**
 * What is wrong at that place.
 */
fault: RecordFault, } | { "code": "cut_short" } | { "code": "unknown_rule",
/**
 * The name in the file.
 */
name: string,
/**
 * The rule that is used.
 */
rule: Rule, } | { "code": "own_size",
/**
 * The size in the file.
 */
stated: Size,
/**
 * The size that was asked for.
 */
given: Size, } | { "code": "lost_characters",
/**
 * The name of the encoding.
 */
encoding: string, } | { "code": "joined_lines",
/**
 * How many lines there are.
 */
lines: number, } | { "code": "may_be_one_game",
/**
 * How many lines there are.
 */
lines: number, } | { "code": "read_as_coordinates" } | { "code": "read_as_offsets" } | { "code": "more_warnings",
/**
 * How many are not listed.
 */
count: number, };

export type Format = "psq" | "sgf" | "pos" | "offset" | "script" | "text" | "svg" | "pgn" | "csv" | "lib";

/**
 * Something that a format cannot hold. It prints as the object of "cannot hold".
 */
export type FormatLoss = "several_games" | "separate_games" | "other_sizes" | "variations" | "comments" | "labels_and_marks" | "loose_labels" | "set_up_after_moves" | "walls" | "passes" | "turn_after_pass" | "illegal_moves" | "white_begins" | "set_up_stones" | "uneven_stones" | "removed_stones" | "long_lines" | "control_characters" | "unicode" | "names" | "result" | "rule" | "size";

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
 * How many of the first moves the players were given, as `review` takes it.
 */
given: number,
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
 * What can be said of a game without unpacking its tree.
 */
export type GameSummary = {
/**
 * The game's number in its file, from 1. Games that could not be read count too.
 */
number: number,
/**
 * The length of the main line.
 */
moves: number,
/**
 * The result, whether or not the board shows it.
 */
result: NotedResult | null,
/**
 * The event and the date, or nothing.
 */
event: string,
/**
 * The last node of an opening that the players were given, counted in pre-order. The main line
 * comes first in that order.
 */
last_given: number, };

/**
 * The referee's account of a game after its first `at` moves.
 */
export type GameView = {
/**
 * The whole game, as the next request can give it.
 */
game: GameSpec,
/**
 * How many of the game's moves are on the board.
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
 * How many moves come before each choice in `game.swap2`.
 */
choices_after: Array<number>,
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
outcome: GameEnd | null,
/**
 * A winning row that was set up. Searches refuse such a game.
 */
standing_five: Array<Point> | null, };

/**
 * The games of a file.
 */
export type ImportedFile = {
/**
 * The games that could be read. Never empty.
 */
games: Array<PackedGame>,
/**
 * What had to be left out or guessed, up to a limit.
 */
warnings: Array<ReadWarning>,
/**
 * How many warnings are past that limit.
 */
more_warnings: number, };

/**
 * What is wrong with a move, mildest first.
 */
export type Judgement = "slower_win" | "inaccuracy" | "mistake" | "blunder" | "missed_win";

export type Level = string;

/**
 * What a text of moves holds.
 */
export type ListLayout = "list" | "game";

/**
 * One move of a game.
 */
export type ListedMove = {
/**
 * Where the stone went, or `pass`.
 */
point: Move,
/**
 * The side that made the move.
 */
colour: Colour, };

/**
 * A shape that draws the eye to a point.
 */
export type MarkShape = "circle" | "cross" | "square" | "triangle";

export type Move = string;

/**
 * Why a move cannot be in a game's record. A forbidden move can: it loses.
 */
export type MoveFault = "taken" | "off_board" | "game_over";

/**
 * What is said about a node, or set up there. Fields that a front end adds are ignored.
 */
export type NodeNote = {
/**
 * Free text.
 */
comment?: string,
/**
 * Short texts that are drawn on the board.
 */
labels?: Array<[Point, string]>,
/**
 * Shapes that are drawn on the board.
 */
marks?: Array<[Point, MarkShape]>,
/**
 * Whatever else a file says, by the name of its SGF property.
 */
properties?: { [key in string]: Array<string> },
/**
 * How long the move took.
 */
millis?: number,
/**
 * The position that a node without a move sets up.
 */
position?: SetUpPosition,
/**
 * The result of a game that ended here.
 */
result?: NotedResult, };

/**
 * A game's result, as it is noted on the node where the game ended.
 */
export type NotedResult = {
/**
 * Nobody, in a draw.
 */
winner: Colour | null,
/**
 * How it came about: `resignation`, `time`, a file's own words, or nothing.
 */
ending: string,
/**
 * The SGF property `RE` as the file had it, which can say more than who won.
 */
wording?: Array<string>, };

/**
 * The first game of a file.
 */
export type OpenedGame = {
/**
 * The end of the game's main line.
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
 * One game, with all that its file says about it.
 */
export type PackedGame = {
/**
 * The rule of every line.
 */
rule: Rule,
/**
 * The board's size.
 */
size: Size,
/**
 * How people count the game's rows. The points in `tree` are always counted from the top.
 */
rows: Rows,
/**
 * The names of Black and White. An unknown name is empty.
 */
players: [string, string],
/**
 * Which of the rule and the size the file left unsaid.
 */
assumed: Assumed,
/**
 * What a list of games shows. Exporting ignores it.
 */
summary: GameSummary,
/**
 * The lines.
 */
tree: PackedTree, };

/**
 * The lines of a game.
 */
export type PackedTree = {
/**
 * In base64, a `u16` for each node in pre-order: its move, and how it is linked.
 */
nodes: string,
/**
 * In base64, a `u32` for each node that has a note: the index of that in `notes`.
 */
noted: string,
/**
 * The notes. Nodes that say the same share one.
 */
notes: Array<NodeNote>, };

/**
 * What can stand on a point.
 */
export type Piece = "black" | "white" | "wall";

/**
 * A stone or a wall on the board.
 */
export type PlacedPiece = {
/**
 * Where the piece stands.
 */
point: Point,
/**
 * Whose stone it is, or that it is a wall.
 */
colour: Piece,
/**
 * The move that placed the stone, counted from 1. A piece that was set up has none.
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
 * How much the side to move wants the point, from 0 to 1.
 */
offence: number,
/**
 * How much the opponent wants the point, from 0 to 1.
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

/**
 * Something odd in a file, and its place.
 */
export type ReadWarning = {
/**
 * The line, counted from 1. A warning about the whole file has none.
 */
line: number | null,
/**
 * What is odd.
 */
cause: FileOddity, };

export type Reason = { kind: Relation, shape: ThreatShape, text: string, };

/**
 * What is wrong with a record. Points are named with the rows that the file is read with.
 */
export type RecordFault = { "code": "unreadable",
/**
 * The words of the operating system.
 */
reason: string, } | { "code": "past_limit",
/**
 * What it holds too much of.
 */
limit: FileLimit,
/**
 * How much is allowed.
 */
most: number, } | { "code": "empty" } | { "code": "not_a_game",
/**
 * What it seems to be.
 */
kind: FileKind, } | { "code": "expected",
/**
 * What the format has there.
 */
what: Expectation,
/**
 * The start of what the file has there.
 */
found: string, } | { "code": "ends_before",
/**
 * What the format has there.
 */
what: Expectation, } | { "code": "bad_size",
/**
 * The size, as the file gives it.
 */
found: string, } | { "code": "not_a_point",
/**
 * The start of that text.
 */
found: string, } | { "code": "bad_move_number",
/**
 * The number, as the file gives it.
 */
found: string,
/**
 * The move that comes next, counted from 1.
 */
number: number, } | { "code": "off_board",
/**
 * The coordinates, as the file spells them.
 */
found: string,
/**
 * The board.
 */
size: Size, } | { "code": "move_off_board",
/**
 * The move's number, counted from 1.
 */
number: number,
/**
 * Where the move is.
 */
point: Point,
/**
 * The rule that the game is read with.
 */
rule: Rule, } | { "code": "taken",
/**
 * The move's number, counted from 1.
 */
number: number,
/**
 * Where the move is.
 */
point: Point,
/**
 * The rule that the game is read with.
 */
rule: Rule, } | { "code": "game_over",
/**
 * The move's number, counted from 1.
 */
number: number,
/**
 * The move.
 */
played: Move,
/**
 * The rule under which the game has ended.
 */
rule: Rule, } | { "code": "out_of_turn",
/**
 * The move's number, counted from 1.
 */
number: number,
/**
 * The side that makes the move.
 */
colour: Colour, } | { "code": "damaged_library",
/**
 * How many bytes come before that place.
 */
offset: number, } | { "code": "pass_in_opening" } | { "code": "set_up_in_opening" } | { "code": "opening_of_other_size",
/**
 * The size in the file.
 */
stated: Size,
/**
 * The size of the match.
 */
wanted: Size, } | { "code": "finished" };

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
 * Why a request has no answer. Whatever a user can cause has a kind of its own, with the facts from
 * which a front end can word it in any language. `message` says the same in English.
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
 * What the move would make.
 */
foul: Foul, } | { "kind": "over" } | { "kind": "standing_five",
/**
 * The cause, in English.
 */
message: string, } | { "kind": "illegal_move",
/**
 * The move's number, counted from 1.
 */
number: number,
/**
 * The move.
 */
point: Move,
/**
 * What is wrong with the move.
 */
fault: MoveFault,
/**
 * The cause, in English.
 */
message: string, } | { "kind": "field",
/**
 * The field's name.
 */
name: string,
/**
 * The cause, in English.
 */
message: string, } | { "kind": "file",
/**
 * What is wrong, and where.
 */
fault: BadRecord,
/**
 * The cause, in English.
 */
message: string, } | { "kind": "too_large",
/**
 * The cause, in English.
 */
message: string, } | { "kind": "other",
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

/**
 * A whole position, in the words of a `GameSpec`.
 */
export type SetUpPosition = {
/**
 * The black stones.
 */
black: string,
/**
 * The white stones.
 */
white: string,
/**
 * The points where nobody may play.
 */
walls: string,
/**
 * Who moves next.
 */
first: Colour, };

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
 * The moves that stop the threat.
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
