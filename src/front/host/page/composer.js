// Builds a move out of clicks. The host says what may come next, so this knows no game.
//
// One click may fit several sorts of move. Each is then followed as a thread, until a click or a button leaves only one.

/** @import { Offer, Offers, Progress } from "./types.js" */

import { Refusal } from "./connection.js";
import { columnOf } from "./geometry.js";

/** @typedef {{ offer: Offer, progress: Progress }} Thread */

/**
 * How things stand after one choice.
 * @typedef {object} Step
 * @property {Thread[]} threads
 * @property {string[]} cells Those that have been chosen so far.
 * @property {boolean} isNamed Whether the person has said which sort of move it is.
 * @property {string} [card] The item that it began with.
 * @property {string} [early] A cell that was chosen before the argument that comes first.
 */

/**
 * @typedef {object} Host
 * @property {(line: string) => Promise<any>} ask
 * @property {(line: string) => Promise<void>} play
 * @property {(reason: string) => void} refused
 * @property {() => void} changed
 */

/** @type {(offer: Offer) => Thread} */
const threadOf = (offer) => ({ offer, progress: offer });

/** @type {(progress: Progress) => boolean} */
export const takesCell = (progress) => progress.any_cell === true || progress.cells.length > 0;

/** @type {(thread: Thread) => boolean} */
export const isOpen = ({ progress }) => takesCell(progress) || progress.words.length > 0 || progress.range !== null;

/** @type {(progress: Progress, cell: string) => string} */
const wordFor = (progress, cell) => (progress.columns ? columnOf(cell) : cell);

/** @type {(progress: Progress, cell: string) => boolean} */
export const admits = (progress, cell) =>
  progress.any_cell === true || progress.cells.some((own) => wordFor(progress, own) === wordFor(progress, cell));

/**
 * The thread that a click most likely means: the only one, or else the only one that is a main move.
 * @param {Thread[]} threads
 */
function likeliest(threads) {
  const main = threads.length > 1 ? threads.filter(({ offer }) => offer.main) : threads;
  return main.length === 1 ? main[0] : undefined;
}

export class Composer {
  /** @type {Offers} */
  offers = { moves: [], shortcuts: [] };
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

  /** Whether there is just one sort of move, which begins with a button. Its buttons are then shown at once. */
  get hasNoAlternative() {
    const [only, other] = this.offers.moves;
    return only !== undefined && !other && !only.whole && !takesCell(only) && only.last;
  }

  /** Settles once every choice so far has been dealt with. */
  get idle() {
    return this.#queue;
  }

