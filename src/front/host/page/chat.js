// Talking to the table, and giving one's name.

/** @import { Remark } from "./types.js" */

import { byId, fill, make } from "./dom.js";
import { recall, remember } from "./preferences.js";
import { attempt } from "./toast.js";

const MOST_SHOWN = 100;

export class Chat {
  /** @type {Remark[]} */
  #remarks = [];
  #ask;
  #name = byId("name", HTMLInputElement);

  /** @param {(line: string) => Promise<unknown>} ask */
  constructor(ask) {
    this.#ask = ask;
    const words = byId("words", HTMLInputElement);
    byId("talking").addEventListener("submit", (event) => {
      event.preventDefault();
      if (words.value.trim()) attempt(ask(`:chat ${words.value}`).then(() => (words.value = "")));
    });
    this.#name.addEventListener("change", () => attempt(this.#giveName(this.#name.value.trim())));
  }

  /**
   * For a new connection.
   * @param {Remark[]} earlier
   * @param {string | null | undefined} knownName What the table calls the person already.
   */
  begin(earlier, knownName) {
    this.#remarks = earlier;
    this.#show();
    this.#name.value = knownName ?? recall("name") ?? "";
    if (this.#name.value && !knownName) attempt(this.#giveName(this.#name.value));
  }

  /** @param {Remark} remark */
  add(remark) {
    this.#remarks = [...this.#remarks, remark].slice(-MOST_SHOWN);
    this.#show();
  }

  /** @param {string} name */
  async #giveName(name) {
    await this.#ask(`:name ${name}`);
    remember("name", name);
  }

  #show() {
    const list = byId("remarks");
    fill(list, ...this.#remarks.map(({ from, text }) => make("li", "", make("b", "", `${from}: `), text)));
    list.scrollTop = list.scrollHeight;
  }
}
