// The log, and stepping back through the game with it.

/** @import { Entry, News } from "./types.js" */
/** @import { Cast } from "./entries.js" */

import { button, byId, fill, make, swatch } from "./dom.js";
import { moveText, outcomeElements } from "./entries.js";
import { prose } from "./wording.js";

// A long game has only so many rows in the document, round the one that is looked at.
const MOST_ROWS = 200;
// A seat that begins with so many moves in a row is setting up, and they are one row once another seat has moved.
const LEAST_FOLDED = 5;
// On a phone the log is out of sight, so the latest rows are also shown under the board.
const MOST_LATEST = 12;

/**
 * @typedef {object} Row
 * @property {Entry[]} entries
 * @property {number} end How many entries there are up to its last.
 * @property {number | undefined} number Only the moves that every seat knows of are counted, so all logs agree.
 */

export class Log {
  /** @type {Entry[]} */
  #entries = [];
  /**
   * The seat's moves in an independent phase, which are not recorded yet.
   * @type {Entry[]}
   */
  #drafted = [];
  /** @type {Row[]} */
  #rows = [];
  /**
   * How many entries lead to the position that is looked at, unless that is the present one.
   * @type {number | undefined}
   */
  viewed;
  #onTravel;

  /** @param {() => void} onTravel Called when another position is to be looked at. */
  constructor(onTravel) {
    this.#onTravel = onTravel;
    byId("to-start").addEventListener("click", () => this.#goTo(0));
    byId("back").addEventListener("click", () => this.step(-1));
    byId("forward").addEventListener("click", () => this.step(1));
    byId("to-end").addEventListener("click", () => this.returnToPresent());
    byId("more").addEventListener("click", () => byId("right").scrollIntoView({ behavior: "smooth" }));
    byId("to-game").addEventListener("click", () => scrollTo({ top: 0 }));
    new ResizeObserver(() => this.#scroll()).observe(byId("log"));
  }

  get length() {
    return this.#entries.length;
  }

  /** @param {News} news */
  extend({ log_from: kept, log: entries, drafted = [] }) {
    this.#drafted = drafted;
    if (kept < this.#entries.length) this.viewed = undefined;
    this.#entries = this.#entries.slice(0, kept).concat(entries);
    this.#rows = rowsOf(this.#entries);
  }

  /** @param {-1 | 1} way */
  step(way) {
    const stops = this.#stops;
    const now = this.#now;
    this.#goTo(way < 0 ? (stops.findLast((end) => end < now) ?? 0) : (stops.find((end) => end > now) ?? now));
  }

  returnToPresent() {
    this.#goTo(this.#entries.length);
  }

  get #stops() {
    return this.#rows.filter(isMove).map(({ end }) => end);
  }

  get #now() {
    return this.viewed ?? this.#rows.findLast(isMove)?.end ?? 0;
  }

  /** @param {number} count */
  #goTo(count, isForced = false) {
    const viewed = count < (this.#stops.at(-1) ?? 0) ? count : undefined;
    if (viewed === this.viewed && !isForced) return;
    this.viewed = viewed;
    this.#onTravel();
  }

  /**
   * Goes to a row that has been clicked, and on a phone brings the board into sight.
   * @param {number} count
   */
  #visit(count) {
    this.#goTo(count, true);
    scrollTo({ top: 0 });
  }

