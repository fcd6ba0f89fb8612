// The page as a whole: what it knows of the game, and which part shows what.

/** @import { Card, Company, Guide, News, Position, State, Update } from "./types.js" */

import { showActions } from "./actions.js";
import { Board } from "./board.js";
import { showPiles, showShop } from "./cards.js";
import { Composer, admits, takesCell } from "./composer.js";
import { Connection, Refusal } from "./connection.js";
import { byId, capitalised, fill, lookUp, prose } from "./dom.js";
import { Gestures } from "./gestures.js";
import { Log } from "./log.js";
import { Previewer } from "./preview.js";
import { helpElement, openRules, pieceElement } from "./rules.js";
import { showCommands, showHeadline, showNotes, showRequests, showStanding } from "./standing.js";
import { listenToTyping } from "./typing.js";

const TIME_TO_READ = 6000;

/**
 * @param {State} state
 * @param {string} cell
 */
function topPiece({ pieces }, cell) {
  return pieces.findLast(({ at, cells }) => at === cell || cells?.includes(cell));
}

export class Page {
  /** @type {string | null} */
  #seat = null;
  /** @type {News | undefined} */
  present;
  /** @type {Company} */
  #company = { seats: [], watchers: 0, hints: false, undo_moves: 0 };
  /** @type {Guide} */
  #guide = { parts: [], pieces: {}, cards: {} };
  /** @type {string | undefined} */
  #hovered;
  #messageTimer = 0;
  #haveOthersMoved = false;
  /**
   * Settles when the latest update has been drawn.
   * @type {Promise<void> | undefined}
   */
  drawing;
  connection;

  /** @type {(line: string) => Promise<any>} */
  #ask = (line) => this.connection.ask(line);
  /** @type {(line: string) => void} */
  #run = (line) => this.#attempt(this.#play(line));

  board = new Board();
  #log = new Log(() => this.#attempt(this.#travel()));
  #previewer = new Previewer(this.board, this.#ask);
  composer = new Composer({
    ask: this.#ask,
    play: (line) => this.#play(line),
    refused: (reason) => this.#say(reason),
    changed: () => this.#showChoices(),
  });

