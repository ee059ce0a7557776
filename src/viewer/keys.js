// Shortcuts: a key clicks the control that names it in `data-key`.

/** @type {Record<string, string | undefined>} */
const WITH_CONTROL = { Z: "U", Y: "R", O: "O", S: "S" };

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const letter = event.key.length === 1 ? event.key.toUpperCase() : null;
  if (event.ctrlKey || event.metaKey) {
    return letter === "Z" && event.shiftKey ? "R" : WITH_CONTROL[letter ?? ""];
  }
  // Menus choose by letters and arrows; radio buttons and sliders by arrows alone.
  const keepsKey = document.activeElement?.matches(
    letter ? "select" : "select, [type=radio], [type=range]",
  );
  return keepsKey ? undefined : (letter ?? event.key);
}

export function initKeys() {
  const controls = [...document.querySelectorAll("[data-key]")].filter(
    (control) => control instanceof HTMLElement,
  );
  for (const control of controls) control.ariaKeyShortcuts = control.dataset.key ?? null;
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
    const key = shortcut(event);
    const control = controls.find((control) => control.dataset.key === key && !control.hidden);
    if (!control) return;
    event.preventDefault();
    control.click();
  });
}
