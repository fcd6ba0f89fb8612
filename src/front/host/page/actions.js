// The buttons for a move: which sort it is, and those of its arguments that are no cells.

/** @import { Choice, Offer, Shortcut } from "./types.js" */
/** @import { Board } from "./board.js" */
/** @import { Composer, Thread } from "./composer.js" */

import { clamp } from "./camera.js";
import { isOpen, takesCell } from "./composer.js";
import { button, byId, byKey, capitalised, fill, make, prose } from "./dom.js";
import { askForLayout } from "./layout-dialog.js";
import { arrowFor } from "./tokens.js";

// With more numbers than this, one is typed.
const MOST_NUMBER_BUTTONS = 13;
// For each direction, its row and column in a compass of buttons.
const COMPASS = ["1/2", "1/3", "2/3", "3/3", "3/2", "3/1", "2/1", "1/1"];

/**
 * @typedef {object} Means
 * @property {Composer} composer
 * @property {Board} board
 * @property {(line: string) => Promise<unknown>} send It fails with a refusal.
 * @property {(line: string) => void} run It shows a refusal.
 * @property {(line: string | undefined) => void} preview
 */

/**
 * @param {Means} means
 * @param {string} idleText What to say until a move is begun.
 */
export function showActions(means, idleText) {
  const { composer, board } = means;
  const { threads, cells, early } = composer.step;
  const choices = composer.isResting ? [] : choiceButtons(means);
  const cancel = !composer.isResting && !composer.hasNoAlternative && button("cancel", () => composer.cancel(), "✕");
  if (cancel) cancel.ariaLabel = cancel.title = "Cancel";
  // Buttons come to the cell that was chosen, unless they would cover cells that may be chosen next.
  const anchor = threads.every(({ progress }) => !takesCell(progress)) ? (early ?? cells.at(-1)) : undefined;
  const isFloating = anchor !== undefined && !(threads[0]?.offer.special && threads[0].progress.whole);
  const hadKeyboard = document.activeElement?.matches(
    "#chooser button, #board:focus-visible, #hand button:focus-visible",
  );
  const hasPrompt = composer.offers.moves.length > 0;
  fill(byId("prompt"), hasPrompt && make("p", "", ...prose(promptFor(composer) || idleText)), !isFloating && cancel);
  fill(byId("failed"), ...(composer.offers.failed ?? []).map(failureNotice));
  fill(byId("choices"), ...(isFloating ? [] : choices));
  fill(byId("moves"), ...moveButtons(means));
  fill(byId("chooser"), ...(isFloating ? [...choices, cancel] : []));
  byId("chooser").hidden = !isFloating;
  if (isFloating) placeChooser(board, anchor);
  if (hadKeyboard && isFloating) byId("chooser").querySelector("button")?.focus({ preventScroll: true });
  else if (hadKeyboard && document.activeElement === document.body) board.canvas.focus({ preventScroll: true });
}

/** @param {string} title */
function failureNotice(title) {
  return make("p", "", `${capitalised(title)} has an error in its script, which the host has been told of.`);
}

/** @param {Composer} composer */
function promptFor(composer) {
  const [only, other] = composer.step.threads;
  if (composer.isResting || !only) return "";
  const wantsCell = composer.step.threads.some(({ progress }) => takesCell(progress));
  if (other) return wantsCell ? "Choose a marked cell." : "Choose a move.";
  const wanted = isOpen(only) ? ` ${only.progress.argument.toUpperCase()}?` : "";
  return `\`${only.progress.move}${wanted}\` ${only.offer.help}`;
}

/**
 * @param {Board} board
 * @param {string} cell
 */
function placeChooser(board, cell) {
  const chooser = byId("chooser");
  const { x, y } = board.pointOf(cell);
  const { clientWidth, clientHeight } = board.canvas;
  const gap = 0.6 * (board.camera ? board.camera.geometry.side * board.camera.scale : 0);
  chooser.style.left = "0";
  const top = y < clientHeight / 2 ? y + gap : y - gap - chooser.offsetHeight;
  chooser.style.top = `${clamp(top, 0, clientHeight - chooser.offsetHeight)}px`;
  chooser.style.left = `${clamp(x - chooser.offsetWidth / 2, 0, clientWidth - chooser.offsetWidth)}px`;
}

/**
 * Has a button preview a move while the pointer or the keyboard is on it.
 * @param {HTMLElement} element
 * @param {string | false} line
 * @param {Means} means
 */
function previewing(element, line, { preview }) {
  if (!line) return element;
  for (const event of ["mouseenter", "focus"]) element.addEventListener(event, () => preview(line));
  for (const event of ["mouseleave", "blur"]) element.addEventListener(event, () => preview(undefined));
  return element;
}

