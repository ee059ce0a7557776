// What can go wrong, in English. The types make sure that every code has its words.

/** @type {Record<Api.Expectation, string>} */
const EXPECTED = {
  sgf_game: "the “(;” that opens a game",
  sgf_line_end: "the “)” that closes a line",
  sgf_value: "the “[” after a property’s name",
  sgf_value_end: "the “]” that closes a value",
  sgf_point: "a point of two letters, such as hh",
  psq_move: "a move such as 8,8,0",
  sav_height: "the board’s height",
  sav_width: "the board’s width",
  sav_count: "the number of moves",
  sav_move: "a move’s row and column",
  sav_end: "the end of the file",
  offsets: "offsets from the centre, such as 0,-1",
  end_after_result: "the end of the game, after its result",
  bdt_game: "a game of the bdt format",
  bdt_move: "a move of two hex digits",
  contest_game: "a whole game, from “{[C5]” to “}”",
  contest_move: "a move such as B(H,8)",
  rif_game: "a whole <game> element",
  playok_gomoku: "PlayOK’s number for Gomoku",
};

/** @type {Record<Api.FileLimit, string>} */
const LIMITS = {
  bytes: "bytes",
  games: "games",
  nesting: "levels of variations",
  set_up_points: "set-up stones",
  nodes: "moves in a tree",
  node_values: "values in a node",
  moves: "moves in a game",
  annotation_bytes: "bytes of comments and labels",
};

/** @type {Partial<Record<Api.FileKind, string>>} */
const KINDS = {
  weights: "Wuzi’s weights",
  self_play_games: "Wuzi’s training games",
  match_file: "part of a match’s folder",
  program: "a program",
  picture: "a picture",
  svg: "a picture",
  archive: "an archive",
  pdf: "a PDF document",
  html: "a web page",
};

/** @type {Record<string, string | undefined>} */
const FIELDS = {
  rule: "The rule is not one of freestyle, standard, renju, caro and caro6",
  size: "That is no board: a side is from 5 to 26",
  first: "The first move is either black’s or white’s",
  swap2: "The moves and the choices do not follow Swap2",
};

/** @type {FaultWords} */
export const enFaults = {
  atLine: (line, text) => `Line ${line}: ${text}`,
  notOpened: (cause) => `Not opened. ${cause}`,
  cannotHold: (format, what) => `${format} cannot hold ${what}`,
  refusals: {
    taken: ({ point }) => `${point} is taken`,
    forbidden: ({ point, foul }, text) => `${point} is forbidden to Black: ${text.fouls[foul]}`,
    over: (_, text) => text.over,
    standing_five: (_, text) => text.standingFive,
    illegal_move: ({ number, point, fault }) =>
      ({
        taken: `Move ${number}: ${point} is taken`,
        off_board: `Move ${number}: ${point} is off the board`,
        game_over: `Move ${number} comes after the end of the game`,
      })[fault],
    field: ({ name }) => FIELDS[name] ?? "Those are not points of the board, such as h8i9",
    no_address: () => "That address names no game",
    too_large: () => "The file holds too much: the limit is 64 MiB",
    unreadable: () => "The browser could not read the file",
    busy: () => "Too many tabs are searching. Stop one, and try again.",
    offline: () => "Wuzi does not answer. Your game is kept: try again once it is back.",
    other: ({ message }) => `That did not work: ${message}`,
  },
  records: {
    unreadable: () => "The file cannot be read",
    past_limit: ({ limit, most }) => `More than ${most.toLocaleString("en")} ${LIMITS[limit]}`,
    empty: () => "No game was found",
    not_a_game: ({ kind }) => `This is ${KINDS[kind] ?? "a file of another kind"}, and no game`,
    expected: ({ what, found }) => `“${found}” stands in place of ${EXPECTED[what]}`,
    ends_before: ({ what }) => `The text ends before ${EXPECTED[what]}`,
    bad_size: ({ found }) => `${found} is no board: a side is from 5 to 26`,
    not_a_point: ({ found }) => `“${found}” is not a point such as h8`,
    bad_move_number: ({ found, number }) => `Move ${number} has the number ${found}`,
    off_board: ({ found, size }) => `${found} is off the board of size ${size}`,
    move_off_board: ({ number, point }) => `Move ${number}: ${point} is off the board`,
    taken: ({ number, point }) => `Move ${number}: ${point} is taken`,
    game_over: ({ number, rule }, text) =>
      `Move ${number} comes after the end (${text.rules[rule]})`,
    out_of_turn: ({ number, colour }, text) => `Move ${number}: ${text[colour]} plays out of turn`,
    damaged_library: ({ offset }) => `The library is damaged at byte ${offset}`,
    pass_in_opening: () => "An opening cannot hold a pass",
    set_up_in_opening: () => "An opening cannot hold set-up stones",
    opening_of_other_size: ({ stated }) => `The opening is for a board of size ${stated}`,
    finished: () => "The game is over after this opening",
  },
  oddities: {
    game_left_out: ({ game, because }) => `Game ${game} is left out. ${because}`,
    opening_left_out: ({ because }) => `An opening is left out. ${because}`,
    variation_cut: ({ because }) => `A variation is cut short. ${because}`,
    pass_left_out: ({ because }) => `A pass is left out. ${because}`,
    rest_left_out: ({ because }) => `The rest is left out. ${because}`,
    cut_short: () => "The file is cut short, so moves may be missing",
    unknown_rule: ({ name, rule }, text) =>
      `The unknown rule “${name}” is read as ${text.rules[rule]}`,
    own_size: ({ stated }) => `The file’s own size, ${stated}, is used`,
    lost_characters: ({ encoding }) => `Some text is not valid ${encoding}, and is lost`,
    joined_lines: ({ lines }) => `${lines} lines of one move each are read as one game`,
    may_be_one_game: ({ lines }) => `${lines} lines are read as a game each, but may be one game`,
    read_as_coordinates: () => "The numbers are read as x,y from the top left, and not as offsets",
    read_as_offsets: () => "The numbers are read as offsets from the centre, and not as x,y",
    more_warnings: ({ count }) => `And ${count} more in this game`,
  },
  losses: {
    several_games: "several games: only the one on the board is written",
    separate_games: "separate games: they are merged into one tree",
    other_sizes: "a board other than 15×15: such a game is not written",
    variations: "variations: only one line is written",
    comments: "comments",
    labels_and_marks: "labels and marks",
    loose_labels: "labels and marks that belong to no move",
    set_up_after_moves: "a set-up after moves: the stones before it count as set up",
    walls: "walls",
    passes: "passes: a game is cut at its first",
    turn_after_pass: "whose turn it is after a pass",
    illegal_moves: "illegal moves: the line is cut at its first",
    white_begins: "a game that White begins: the colours are exchanged",
    set_up_stones: "set-up stones: they are written as the first moves",
    uneven_stones: "more stones of one colour than moves in turn give",
    removed_stones: "a set-up that takes stones off: the line is cut there",
    long_lines: "a line of more than 700 moves: it is cut there",
    control_characters: "control characters: they become spaces",
    unicode: "the name of an encoding: text is UTF-8, which RenLib may garble",
    names: "the players’ names",
    result: "the result",
    rule: "the rule",
    size: "the board’s size",
    swap2: "Swap2 and its choices: the moves alone are written",
    other_results: "more than one result, or that of a variation",
  },
};
