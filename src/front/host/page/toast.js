// A message that lies over the top of the board for a while, and lets clicks through.

import { Refusal } from "./connection.js";
import { byId, fill } from "./dom.js";
import { prose } from "./wording.js";

const TIME_TO_READ = 6000;

let timer = 0;

/**
 * @param {string} text An empty one takes the last away.
 * @param {boolean} isRemark Whether a person has said it. It is then shown as it is, and not as the game's word.
 */
export function say(text, isRemark = false) {
  const message = byId("message");
  fill(message, ...(isRemark ? [text] : prose(text)));
  message.classList.toggle("remark", isRemark);
  message.hidden = !text;
  clearTimeout(timer);
  timer = setTimeout(() => (message.hidden = true), TIME_TO_READ);
}

/**
 * Shows the reason if the host refuses some work.
 * @param {Promise<unknown>} work
 */
export function attempt(work) {
  work.catch((error) => (error instanceof Refusal ? say(error.message) : reportError(error)));
}
