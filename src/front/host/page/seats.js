// Who is in each seat, and their clocks.

/** @import { Company, Occupant, Reading, State } from "./types.js" */

import { byId, fill, make, swatch } from "./dom.js";

const BETWEEN_TICKS = 200;
// In seconds.
const LITTLE_TIME = 20;

export class Seats {
  /** @type {{ face: HTMLElement, reading: Reading }[]} */
  #clocks = [];
  /** @type {Company | undefined} */
  #company;
  /** When that came, which is when its clocks were read. */
  #heardAt = 0;

  constructor() {
    setInterval(() => this.#tick(), BETWEEN_TICKS);
  }

  /** @param {Company} company */
  hear(company) {
    this.#company = company;
    this.#heardAt = performance.now();
  }

  /**
   * @param {string | null} seat
   * @param {State} state
   */
  show(seat, state) {
    const { seats = [], watchers = 0 } = this.#company ?? {};
    this.#clocks = [];
    const audience = watchers > 0 && make("li", "watchers", `${watchers} watching${seat ? "" : ", with you"}`);
    fill(byId("seats"), ...seats.map((occupant) => this.#row(occupant, seat, state)), audience);
    this.#tick();
  }

  /**
   * @param {Occupant} occupant
   * @param {string | null} seat
   * @param {State} state
   */
  #row({ name, title, color, person, bot, connected, awaited, out }, seat, state) {
    const whereabouts = this.#company?.shared ? "at this screen" : connected ? "connected" : "not connected";
    const who = name === seat ? "you" : bot ? `bot, ${bot}` : whereabouts;
    const doing = state.result?.winners.includes(name)
      ? "wins"
      : out
        ? "out"
        : awaited && (bot ? "thinking" : "to move");
    const reading = this.#company?.clocks?.[name];
    const face = reading && make("time", "clock");
    if (face) this.#clocks.push({ face, reading });
    const names = make("span", "names", make("b", "", title), person && make("span", "person", person));
    const presence = make("span", `presence${connected || bot ? " here" : ""}`, make("span", "", who));
    const row = make(
      "li",
      awaited ? "awaited" : "",
      swatch(color),
      names,
      presence,
      doing && !face && make("em", "", doing),
      face,
    );
    row.classList.toggle("own", name === seat);
    return row;
  }

  #tick() {
    if (document.body.classList.contains("offline")) return;
    const passed = (performance.now() - this.#heardAt) / 1000;
    for (const { face, reading } of this.#clocks) {
      const left = Math.ceil(Math.max(reading.seconds - (reading.running ? passed : 0), 0));
      face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      face.classList.toggle("running", reading.running);
      face.classList.toggle("low", left <= LITTLE_TIME);
    }
  }
}
