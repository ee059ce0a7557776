// The browser's local storage, which it may refuse. The page then works without it.

/** @type {(key: string) => Record<string, any>} */
export function readLocal(key) {
  try {
    return { ...JSON.parse(localStorage.getItem(key) ?? "{}") };
  } catch {
    return {};
  }
}

/** @type {(key: string, fields: object) => void} */
export function writeLocal(key, fields) {
  try {
    localStorage.setItem(key, JSON.stringify(fields));
  } catch {
    // The user hears of refused storage once there is a game to keep.
  }
}
