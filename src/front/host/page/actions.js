// The buttons for a move: which sort it is, and those of its arguments that are no cells. None lies over the board,
// where it could take a click that was meant for a cell.

/** @import { Choice, Company, Guide, MoveButton, Offer, Scene, Shortcut } from "./types.js" */
/** @import { Board } from "./board.js" */
/** @import { Composer } from "./composer.js" */
/** @import { Thread } from "./threads.js" */

import { pilesInHand } from "./cards.js";
import { button, byId, byKey, capitalised, fill, lookUp, make } from "./dom.js";
import { askForLayout } from "./layout-dialog.js";
import { takesCell } from "./threads.js";
import { say } from "./toast.js";
import { NOBODYS_INK, arrowFor, loosePiece, tokenElement } from "./tokens.js";
import { inWords, moveInWords } from "./wording.js";

// With more numbers than this, one is typed.
const MOST_NUMBER_BUTTONS = 13;
// For each direction, its row and column in a compass of buttons.
const COMPASS = ["1/2", "1/3", "2/3", "3/3", "3/2", "3/1", "2/1", "1/1"];

/**
 * @typedef {object} Means
 * @property {string | null} seat
 * @property {Company} company
 * @property {Guide} guide
 * @property {Composer} composer
 * @property {Board} board
 * @property {(line: string) => Promise<unknown>} send It fails with a refusal.
 * @property {(line: string) => void} run It shows a refusal.
 * @property {(line: string | undefined) => void} preview
 */

/**
 * @param {Scene} scene
 * @param {Means} means
 */
export function showActions(scene, means) {
  const { composer, board } = means;
  const choices = composer.isResting ? [] : choiceButtons(scene, means);
  const cancel =
    !composer.isResting && !composer.hasNoAlternative && button("cancel", () => composer.cancel(), "Cancel");
  const hadKeyboard = document.activeElement?.matches("#board:focus-visible, #hand button:focus-visible");
  fill(byId("failed"), ...(composer.offers.failed ?? []).map(failureNotice));
  fill(byId("cancelling"), cancel);
  fill(byId("choices"), ...choices);
  fill(byId("moves"), ...(scene.outcome || means.seat === null ? [] : moveButtons(scene, means)));
  const needsButton = choices.length > 0 && composer.step.threads.every(({ progress }) => !takesCell(progress));
  if (hadKeyboard && needsButton) byId("choices").querySelector("button")?.focus({ preventScroll: true });
  else if (hadKeyboard && document.activeElement === document.body) board.canvas.focus({ preventScroll: true });
}

