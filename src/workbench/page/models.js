// What bots have learned, so that no worker learns the same rules again. Losing it costs only time.

/** @import { Files } from "./types.js" */

import * as storage from "./storage.js";

/** `worker.js` has the core keep them there. */
const FOLDER = ".models/";
const MOST_KEPT = 12;

/** @type {Files} */
let models = {};

export async function recallModels() {
  const stored = await storage.all("models").catch(() => []);
  models = { ...Object.fromEntries(stored.slice(0, MOST_KEPT).map(({ id, text }) => [id, text])), ...models };
  for (const { id } of stored.slice(MOST_KEPT)) storage.remove("models", id).catch(() => {});
}

export function knownModels() {
  return models;
}

/**
 * Keeps the models among some files, and gives the others.
 * @param {Files} written
 */
export function takeModels(written) {
  const entries = Object.entries(written);
  for (const [id, text] of entries.filter(([path]) => path.startsWith(FOLDER))) {
    models = Object.fromEntries([[id, text], ...Object.entries(models)].slice(0, MOST_KEPT));
    const record = { id, revision: 0, text };
    storage.advance("models", record).catch(() => {});
  }
  return Object.fromEntries(entries.filter(([path]) => !path.startsWith(FOLDER)));
}
