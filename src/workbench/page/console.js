// The REPL, which takes all that the terminal's does.

/** @import { Desk } from "./desk.js" */

import { byId, make } from "../../front/host/page/dom.js";
import { Refused, Stopped } from "./core.js";

const MOST_SHOWN = 300;

export class Console {
  #desk;
  #output = byId("output");
  #input = byId("repl", HTMLInputElement);
  /** @type {string[]} */
  #history = [];
  #recalled = 0;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    byId("repl-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#run(this.#input.value);
    });
    this.#input.addEventListener("keydown", (event) => this.#press(event));
    this.#input.addEventListener("paste", (event) => this.#paste(event));
  }

  /**
   * @param {string} text
   * @param {"" | "typed" | "error"} sort
   */
  print(text, sort = "") {
    if (!text) return;
    this.#output.append(make("div", sort, text));
    while (this.#output.childElementCount > MOST_SHOWN) this.#output.firstElementChild?.remove();
    this.#output.scrollTop = this.#output.scrollHeight;
  }

  /** What has been typed may be somebody's secret. */
  wipe() {
    this.#output.replaceChildren();
    this.#input.value = "";
    this.#history = [];
    this.#recalled = 0;
  }

  showPrompt() {
    byId("repl-prompt").textContent = `${this.#desk.standing?.prompt ?? ""}>`;
  }

  /** @param {string} line */
  async #run(line) {
    this.#input.value = "";
    if (line.trim()) this.#recalled = this.#history.push(line);
    this.print(`${byId("repl-prompt").textContent} ${line}`, "typed");
    try {
      this.print((await this.#desk.ask({ typed: line })).told ?? "");
    } catch (cause) {
      if (cause instanceof Refused) this.print(cause.failure.told, "error");
      else if (!(cause instanceof Stopped)) throw cause;
    }
  }

  /**
   * A field for one line would join the lines of a paste.
   * @param {ClipboardEvent} event
   */
  async #paste(event) {
    const lines = (event.clipboardData?.getData("text") ?? "").trimEnd().split(/\r\n?|\n/);
    if (lines.length < 2) return;
    event.preventDefault();
    for (const line of lines) await this.#run(this.#input.value + line);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "ArrowUp") this.#recall(-1);
    else if (event.key === "ArrowDown") this.#recall(1);
    else if (event.key === "Tab" && !event.shiftKey && this.#input.value) this.#complete();
    else return;
    event.preventDefault();
  }

  /** @param {number} step */
  #recall(step) {
    this.#recalled = Math.min(Math.max(this.#recalled + step, 0), this.#history.length);
    this.#input.value = this.#history[this.#recalled] ?? "";
  }

  async #complete() {
    const line = this.#input.value;
    /** @type {{ start: number, words: string[], is_lua: boolean }} */
    const { start, words, is_lua: isLua } = await this.#desk.ask({ complete: line });
    const [first] = words;
    if (first === undefined || this.#input.value !== line) return;
    // The core counts bytes.
    const before = new TextDecoder().decode(new TextEncoder().encode(line).subarray(0, start));
    let common = first;
    while (!words.every((word) => word.startsWith(common))) common = common.slice(0, -1);
    const completed = before + common + (words.length === 1 && !isLua ? " " : "");
    if (completed.length > line.length) this.#input.value = completed;
    else this.print(words.join("  "));
  }
}
