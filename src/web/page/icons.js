// Line icons on a grid of 24, for the elements that ask for one with `data-icon`.

import { shape } from "./dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  bolt: "M13 3 5 14h6l-1 7 9-11h-6z",
  bulb: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3.5-2.5-3.5-6a6 6 0 0 1 12 0c0 3.5-3.5 4-3.5 6z",
  clock: "M12 7v5l3 2M12 3a9 9 0 1 0 .01 0",
  close: "m6 6 12 12M18 6 6 18",
  down: "m6 9 6 6 6-6",
  first: "M7 6v12M17 6l-6 6 6 6",
  flag: "M6 21V4h12l-2.5 4.5L18 13H6",
  last: "M17 6v12M7 6l6 6-6 6",
  left: "m15 6-6 6 6 6",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  pause: "M9 5v14M15 5v14",
  play: "M8 5v14l11-7z",
  plus: "M12 5v14M5 12h14",
  promote: "M5 4h14M12 20V9m-5 5 5-5 5 5",
  redo: "m15 5 5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h2",
  right: "m9 6 6 6-6 6",
  save: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M4 16v4h16v-4",
  sliders: "M4 7h9m5 0h2M4 17h2m5 0h9M13 7a2.5 2.5 0 1 0 0-.01M6 17a2.5 2.5 0 1 0 0-.01",
  tag: "M4 4h8l8 8-8 8-8-8zM8.5 8.5h.01",
  trash: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  undo: "m9 5-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-2",
  up: "m6 15 6-6 6 6",
};

export function addIcons() {
  for (const holder of document.querySelectorAll("[data-icon]")) {
    const path = shape("path", { d: PATHS[holder.getAttribute("data-icon") ?? ""] });
    holder.prepend(
      shape("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path),
    );
  }
}
