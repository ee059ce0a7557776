// Putting another work on the board: a new game, or a file.

import { EMPTY_GAME } from "../address.js";
import { importFile, referee } from "../api.js";
import { resetClock } from "../clock.js";
import { adopt, turnPage } from "../memory.js";
import { notify, say } from "../messages.js";
import { chosenRows, rowsInUse } from "../rows.js";
import { state, update } from "../state.js";
import { describeOddity } from "../text/faults.js";
import { words } from "../text/index.js";
import { lineThrough } from "../tree/lines.js";
import { ROOT } from "../tree/tree.js";
import { HUMAN } from "../turn.js";
import { recentWorks } from "../work/store.js";
import { Work, blankGame, hasEdits } from "../work/work.js";
import { inTurn, judge, show } from "./show.js";

/** @import { EditedGame } from "../work/game.js" */

/**
 * @param {Work} work
 * @param {Partial<StoredWork>} session Where to begin, and with whom.
 * @param {boolean} isNewPage Whether the browser's Back button is to return to the present work.
 */
export async function begin(work, session, isNewPage) {
  const { index = 0, node = ROOT, tip = node, paused = false, clock = null } = session;
  const { players = [HUMAN, HUMAN], live = state.live ?? false } = session;
  const { tab = state.tab === "setup" ? "moves" : (state.tab ?? "moves") } = session;
  const game = work.game(index);
  const judged = await judge(game, node);
  if (isNewPage) turnPage();
  adopt(work, session);
  resetClock(session.spent);
  notify(null);
  const line = lineThrough(game.tree, tip);
  show({
    work,
    index,
    game,
    node,
    line,
    ...judged,
    players,
    paused,
    clock,
    live,
    tab,
    marker: null,
    choosing: false,
  });
}

/** @type {(spec: Partial<Api.GameSpec>, players: [Player, Player], clock: TimeControl | null) => Promise<void>} */
export const newGame = inTurn(async (spec, players, clock) => {
  const { game } = await referee({ ...EMPTY_GAME, ...spec });
  await begin(Work.of([blankGame(game, "top")]), { players, clock }, true);
});

/**
 * Where a game opens: at its end, but a library or a puzzle at its start.
 * @param {EditedGame} game
 */
function firstSight({ tree, packed }) {
  const line = lineThrough(tree, ROOT);
  const isBranchy = tree.size > 2 * line.length;
  const isPlayed = packed.summary.result || packed.players.some(Boolean);
  return !isPlayed && (isBranchy || tree.note(ROOT).position) ? ROOT : line[line.length - 1];
}

/**
 * Reads a file. What it leaves unsaid is as in an empty game, whatever is on the board; pasted moves
 * are more likely meant for the board. Where one reading is refused, the other is tried.
 * @type {(file: Blob, layout?: Api.ListLayout) => Promise<Api.ImportedFile>}
 */
function read(file, layout) {
  const { rule, size } = state.view.game;
  const isPasted = !(file instanceof File);
  const [usual, other] = isPasted ? [{ rule, size }, EMPTY_GAME] : [EMPTY_GAME, { rule, size }];
  const rows = chosenRows() ?? (isPasted && rowsInUse() === "bottom" ? "bottom" : undefined);
  return importFile(file, { ...EMPTY_GAME, ...usual }, { rows, layout }).catch((error) => {
    if (other.rule === usual.rule && other.size === usual.size) throw error;
    return importFile(file, { ...EMPTY_GAME, ...other }, { rows, layout }).catch(() =>
      Promise.reject(error),
    );
  });
}

/** @type {Record<string, Api.ListLayout | undefined>} The other reading of an ambiguous text. */
const OTHER_LAYOUTS = {
  joined_lines: "list",
  read_as_coordinates: "list",
  may_be_one_game: "game",
  read_as_offsets: "game",
};

/** @type {(file: Blob, layout?: Api.ListLayout) => Promise<void>} */
export const openFile = inTurn(async (file, layout) => {
  const { games, warnings, more_warnings: more } = await read(file, layout);
  const isPartial = warnings.some(({ cause }) => "fault" in cause);
  const name = file instanceof File ? file.name : "";
  const wasEdited =
    name && (await recentWorks()).some((it) => it.title.name === name && hasEdits(it));
  const work = Work.of(games, name, isPartial);
  await begin(work, { node: firstSight(work.game(0)), paused: true, tab: "moves" }, true);
  update({ resultClosed: true, choosing: games.length > 1 });
  const { rule, assumed } = games[0];
  say(words()[assumed.rule ? "openedAssuming" : "opened"](words().rules[rule]));
  const other = warnings.map(({ cause }) => OTHER_LAYOUTS[cause.code]).find(Boolean);
  notify(
    (text) => [
      ...(wasEdited ? [text.editedBefore] : []),
      ...warnings.map(describeOddity),
      ...(more ? [text.moreWarnings(more)] : []),
    ],
    other && (() => openFile(file, other)),
  );
});

/** @type {(index: number) => Promise<void>} */
export const chooseGame = inTurn(async (index) => {
  if (index === state.index || index < 0 || index >= state.work.count) return;
  const game = state.work.game(index);
  const node = firstSight(game);
  show({ index, game, node, ...(await judge(game, node)), paused: true, resultClosed: true });
});
