// The page as a whole: what it knows of the game, and which part shows what.

/** @import { Card, Company, Entry, Following, News, Position, Update } from "./types.js" */
/** @import { Listener } from "./connection.js" */

import { showActions } from "./actions.js";
import { Board } from "./board.js";
import { showPiles } from "./cards.js";
import { Chat } from "./chat.js";
import { Chime } from "./chime.js";
import { showCommands } from "./commands.js";
import { Composer } from "./composer.js";
import { byId, capitalised, holdHeight } from "./dom.js";
import { fightOf } from "./entries.js";
import { openGallery } from "./gallery.js";
import { Gestures } from "./gestures.js";
import { Help } from "./help.js";
import { Log } from "./log.js";
import { Previewer } from "./preview.js";
import { showPrompt } from "./prompt.js";
import { showRequests } from "./requests.js";
import { Seats } from "./seats.js";
import { showShop } from "./shop.js";
import { showHeadline, showNotes, showStanding } from "./standing.js";
import { admits } from "./threads.js";
import { attempt, say } from "./toast.js";
import { listenToTyping } from "./typing.js";
import { inWords, learnVocabulary } from "./wording.js";

export class Page {
  /** @type {string | null} */
  #seat = null;
  /** @type {News | undefined} */
  present;
  /** @type {Company} */
  #company = { seats: [], watchers: 0, hints: false, undo_moves: 0 };
  /** @type {string | undefined} */
  #hovered;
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
  #run = (line) => attempt(this.#play(line));

  board = new Board();
  #log = new Log(() => attempt(this.#travel()));
  #previewer = new Previewer(this.board, this.#ask);
  #help = new Help(this.board);
  #seats = new Seats();
  #chat = new Chat(this.#ask);
  #chime = new Chime();
  composer = new Composer({
    ask: this.#ask,
    play: (line) => this.#play(line),
    pieceOn: (cell) => this.#pieceOn(cell),
    seat: () => this.#seat,
    refused: say,
    changed: () => this.#showChoices(),
  });

