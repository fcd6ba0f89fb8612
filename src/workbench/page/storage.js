// What the browser keeps: projects, games, and what bots have learned. No tab replaces what another has stored.

/** @import { Files } from "./types.js" */

import { openDB } from "idb";

/** @typedef {{ id: string, revision: number, time: number }} Stamped */
/** @typedef {Stamped & { title: string, files: Files }} StoredProject */
/** @typedef {Stamped & { project: string, variant: string, summary: string, save: string }} StoredGame */
/** @typedef {Stamped & { text: string }} StoredModel */
/** @typedef {{ projects: StoredProject, games: StoredGame, models: StoredModel }} Records */

const STORES = ["projects", "games", "models"];
const VERSION = 1;

/** @type {ReturnType<typeof openDB> | undefined} */
let opening;

async function database() {
  opening ??= openDB("houserules", VERSION, {
    upgrade: (empty) => STORES.forEach((store) => empty.createObjectStore(store, { keyPath: "id" })),
    terminated: () => (opening = undefined),
  });
  return opening.catch((cause) => {
    opening = undefined;
    throw cause;
  });
}

export function newId() {
  return crypto.getRandomValues(new BigUint64Array(2)).join("-");
}

/**
 * The latest come first.
 * @template {keyof Records} Store
 * @param {Store} store
 * @returns {Promise<Records[Store][]>}
 */
export async function all(store) {
  const records = await (await database()).getAll(store);
  return records.sort((one, other) => other.time - one.time);
}

/**
 * @template {keyof Records} Store
 * @param {Store} store
 * @param {string} id
 * @returns {Promise<Records[Store] | undefined>}
 */
export async function read(store, id) {
  return (await database()).get(store, id);
}

/**
 * @param {keyof Records} store
 * @param {string} id
 */
export async function remove(store, id) {
  await (await database()).delete(store, id);
}

/**
 * Stores a record as its next revision, unless another tab has stored one since. It says whether it has.
 * @param {keyof Records} store
 * @param {{ id: string, revision: number }} record
 */
export async function advance(store, record) {
  const transaction = (await database()).transaction(store, "readwrite");
  const write = async () => {
    const there = await transaction.store.get(record.id);
    const isFree = there === undefined || there.revision === record.revision;
    if (isFree) await transaction.store.put({ ...record, revision: record.revision + 1, time: Date.now() });
    return isFree;
  };
  const [isStored] = await Promise.all([write(), transaction.done]);
  return isStored;
}
