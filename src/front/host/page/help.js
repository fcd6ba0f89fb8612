// Help on whatever the person has last pointed out: a piece, a cell or a card. It follows a change of the rules.

/** @import { Card, Guide, Piece } from "./types.js" */
/** @import { Board } from "./board.js" */

import { button, byId, capitalised, fill, lookUp, make } from "./dom.js";
import { fillRules, helpElement, pieceElement } from "./rules.js";
import { advice, inWords } from "./wording.js";

/** @typedef {{ title: string, piece?: string | null, card?: string | null, lines?: string[] }} Topic */

export class Help {
  /** @type {Guide} */
  guide = { parts: [], pieces: {}, cards: {}, tokens: {}, buttons: {}, titles: {}, commands: [], has_layouts: false };
  /** @type {Topic | undefined} */
  #topic;
  #board;
  #rules = byId("rules", HTMLDialogElement);
  #closeUp = byId("close-up", HTMLDialogElement);

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    byId("open-rules").addEventListener("click", () => {
      fillRules(this.#rules, this.guide, this.#setting);
      this.#rules.showModal();
    });
  }

  get #setting() {
    const { seat = null, company } = this.#board.table ?? {};
    const occupant = company?.seats.find(({ name }) => name === seat) ?? company?.seats[0];
    return { quarters: this.#board.quarters, occupant, tokens: this.guide.tokens };
  }

  /** @param {Guide} guide */
  takeGuide(guide) {
    this.guide = guide;
    byId("open-rules", HTMLButtonElement).disabled = false;
    if (this.#rules.open) fillRules(this.#rules, guide, this.#setting);
    this.#show();
  }

  clear() {
    this.#explain(undefined);
  }

  /**
   * Says whether there is any help on it.
   * @param {Piece | undefined} piece
   */
  explainPiece(piece) {
    const help = lookUp(this.guide.pieces, piece?.kind);
    this.#explain(help && { title: help.title, piece: piece?.kind });
    return help !== undefined;
  }

  /**
   * @param {string} title
   * @param {string[]} lines
   */
  explainCell(title, lines) {
    this.#explain({ title, lines });
  }

  /** @param {Card} card */
  explainCard({ name, title }) {
    this.#explain({ title, card: name, piece: name });
  }

  /** @param {Topic | undefined} topic */
  #explain(topic) {
    this.#topic = topic;
    this.#show();
  }

  /** A small screen has room for one line, which opens the rest. */
  #show() {
    const topic = this.#topic;
    const ofCard = lookUp(this.guide.cards, topic?.card);
    const piece = ofCard ? undefined : lookUp(this.guide.pieces, topic?.piece);
    const title = capitalised(inWords(topic?.title ?? ""));
    const lines = ofCard ? [ofCard] : (topic?.lines ?? []);
    const article = () => (piece ? pieceElement(topic?.piece ?? "", piece, this.#setting) : helpElement(title, lines));
    const openCloseUp = () => {
      fill(
        this.#closeUp,
        article(),
        button("close", () => this.#closeUp.close(), "Close"),
      );
      if (!this.#closeUp.open) this.#closeUp.showModal();
    };
    const gist = piece ? [piece.about, ...piece.lines].join(" ") : lines.join("; ");
    fill(byId("detail"), topic && article());
    fill(
      byId("gist"),
      topic && button("gist", openCloseUp, make("span", "", make("b", "", title), " ", ...advice(gist))),
    );
    if (this.#closeUp.open && topic) openCloseUp();
  }
}
