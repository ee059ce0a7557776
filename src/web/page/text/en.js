// English. The other languages are checked against this table's type.

/** @typedef {(a: string) => string} OfWord */
/** @typedef {(a: string, b: string) => string} OfWords */
/** @typedef {(a: string, count: number) => string} OfCount */

/** @type {(count: number, noun: string) => string} */
const several = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const en = {
  tag: "en",
  title: "Wuzi",
  comma: ", ",
  black: "Black",
  white: "White",
  wall: "Wall",
  close: "Close",
  cancel: "Cancel",
  done: "Done",
  stop: "Stop",
  seconds: (/** @type {number} */ count) => `${count} s`,
  minutes: (/** @type {number} */ count) => `${count} min`,

  // Starting a game
  newGame: "New game",
  start: "Start",
  players: "Players",
  versus: "Play Wuzi",
  people: "Two people",
  engines: "Watch Wuzi",
  yourSide: "Your side",
  yourSeats: ["I play Black", "I play White"],
  yourSwap2Seats: ["I open", "I choose"],
  human: "Person",
  classic: "Wuzi classic",
  max: "Wuzi max",
  graded: /** @type {OfWord} */ (level) => `Wuzi level ${level}`,
  level: "Level",
  perMove: "Time a move",
  rule: "Rule",
  boardSize: "Board",
  columns: "Columns",
  rows: "Rows",
  swap2: "Open with Swap2",
  rules: {
    freestyle: "Freestyle",
    standard: "Standard",
    renju: "Renju",
    caro: "Caro",
    caro6: "Caro 6",
  },
  ruleNotes: {
    freestyle: "Five or more in a row wins.",
    standard: "Exactly five in a row wins.",
    renju: "Black may not play a double three, a double four or an overline.",
    caro: "Exactly five wins, unless both ends are blocked.",
    caro6: "Five wins unless both ends are blocked. Six or more always wins.",
  },

  // Playing
  undo: "Undo",
  redo: "Redo",
  hint: "Hint",
  pause: "Pause",
  resume: "Resume",
  moveNow: "Move now",
  resign: "Resign",
  thinking: "Wuzi is thinking…",
  yourTurn: "Your turn",
  yourMove: /** @type {OfWord} */ (colour) => `Your move, as ${colour}`,
  toMove: /** @type {OfWord} */ (colour) => `${colour} to move`,
  paused: /** @type {OfWord} */ (colour) => `${colour} to move · Wuzi is paused`,
  working: {
    play: "Looking for a hint…",
    analyze: "Analysing…",
    solve: "Looking for a win…",
    defend: "Looking for defences…",
    review: "Reviewing the game…",
  },
  hintIs: /** @type {OfWord} */ (advice) => `Hint: ${advice}`,
  swap2Seats: ["Opener", "Chooser"],
  /** @type {(who: string, stones: number, colour: string) => string} */
  toPlace: (who, stones, colour) => `${who}: place ${several(stones, "stone")}, ${colour} next`,
  toChoose: /** @type {OfWords} */ (who, colour) => `${who}: pick a side, ${colour} is next`,
  takeBlack: "Take Black",
  takeWhite: "Take White",
  placeTwo: "Add two",
  engineChose: {
    black: "Wuzi takes Black",
    white: "Wuzi takes White",
    more: "Wuzi adds two stones",
  },

  // The result
  youWin: "You win!",
  wins: /** @type {OfWord} */ (colour) => `${colour} wins`,
  draw: "Draw",
  byFive: "Five in a row",
  byFoul: /** @type {OfWord} */ (foul) => `Forbidden ${foul}`,
  byFullBoard: "No point is left",
  byPasses: "Both sides passed",
  byResignation: "By resignation",
  byRecord: "As recorded",
  playAgain: "Play again",

  // Refusals
  taken: /** @type {OfWord} */ (point) => `${point} is taken`,
  forbidden: /** @type {OfWords} */ (point, foul) => `${point} is forbidden to Black: ${foul}`,
  fouls: { overline: "overline", double_four: "double four", double_three: "double three" },
  over: "The game is over",
  wait: "It is Wuzi’s turn",
  chooseFirst: "Choose a colour first",
  busy: "Too many tabs are searching. Stop one, and try again.",
  offline: "Wuzi does not answer. Is “pbrain-wuzi serve” still running?",
  refused: /** @type {OfWord} */ (cause) => `That did not work: ${cause}`,

  // The board and the moves
  boardHelp: "Board. The arrow keys move, and Enter places a stone.",
  freePoint: "free",
  forbiddenPoint: "forbidden to Black",
  /** @type {(number: number, colour: string, point: string) => string} */
  played: (number, colour, point) => `Move ${number}: ${colour} ${point}`,
  pass: "pass",
  moves: "Moves",
  noMoves: "No moves yet. Play on the board, or drop or paste a game here.",
  toStart: "To the start",
  back: "One move back",
  forward: "One move on",
  toEnd: "To the end",
  backToGame: "Back to the game",

  // Analysis
  twins: /** @type {OfWord} */ (points) => `same as ${points}`,
  analysis: "Analysis",
  liveAnalysis: "Live analysis",
  analysisHelp:
    "Shows the best moves on the board, with the mover’s win rate. Point at one to see its line.",
  lines: "Lines",
  heatMap: "Heat map",
  noHeat: "No heat map",
  offence: "Offence",
  defence: "Defence",
  /** @type {(depth: number, nodes: string, speed: string) => string} */
  effort: (depth, nodes, speed) => `Depth ${depth} · ${nodes} nodes · ${speed} a second`,
  reason: (/** @type {Api.Reason} */ { text }) => text,
  winIn: (/** @type {number} */ moves) => `Win in ${moves}`,
  lossIn: (/** @type {number} */ moves) => `Loss in ${moves}`,

  // Solving
  solve: "Solve",
  method: "Kind of win",
  byFours: "By fours (VCF)",
  byThreats: "By threats (VCT)",
  findWin: "Find a win",
  findDefences: "Find defences",
  timeLimit: "Time limit",
  shortest: "Look for the shortest win",
  addLine: "Play this line",
  provedWin: /** @type {OfCount} */ (colour, moves) =>
    `${colour} wins by force, within ${several(moves, "move")}:`,
  shortestWin: /** @type {OfCount} */ (colour, moves) =>
    `${colour} wins by force in ${several(moves, "move")}, and no sooner:`,
  trap: /** @type {OfWord} */ (point) => `The block at ${point} is forbidden to Black.`,
  noWin: /** @type {OfWord} */ (colour) => `${colour} has no win of this kind.`,
  unknown: "Unknown: the search ended before it had an answer.",
  noThreat: /** @type {OfWord} */ (colour) => `${colour} threatens no win of this kind.`,
  defences: /** @type {OfCount} */ (colour, count) =>
    `${several(count, "defence")} to ${colour}’s threat:`,
  noDefenceYet: /** @type {OfWord} */ (colour) =>
    `${colour} threatens to win, and no defence is proved.`,
  delaying: /** @type {OfWord} */ (points) => `Fours that only put it off: ${points}`,
  unsettled: (/** @type {number} */ count) => `Not settled in time: ${several(count, "move")}`,
  noDefence: /** @type {OfWord} */ (colour) => `Nothing stops ${colour}’s win.`,

  // Review
  review: "Review",
  reviewGame: "Review the game",
  reviewHelp: "Draws the win rate move by move, and finds the mistakes and the missed wins.",
  graph: "Black’s win rate by move",
  /** @type {(done: number, all: number) => string} */
  reviewed: (done, all) => `${done} of ${all} moves`,
  /** @type {(number: number, rate: string) => string} */
  rateAt: (number, rate) => `After move ${number}: Black ${rate}`,
  noSlips: "No mistakes found",
  judgements: {
    slower_win: "Slower win",
    inaccuracy: "Inaccuracy",
    mistake: "Mistake",
    blunder: "Blunder",
    missed_win: "Missed win",
  },
  better: /** @type {OfWord} */ (point) => `Better: ${point}`,

  // Setting up
  setup: "Set up",
  setupHelp: "Click a point to put a stone on it, and again to take it off.",
  settingUp: "Setting up a position",
  brush: "What to place",
  erase: "Erase",
  sideToMove: "Side to move",
  blackToMove: "Black to move",
  whiteToMove: "White to move",
  clearBoard: "Clear the board",

  // Files
  open: "Open",
  save: "Save",
  /** @type {(moves: number, rule: string) => string} */
  opened: (moves, rule) => `Opened ${several(moves, "move")} · ${rule}`,
  firstOf: (/** @type {number} */ games) => `the first of ${games} games`,
  tooLarge: "The file is larger than the limit of 1 MiB",
  sgfNote: "Everything: rule, names, comments and set-up stones",
  psqNote: "For Piskvork and Gomocup’s tools",
  posNote: "The moves alone, as in h8i9j10",
  copyMoves: "Copy moves",
  copyLink: "Copy link",
  copied: "Copied",
  notCopied: "The browser did not allow copying",

  // Settings
  settings: "Settings",
  language: "Language",
  theme: "Theme",
  automatic: "Automatic",
  light: "Light",
  dark: "Dark",
  numbers: "Show move numbers",
  flipped: "Put row 1 at the bottom",
  tapTwice: "On a touch screen, tap twice to play",
  engineTime: "Wuzi’s time for a move",
  keysHelp:
    "Keys: ← → step, U undo, R redo, H hint, M move now, P pause, A analysis, 1 numbers, F flip, N new, O open, S save.",
};
