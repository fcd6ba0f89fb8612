// Shows on the board what a move would change, once the pointer has rested on it.

/** @import { Board } from "./board.js" */
/** @import { Preview } from "./types.js" */

const PATIENCE = 90;

export class Previewer {
  #board;
  #ask;
  /** @type {string | undefined} */
  #line;
  #timer = 0;

  /**
   * @param {Board} board
   * @param {(line: string) => Promise<any>} ask
   */
  constructor(board, ask) {
    this.#board = board;
    this.#ask = ask;
  }

  /** @param {string | undefined} line */
  show(line) {
    if (line === this.#line) return;
    this.#line = line;
    clearTimeout(this.#timer);
    this.#board.overlay({ preview: undefined });
    if (line) this.#timer = setTimeout(() => this.#fetch(line), PATIENCE);
  }

  /** @param {string} line */
  async #fetch(line) {
    // A move that needs more arguments after all has no preview.
    /** @type {Preview | undefined} */
    const answer = await this.#ask(`:preview ${line}`).catch(() => undefined);
    if (line === this.#line) this.#board.overlay({ preview: answer?.scene });
  }
}
