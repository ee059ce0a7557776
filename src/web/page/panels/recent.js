// The list of the works that the browser has kept.

import { reopen } from "../actions/recall.js";
import { button, element, find, make } from "../dom.js";
import { state } from "../state.js";
import { count, playerLabel, words } from "../text/index.js";
import { forgetWork, recentWorks } from "../work/store.js";
import { hasEdits } from "../work/work.js";

const dialog = find("recent-dialog", HTMLDialogElement);

/** @param {StoredWork} work */
function entry(work) {
  const text = words();
  const { name, names, rule, size, moves, games } = work.title;
  const sides = work.players.map((player, seat) => names[seat] || playerLabel(player));
  const heading = name || sides.join(" – ");
  const when = new Date(work.touched).toLocaleString(text.tag, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const extent = games > 1 ? text.gameCount(count(games)) : text.moveCount(moves);
  const board = size.includes("x") ? size.replace("x", "×") : `${size}×${size}`;
  const edited = name && hasEdits(work) ? [text.edited] : [];
  const about = [...edited, extent, `${text.rules[rule]} ${board}`, when].join(" · ");
  const opener = make(
    "button",
    "entry",
    make("span", "detail", make("b", "", heading), make("small", "", about)),
  );
  opener.ariaCurrent = String(work.id === state.work.id);
  opener.onclick = () => reopen(work.id);
  const remover = make("button", "quiet", "×");
  remover.type = "button";
  remover.title = remover.ariaLabel = text.forget(heading);
  remover.disabled = work.id === state.work.id;
  remover.onclick = () => confirm(text.confirmForget(heading)) && forgetWork(work).then(showList);
  return make("div", "row", opener, remover);
}

async function showList() {
  const works = (await recentWorks()).filter(({ id, isCopy }) => !isCopy || id === state.work.id);
  element("recent-list").replaceChildren(...works.map(entry));
  element("no-recent").hidden = works.length > 0;
}

export function initRecent() {
  button("recent").onclick = () => showList().then(() => dialog.showModal());
}
