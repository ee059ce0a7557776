// Saving games as a file, and copying the line or its address.

import { EMPTY_GAME, address } from "../address.js";
import { exportFile } from "../api.js";
import { button, element, find, make, radio, setRadio } from "../dom.js";
import { complain, notify, say } from "../messages.js";
import { rowsInUse } from "../rows.js";
import { state } from "../state.js";
import { describeLoss } from "../text/faults.js";
import { count, playerLabel, words } from "../text/index.js";
import { HUMAN } from "../turn.js";
import { packGame } from "../work/saving.js";

/** The other formats hold one line of a game, and get the one that is on the board. */
const TREE_FORMATS = ["sgf", "lib"];

/**
 * The names of Black and White, with the engine's for a side that it has played in a new game.
 * @param {Api.PackedGame} packed
 * @returns {[string, string]}
 */
function namesOf({ players: names }) {
  const { work, game, view, players } = state;
  if (work.source.name || work.count > 1 || !game.done.some(({ kind }) => kind === "reply"))
    return names;
  /** @param {Colour} colour */
  const engine = (colour) => {
    const player = players.find((_, seat) => view.colours?.[seat] === colour) ?? HUMAN;
    return player === HUMAN ? "" : playerLabel(player);
  };
  return [names[0] || engine("black"), names[1] || engine("white")];
}

/**
 * Writes the game on the board, or all of the work's. The notice then lists what was left out.
 * @type {(format: Api.Format, wantsAll: boolean) => Promise<Blob>}
 */
async function write(format, wantsAll) {
  const { work, index: shown, line } = state;
  const edited = work.histories();
  const tip = TREE_FORMATS.includes(format) ? undefined : line.at(-1);
  const isAll = wantsAll && format !== "psq";
  const games = (isAll ? [...work.source.games.keys()] : [shown]).map((index) =>
    index === shown || index in edited
      ? packGame(work.game(index), index === shown ? tip : undefined)
      : { packed: work.source.games[index], losses: [] },
  );
  const rows = rowsInUse();
  const packed = games.map((game) => ({ ...game.packed, rows }));
  if (format === "sgf") packed[0].players = namesOf(packed[0]);
  const { file, losses } = await exportFile(packed, format, EMPTY_GAME);
  /** @type {Set<Api.FormatLoss | PageLoss>} */
  const all = new Set([...losses, ...games.flatMap((game) => game.losses)]);
  if (wantsAll && games.length < work.count) all.add("several_games");
  if (wantsAll && work.source.isPartial) all.add("unread");
  notify(() => [...all].map((loss) => describeLoss(format, loss)));
  return file;
}

/** @param {Api.Format} format */
async function save(format) {
  const file = await write(format, state.work.count === 1 || radio("scope") === "all");
  if (file.size === 0) return;
  // The Swedish format is the local date in ISO order.
  const stem =
    state.work.source.name.replace(/\.\w+$/, "") || `wuzi-${new Date().toLocaleDateString("sv")}`;
  const link = make("a", "");
  link.href = URL.createObjectURL(file);
  link.download = `${stem}.${format}`;
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    say(words().copied);
  } catch {
    say(words().notCopied);
  }
}

function open() {
  setRadio("scope", "all");
  element("scope").hidden = state.work.count < 2;
  element("all-games").textContent = words().allGames(count(state.work.count));
  find("save-dialog", HTMLDialogElement).showModal();
}

export function initSave() {
  button("save").onclick = open;
  for (const format of element("formats").querySelectorAll("button")) {
    format.onclick = () => save(/** @type {Api.Format} */ (format.value)).catch(complain);
  }
  button("copy-moves").onclick = () =>
    write("pos", false).then(async (file) => copy((await file.text()).trim()), complain);
  button("copy-link").onclick = () => copy(new URL(address(), location.href).href);
}
