// Shortcuts: a key clicks the control that names it in `data-key`.

/** @type {Record<string, string | undefined>} */
const WITH_CONTROL = { Z: "U", Y: "R", O: "O", S: "S" };

/** Whether the focus was last moved by a click or a tap, and not by the Tab key. */
let focusIsByPointer = false;

export const isTyping = () =>
  Boolean(document.activeElement?.matches("textarea, [type=text], [type=search]"));

/**
 * Whether the control with the focus uses this key itself. Menus choose by letters and arrows, and
 * radio buttons and sliders by arrows. One that was only clicked gives the keys back to the page.
 * @param {KeyboardEvent} event
 */
function focusKeeps(event) {
  const focused = document.activeElement;
  const isLetter = event.key.length === 1;
  const users = isLetter ? "select" : "select, [type=radio], [type=range]";
  if (!(focused instanceof HTMLElement) || !focused.matches(users)) return false;
  if (!focusIsByPointer || !(isLetter || /^(Arrow|Home|End|Page)/.test(event.key))) return true;
  event.preventDefault();
  focused.blur();
  return false;
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const letter = event.key.length === 1 ? event.key.toUpperCase() : null;
  if (event.ctrlKey || event.metaKey) {
    return letter === "Z" && event.shiftKey ? "R" : WITH_CONTROL[letter ?? ""];
  }
  return focusKeeps(event) ? undefined : (letter ?? event.key);
}

export function initKeys() {
  const controls = [...document.querySelectorAll("[data-key]")].filter(
    (control) => control instanceof HTMLElement,
  );
  for (const control of controls) control.ariaKeyShortcuts = control.dataset.key ?? null;
  document.addEventListener("pointerdown", () => (focusIsByPointer = true));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") focusIsByPointer = false;
    const isBusy = isTyping() || document.querySelector("dialog[open]");
    if (event.defaultPrevented || event.altKey || isBusy) return;
    const key = shortcut(event);
    const control = controls.find((control) => control.dataset.key === key && !control.hidden);
    if (!control) return;
    event.preventDefault();
    control.click();
  });
}
