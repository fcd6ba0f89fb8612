// A line across the top, for what the person should know. It stays until it is closed or replaced.

import { button, byId, capitalised, fill, make } from "../../front/host/page/dom.js";
import { Refused, Stopped } from "./core.js";

/**
 * @param {string} text An empty one takes the last away.
 * @param {...HTMLElement} buttons
 */
export function announce(text, ...buttons) {
  const close = button("close notice", () => announce(""), "Close");
  fill(byId("notice"), make("p", "", text), ...buttons, close);
  byId("notice").hidden = !text;
}

/**
 * Shows the reason if some work is refused.
 * @param {Promise<unknown>} work
 */
export function attempt(work) {
  work.catch((cause) => {
    if (cause instanceof Refused) announce(capitalised(cause.failure.told));
    else if (!(cause instanceof Stopped)) reportError(cause);
  });
}
