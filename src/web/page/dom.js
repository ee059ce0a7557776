// The board page's helpers for lists, menus and radio buttons.

import { make } from "./viewer/elements.js";

export { button, element, find, input, make, select } from "./viewer/elements.js";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Node} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {Colour} colour */
export function stoneIcon(colour) {
  const stone = make("span", "stone");
  stone.dataset.colour = colour;
  return stone;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not say it again.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Gives a list one button for each item. Buttons are reused, so that focus, hover and a click in
 * progress survive the stream of updates from a search.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(row: HTMLButtonElement, item: T, index: number) => void} fill
 */
export function fillButtons(list, items, fill) {
  const rows = [...list.querySelectorAll("button")];
  for (const spare of rows.slice(items.length)) spare.remove();
  items.forEach((item, index) =>
    fill(rows[index] ?? list.appendChild(make("button", "")), item, index),
  );
}

/**
 * @template {string | number} T
 * @param {HTMLSelectElement} menu
 * @param {readonly T[]} values
 * @param {(value: T) => string} label
 * @param {T | string} chosen
 */
export function fillMenu(menu, values, label, chosen) {
  values.forEach((value, index) => {
    const option = menu.options[index] ?? menu.appendChild(new Option("", String(value)));
    setText(option, label(value));
  });
  if (menu.value !== String(chosen)) menu.value = String(chosen);
}

/**
 * The value of the radio button that is on.
 * @param {string} name
 */
export function radio(name) {
  return document.querySelector(`input[name="${name}"]:checked`)?.getAttribute("value") ?? "";
}

/**
 * @param {string} name
 * @param {string} value
 */
export function setRadio(name, value) {
  for (const choice of document.getElementsByName(name)) {
    if (choice instanceof HTMLInputElement) choice.checked = choice.value === value;
  }
}
