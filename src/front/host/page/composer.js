// Builds a move out of clicks. The host says what may come next, so this knows no game.
//
// One click may fit several sorts of move. Each is then followed as a thread, until a click or a button leaves only one.
// Clicks on the board alone play only a plain move. Any other is named first, by its card or its button, or confirmed.

/** @import { Offer, Offers, Piece, Progress } from "./types.js" */
/** @import { Thread } from "./threads.js" */

import { Refusal } from "./connection.js";
import { lookUp } from "./dom.js";
import { admits, isOpen, likeliest, routesTo, takesCell, targetsOf, wordsFor } from "./threads.js";

/**
 * How things stand after one choice.
 * @typedef {object} Step
 * @property {Thread[]} threads
 * @property {string[]} cells Those that have been chosen so far.
 * @property {boolean} isNamed Whether the person has said which sort of move it is.
 * @property {string} [card] The item that it began with.
 * @property {string} [early] A cell that was chosen before the argument that comes first.
 * @property {boolean} [isClaim] Whether its last cell can be reached only by a claim.
 */

/**
 * @typedef {object} Host
 * @property {(line: string) => Promise<any>} ask
 * @property {(line: string) => Promise<void>} play
 * @property {(cell: string) => Piece | undefined} pieceOn
 * @property {() => string | null} seat
 * @property {(reason: string) => void} refused
 * @property {() => void} changed
 */

/** @typedef {{ isByTouch?: boolean, isSwipe?: boolean, isLifting?: boolean }} Manner How a cell has been chosen. */

/** @type {(offer: Offer) => Thread} */
const threadOf = (offer) => ({ offer, progress: offer });

/** @type {(thread: Thread, cell: string) => boolean} */
const leadsPlainly = ({ offer, progress }, cell) => offer.plain && admits(progress, cell);

export class Composer {
  /** @type {Offers} */
  offers = { moves: [], shortcuts: [] };
  /** Whether those are of an earlier position. */
  isStale = false;
  /**
   * The threads that a click on the board can begin.
   * @type {Thread[]}
   */
  #onBoard = [];
  /** @type {Step[]} */
  #steps = [];
  #host;
  /** Choices wait their turn, since each needs the answer to the one before. */
  #queue = Promise.resolve();
  /**
   * The card or the move to take up again after a move that does not end the turn.
   * @type {{ offer: Offer, card?: string } | undefined}
   */
  #tool;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @returns {Step} */
  get step() {
    return this.#steps.at(-1) ?? this.#atRest;
  }

  get isResting() {
    return this.#steps.length === 0 && !this.hasNoAlternative;
  }

  /** Whether there is just one sort of move, which is whole with one word. Its buttons are then shown at once. */
  get hasNoAlternative() {
    const [only, other] = this.offers.moves;
    return only !== undefined && !other && only.plain && !only.whole && !takesCell(only) && only.last;
  }

  /** Settles once every choice so far has been dealt with. */
  get idle() {
    return this.#queue;
  }

  /** The cells that may be chosen now, and those of them that spend something or make a claim. */
  get targets() {
    const { threads, isNamed } = this.step;
    const targets = new Set(threads.flatMap(({ progress }) => targetsOf(progress)));
    /** @param {Thread} thread */
    const freeTargets = ({ offer, progress }) => {
      const isFree = offer.plain || (isNamed && !offer.card);
      return isFree ? targetsOf(progress).filter((cell) => !progress.claims?.includes(cell)) : [];
    };
    const free = new Set(threads.flatMap(freeTargets));
    for (const cell of [...targets].filter((cell) => !free.has(cell) && this.#beginsAnew(cell))) targets.delete(cell);
    return { targets, costly: new Set([...targets].filter((cell) => !free.has(cell))) };
  }

  /** @returns {Step} */
  get #atRest() {
    if (this.hasNoAlternative) return { threads: this.offers.moves.map(threadOf), cells: [], isNamed: true };
    return { threads: this.#onBoard, cells: [], isNamed: false };
  }

  /**
   * Asks which moves there are now. A move that has been begun is kept if they are the same.
   * @param {boolean} mayMove
   */
  renew(mayMove) {
    this.isStale = true;
    this.#enqueue(async () => {
      /** @type {Offers} */
      const { moves, shortcuts, failed, unplayable } = mayMove
        ? await this.#host.ask(":next")
        : { moves: [], shortcuts: [] };
      const offers = { moves, shortcuts, failed, unplayable };
      const tool = this.#tool;
      this.isStale = JSON.stringify(offers) !== JSON.stringify(this.offers);
      if (!this.isStale && !tool) return;
      const beginnings = moves.filter(
        (offer) => !offer.card && (takesCell(offer) || (offer.cell_follows && offer.implied)),
      );
      this.#onBoard = await this.#extended(beginnings.map(threadOf), () => "");
      this.offers = offers;
      this.isStale = false;
      this.#steps = [];
      this.#tool = undefined;
      const again = moves.find((offer) => offer.name === tool?.offer.name);
      if (again && tool?.card) await this.#takeCard(tool.card, [again]);
      else if (again) await this.#name(threadOf(again));
    });
  }