  /** @param {(listener: Listener) => { ask: (line: string) => Promise<any> }} connect Reaches the table. */
  constructor(connect) {
    this.connection = connect({
      entered: (seat) => attempt(this.#follow(seat)),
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
    openGallery(
      (id) => this.#ask(`:picture ${id}`),
      () => this.board.redraw(),
    );
    listenToTyping(this.#ask);
    addEventListener("keydown", (event) => this.#press(event));
  }

  get #cast() {
    return { seat: this.#seat, company: this.#company, guide: this.#help.guide };
  }

  /** @param {string | null} seat */
  async #follow(seat) {
    this.#seat = seat;
    this.present = undefined;
    /** @type {Following} */
    const answer = await this.#ask(":follow");
    document.body.classList.remove("offline");
    this.#takeCompany(answer.table);
    this.#chat.begin(answer.chats, answer.table.seats.find(({ name }) => name === seat)?.person);
    this.#takeNews(answer);
  }

  /** @param {Update} update */
  #take(update) {
    if ("table" in update) {
      this.#takeCompany(update.table);
    } else if (update.chat) {
      this.#chat.add(update.chat);
      if (update.chat.seat !== this.#seat || this.#seat === null) say(`${update.chat.from}: ${update.chat.text}`, true);
    } else if (this.present) {
      this.#takeNews(update);
    } else if ("scene" in update) {
      // The game could not be shown before.
      attempt(this.#follow(this.#seat));
    }
  }

  /** @param {Company} company */
  #takeCompany(company) {
    this.#company = company;
    this.#seats.hear(company);
    this.board.table = this.#cast;
    this.#showSoon();
  }

  /** @param {News} news */
  #takeNews(news) {
    const before = this.present;
    const isSequel = before !== undefined && news.log_from === this.#log.length;
    if (!isSequel || news.log.some((entry) => entry.seat === null) || news.state.variant !== before.state.variant) {
      attempt(this.#fetchGuide(isSequel));
    }
    this.present = news;
    this.#log.extend(news);
    this.#haveOthersMoved ||= news.log.some((entry) => entry.seat !== this.#seat);
    this.#showSoon();
    if (before) this.#tell(isSequel ? news.log : news.log.slice(-1), isSequel);
    this.#keepSeat(news.state.viewer);
    const isMine = (/** @type {News} */ { state }) => this.#seat !== null && state.to_move === this.#seat;
    if (before && !isMine(before) && isMine(news)) this.#chime.ring();
  }

  /**
   * @param {Entry[]} entries
   * @param {boolean} areNew
   */
  #tell(entries, areNew) {
    const notes = entries.filter(({ note }) => note).map(({ move }) => move);
    if (notes.length > 0) say(notes.join("\n"));
    const fights = areNew ? entries.flatMap(({ fights = [] }) => fights) : [];
    for (const fighters of fights) this.board.motion.addFight(fightOf(fighters, this.#cast));
    const last = entries.at(-1);
    if (last?.seat !== this.#seat)
      byId("spoken").textContent = last ? [last.seat, last.move, ...last.events].join(" ") : "";
  }

  /**
   * Players may change seats, or take turns at this screen. The table then shows this page another view.
   * @param {string} viewer
   */
  #keepSeat(viewer) {
    if (this.#seat === null || this.#seat === viewer) return;
    this.#seat = viewer;
    this.board.table = this.#cast;
    if (this.#company.shared) return;
    const title = this.#company.seats.find(({ name }) => name === viewer)?.title ?? viewer;
    say(`you have changed seats, and now play ${title}`);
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

  /** @param {boolean} isSameGame */
  async #fetchGuide(isSameGame) {
    const { parts: before } = this.#help.guide;
    const guide = await this.#ask(":guide");
    learnVocabulary(guide);
    this.#help.takeGuide(guide);
    const hasChanged = before.length > 0 && JSON.stringify(before) !== JSON.stringify(guide.parts);
    if (hasChanged && isSameGame) say("the rules have changed");
    if (this.board.position) showNotes(this.board.position);
    this.#showStanding();
    this.#showChoices();
  }

  /** Shows the position that the log is at, and on a large board the move that has led to it. */
  async #travel() {
    const viewed = this.#log.viewed;
    /** @type {Position | undefined} */
    const position = viewed === undefined ? this.present : await this.#ask(`:past ${viewed}`);
    if (!position || viewed !== this.#log.viewed) return;
    this.#showPosition(position, false);
    const [, cell] = position.scene.moves[0] ?? [];
    if (cell) this.board.reveal(cell);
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
    this.composer.renew(position === this.present && this.#seat !== null && position.state.to_move === this.#seat);
    this.#showChoices();
  }

  #showStanding() {
    if (!this.present || document.body.classList.contains("offline")) return;
    const standing = { ...this.#cast, position: this.present, requests: this.present };
    showStanding(standing, this.#log.viewed !== undefined);
    showRequests(standing, this.#run);
    showCommands(standing, { ...this.#cast, ask: this.#ask, run: this.#run, hint: () => attempt(this.#hint()) });
    this.#seats.show(this.#seat, this.present.state);
    this.#log.show(this.#cast, this.#seat);
  }

  /** Shows all that depends on how far a move has got. */
  #showChoices() {
    const { board, composer } = this;
    const scene = this.board.position?.scene;
    if (!scene) return;
    const { cells, early } = composer.step;
    board.overlay({ ...composer.targets, isResting: composer.isResting, picked: early ? [early] : cells });
    const means = { ...this.#cast, composer, board, run: this.#run };
    showPiles(scene, { ...means, explain: this.#explainCard.bind(this), hover: this.#hover.bind(this) });
    showShop(scene, means);
    showPrompt(scene, means);
    showActions(scene, { ...means, send: this.#ask, preview: (line) => this.#previewer.show(line) });
    for (const id of ["moves", "own-piles"]) holdHeight(byId(id), scene.home_phase);
    this.#hover(this.#hovered);
  }

  /** @param {string | undefined} cell */
  #hover(cell) {
    const [only, other] = this.composer.isResting ? [] : this.composer.step.threads;
    const unconfirmed = only?.progress.whole && !other ? only.progress.move : undefined;
    this.#hovered = cell;
    this.#previewer.show((cell && this.composer.lineFor(cell)) || unconfirmed);
    this.board.canvas.classList.toggle("pointing", cell !== undefined && this.composer.usesOf(cell).length > 0);
  }

  /** @param {string} cell */
  #pieceOn(cell) {
    return this.board.position?.state.pieces.findLast(({ at, cells }) => at === cell || cells?.includes(cell));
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
    say("");
    if (isByTouch) this.#hovered = undefined;
    if (!this.composer.step.isNamed) attempt(this.#explainCell(cell));
    this.composer.chooseCell(cell, { isByTouch });
    const piece = this.#pieceOn(cell);
    // A click on another seat's piece only asks what it is.
    if (!piece || piece.owner === this.#seat) this.#sayIfOutOfTurn();
  }

  #sayIfOutOfTurn() {
    const state = this.present?.state;
    if (!state || this.#seat === null) return;
    if (this.#log.viewed !== undefined) say("this is an earlier position; » returns to the present");
    else if (state.to_move !== this.#seat) say(state.result ? "the game is over" : "it is not your move");
  }

  /** @param {string} line */
  async #play(line) {
    say("");
    this.#help.clear();
    await this.#ask(line);
  }

  async #hint() {
    say("thinking…");
    const { move, told } = await this.#ask(":hint");
    say(told);
    this.#previewer.show(move);
  }

  /** @param {string} cell */
  async #explainCell(cell) {
    const position = this.board.position;
    const tile = position?.scene.tiles[cell];
    // A stack is listed by the host.
    if (this.#help.explainPiece(tile?.under ? undefined : this.#pieceOn(cell))) return;
    if (position !== this.present || !tile || !this.composer.isResting) return;
    /** @type {{ terrain: string, notes: string[] }} */
    const { terrain, notes } = await this.#ask(`:inspect ${cell}`);
    if (position === this.present)
      this.#help.explainCell(`${tile.sort === "piece" ? "on" : `${terrain} at`} ${cell}`, notes);
  }

  /**
   * @param {Card} card
   * @param {boolean} isInHand
   */
  #explainCard(card, isInHand) {
    const reason = isInHand && card.name !== null && this.composer.whyUnplayable(card.name);
    this.#help.explainCard(card);
    say(reason ? `${capitalised(inWords(card.title))} cannot be played: ${reason}` : "");
    if (isInHand) this.#sayIfOutOfTurn();
  }

  /**
   * Tells a screen reader what is on a cell.
   * @param {string} cell
   */
  #announce(cell) {
    const piece = this.#pieceOn(cell);
    const under = this.board.position?.scene.tiles[cell]?.under;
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
}
