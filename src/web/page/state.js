// The page's one state, and the drawing of whatever depends on it.

/** Filled in by main.js before anything is drawn. */
export const state = /** @type {Readonly<State>} */ ({});

/** @type {(() => void)[]} */
const reactions = [];
let settling = false;

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  if (settling) return;
  settling = true;
  queueMicrotask(() => {
    settling = false;
    for (const react of reactions) react();
  });
}

/**
 * Calls `react` after every update that changes one of `keys`, and after the first one.
 * @param {readonly (keyof State)[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  /** @type {unknown[] | undefined} */
  let seen;
  reactions.push(() => {
    const now = keys.map((key) => state[key]);
    if (seen && same(seen, now)) return;
    seen = now;
    react();
  });
}

/** @type {(a: unknown[], b: unknown[]) => boolean} */
export const same = (a, b) => a.length === b.length && a.every((item, index) => item === b[index]);

/**
 * @template {keyof State} Key
 * @param {readonly Key[]} keys
 */
export function pick(keys) {
  return /** @type {Pick<State, Key>} */ (Object.fromEntries(keys.map((key) => [key, state[key]])));
}