  cancel() {
    this.#enqueue(async () => void (this.#steps = []));
  }

  /** @param {string} card */
  whyUnplayable(card) {
    return lookUp(this.offers.unplayable ?? {}, card);
  }

  /**
   * The ways in which a cell could be chosen now.
   * @param {string} cell
   */
  usesOf(cell) {
    const threads = [this.#atRest, ...this.#steps].flatMap((step) => step.threads);
    return threads.map(({ progress }) => progress).filter((progress) => admits(progress, cell));
  }

  /**
   * Whether a cell is of use to the move that has been named or, if none has, to any.
   * @param {string} cell
   * @param {boolean} isLifting Whether another cell must be able to follow it.
   */
  wants(cell, isLifting) {
    const steps = [this.#atRest, ...this.#steps].filter((step) => step.isNamed || !this.step.isNamed);
    const threads = steps.flatMap((step) => step.threads);
    return threads.some(({ progress }) => admits(progress, cell) && !(isLifting && progress.last));
  }

  /**
   * The move that choosing a cell would make, if it is clear which. One that nobody has asked for is not shown.
   * @param {string} cell
   */
  lineFor(cell) {
    const thread = likeliest(this.step.threads.filter(({ progress }) => admits(progress, cell)));
    if (!thread || this.#beginsAnew(cell) || (this.isResting && !thread.offer.plain)) return undefined;
    const { progress } = thread;
    const mayEnd = progress.last || routesTo(progress, cell).length === 1;
    return mayEnd ? `${progress.move} ${wordsFor(progress, cell)}` : undefined;
  }

  /**
   * @param {string} cell
   * @param {Manner} manner
   */
  chooseCell(cell, manner) {
    this.#enqueue(async () => {
      if (this.step.cells.at(-1) !== cell) return this.#addCell(cell, manner);
      const [only, other] = this.step.threads;
      if (manner.isLifting || manner.isSwipe) return;
      // A second tap confirms a move that is being previewed, and otherwise takes the first back.
      if (only && !other && only.progress.whole && this.step.isNamed) await this.#play(only);
      else this.#steps.pop();
    });
  }

  /**
   * @param {Thread} thread
   * @param {string} word
   */
  chooseWord(thread, word, isByTouch = false) {
    this.#enqueue(async () => {
      const { cells, card, early } = this.step;
      const threads = await this.#extended([thread], () => word);
      const needsLook = isByTouch && thread.offer.special && cells.length > 0;
      await this.#advance({ threads, cells, isNamed: true, card }, needsLook);
      if (early && !this.isResting) await this.#addCell(early, {});
    });
  }

  /**
   * Makes a thread the only one or, if it is whole, plays it.
   * @param {Thread} thread
   */
  chooseThread(thread) {
    this.#enqueue(() => (thread.progress.whole ? this.#play(thread) : this.#name(thread)));
  }

  /** @param {Offer} offer */
  chooseMove(offer) {
    this.#enqueue(async () => {
      const wasChosen = this.step.isNamed && this.step.threads[0]?.offer.name === offer.name;
      this.#steps = [];
      if (!isOpen(threadOf(offer)) && !offer.card) await this.#play(threadOf(offer));
      else if (!wasChosen) await this.#name(threadOf(offer));
    });
  }

  /**
   * The moves that an item of a pile begins: the one that has its name, and those that take it first.
   * @param {string} item
   */
  movesOfCard(item) {
    const named = this.offers.moves.filter((offer) => offer.card && offer.name === item);
    const taking = this.offers.moves.filter((offer) => offer.words.some((choice) => choice.item === item));
    return named.some((offer) => offer.special) ? named : [...named, ...taking];
  }

  /**
   * @param {string} item
   * @param {boolean} isLifting
   */
  chooseCard(item, isLifting) {
    this.#enqueue(async () => {
      const { card, early } = this.step;
      this.#steps = [];
      if (card !== item || isLifting) await this.#takeCard(item, this.movesOfCard(item));
      if (early && !isLifting && this.usesOf(early).length > 0) await this.#addCell(early, { isSwipe: true });
    });
  }

  /** @param {() => Promise<unknown>} work */
  #enqueue(work) {
    this.#queue = this.#queue.then(work).then(
      () => this.#host.changed(),
      (error) => {
        if (error instanceof Refusal) this.#host.refused(error.message);
        else reportError(error);
        this.#host.changed();
      },
    );
  }

  /** @param {Thread} thread */
  async #name(thread) {
    await this.#advance({ ...this.step, threads: await this.#extended([thread], () => ""), isNamed: true }, true);
  }

  /**
   * @param {string} item
   * @param {Offer[]} offers
   */
  async #takeCard(item, offers) {
    /** @type {(thread: Thread) => string | undefined} */
    const word = ({ offer }) => (offer.name === item ? "" : offer.words.find((choice) => choice.item === item)?.word);
    const fitting = offers.map(threadOf).filter((thread) => word(thread) !== undefined);
    if (fitting.length === 0) return;
    const threads = await this.#extended(fitting, (thread) => word(thread) ?? "");
    await this.#advance({ threads, cells: [], isNamed: true, card: item }, true);
  }

  /**
   * Whether a cell stands for another piece to move, rather than for going on with a move that is not the plain one.
   * @param {string} cell
   */
  #beginsAnew(cell) {
    const { threads, cells, isNamed } = this.step;
    if (isNamed || cells.length === 0 || threads.some((thread) => leadsPlainly(thread, cell))) return false;
    return this.#onBoard.some((thread) => leadsPlainly(thread, cell));
  }

  /**
   * Whether one click on the board is enough to mean a move: it is a main one, or the only one that has arguments.
   * @param {Offer} offer
   */
  #isObvious(offer) {
    const rivals = this.offers.moves.filter((other) => other.listed && !other.card && isOpen(threadOf(other)));
    return offer.main || (rivals.length === 1 && rivals[0] === offer);
  }

  /**
   * A cell that does not go on with the move may stand in place of an earlier choice, as when another piece is picked.
   * @param {string} cell
   * @param {Manner} manner
   */
  async #addCell(cell, { isByTouch = false, isSwipe = false, isLifting = false }) {
    const levels = [this.#atRest, ...this.#steps];
    const isFixed =
      this.step.isNamed && !isLifting && this.step.threads.some(({ offer }) => !offer.free && !offer.idle);
    /** @param {Step} step */
    const takesIt = ({ threads, isNamed }) =>
      (isNamed || !isFixed) && threads.some(({ progress }) => admits(progress, cell));
    const level = this.#beginsAnew(cell) ? 0 : levels.findLastIndex(takesIt);
    const step = levels[level];
    if (!step) return this.#refuseCell(cell);
    const fitting = step.threads.filter(({ progress }) => admits(progress, cell));
    const threads = await this.#extended(fitting, ({ progress }) => wordsFor(progress, cell));
    const offer = likeliest(threads)?.offer;
    const goesOn =
      step.cells.length > 0 || (level === levels.length - 1 && offer !== undefined && this.#isObvious(offer));
    const isMeant = step.isNamed || (goesOn && offer?.plain === true);
    // A finger has no hover, and so has seen no preview.
    const needsLook = threads.some(({ offer }) => (isByTouch && offer.special) || (isSwipe && !offer.free));
    const isClaim = fitting.every(({ progress }) => progress.claims?.includes(cell));
    this.#steps.length = level;
    await this.#advance(
      { ...step, threads, cells: [...step.cells, cell], isClaim },
      isLifting || needsLook || !isMeant,
    );
  }

  /**
   * Asks the host why not. But if the move begins with something else than its cell, it asks the person for that.
   * @param {string} cell
   */
  async #refuseCell(cell) {
    const waiting = this.#steps.findLast(({ threads }) => threads.some(({ progress }) => takesCell(progress)));
    const { threads, cells, isNamed } = waiting ?? this.#atRest;
    const progress = threads.find((thread) => takesCell(thread.progress))?.progress;
    const worded = this.offers.moves.find(
      (offer) => offer.listed && !offer.card && offer.cell_follows && !offer.implied,
    );
    const piece = this.#host.pieceOn(cell);
    const hasMain = threads.some(({ offer }) => offer.main);
    if (threads.some((thread) => routesTo(thread.progress, cell).length > 1)) {
      throw new Refusal(`there are several ways to ${cell}, so choose each cell in turn`);
    } else if (worded && !waiting && !hasMain && !piece) {
      this.#steps = [{ threads: [threadOf(worded)], cells: [], isNamed: true, early: cell }];
    } else if (progress && (isNamed || progress.columns || threads.every(({ offer }) => offer.cell_follows))) {
      await this.#host.ask(`:next ${progress.move} ${wordsFor(progress, cell)}`);
    } else if (this.offers.moves.length > 0) {
      // A piece of one's own is not a place to go to, but another piece to move.
      const isOwnPiece = piece !== undefined && piece.owner === this.#host.pieceOn(cells[0] ?? "")?.owner;
      await this.#askWhyNot(isOwnPiece ? [] : cells, cell);
    }
  }

  /**
   * @param {string[]} before The cells that have been chosen.
   * @param {string} cell
   */
  async #askWhyNot(before, cell) {
    const piece = before.length === 0 ? this.#host.pieceOn(cell) : undefined;
    const isOwnPiece = piece !== undefined && piece.owner === this.#host.seat();
    const firstCells = this.#onBoard.flatMap(({ progress }) => progress.cells);
    const beginsWithOwnPiece =
      firstCells.length > 0 && firstCells.every((first) => this.#host.pieceOn(first)?.owner === this.#host.seat());
    // A click on a rival's piece then only asks what it is.
    if (piece && !isOwnPiece && beginsWithOwnPiece) return;
    const card = this.offers.moves.find((offer) => offer.card && !offer.special && offer.cells.includes(cell));
    if (isOwnPiece && card) throw new Refusal(`only a card, such as ${card.title}, can move that piece now`);
    await this.#host.ask(`:meant ${[...before, cell].join(" ")}`);
  }

  /**
   * Each thread with some more words, and then with any that go without saying. It fails if the host refuses them all.
   * @param {Thread[]} threads
   * @param {(thread: Thread) => string} wordsOf
   */
  async #extended(threads, wordsOf) {
    /** @type {(thread: Thread, words: string) => Promise<Thread>} */
    const extend = async ({ offer, progress: before }, words) => {
      /** @type {Progress} */
      const progress = words ? await this.#host.ask(`:next ${before.move} ${words}`) : before;
      return progress.implied ? extend({ offer, progress }, progress.implied) : { offer, progress };
    };
    const outcomes = await Promise.allSettled(threads.map((thread) => extend(thread, wordsOf(thread))));
    const extended = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
    if (extended.length === 0 && outcomes[0]?.status === "rejected") throw outcomes[0].reason;
    return extended;
  }

  /**
   * Plays the move if nothing is left to choose, unless it `waits` to be confirmed.
   * @param {Step} step
   */
  async #advance(step, waits = false) {
    const thread = likeliest(step.threads);
    this.#steps.push({ ...step, early: undefined });
    if (thread && !waits && !step.threads.some(isOpen)) await this.#play(thread);
  }

  /** @param {Thread} thread */
  async #play({ offer, progress }) {
    const [first] = this.#steps;
    // After a special move, the next click must not play a second copy.
    const isTool =
      offer.free && !offer.card && first?.isNamed && first.cells.length === 0 && this.step.cells.length > 0;
    this.#steps = [];
    this.#tool = isTool ? { offer, card: first.card } : undefined;
    await this.#host.play(progress.move);
  }
}