/** @param {Means} means */
function choiceButtons(means) {
  const { threads } = means.composer.step;
  /** @param {Thread} thread */
  const threadButton = (thread) => {
    const { offer, progress } = thread;
    const label =
      threads.length === 1 ? `Play ${progress.move}` : capitalised(offer.title) + (progress.whole ? "" : "…");
    const element = button(`thread ${offer.name}`, () => means.composer.chooseThread(thread), label);
    element.classList.toggle("primary", threads.length === 1);
    element.title = offer.help;
    return previewing(element, threads.length > 1 && progress.whole && progress.move, means);
  };
  const [only] = threads;
  if (only && threads.length === 1)
    return [...(only.progress.whole ? [threadButton(only)] : []), ...argumentInputs(only, means)];
  return threads.filter(({ progress }) => progress.whole || !takesCell(progress)).map(threadButton);
}

/**
 * @param {Thread} thread
 * @param {Means} means
 * @returns {HTMLElement[]}
 */
function argumentInputs(thread, means) {
  const { move, last, words, range } = thread.progress;
  /** @param {Choice} choice */
  const wordButton = ({ word, label, symbol, direction }) => {
    const face =
      direction === null ? [symbol && make("b", "symbol", symbol), label] : [arrowFor(direction, means.board.quarters)];
    const element = button(`word ${word}`, () => means.composer.chooseWord(thread, word), ...face);
    if (direction !== null) {
      element.style.gridArea = COMPASS[(direction + 2 * means.board.quarters) % COMPASS.length] ?? "";
      element.ariaLabel = element.title = label;
    }
    return previewing(element, last && `${move} ${word}`, means);
  };
  const numbers = words.map(({ word }) => Number(word)).filter(Number.isInteger);
  const ends =
    range ?? (numbers.length > MOST_NUMBER_BUTTONS ? [Math.min(...numbers), Math.max(...numbers)] : undefined);
  const plain = words.filter(({ word, direction }) => direction === null && !(ends && Number.isInteger(Number(word))));
  const directions = words.filter(({ direction }) => direction !== null);
  const inputs = plain.map(wordButton);
  if (directions.length > 0) inputs.push(make("div", "compass", ...directions.map(wordButton)));
  if (ends) inputs.push(numberForm(thread, ends, means.composer));
  return inputs;
}

/**
 * @param {Thread} thread
 * @param {[number, number]} ends
 * @param {Composer} composer
 */
function numberForm(thread, [low, high], composer) {
  const key = `number ${thread.progress.move}`;
  // The form is made again whenever another seat moves, which must not lose what has been typed.
  const earlier = byKey(document, key);
  const value = earlier instanceof HTMLInputElement ? earlier.value : low;
  const input = Object.assign(make("input", ""), { type: "number", min: low, max: high, value, required: true });
  input.ariaLabel = thread.progress.argument;
  input.dataset.key = key;
  const form = make("form", "buttons", input, make("button", "primary", capitalised(thread.offer.title)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    composer.chooseWord(thread, input.value);
  });
  return form;
}

/** @param {Means} means */
function moveButtons(means) {
  const { composer, board } = means;
  const scene = board.position?.scene;
  const shown = [...(scene?.wares ?? []), ...(scene?.piles.flatMap((pile) => pile.cards) ?? [])].map(
    ({ name }) => name,
  );
  /** @type {(offer: Offer) => boolean} */
  const hasCards = (offer) =>
    offer.special
      ? shown.includes(offer.name)
      : offer.words.length > 0 && offer.words.every(({ item }) => shown.includes(item));
  const sortsOnBoard = composer.offers.moves.filter((offer) => offer.listed && !offer.special && takesCell(offer));
  /** @type {(offer: Offer) => boolean} */
  const needsOnlyBoard = (offer) =>
    takesCell(offer) && !offer.special && (!offer.listed || sortsOnBoard.every((sort) => composer.isObvious(sort)));
  /** @param {Offer} offer */
  const moveButton = (offer) => {
    const element = button(
      `move ${offer.name}`,
      () => composer.chooseMove(offer),
      capitalised(offer.title.replaceAll("-", " ")),
    );
    element.title = offer.help;
    element.ariaPressed = String(composer.step.isNamed && composer.step.threads[0]?.offer.name === offer.name);
    element.classList.toggle("primary", offer.whole && !offer.free && !scene?.is_play);
    return element;
  };
  const offers = composer.offers.moves.filter(
    (offer) => !hasCards(offer) && !needsOnlyBoard(offer) && !composer.hasNoAlternative,
  );
  return [...offers.map(moveButton), ...composer.offers.shortcuts.map((shortcut) => shortcutButtons(shortcut, means))];
}

/**
 * @param {Shortcut} shortcut
 * @param {Means} means
 */
function shortcutButtons({ name, help, words, takes_layout }, { run, send }) {
  if (words.length === 0 && !takes_layout) return button(`shortcut ${name}`, () => run(name), capitalised(name));
  const group = make("div", "buttons shortcut", make("span", "caption", capitalised(name)));
  group.title = help;
  group.append(...words.map((word) => button(`shortcut ${name} ${word}`, () => run(`${name} ${word}`), word)));
  if (takes_layout)
    group.append(button(`layout ${name}`, () => askForLayout((rows) => send(`${name} ${rows}`)), "a layout…"));
  return group;
}
