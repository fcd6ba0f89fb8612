// Piles as cards.

/** @import { Card, Company, Face, Guide, Pile, Scene } from "./types.js" */
/** @import { Board } from "./board.js" */
/** @import { Composer } from "./composer.js" */

import { button, byId, capitalised, fill, lookUp, make } from "./dom.js";
import { pictureNow, pictureSoon } from "./gallery.js";
import { hasBoard } from "./geometry.js";
import { SLOP, distance } from "./gestures.js";
import { slotsFor } from "./slots.js";
import { loosePiece, tokenElement } from "./tokens.js";
import { inWords } from "./wording.js";

const NOBODYS_COLOR = "#6b6659";
// A pile with more sorts of card than this is drawn small.
const MOST_LARGE = 8;

/**
 * @typedef {object} Means
 * @property {string | null} seat
 * @property {Company} company
 * @property {Guide} guide
 * @property {Composer} composer
 * @property {Board} board
 * @property {(card: Card, isInHand: boolean) => void} explain
 * @property {(cell: string | undefined) => void} hover
 */

/**
 * A pile is in the person's hand if their moves take cards from it.
 * @param {Scene} scene
 * @param {string | null} seat
 */
export function pilesInHand(scene, seat) {
  return scene.piles.filter((pile) => pile.is_played_from && seat !== null && (pile.owner ?? seat) === seat);
}

/**
 * @param {Scene} scene
 * @param {Means} means
 */
export function showPiles(scene, means) {
  const inHand = pilesInHand(scene, means.seat);
  const others = scene.piles.filter((pile) => !inHand.includes(pile));
  // With no board, the piles that are nobody's lie in the middle of the table, and so do the person's others.
  const isCentral = (/** @type {Pile} */ pile) => !pile.owner || pile.owner === means.seat;
  const common = hasBoard(scene.layout) || scene.wares.length > 0 ? [] : others.filter(isCentral);
  const aside = others.filter((pile) => !common.includes(pile));
  fill(byId("own-piles"), ...inHand.map((pile) => pileElement(pile, true, means)));
  fill(byId("common-piles"), ...common.map((pile) => pileElement(pile, false, means)));
  fill(byId("other-piles"), ...aside.map((pile) => pileElement(pile, false, means)));
}

/**
 * A move that takes what is on the price list buys a new one, and so is not begun by the copy that is held.
 * @param {string} name
 * @param {Means} means
 */
function beginsMove(name, { composer, board }) {
  const isForSale = board.position?.scene.wares.some((ware) => ware.name === name);
  return !isForSale && composer.movesOfCard(name).length > 0;
}

/**
 * @param {Pile} pile
 * @param {boolean} isInHand
 * @param {Means} means
 */
function pileElement(pile, isInHand, means) {
  const color = means.company.seats.find((seat) => seat.name === pile.owner)?.color ?? NOBODYS_COLOR;
  const isFanned = pile.cards.some(({ face }) => face?.is_tall);
  const phase = means.board.position?.scene.home_phase ?? "";
  const slots = isInHand && !isFanned ? slotsFor(pile, phase) : pile.cards.map((card) => ({ card, isVacant: false }));
  const cards = make("div", "cards");
  for (const { card, isVacant } of slots) {
    cards.appendChild(cardElement(card, pile, color, isInHand, means)).classList.toggle("vacant", isVacant);
  }
  cards.style.setProperty("--owner", color);
  cards.classList.toggle("many", slots.length > MOST_LARGE);
  cards.classList.toggle("fanned", isFanned);
  return make(
    "section",
    "pile",
    make("h2", "", inWords(pile.title)),
    cards,
    pile.clues && make("small", "", pile.clues),
  );
}

/**
 * @param {Face} face
 * @param {string} color
 * @param {string} title
 */
function wholeCard({ picture }, color, title) {
  const image = Object.assign(make("img", ""), { alt: title, draggable: false });
  const show = (/** @type {HTMLImageElement | null | undefined} */ source) => source && (image.src = source.src);
  if (!show(pictureNow(picture, color))) pictureSoon(picture, color).then(show);
  return image;
}

/**
 * @param {Card} card
 * @param {string} color
 * @param {Board} board
 */
function faceOf({ title, symbol, face, wear }, color, board) {
  const note = wear && make("small", "", wear);
  if (face?.is_tall && symbol === null) return { sort: "whole", parts: [wholeCard(face, color, title), note] };
  const token = (face || symbol) && tokenElement(loosePiece({ symbol, face }, color), { quarters: board.quarters });
  const name = make("span", "name", symbol === null ? capitalised(inWords(title)) : inWords(title));
  return { sort: symbol === null ? "named" : "piece", parts: [token, name, note] };
}

/**
 * @param {Card} card
 * @param {Pile} pile
 * @param {string} color
 * @param {boolean} isInHand
 * @param {Means} means
 */
function cardElement(card, pile, color, isInHand, means) {
  const { composer, guide } = means;
  const { name, title, count } = card;
  const tally = (count > 1 || name === null) && make("span", "count", String(count));
  if (name === null) return Object.assign(make("div", "card back", tally), { title: `${count} hidden` });
  const canBeChosen = isInHand && beginsMove(name, means);
  const press = () => {
    means.explain(card, isInHand);
    if (canBeChosen) composer.chooseCard(name, false);
  };
  const { sort, parts } = faceOf(card, color, means.board);
  const element = button(`card ${pile.title} ${name}`, press, ...parts, tally);
  element.className = `card ${sort}`;
  element.classList.toggle("playable", canBeChosen);
  element.classList.toggle("unplayable", isInHand && composer.whyUnplayable(name) !== undefined);
  element.title = lookUp(guide.cards, name) ?? `${title}: ${lookUp(guide.pieces, name)?.about ?? ""}`;
  if (canBeChosen) {
    element.setAttribute("aria-pressed", String(composer.step.card === name));
    element.addEventListener("pointerdown", (event) => watchForDrag(event, element, name, means));
  }
  return element;
}

/**
 * A finger that starts on a card may mean to scroll, so it drags only a piece, or a card that has been chosen. The card
 * itself is made afresh with each choice, so the window listens.
 * @param {PointerEvent} start
 * @param {HTMLElement} card
 * @param {string} name
 * @param {Means} means
 */
function watchForDrag(start, card, name, { composer, board, hover }) {
  const isByTouch = start.pointerType === "touch";
  if (isByTouch && composer.step.card !== name && !card.classList.contains("piece")) return;
  const listening = new AbortController();
  const { signal } = listening;
  const ghost = make("div", "cards ghost", (card.querySelector("canvas, img") ?? card).cloneNode(true));
  const token = card.querySelector("canvas");
  if (token) ghost.querySelector("canvas")?.getContext("2d")?.drawImage(token, 0, 0);
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (!ghost.isConnected && distance(event, start) <= SLOP) return;
    if (!ghost.isConnected) {
      document.body.append(ghost);
      if (!isByTouch) composer.chooseCard(name, true);
    }
    ghost.style.translate = `${event.x}px ${event.y}px`;
    if (!isByTouch) hover(board.cellAt(board.local(event)));
  };
  /** @param {PointerEvent} event */
  const end = (event) => {
    const cell = ghost.isConnected && event.type === "pointerup" && board.cellAt(board.local(event));
    // To choose it sooner would take the card from under the finger, which ends a touch.
    if (cell && isByTouch) composer.chooseCard(name, true);
    if (cell) composer.chooseCell(cell, { isByTouch, isSwipe: isByTouch });
    ghost.remove();
    listening.abort();
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
