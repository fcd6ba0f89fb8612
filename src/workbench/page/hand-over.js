// People who share the screen in a game with secrets: the bar that passes it on, and the curtain between them.

/** @import { SeatStanding, Standing } from "./types.js" */

import { button, byId, capitalised, fill, make } from "../../front/host/page/dom.js";

/**
 * @typedef {object} Means
 * @property {() => void} wipe Takes all that the last person has seen off the screen.
 * @property {(seat: string | null) => void} handTo
 */

/**
 * @param {Standing} standing
 * @param {Means} means
 */
export function showHandOver({ hand_over: handOver, seats }, means) {
  const bar = byId("hand-over");
  bar.hidden = !handOver;
  if (!handOver) return;
  const { holder, is_due: isDue, next } = handOver;
  const seatCalled = (/** @type {string | null} */ name) => seats.find((seat) => seat.name === name);
  const holding = seatCalled(holder);
  const coming = seatCalled(next);
  const words = make("p", "", holding ? `Only ${holding.title} should be looking.` : "Everybody may look.");

  /** @type {(key: string, press: () => void, label: string) => HTMLElement} */
  const urgent = (key, press, label) => Object.assign(button(key, press, label), { className: "primary" });
  /** @param {SeatStanding} seat */
  const peek = (seat) => {
    const press = () => drawCurtain(seat, means);
    const key = `secrets ${seat.name}`;
    return seat.has_news
      ? urgent(key, press, `News for ${seat.title}`)
      : button(key, press, `${capitalised(seat.title)}’s secrets`);
  };
  const showRoom = () => {
    means.wipe();
    means.handTo(null);
  };
  if (coming)
    fill(
      bar,
      words,
      urgent("hand over", () => drawCurtain(coming, means), `Hand over to ${coming.title}`),
    );
  else if (isDue) fill(bar, words, urgent("hand over", showRoom, "Hide my secrets"));
  else if (holding) fill(bar, words);
  else fill(bar, words, ...seats.filter(({ bot }) => !bot).map(peek));
}

/**
 * @param {SeatStanding} seat
 * @param {Means} means
 */
export function drawCurtain({ name, title }, { wipe, handTo }) {
  wipe();
  const take = Object.assign(
    button("take the screen", () => handTo(name), `I am ${title}`),
    { className: "primary" },
  );
  const advice = make("p", "", "The others should look away.");
  fill(byId("curtain"), make("h2", "", `Pass the screen to ${title}`), advice, take);
  byId("curtain").hidden = false;
  // Until the next person has the screen, the REPL has the last one's eyes.
  byId("repl-form").inert = true;
  byId("hand-over").hidden = true;
  take.focus();
}

export function openCurtain() {
  byId("curtain").hidden = true;
  byId("repl-form").inert = false;
}

export function isCurtainDrawn() {
  return !byId("curtain").hidden;
}