  /**
   * @param {Cast} cast
   * @param {string | null} seat
   */
  show(cast, seat) {
    const list = byId("log");
    const now = this.#now;
    const index = this.#rows.findLastIndex(({ end }) => end <= now);
    const first = Math.max(0, Math.min(index - MOST_ROWS / 2, this.#rows.length - MOST_ROWS));
    fill(
      list,
      ...this.#rows.slice(first, first + MOST_ROWS).map((row) => this.#rowElement(row, row.end === now, cast)),
      ...this.#drafted
        .slice(-MOST_ROWS)
        .map((entry) => make("li", "drafted", entry.move, ...outcomeElements([entry], cast))),
    );
    const latest = this.#latest(seat, index).map((row) => this.#rowElement(row, false, cast));
    fill(byId("latest"), make("ol", "", ...latest), ...outcomeElements(this.#drafted.slice(-1), cast));
    this.#scroll();
    for (const id of ["to-start", "back"]) byId(id).setAttribute("aria-disabled", String(now === 0));
    for (const id of ["forward", "to-end"]) byId(id).setAttribute("aria-disabled", String(this.viewed === undefined));
    byId("to-end").classList.toggle("primary", this.viewed !== undefined);
  }

  /**
   * The rows since a seat's own last move, and that one if something has come of it. In the past, the one looked at.
   * @param {string | null} seat
   * @param {number} current
   */
  #latest(seat, current) {
    if (this.viewed !== undefined) return this.#rows.slice(Math.max(current, 0), current + 1);
    const recent = this.#rows.slice(-MOST_LATEST).filter(({ entries }) => entries.length === 1);
    const own = recent.findLastIndex((row) => isMove(row) && (seat === null || row.entries[0]?.seat === seat));
    const isWorthTelling = seat === null || own === recent.length - 1 || recent[own]?.entries[0]?.events.length;
    return recent.slice(Math.max(isWorthTelling ? own : own + 1, 0));
  }

  #scroll() {
    const list = byId("log");
    const current = list.querySelector("[aria-current=step]")?.parentElement;
    list.scrollTop = this.viewed === undefined ? list.scrollHeight : (current?.offsetTop ?? 0) - list.clientHeight / 2;
    byId("recap-words").scrollTop = byId("recap-words").scrollHeight;
  }

  /**
   * @param {Row} row
   * @param {boolean} isCurrent
   * @param {Cast} cast
   */
  #rowElement(row, isCurrent, cast) {
    const { entries, end, number } = row;
    const events = outcomeElements(entries, cast);
    if (!isMove(row)) return make("li", entries[0]?.note ? "note" : "", ...prose(entries[0]?.move ?? ""), ...events);
    const [only, other] = entries;
    const occupant = cast.company.seats.find(({ name }) => name === only?.seat);
    const text = only && !other ? moveText(only) : `${entries.length} moves`;
    const who = occupant ? swatch(occupant.color) : make("i", "", "host:");
    const element = button(
      `entry ${end}`,
      () => this.#visit(end),
      make("span", "number", String(number ?? "")),
      who,
      text,
    );
    element.setAttribute("aria-label", `${occupant?.title ?? "the host"}: ${text}`);
    if (isCurrent) element.setAttribute("aria-current", "step");
    // The arrows above are the way through the log by keyboard.
    element.tabIndex = -1;
    return make("li", "", element, ...events);
  }
}

/** @param {Row} row */
function isMove({ entries: [entry] }) {
  return Boolean(entry?.move) && !entry?.note;
}

/** @param {Entry[]} entries */
function rowsOf(entries) {
  /** @type {Entry[][]} */
  const runs = [];
  for (const entry of entries) {
    const run = runs.at(-1);
    if (run && entry.seat !== null && run[0]?.seat === entry.seat) run.push(entry);
    else runs.push([entry]);
  }
  /** @param {Entry[]} run */
  const isSetup = (run) => {
    if (run.length < LEAST_FOLDED) return false;
    const mover = run[0]?.seat;
    const first = entries.findIndex(({ seat }) => seat === mover);
    return entries[first] === run[0] && first < entries.findLastIndex(({ seat }) => seat !== null && seat !== mover);
  };
  let end = 0;
  let number = 0;
  return runs
    .flatMap((run) => (isSetup(run) ? [run.slice(0, -1), run.slice(-1)] : run.map((entry) => [entry])))
    .map((own) => {
      const counted = own.filter((entry) => entry.public).length;
      end += own.length;
      number += counted;
      return { entries: own, end, number: counted > 0 ? number : undefined };
    });
}