  /** @param {string} key */
  constructor(key) {
    this.connection = new Connection(key, {
      entered: (seat) => this.#attempt(this.#follow(seat)),
      updated: (update) => this.#take(update),
      lost: (reason) => {
        document.body.classList.add("offline");
        document.title = capitalised(reason);
        showHeadline(capitalised(reason), "trouble");
      },
    });
    new Gestures(this.board, {
      choose: (cell, isByTouch) => this.#choose(this.#meant(cell), isByTouch),
      mayLift: (cell) =>
        this.board.position?.scene.tiles[cell]?.sort === "piece" &&
        this.composer.usesOf(this.#meant(cell, true)).some(({ last }) => !last),
      lift: (cell) => {
        const lifted = this.#meant(cell, true);
        this.composer.chooseCell(lifted, { isLifting: true });
        return lifted;
      },
      hover: (cell) => this.#hover(cell),
      announce: (cell) => this.#announce(cell),
    });
    listenToTyping(this.#ask);
    byId("open-rules").addEventListener("click", () => openRules(this.#guide, this.board.quarters));
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {string | null} seat */
  async #follow(seat) {
    this.#seat = seat;
    this.present = undefined;
    const answer = await this.#ask(":follow");
    document.body.classList.remove("offline");
    this.#company = answer.table;
    this.#takeNews(answer);
  }

  /** @param {Update} update */
  #take(update) {
    if ("table" in update) {
      this.#company = update.table;
      this.#showSoon();
    } else if (this.present) {
      this.#takeNews(update);
    } else if ("scene" in update) {
      // The game could not be shown before.
      this.#attempt(this.#follow(this.#seat));
    }
  }

  /** @param {News} news */
  #takeNews(news) {
    const mayHaveNewRules =
      !this.present ||
      news.log.some((entry) => entry.seat === null) ||
      news.state.variant !== this.present.state.variant;
    if (mayHaveNewRules) this.#attempt(this.#fetchGuide());
    const isFirst = !this.present;
    this.present = news;
    this.#keepSeat(news.state);
    this.#log.extend(news);
    this.#haveOthersMoved ||= news.log.some((entry) => entry.seat !== this.#seat);
    this.#showSoon();
    const last = news.log.at(-1);
    if (last?.note && last.move && !isFirst) this.#say(last.move);
    if (last?.seat !== this.#seat)
      byId("spoken").textContent = last ? [last.seat, last.move, ...last.events].join(" ") : "";
  }

  /**
   * Players may change seats. The host then shows this page another view.
   * @param {State} state
   */
  #keepSeat({ viewer }) {
    if (this.#seat === null || this.#seat === viewer) return;
    this.#seat = viewer;
    const title = this.#company.seats.find(({ name }) => name === viewer)?.title ?? viewer;
    this.#say(`you have changed seats, and now play ${title}`);
  }

  /** Updates that come faster than they can be drawn, as when bots play each other, are drawn together. */
  #showSoon() {
    this.drawing ??= new Promise((resolve) => setTimeout(resolve)).then(() => {
      const isOwnDoing = !this.#haveOthersMoved;
      this.drawing = undefined;
      this.#haveOthersMoved = false;
      const isOutOfDate = this.#log.viewed === undefined && this.board.position !== this.present;
      if (this.present && isOutOfDate) this.#showPosition(this.present, isOwnDoing);
      else this.#showStanding();
    });
  }

  async #fetchGuide() {
    this.#guide = await this.#ask(":guide");
    byId("open-rules", HTMLButtonElement).disabled = false;
    this.#showChoices();
  }

  async #travel() {
    const viewed = this.#log.viewed;
    const position = viewed === undefined ? this.present : await this.#ask(`:past ${viewed}`);
    if (position && viewed === this.#log.viewed) this.#showPosition(position, false);
  }

  /**
   * @param {Position} position
   * @param {boolean} isOwnDoing
   */
  #showPosition(position, isOwnDoing) {
    this.#previewer.show(undefined);
    showNotes(position);
    this.board.show(position, isOwnDoing);
    this.#showStanding();
    this.#showChoices();
    this.composer.renew(position === this.present && this.#seat !== null && position.state.to_move === this.#seat);
  }

  #showStanding() {
    if (!this.present || document.body.classList.contains("offline")) return;
    const standing = {
      seat: this.#seat,
      position: this.present,
      company: this.#company,
      requests: this.present,
    };
    showStanding(standing, this.#log.viewed !== undefined);
    showRequests(standing, this.#run);
    showCommands(standing, { run: this.#run, hint: () => this.#attempt(this.#hint()) });
    this.#log.show(this.#company, this.#seat);
  }

  /** Shows all that depends on how far a move has got. */
  #showChoices() {
    const { board, composer } = this;
    const scene = this.board.position?.scene;
    if (!scene) return;
    const targets = new Set(composer.step.threads.flatMap(({ progress }) => progress.cells));
    const { cells, early } = composer.step;
    board.overlay({ targets, isResting: composer.isResting, picked: early ? [early] : cells });
    const means = { seat: this.#seat, company: this.#company, guide: this.#guide, composer, board, run: this.#run };
    const cardMeans = { ...means, explain: this.#explainCard.bind(this), hover: this.#hover.bind(this) };
    showPiles(scene, cardMeans);
    showShop(scene, cardMeans);
    showActions(
      { ...means, send: this.#ask, preview: (line) => this.#previewer.show(line) },
      this.#idleText(scene.phase_help),
    );
    this.#hover(this.#hovered);
  }

  /** @param {string} phaseHelp */
  #idleText(phaseHelp) {
    const listed = this.composer.offers.moves.filter((offer) => offer.listed && !offer.special);
    if (listed.length === 0) return "";
    if (this.board.position?.scene.is_question) return phaseHelp;
    const [only, other] = listed.filter((offer) => !offer.whole && (takesCell(offer) || offer.free));
    return only && !other ? only.help : phaseHelp || "Choose a move.";
  }

  /** @param {string | undefined} cell */
  #hover(cell) {
    const [only, other] = this.composer.isResting ? [] : this.composer.step.threads;
    const unconfirmed = only?.progress.whole && !other ? only.progress.move : undefined;
    this.#hovered = cell;
    this.#previewer.show((cell && this.composer.lineFor(cell)) || unconfirmed);
    this.board.canvas.classList.toggle("pointing", cell !== undefined && this.composer.usesOf(cell).length > 0);
  }

  /**
   * A click on any part of a large piece stands for its corner, if only that can be chosen.
   * @param {string} cell
   */
  #meant(cell, isLifting = false) {
    const corner = this.board.position?.scene.tiles[cell]?.corner;
    return corner && !this.composer.wants(cell, isLifting) && this.composer.wants(corner, isLifting) ? corner : cell;
  }

  /**
   * @param {string} cell
   * @param {boolean} isByTouch
   */
  #choose(cell, isByTouch) {
    this.#say("");
    if (isByTouch) this.#hovered = undefined;
    if (this.composer.isResting) this.#attempt(this.#explainCell(cell));
    this.composer.chooseCell(cell, { isByTouch });
    this.#sayIfOutOfTurn(cell);
  }

  /**
   * A click on another seat's piece only asks what it is.
   * @param {string} cell
   */
  #sayIfOutOfTurn(cell) {
    const state = this.present?.state;
    const piece = state && topPiece(state, cell);
    if (!state || this.#seat === null || (piece && piece.owner !== this.#seat)) return;
    if (this.#log.viewed !== undefined) this.#say("this is an earlier position; » returns to the present");
    else if (state.to_move !== this.#seat) this.#say(state.result ? "the game is over" : "it is not your move");
  }

  /** @param {string} line */
  async #play(line) {
    this.#say("");
    await this.#ask(line);
  }

  async #hint() {
    this.#say("thinking…");
    const { move, told } = await this.#ask(":hint");
    this.#say(told);
    this.#previewer.show(move);
  }

  /** @param {string} cell */
  async #explainCell(cell) {
    const position = this.board.position;
    // A stack is listed by the host.
    const piece = position && !position.scene.tiles[cell]?.under ? topPiece(position.state, cell) : undefined;
    const help = lookUp(this.#guide.pieces, piece?.kind);
    if (help) return fill(byId("detail"), pieceElement(help, this.board.quarters));
    if (this.board.position !== this.present || !this.present?.scene.tiles[cell]) return fill(byId("detail"));
    /** @type {{ terrain: string, notes: string[] }} */
    const { terrain, notes } = await this.#ask(`:inspect ${cell}`);
    fill(byId("detail"), helpElement(`${cell}: ${terrain}`, notes));
  }

  /**
   * @param {Card} card
   * @param {boolean} isUnplayable Whether it is the person's own, and they may wonder why nothing happens.
   */
  #explainCard({ name, title }, isUnplayable) {
    const help = lookUp(this.#guide.cards, name);
    const piece = lookUp(this.#guide.pieces, name);
    fill(
      byId("detail"),
      piece && !help ? pieceElement(piece, this.board.quarters) : helpElement(capitalised(title), help ? [help] : []),
    );
    this.#say(isUnplayable && help ? `${title}: ${help}` : "");
  }

  /**
   * Tells a screen reader what is on a cell.
   * @param {string} cell
   */
  #announce(cell) {
    const position = this.board.position;
    const piece = position && topPiece(position.state, cell);
    const under = position?.scene.tiles[cell]?.under;
    const isTarget = this.composer.step.threads.some(({ progress }) => admits(progress, cell));
    const content = piece ? `${piece.owner ?? ""} ${piece.kind ?? "hidden piece"}` : "empty";
    byId("spoken").textContent =
      `${cell}, ${content}${under ? ` on ${under.length} more` : ""}${isTarget ? ", can be chosen" : ""}`;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isElsewhere = event.target instanceof Element && event.target.closest("dialog, input, #told");
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const isOnBoard = event.target === this.board.canvas;
    if (event.key === "Escape") {
      this.composer.cancel();
      this.#log.returnToPresent();
    } else if (event.key === "PageUp" || (event.key === "ArrowLeft" && !isOnBoard)) this.#log.step(-1);
    else if (event.key === "PageDown" || (event.key === "ArrowRight" && !isOnBoard)) this.#log.step(1);
    else if (event.key === "/") byId("line").focus();
    else if (event.key === "b") this.board.canvas.focus();
    else return;
    event.preventDefault();
  }

  /**
   * Shows the reason if the host refuses some work.
   * @param {Promise<unknown>} work
   */
  #attempt(work) {
    work.catch((error) => (error instanceof Refusal ? this.#say(error.message) : reportError(error)));
  }

  /** @param {string} text */
  #say(text) {
    const message = byId("message");
    fill(message, ...prose(text));
    message.hidden = !text;
    clearTimeout(this.#messageTimer);
    this.#messageTimer = setTimeout(() => (message.hidden = true), TIME_TO_READ);
  }
}
