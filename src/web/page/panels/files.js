// Opening games by picker, drop and paste, and saving or copying them.

import { openGame } from "../actions.js";
import { writeFile } from "../api.js";
import { button, element, find, input, make } from "../dom.js";
import { address } from "../memory.js";
import { complain, say } from "../messages.js";
import { state } from "../state.js";
import { words } from "../text/index.js";

/** @param {DataTransfer | null} transfer */
function openTransfer(transfer) {
  const text = transfer?.getData("text/plain").trim() ?? "";
  const link = /^https?:\/\/\S*?(#\S+)$/.exec(text);
  if (transfer?.files[0]) openGame(transfer.files[0]);
  else if (link) location.hash = link[1];
  else if (text) openGame(new Blob([text]));
}

/** @param {Api.Format} format */
const write = (format) => writeFile(format, state.view.game, state.notes);

/** @param {Api.Format} format */
async function save(format) {
  const { text, warnings } = await write(format);
  say(warnings.join(" · "));
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([text]));
  // The Swedish format is the local date in ISO order.
  link.download = `wuzi-${new Date().toLocaleDateString("sv")}.${format}`;
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

/** @type {(text: string, warnings?: string[]) => void} */
function copy(text, warnings = []) {
  navigator.clipboard.writeText(text).then(
    () => say([words().copied, ...warnings].join(" · ")),
    () => say(words().notCopied),
  );
}

function acceptDrops() {
  /** @type {(event: DragEvent, over: boolean) => void} */
  const hover = (event, over) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", over);
  };
  document.ondragover = (event) => hover(event, true);
  document.ondragleave = (event) => hover(event, false);
  document.ondrop = (event) => {
    hover(event, false);
    openTransfer(event.dataTransfer);
  };
}

export function initFiles() {
  const picker = input("picker");
  button("open").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.[0]) openGame(picker.files[0]);
    // Otherwise picking the same file again would be no change.
    picker.value = "";
  };
  document.addEventListener("paste", (event) => openTransfer(event.clipboardData));
  acceptDrops();

  button("save").onclick = () => find("save-dialog", HTMLDialogElement).showModal();
  for (const format of element("formats").querySelectorAll("button")) {
    format.onclick = () => save(/** @type {Api.Format} */ (format.value)).catch(complain);
  }
  button("copy-moves").onclick = () =>
    write("pos").then(({ text, warnings }) => copy(text.trim(), warnings), complain);
  button("copy-link").onclick = () => copy(new URL(address(state.view), location.href).href);
}
