// The core in a worker of its own. It answers one request at a time, and is stopped by ending the worker.

/** @import { Failure, Files, Notice } from "./types.js" */

import { byId } from "../../front/host/page/dom.js";
import { unsqueezed } from "./bytes.js";

/** What the core has refused, or could not do. */
export class Refused extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.error.message);
    this.failure = failure;
  }

  /** @param {string} message */
  static because(message) {
    return new Refused({ error: { kind: "limit", message }, told: `error: ${message}` });
  }
}

/** For a request whose worker has been stopped. */
export class Stopped extends Error {}

const compiled = unsqueezed(byId("core").textContent ?? "")
  .then((file) => file.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));
const SCRIPT = URL.createObjectURL(new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }));

/**
 * @typedef {object} Asker
 * @property {(answer: any) => void} resolve
 * @property {(cause: Error) => void} reject
 * @property {(answer: any) => void} [hear]
 * @property {any} [answer]
 */

export class Core {
  #worker = new Worker(SCRIPT);
  #started;
  /** @type {Asker[]} */
  #waiting = [];
  /** @type {Files | undefined} */
  #held;
  #notice;
  isStopped = false;

  /** @param {(notice: Notice) => void} notice */
  constructor(notice) {
    this.#notice = notice;
    this.#started = compiled.then((core) => this.#worker.postMessage(core));
    this.#started.catch((cause) => this.#crash(String(cause)));
    this.#worker.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#worker.onerror = ({ message }) => this.#crash(message);
  }

  get isBusy() {
    return this.#waiting.length > 0;
  }

  /**
   * Settles when all that follows from the request has been heard. It fails with `Refused` or `Stopped`.
   * @param {object} request
   * @param {Files} files What the working folder is to hold. A change must make a new object.
   * @param {(answer: any) => void} [hear] Is given the answer at once, good or bad.
   * @returns {Promise<any>}
   */
  async ask(request, files, hear) {
    const holding = files === this.#held ? undefined : this.#send({ files });
    this.#held = files;
    const [, answer] = await Promise.all([holding, this.#send(request, hear)]);
    return answer;
  }

  /** @param {Error} cause */
  stop(cause = new Stopped()) {
    this.isStopped = true;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    for (const asker of this.#waiting.splice(0)) asker.reject(cause);
  }

  /**
   * @param {object} request
   * @param {(answer: any) => void} [hear]
   */
  #send(request, hear) {
    if (this.isStopped) return Promise.reject(new Stopped());
    // Half of a pair of surrogates is no text to the core.
    const text = JSON.stringify(request, (_, value) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
    );
    this.#started.then(
      () => this.#worker.postMessage(text),
      () => {},
    );
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, hear }));
  }

  /** @param {any} message */
  #hear(message) {
    const [asker] = this.#waiting;
    if ("crash" in message) {
      this.#crash(message.crash);
    } else if ("ok" in message && asker) {
      asker.answer = message;
      asker.hear?.(message);
    } else if ("idle" in message && asker) {
      this.#waiting.shift();
      if (asker.answer.ok) asker.resolve(asker.answer);
      else asker.reject(new Refused(asker.answer));
    } else {
      this.#notice(message);
    }
  }

  /** @param {string} cause */
  #crash(cause) {
    if (this.isStopped) return;
    this.stop(Refused.because(`the browser has stopped the work (${cause})`));
    this.#notice({ crash: cause });
  }
}
