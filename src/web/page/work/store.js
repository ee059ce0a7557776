// Keeps works in the browser's IndexedDB. A work's games are written once, as they were opened.
// After that only its edits and its place are, so a large library costs no more than a short game.

import { readLocal, writeLocal } from "../local.js";
import { freshId, hasEdits } from "./work.js";

/** How many works without edits are kept. One with edits stays until the user removes it. */
const MOST_UNEDITED = 30;
/** Where a closing tab leaves what IndexedDB, which takes time, may not have received. */
const HANDOVER_KEY = "wuzi.unsaved.1";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

async function connect() {
  const request = indexedDB.open("wuzi", 1);
  request.onupgradeneeded = () => {
    for (const name of ["works", "sources"])
      request.result.createObjectStore(name, { keyPath: "id" });
  };
  return resultOf(request);
}

/**
 * Runs `use` in one transaction, and waits until that is complete.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(works: IDBObjectStore, sources: IDBObjectStore) => Promise<T>} use
 */
async function transact(mode, use) {
  const transaction = (await (database ??= connect())).transaction(["works", "sources"], mode);
  const complete = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const using = use(transaction.objectStore("works"), transaction.objectStore("sources"));
  return (await Promise.all([using, complete]))[0];
}

/** @type {(works: IDBObjectStore) => Promise<StoredWork[]>} */
const newestFirst = async (works) =>
  (await resultOf(works.getAll())).sort((a, b) => b.touched - a.touched);

/** The stored works, the latest first. A browser that refuses storage has none. */
export const recentWorks = () => transact("readonly", newestFirst).catch(() => []);

/** @type {(work: StoredWork) => Promise<WorkSource | undefined>} */
export const sourceOf = (work) =>
  transact("readonly", (_, sources) => resultOf(sources.get(work.source))).catch(() => undefined);

/**
 * Stores `work`, and gives its id. That is a new one if another tab has edited the work since this
 * tab read it, so that neither overwrites the other.
 * @param {WorkUpdate} update
 * @param {WorkSource} [source]
 */
export const storeWork = ({ work, author, readAt }, source) =>
  transact("readwrite", async (works, sources) => {
    /** @type {StoredWork | undefined} */
    const stored = await resultOf(works.get(work.id));
    const isOurs = !stored || stored.revision === readAt || stored.revision.startsWith(author);
    const id = isOurs ? work.id : freshId();
    works.put({ ...work, id });
    if (source && !(await resultOf(sources.count(source.id)))) sources.put(source);
    if (!stored) {
      const unedited = (await newestFirst(works)).filter((it) => it.isCopy || !hasEdits(it));
      await remove(unedited.slice(MOST_UNEDITED), works, sources);
    }
    return id;
  });

/** @type {(doomed: StoredWork[], works: IDBObjectStore, sources: IDBObjectStore) => Promise<void>} */
async function remove(doomed, works, sources) {
  if (doomed.length === 0) return;
  for (const { id } of doomed) works.delete(id);
  const needed = new Set((await newestFirst(works)).map(({ source }) => source));
  for (const { source } of doomed) if (!needed.has(source)) sources.delete(source);
}

/** @param {StoredWork} work */
export const forgetWork = (work) =>
  transact("readwrite", (works, sources) => remove([work], works, sources));

/** @param {WorkUpdate} update */
export function handOver(update) {
  writeLocal(HANDOVER_KEY, { ...readLocal(HANDOVER_KEY), [update.work.id]: update });
}

/** Stores what closing tabs have handed over. */
export async function takeOver() {
  const updates = Object.values(readLocal(HANDOVER_KEY));
  if (updates.length === 0) return;
  await Promise.all(updates.map((update) => storeWork(update))).then(
    () => writeLocal(HANDOVER_KEY, {}),
    // They stay where they are for the next start.
    () => {},
  );
}
