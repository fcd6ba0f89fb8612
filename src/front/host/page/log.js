// The log, and stepping back through the game with it.

/** @import { Company, Entry, News } from "./types.js" */

import { button, byId, fill, make, prose } from "./dom.js";
import { swatch } from "./standing.js";

// A long game has only so many rows in the document, round the one that is looked at.
const MOST_ROWS = 200;
// A seat that begins with so many moves in a row is setting up, and they are one row once another seat has moved.
const LEAST_FOLDED = 5;
// On a phone the log is out of sight, so the latest events are also shown under the board.
const MOST_LATEST = 3;

/** @typedef {{ entries: Entry[], end: number, number: number }} Row `end` counts the entries up to its last. */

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
    new ResizeObserver(() => this.#scroll()).observe(byId("log"));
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
  #goTo(count) {
    const viewed = count < (this.#stops.at(-1) ?? 0) ? count : undefined;
    if (viewed === this.viewed) return;
    this.viewed = viewed;
    this.#onTravel();
  }

  /**
   * @param {Company} company
   * @param {string | null} seat
   */
  show(company, seat) {
    const list = byId("log");
    const now = this.#now;
    const index = this.#rows.findLastIndex(({ end }) => end <= now);
    const first = Math.max(0, Math.min(index - MOST_ROWS / 2, this.#rows.length - MOST_ROWS));
    fill(
      list,
      ...this.#rows.slice(first, first + MOST_ROWS).map((row) => this.#rowElement(row, row.end === now, company)),
      ...this.#drafted.slice(-MOST_ROWS).map((entry) => make("li", "drafted", entry.move, ...eventElements([entry]))),
    );
    fill(byId("latest"), ...eventElements(this.#latest(seat)).slice(-MOST_LATEST));
    this.#scroll();
    for (const id of ["to-start", "back"]) byId(id).ariaDisabled = String(now === 0);
    for (const id of ["forward", "to-end"]) byId(id).ariaDisabled = String(this.viewed === undefined);
    byId("to-end").classList.toggle("primary", this.viewed !== undefined);
  }

  /**
   * The moves from a seat's own last one on. For a watcher, the last.
   * @param {string | null} seat
   */
  #latest(seat) {
    const recent = [...this.#entries.slice(-MOST_ROWS), ...this.#drafted].filter(({ move }) => move);
    return recent.slice(seat === null ? -1 : recent.findLastIndex((entry) => entry.seat === seat));
  }

  #scroll() {
    const list = byId("log");
    const current = list.querySelector("[aria-current=step]")?.parentElement;
    list.scrollTop = this.viewed === undefined ? list.scrollHeight : (current?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  /**
   * @param {Row} row
   * @param {boolean} isCurrent
   * @param {Company} company
   */
  #rowElement(row, isCurrent, company) {
    const { entries, end, number } = row;
    const events = eventElements(entries);
    if (!isMove(row)) return make("li", entries[0]?.note ? "note" : "", ...prose(entries[0]?.move ?? ""), ...events);
    const { seat, move, notation } = entries.at(-1) ?? {};
    const occupant = company.seats.find(({ name }) => name === seat);
    const text = entries.length > 1 ? `${entries.length} moves` : (notation ?? move);
    const who = occupant ? swatch(occupant.color) : make("i", "", "host:");
    const element = button(`entry ${end}`, () => this.#goTo(end), make("span", "number", String(number)), who, text);
    element.ariaLabel = `${number}. ${occupant?.title ?? "the host"}: ${text}`;
    element.ariaCurrent = isCurrent ? "step" : null;
    // The arrows above are the way through the log by keyboard.
    element.tabIndex = -1;
    return make("li", "", element, ...events);
  }
}

/** @param {Entry[]} entries */
function eventElements(entries) {
  return entries.flatMap((entry) => entry.events).map((event) => make("p", "", event));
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
      const row = { entries: own, end: (end += own.length), number };
      if (isMove(row)) row.number = ++number;
      return row;
    });
}
