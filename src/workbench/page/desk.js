// The game in hand: the worker that has its table, and the helpers that think for it.

/** @import { Failure, Files, Notice, Standing } from "./types.js" */

import { Core, Refused, Stopped } from "./core.js";
import { Helper } from "./helper.js";

/** A save carries its rules, so whoever opens one needs no files. */
const NO_FILES = /** @type {Files} */ ({});

/**
 * @typedef {object} Listener
 * @property {() => Files} files
 * @property {(standing: Standing, hasNewSave: boolean) => void} stands
 * @property {(update: object) => void} updated
 * @property {(failure: Failure, isAnswer: boolean) => void} troubled
 * @property {(lines: string[]) => void} printed
 * @property {(files: Files) => void} wrote
 * @property {(share: number | undefined) => void} learning
 * @property {() => void} recovering The next game is the one that was in hand.
 */

export class Desk {
  /** @type {Standing | undefined} */
  standing;
  /** The game's save, as it stands. */
  save = "";
  #listener;
  #core = this.#startCore();
  #bots = new Helper(({ learning }) => this.#hearOfLesson(learning));
  #adviser = new Helper(({ learning }) => this.#hearOfLesson(learning));
  /** @type {number | null} */
  #errand = null;
  #latest = {};
  #isRecovering = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /**
   * For the core's quick work that is no part of the game.
   * @param {object} request
   */
  askCore(request) {
    return this.#core.ask(request, this.#listener.files());
  }

  /**
   * @param {object} request
   * @param {(answer: any) => void} [hear] Is given a quick answer before the updates that follow from it.
   */
  async ask(request, hear) {
    try {
      const hearUnlessErrand = (/** @type {any} */ answer) => answer.errand || hear?.(answer);
      const answer = await this.#core.ask({ desk: request }, this.#listener.files(), hearUnlessErrand);
      if (!answer.errand) return answer;
      this.#adviser.interrupt();
      return await this.#adviser.ask({ errand: answer.errand }, NO_FILES);
    } catch (cause) {
      if (cause instanceof Refused) this.#listener.troubled(cause.failure, true);
      throw cause;
    }
  }

  /** Ends the game in hand, with all that is being done for it. */
  putAway() {
    if (!this.standing) return;
    this.#core.stop();
    this.#forget();
    this.save = "";
  }

  #forget() {
    this.#core = this.#startCore();
    this.#runErrand(null);
    this.standing = undefined;
  }

  #startCore() {
    return new Core((notice) => this.#hear(notice));
  }

  /** @param {Notice} notice */
  #hear({ update, desk, written, printed, trouble, crash }) {
    if (update) this.#listener.updated(update);
    if (written) this.#listener.wrote(written);
    if (printed) this.#listener.printed(printed);
    if (trouble) this.#listener.troubled(trouble, false);
    if (desk) this.#takeStanding(desk);
    if (crash) this.#recover();
  }

  /** @param {NonNullable<Notice["desk"]>} news */
  #takeStanding({ standing, save, latest }) {
    this.#latest = latest;
    const hasGoneOn = save !== null || standing.view !== this.standing?.view;
    if (hasGoneOn) this.#adviser.interrupt();
    this.standing = standing;
    this.save = save ?? this.save;
    if (standing.seats.some(({ bot }) => bot)) this.#bots.wake();
    if (standing.errand !== this.#errand) this.#runErrand(standing.errand);
    this.#listener.stands(standing, save !== null);
  }

  /** @param {number | null} errand */
  async #runErrand(errand) {
    this.#errand = errand;
    this.#bots.interrupt();
    this.#listener.learning(undefined);
    if (errand === null) return;
    const core = this.#core;
    let thoughts;
    try {
      ({ thoughts } = await this.#bots.ask({ errand: { save: this.save, latest: this.#latest } }, NO_FILES));
    } catch (cause) {
      if (cause instanceof Stopped) return;
      const message = cause instanceof Error ? cause.message : String(cause);
      thoughts = [{ outcome: { Err: { kind: "limit", message } }, faults: [] }];
    }
    if (core === this.#core) await this.ask({ decided: { errand, thoughts } }).catch(() => {});
  }

  /** @param {number | undefined} share */
  #hearOfLesson(share) {
    if (share !== undefined) this.#listener.learning(share < 1 ? share : undefined);
  }

  /** Opens the last save in a new worker. If that is what stops it, the next one stays empty. */
  async #recover() {
    this.#forget();
    if (this.#isRecovering || !this.save) return;
    this.#isRecovering = true;
    this.#listener.recovering();
    await this.ask({ open: { save: this.save } }).catch(() => {});
    this.#isRecovering = false;
  }
}
