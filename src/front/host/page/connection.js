// The WebSocket to the host. It connects again by itself for as long as its key is good.

/** @import { Update } from "./types.js" */

const FIRST_PAUSE = 300;
const LONGEST_PAUSE = 3000;
// A connection that has died while a phone slept does not close by itself.
const BETWEEN_CHECKS = 20_000;

/** A line that the host has refused, or could not be asked. */
export class Refusal extends Error {}

/**
 * @typedef {object} Listener
 * @property {(seat: string | null) => void} entered
 * @property {(update: Update) => void} updated
 * @property {(reason: string) => void} lost
 */

export class Connection {
  #key;
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  #isIn = false;
  #hasHeard = true;
  #pause = FIRST_PAUSE;
  /** @type {{ resolve: (answer: any) => void, reject: (refusal: Refusal) => void }[]} */
  #waiting = [];

  /**
   * @param {string} key
   * @param {Listener} listener
   */
  constructor(key, listener) {
    this.#key = key;
    this.#listener = listener;
    this.#open();
    setInterval(() => this.#check(), BETWEEN_CHECKS);
  }

  /**
   * The answer to one line. It fails with a `Refusal`.
   * @param {string} line
   * @returns {Promise<any>}
   */
  ask(line) {
    if (!this.#isIn) return Promise.reject(new Refusal("there is no connection to the host"));
    this.#socket?.send(line);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #open() {
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onopen = () => socket.send(this.#key);
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => this.#lose("Reconnecting…", true);
    this.#socket = socket;
  }

  /** @param {{ update?: Update, error?: { kind: string, message: string }, seat?: string | null }} message */
  #hear(message) {
    const { update, error, seat } = message;
    this.#hasHeard = true;
    if (update) {
      this.#listener.updated(update);
    } else if (this.#isIn) {
      const asker = this.#waiting.shift();
      if (error) asker?.reject(new Refusal(error.message));
      else asker?.resolve(message);
    } else if (error) {
      this.#lose(error.message, error.kind !== "forbidden");
    } else {
      this.#isIn = true;
      this.#pause = FIRST_PAUSE;
      this.#listener.entered(seat ?? null);
    }
  }

  #check() {
    // With a line waiting, silence may only mean that a hint is being thought about.
    if (!this.#isIn || this.#waiting.length > 1) return;
    if (!this.#hasHeard) return this.#lose("Reconnecting…", true);
    if (this.#waiting.length > 0) return;
    this.#hasHeard = false;
    this.ask("").catch(() => {});
  }

  /**
   * @param {string} reason
   * @param {boolean} triesAgain
   */
  #lose(reason, triesAgain) {
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    this.#isIn = false;
    for (const asker of this.#waiting.splice(0)) asker.reject(new Refusal("the connection to the host is lost"));
    this.#listener.lost(reason);
    if (triesAgain) setTimeout(() => this.#open(), this.#pause);
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
  }
}
