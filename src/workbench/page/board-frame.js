// The frame that holds the board's page. Each view gets a new one, so that nothing of another's secrets is left in it.

/** @import { Desk } from "./desk.js" */

import { byId, make } from "../../front/host/page/dom.js";

const BOARDS_PAGE = JSON.parse(byId("boards-page").textContent ?? "");

export class BoardFrame {
  #desk;
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  /** @type {MessagePort | undefined} */
  #port;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    addEventListener("message", ({ source, ports: [port] }) => {
      if (port && source && source === this.#frame?.contentWindow) this.#connect(port);
    });
  }

  renew() {
    this.remove();
    this.#frame = Object.assign(make("iframe", ""), { id: "board-frame", title: "The game", srcdoc: BOARDS_PAGE });
    byId("board-place").append(this.#frame);
  }

  remove() {
    this.#port?.close();
    this.#port = undefined;
    this.#frame?.remove();
    this.#frame = undefined;
  }

  /** @param {object} update */
  pass(update) {
    this.#port?.postMessage({ update });
  }

  /** @param {MessagePort} port */
  #connect(port) {
    this.#port = port;
    port.onmessage = ({ data: { id, line } }) => {
      // The page takes no notice of a second answer.
      const answer = (/** @type {object} */ fields) => port.postMessage({ ...fields, id });
      this.#desk.ask({ line }, answer).then(answer, ({ message }) => answer({ error: { message } }));
    };
    port.postMessage({ seat: this.#desk.standing?.seat ?? null });
  }
}
