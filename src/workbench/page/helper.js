// A worker for anything that may take long. It starts when it is first asked, and again after it has been stopped.

/** @import { Files, Notice } from "./types.js" */

import { Core } from "./core.js";
import { knownModels, takeModels } from "./models.js";

export class Helper {
  /** @type {Core | undefined} */
  #core;
  /** @type {{ own: Files, models: Files, all: Files } | undefined} */
  #folder;
  #notice;

  /** @param {(notice: Notice) => void} notice */
  constructor(notice = () => {}) {
    this.#notice = notice;
  }

  /**
   * @param {object} request
   * @param {Files} own The person's files.
   */
  ask(request, own) {
    const models = knownModels();
    if (this.#folder?.own !== own || this.#folder.models !== models) {
      this.#folder = { own, models, all: { ...own, ...models } };
    }
    return this.wake().ask(request, this.#folder.all);
  }

  wake() {
    if (!this.#core || this.#core.isStopped) this.#core = new Core((notice) => this.#hear(notice));
    return this.#core;
  }

  /** Stops whatever it is doing. */
  interrupt() {
    if (this.#core?.isBusy) this.stop();
  }

  stop() {
    this.#core?.stop();
  }

  /** @param {Notice} notice */
  #hear(notice) {
    this.#notice(notice.written ? { written: takeModels(notice.written) } : notice);
  }
}

/** One for each core of the machine. */
export function countOfHelpers() {
  return navigator.hardwareConcurrency || 2;
}
