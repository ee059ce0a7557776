// Opening games by picker, drop and paste.

import { openFile } from "../actions/open.js";
import { openLink } from "../actions/recall.js";
import { button, input } from "../dom.js";
import { isTyping } from "../viewer/keys.js";

/** @param {DataTransfer | null} transfer */
function openTransfer(transfer) {
  const text = transfer?.getData("text/plain").trim() ?? "";
  const link = /^(?:https?:\/\/[^\s#]*(#\S*)?|(#\S+))$/.exec(text);
  if (transfer?.files[0]) openFile(transfer.files[0]);
  else if (link) openLink(link[1] ?? link[2] ?? "");
  else if (text) openFile(new Blob([text]));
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

export function initOpen() {
  const picker = input("picker");
  button("open").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.[0]) openFile(picker.files[0]);
    // Otherwise picking the same file again would be no change.
    picker.value = "";
  };
  document.addEventListener("paste", (event) => isTyping() || openTransfer(event.clipboardData));
  acceptDrops();
}
