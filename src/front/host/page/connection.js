// The WebSocket to the host. It connects again by itself for as long as its key is good.

/** @import { Update } from "./types.js" */

const FIRST_PAUSE = 300;
const LONGEST_PAUSE = 3000;
// A connection that has died, as when a phone sleeps, does not close by itself. The host answers a ping at once, even
// while a line is waiting, so silence after one means that the connection is dead.
const BETWEEN_CHECKS = 10_000;
const TIME_TO_ANSWER = 10_000;
// The host reads only so far past a line that is waiting, and a ping must not be stuck behind the rest.
const MOST_LINES_SENT = 8;
const PING = ":ping";
const RECONNECTING = "Reconnecting…";
const HOST_HAS_QUIT = "the host has quit";

/** A line that the host has refused, or could not be asked. */
export class Refusal extends Error {}

/**
 * @typedef {object} Message
 * @property {number} [id] That of the request which it answers.
 * @property {true} [pong]
 * @property {Update} [update]
 * @property {{ kind: string, message: string }} [error]
 * @property {string | null} [seat]
 */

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
  #hasHostQuit = false;
  /**
   * The timer that gives the connection up, unless something is heard first.
   * @type {number | undefined}
   */
  #deadline;
  #pause = FIRST_PAUSE;
  #lastId = 0;
  /** @type {Map<number, { resolve: (answer: any) => void, reject: (refusal: Refusal) => void }>} */
  #waiting = new Map();
  /** @type {string[]} */
  #unsent = [];

  /**
   * @param {string} key
   * @param {Listener} listener
   */
  constructor(key, listener) {
    this.#key = key;
    this.#listener = listener;
    this.#open();
    setInterval(() => this.#check(), BETWEEN_CHECKS);
    document.addEventListener("visibilitychange", () => this.#check());
    addEventListener("online", () => this.#check());
  }

  /**
   * The answer to one line. It fails with a `Refusal`.
   * @param {string} line
   * @returns {Promise<any>}
   */
  ask(line) {
    if (!this.#isIn) return Promise.reject(new Refusal("there is no connection to the host"));
    if (line === PING) return Promise.resolve({});
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      this.#unsent.push(JSON.stringify({ id, line }));
      this.#sendOn();
    });
  }

  #sendOn() {
    const room = MOST_LINES_SENT - (this.#waiting.size - this.#unsent.length);
    for (const request of this.#unsent.splice(0, room)) this.#socket?.send(request);
  }

  /**
   * @param {number} id
   * @param {Message} answer
   */
  #settle(id, answer) {
    const asker = this.#waiting.get(id);
    this.#waiting.delete(id);
    this.#sendOn();
    if (answer.error) asker?.reject(new Refusal(answer.error.message));
    else asker?.resolve(answer);
  }

  #open() {
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onopen = () => socket.send(this.#key);
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = ({ reason }) => {
      this.#hasHostQuit ||= reason === HOST_HAS_QUIT;
      this.#giveUp();
    };
    this.#socket = socket;
    this.#expectAnswer();
  }

  /** @param {Message} message */
  #hear(message) {
    const { id, pong, update, error, seat } = message;
    this.#stopExpecting();
    if (pong) return;
    if (update) {
      this.#listener.updated(update);
    } else if (id !== undefined) {
      this.#settle(id, message);
    } else if (error) {
      this.#lose(error.message, error.kind !== "forbidden");
    } else {
      this.#isIn = true;
      this.#hasHostQuit = false;
      this.#pause = FIRST_PAUSE;
      this.#listener.entered(seat ?? null);
    }
  }

  #check() {
    if (!this.#isIn || this.#deadline !== undefined) return;
    this.#socket?.send(PING);
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#deadline = setTimeout(() => this.#giveUp(), TIME_TO_ANSWER);
  }

  #stopExpecting() {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
  }

  /** It tries again even after the host has quit, since the game may be resumed. */
  #giveUp() {
    this.#lose(this.#hasHostQuit ? HOST_HAS_QUIT : RECONNECTING, true);
  }

  /**
   * @param {string} reason
   * @param {boolean} triesAgain
   */
  #lose(reason, triesAgain) {
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    this.#stopExpecting();
    this.#isIn = false;
    for (const asker of this.#waiting.values()) asker.reject(new Refusal("the connection to the host is lost"));
    this.#waiting.clear();
    this.#unsent = [];
    this.#listener.lost(reason);
    if (triesAgain) setTimeout(() => this.#open(), this.#pause);
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
  }
}