/** @param {string} title */
function failureNotice(title) {
  return make("p", "", `${capitalised(title)} has an error in its script, which the host has been told of.`);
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

/**
 * The names of the items that the person can click elsewhere, as cards or in the price list.
 * @param {Scene} scene
 * @param {string | null} seat
 */
function itemsShown(scene, seat) {
  const cards = pilesInHand(scene, seat).flatMap((pile) => pile.cards);
  return [...scene.wares, ...cards].map(({ name }) => name);
}

/**
 * @param {Scene} scene
 * @param {Means} means
 */
function choiceButtons(scene, means) {
  const { threads, early, card } = means.composer.step;
  const [only, other] = threads;
  /** @param {Thread} thread */
  const threadButton = (thread) => {
    const { offer, progress } = thread;
    const label = other
      ? capitalised(inWords(offer.title)) + (progress.whole ? "" : "…")
      : `Confirm: ${moveInWords(progress.move, card)}`;
    const element = button(`thread ${offer.name}`, () => means.composer.chooseThread(thread), label);
    element.classList.toggle("primary", !other && !offer.idle);
    element.title = offer.help;
    return previewing(element, other !== undefined && progress.whole && progress.move, means);
  };
  if (!only || other) return threads.filter(({ progress }) => progress.whole || !takesCell(progress)).map(threadButton);
  const shown = itemsShown(scene, means.seat);
  if (early && only.progress.words.every(({ item }) => shown.includes(item))) return [];
  return [...(only.progress.whole ? [threadButton(only)] : []), ...argumentInputs(only, means)];
}

/**
 * @param {Choice} choice
 * @param {Means} means
 */
function wordFace({ label, symbol, face, direction }, { seat, company, board }) {
  if (direction !== null) return [arrowFor(direction, board.quarters)];
  const color = company.seats.find(({ name }) => name === seat)?.color ?? NOBODYS_INK;
  return [symbol !== null && tokenElement(loosePiece({ symbol, face }, color)), symbol ? inWords(label) : label];
}

/**
 * @param {Thread} thread
 * @param {Means} means
 * @returns {HTMLElement[]}
 */
function argumentInputs(thread, means) {
  const { move, last, words, usual, range } = thread.progress;
  /** @param {Choice} choice */
  const wordButton = (choice) => {
    const { word, label, direction } = choice;
    const choose = (/** @type {boolean} */ isByTouch) => means.composer.chooseWord(thread, word, isByTouch);
    const element = button(`word ${word}`, choose, ...wordFace(choice, means));
    element.classList.toggle("primary", word === usual);
    if (direction !== null) {
      element.style.gridArea = COMPASS[(direction + 2 * means.board.quarters) % COMPASS.length] ?? "";
      element.title = label;
      element.setAttribute("aria-label", label);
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
  input.setAttribute("aria-label", thread.progress.argument);
  input.dataset.key = key;
  const submit = button("submit", () => form.requestSubmit(), capitalised(inWords(thread.offer.title)));
  submit.className = "primary";
  const form = make("form", "buttons", input, submit);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    composer.chooseWord(thread, input.value);
  });
  return form;
}

/**
 * The moves of the phase, which keep their places whether or not they are legal, and then any other that the person
 * could not reach by the board or by a card.
 * @param {Scene} scene
 * @param {Means} means
 */
function moveButtons(scene, means) {
  const { composer, board, guide, seat } = means;
  const { moves: offers, shortcuts } = composer.offers;
  const phase = offers.length > 0 ? board.position?.state.phase : scene.home_phase;
  const standing = lookUp(guide.buttons, phase) ?? [];
  const shown = itemsShown(scene, seat);
  /** @param {Offer} offer */
  const isReachable = ({ name, card, words, ...progress }) => {
    // A card that has just been played must not come back for a moment as a button.
    if (card) return composer.isStale || shown.includes(name);
    const isByCard = words.length > 0 && words.every(({ item }) => shown.includes(item));
    return isByCard || takesCell({ ...progress, words }) || (progress.cell_follows && progress.implied !== undefined);
  };
  const others = offers.filter((offer) => !isReachable(offer) && standing.every(({ name }) => name !== offer.name));
  const buttons = [...standing, ...others].map((move) => moveButton(move, scene, means));
  return composer.hasNoAlternative
    ? []
    : [...buttons, ...shortcuts.map((shortcut) => shortcutButtons(shortcut, means))];
}

/**
 * @param {MoveButton} move
 * @param {Scene} scene
 * @param {Means} means
 */
function moveButton({ name, title, help }, scene, { composer, run }) {
  const offer = composer.offers.moves.find((offer) => offer.name === name);
  const explain = () => (composer.offers.moves.length > 0 ? run(`:next ${name}`) : say("it is not your move"));
  const element = button(
    `move ${name}`,
    () => (offer ? composer.chooseMove(offer) : explain()),
    capitalised(inWords(title)),
  );
  element.title = help;
  element.setAttribute("aria-disabled", String(!offer));
  element.setAttribute("aria-pressed", String(composer.step.isNamed && composer.step.threads[0]?.offer.name === name));
  element.classList.toggle("primary", offer !== undefined && offer.whole && !offer.free && !scene.is_play);
  element.classList.toggle("repeatable", offer?.free === true && !offer.card);
  return element;
}

/**
 * @param {Shortcut} shortcut
 * @param {Means} means
 */
function shortcutButtons({ name, help, words, takes_layout, example }, { run, send }) {
  const title = capitalised(inWords(name));
  if (words.length === 0 && !takes_layout) return button(`shortcut ${name}`, () => run(name), title);
  const group = make("div", "buttons shortcut", make("span", "caption", title));
  group.title = help;
  group.append(...words.map((word) => button(`shortcut ${name} ${word}`, () => run(`${name} ${word}`), word)));
  const ask = () => askForLayout((rows) => send(`${name} ${rows}`), example);
  if (takes_layout) group.append(button(`layout ${name}`, ask, "layout…"));
  return group;
}
