// Starts the board's page in the workbench's frame, where a port takes the place of the socket.

/** @import { Listener } from "../../front/host/page/connection.js" */

import { followWindow } from "../../front/host/page/arrangement.js";
import { Refusal } from "../../front/host/page/connection.js";
import { Page } from "../../front/host/page/page.js";

class Port {
  #port;
  #lastId = 0;
  /** @type {Map<number, { resolve: (answer: any) => void, reject: (refusal: Refusal) => void }>} */
  #waiting = new Map();

  /**
   * @param {MessagePort} port
   * @param {Listener} listener
   */
  constructor(port, listener) {
    this.#port = port;
    port.onmessage = ({ data }) => {
      if (data.update) listener.updated(data.update);
      else if ("id" in data) this.#settle(data);
      else listener.entered(data.seat);
    };
  }

  /** @param {string} line */
  ask(line) {
    const id = ++this.#lastId;
    this.#port.postMessage({ id, line });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** @param {{ id: number, error?: { message: string } }} answer */
  #settle(answer) {
    const asker = this.#waiting.get(answer.id);
    this.#waiting.delete(answer.id);
    if (answer.error) asker?.reject(new Refusal(answer.error.message));
    else asker?.resolve(answer);
  }
}

followWindow();
const { port1, port2 } = new MessageChannel();
export const page = new Page((listener) => new Port(port1, listener));
parent.postMessage("the board is ready", "*", [port2]);
