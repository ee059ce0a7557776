// The comment on the position, and the choice of a label or a shape to put on the board.

import { settled } from "../actions/show.js";
import { setComment } from "../actions/study.js";
import { button, element, find, input, radio, setRadio } from "../dom.js";
import { pick, state, update, watch } from "../state.js";
import { words } from "../text/index.js";
import { noteHere } from "../turn.js";

const field = find("comment", HTMLTextAreaElement);
/** @type {Pick<State, "game" | "node">} What the field's text belongs to. */
let subject;

function showComment() {
  // A move of the engine must not take the text away from under the writer.
  if (document.activeElement === field && subject.game === state.game) return;
  subject = pick(["game", "node"]);
  field.value = noteHere().comment ?? "";
  field.placeholder = words().addComment;
  field.hidden = state.tab !== "moves" && !field.value;
}

function showMarker() {
  const { marker } = state;
  button("mark").ariaPressed = String(marker !== null);
  element("marking").hidden = marker === null;
  input("label-text").disabled = marker !== "label";
  input("label-text").placeholder = words().labelText;
  if (marker) setRadio("marker", marker);
}

export function initAnnotations() {
  field.oninput = () => setComment(subject.game, subject.node, field.value);
  field.addEventListener("keydown", ({ key }) => key === "Escape" && field.blur());
  button("mark").onclick = () => update({ marker: state.marker ? null : "label", tab: "moves" });
  element("markers").onchange = () => update({ marker: /** @type {Marker} */ (radio("marker")) });
  // The field catches up once the last of its text has been stored.
  field.onblur = () => settled().then(showComment);
  watch(["game", "node", "edition", "tab", "language"], showComment);
  watch(["marker", "language"], showMarker);
}
