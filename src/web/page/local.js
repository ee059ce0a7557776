// The browser's local storage, which it may refuse. The page then works without it.

/** @typedef {"localStorage" | "sessionStorage"} StorageArea */

/** @type {(key: string, area?: StorageArea) => Record<string, any>} */
export function readLocal(key, area = "localStorage") {
  try {
    return { ...JSON.parse(window[area].getItem(key) ?? "{}") };
  } catch {
    return {};
  }
}

/** @type {(key: string, fields: object, area?: StorageArea) => void} */
export function writeLocal(key, fields, area = "localStorage") {
  try {
    window[area].setItem(key, JSON.stringify(fields));
  } catch {
    // The user hears of refused storage once there is a game to keep.
  }
}
