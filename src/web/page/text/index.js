// The page's language. Elements name their words in `data-text`, or `data-label` if they show none.

import { make } from "../dom.js";
import { named } from "../rows.js";
import { state, watch } from "../state.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

export const words = () => (state.language === "zh" ? zh : en);

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {Api.Reason[]} reasons */
export const because = (reasons) => reasons.map(words().reason).join(words().comma);

/** @param {number} millis */
export const duration = (millis) =>
  millis < 60_000 ? words().seconds(millis / 1000) : words().minutes(millis / 60_000);

/** @param {Api.Move} move */
export const moveName = (move) => (move === "pass" ? words().pass : named(move));

/** @param {Api.Swap2Pick} choice */
export const choiceName = (choice) =>
  words()[
    /** @type {const} */ ({ black: "takeBlack", white: "takeWhite", more: "placeTwo" })[choice]
  ];

/** @param {number} number */
export const count = (number) => number.toLocaleString(words().tag);

/** @param {Player} player */
export function playerLabel(player) {
  const { human, classic, max, graded } = words();
  return { human, classic, max }[player] ?? graded(player);
}

/** @param {string | null} key */
function phrase(key) {
  const text = words()[/** @type {keyof typeof en} */ (key)];
  if (typeof text !== "string") throw new Error(`no phrase is named ${key}`);
  return text;
}

export function initText() {
  const captions = [...document.querySelectorAll("[data-text]")].map((holder) => ({
    key: holder.getAttribute("data-text"),
    // Beside an icon the words need an element of their own, which narrow screens can hide.
    target: holder.hasAttribute("data-icon") ? holder.appendChild(make("span", "")) : holder,
  }));
  watch(["language"], () => {
    document.documentElement.lang = words().tag;
    document.title = words().title;
    for (const { key, target } of captions) target.textContent = phrase(key);
    for (const holder of document.querySelectorAll("[data-label]")) {
      holder.ariaLabel = phrase(holder.getAttribute("data-label"));
    }
    for (const control of document.querySelectorAll("button")) {
      const { text, label, key = "", icon } = control.dataset;
      if (icon)
        control.title = phrase(text ?? label ?? null) + (key.length === 1 ? ` (${key})` : "");
    }
  });
}
