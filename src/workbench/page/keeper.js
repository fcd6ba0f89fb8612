// Keeps one project or game in the browser's storage as it changes, and says so when that fails.

import { byId } from "../../front/host/page/dom.js";
import { advance, newId } from "./storage.js";

const BETWEEN_TRIES = 5000;

/**
 * Those that have a change which is not stored, each with the cause if a try has failed.
 * @type {Map<Keeper, string | undefined>}
 */
const behind = new Map();

function showFailure() {
  const cause = [...behind.values()].find(Boolean);
  byId("unstored").hidden = !cause;
  byId("unstored-cause").textContent = cause ?? "";
}

addEventListener("beforeunload", (event) => behind.size > 0 && event.preventDefault());

export class Keeper {
  #store;
  #content;
  #forked;
  #hasChanged = false;
  #isWriting = false;

  /**
   * @param {"projects" | "games"} store
   * @param {{ id: string, revision: number }} stamp Its revision is 0 if it has never been stored.
   * @param {() => object} content
   * @param {() => void} forked Hears that another tab has changed the record, and that this goes on under a new id.
   */
  constructor(store, { id, revision }, content, forked) {
    this.#store = store;
    this.id = id;
    this.revision = revision;
    this.#content = content;
    this.#forked = forked;
  }

  get isBehind() {
    return behind.has(this);
  }

  async keep() {
    this.#hasChanged = true;
    if (this.#isWriting) return;
    this.#isWriting = true;
    behind.set(this, behind.get(this));
    try {
      while (this.#hasChanged) await this.#write();
      behind.delete(this);
    } catch (cause) {
      behind.set(this, cause instanceof Error ? cause.message || cause.name : String(cause));
      setTimeout(() => this.isBehind && this.keep(), BETWEEN_TRIES);
    }
    this.#isWriting = false;
    showFailure();
  }

  async #write() {
    this.#hasChanged = false;
    if (await advance(this.#store, { ...this.#content(), id: this.id, revision: this.revision })) {
      this.revision++;
      return;
    }
    this.id = newId();
    this.revision = 0;
    this.#hasChanged = true;
    this.#forked();
  }
}
