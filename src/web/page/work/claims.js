// Tells which works are on the board in other tabs, by locks that end with their tab. A site without
// HTTPS has no locks, and relies on the store's check alone.

const lockOf = (/** @type {string} */ id) => `wuzi.work.${id}`;
let release = () => {};

/**
 * Lets other tabs see that this one shows this work, and no longer the one before.
 * @param {string} id
 */
export function claim(id) {
  release();
  const held = new Promise((resolve) => (release = () => resolve(null)));
  // A browser that refuses storage refuses locks too, and then has no work to share.
  navigator.locks?.request(lockOf(id), { mode: "shared" }, () => held).catch(() => {});
}

/** @param {string} id */
export async function isClaimed(id) {
  const locks = await navigator.locks?.query();
  return Boolean(locks?.held?.some(({ name }) => name === lockOf(id)));
}