  /** @returns {Step} */
  get #atRest() {
    if (this.hasNoAlternative) return { threads: this.offers.moves.map(threadOf), cells: [], isNamed: true };
    const offers = this.offers.moves.filter((offer) => !offer.special && takesCell(offer));
    return { threads: offers.map(threadOf), cells: [], isNamed: false };
  }

  /**
   * Asks which moves there are now. A move that has been begun is kept if they are the same.
   * @param {boolean} mayMove
   */
  renew(mayMove) {
    this.#enqueue(async () => {
      /** @type {Offers} */
      const { moves, shortcuts, failed } = mayMove ? await this.#host.ask(":next") : { moves: [], shortcuts: [] };
      const tool = this.#tool;
      if (JSON.stringify({ moves, shortcuts, failed }) === JSON.stringify(this.offers) && !tool) return;
      this.offers = { moves, shortcuts, failed };
      this.#steps = [];
      this.#tool = undefined;
      const again = this.offers.moves.find((offer) => offer.name === tool?.offer.name);
      if (again && tool?.card) await this.#takeCard(tool.card, [again]);
      else if (again) await this.#name(threadOf(again));
    });
  }

  cancel() {
    this.#enqueue(async () => void (this.#steps = []));
  }

  /**
   * Whether a click on the board alone is enough to mean a move: it is a main one, or the only one that has arguments.
   * @param {Offer} offer
   */
  isObvious(offer) {
    const rivals = this.offers.moves.filter((other) => other.listed && !other.special && isOpen(threadOf(other)));
    return offer.main || (rivals.length === 1 && rivals[0] === offer);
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
   * The move that choosing a cell would make, if it is clear which.
   * @param {string} cell
   */
  lineFor(cell) {
    const progress = likeliest(this.step.threads.filter((thread) => admits(thread.progress, cell)))?.progress;
    return progress?.last ? `${progress.move} ${wordFor(progress, cell)}` : undefined;
  }

  /**
   * @param {string} cell
   * @param {{ isByTouch?: boolean, isLifting?: boolean }} how
   */
  chooseCell(cell, { isByTouch = false, isLifting = false }) {
    this.#enqueue(async () => {
      if (this.step.cells.at(-1) !== cell) return this.#addCell(cell, isByTouch || isLifting, isLifting);
      const [only, other] = this.step.threads;
      if (isLifting) return;
      // A second tap confirms a move that is being previewed, and otherwise takes the first back.
      if (only && !other && only.progress.whole && this.step.isNamed) await this.#play(only);
      else this.#steps.pop();
    });
  }

  /**
   * @param {Thread} thread
   * @param {string} word
   */
  chooseWord(thread, word) {
    this.#enqueue(async () => {
      const { cells, card, early } = this.step;
      await this.#advance({ threads: await this.#extended([thread], () => word), cells, isNamed: true, card });
      if (early && !this.isResting) await this.#addCell(early, false, false);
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
      if (!isOpen(threadOf(offer)) && !offer.special) await this.#play(threadOf(offer));
      else if (!wasChosen) await this.#name(threadOf(offer));
    });
  }

  /**
   * The moves that an item of a pile begins: the one that has its name, and those that take it first.
   * @param {string} item
   */
  movesOfCard(item) {
    const named = this.offers.moves.filter((offer) => offer.name === item);
    const taking = this.offers.moves.filter((offer) => offer.words.some((choice) => choice.item === item));
    return named.some((offer) => offer.special) ? named : [...named, ...taking];
  }

  /**
   * @param {string} item
   * @param {boolean} isLifting
   */
  chooseCard(item, isLifting) {
    this.#enqueue(async () => {
      const wasChosen = this.step.card === item;
      this.#steps = [];
      if (!wasChosen || isLifting) await this.#takeCard(item, this.movesOfCard(item));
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
    const threads = offers.map(threadOf).filter((thread) => word(thread) !== undefined);
    if (threads.length === 0) return;
    const step = {
      threads: await this.#extended(threads, (thread) => word(thread) ?? ""),
      cells: [],
      isNamed: true,
      card: item,
    };
    await this.#advance(step, true);
  }

  /**
   * A cell that does not go on with the move may stand in place of an earlier choice, as when another piece is picked.
   * @param {string} cell
   * @param {boolean} isUnseen Whether there has been no preview of it.
   * @param {boolean} isLifting
   */
  async #addCell(cell, isUnseen, isLifting) {
    const levels = [this.#atRest, ...this.#steps];
    const isFixed = this.step.isNamed && !isLifting && !this.step.threads[0]?.offer.free;
    const level = levels.findLastIndex(
      ({ threads, isNamed }) => (isNamed || !isFixed) && threads.some(({ progress }) => admits(progress, cell)),
    );
    const step = levels[level];
    if (!step) return this.#refuseCell(cell);
    const fitting = step.threads.filter(({ progress }) => admits(progress, cell));
    const threads = await this.#extended(fitting, ({ progress }) => wordFor(progress, cell));
    const isPlain = level === levels.length - 1 && threads.some(({ offer }) => this.isObvious(offer));
    const isMeant = step.isNamed || step.cells.length > 0 || isPlain;
    const needsLook = isUnseen && threads.some(({ offer }) => offer.special);
    this.#steps.length = level;
    await this.#advance({ ...step, threads, cells: [...step.cells, cell] }, isLifting || needsLook || !isMeant);
  }

  /**
   * Asks the host why not. But if moves begin with something else than a cell, it asks the person for that.
   * @param {string} cell
   */
  async #refuseCell(cell) {
    const waiting = this.#steps.findLast(({ threads }) => threads.some(({ progress }) => takesCell(progress)));
    const threads = (waiting ?? this.#atRest).threads.filter(
      ({ progress, offer }) => takesCell(progress) && (waiting || offer.listed),
    );
    const worded = this.offers.moves.find(
      (offer) => offer.listed && !offer.special && !offer.last && offer.words.length > 0,
    );
    const { progress } = threads.find(({ offer }) => offer.main) ?? threads[0] ?? {};
    if (worded && !waiting && !threads.some(({ offer }) => offer.main)) {
      this.#steps = [{ threads: [threadOf(worded)], cells: [], isNamed: true, early: cell }];
    } else if (progress) {
      await this.#host.ask(`:next ${progress.move} ${wordFor(progress, cell)}`);
    }
  }

  /**
   * Each thread with one more word, and then with any that leave no choice. It fails if the host refuses them all.
   * @param {Thread[]} threads
   * @param {(thread: Thread) => string} wordOf
   */
  async #extended(threads, wordOf) {
    /** @type {(thread: Thread, word: string) => Promise<Thread>} */
    const extend = async ({ offer, progress: before }, word) => {
      /** @type {Progress} */
      const progress = word ? await this.#host.ask(`:next ${before.move} ${word}`) : before;
      const [only, other] = progress.words;
      const isForced = only && !other && !takesCell(progress) && !progress.whole;
      return isForced ? extend({ offer, progress }, only.word) : { offer, progress };
    };
    const outcomes = await Promise.allSettled(threads.map((thread) => extend(thread, wordOf(thread))));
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
    const isTool = offer.free && first?.isNamed && first.cells.length === 0 && this.step.cells.length > 0;
    this.#steps = [];
    this.#tool = isTool ? { offer, card: first.card } : undefined;
    await this.#host.play(progress.move);
  }
}
