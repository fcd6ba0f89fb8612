// Piles as cards, and the shop as a price list.

/** @import { Card, Company, Guide, Pile, Scene, Ware } from "./types.js" */
/** @import { Board } from "./board.js" */
/** @import { Composer } from "./composer.js" */

import { button, byId, capitalised, fill, lookUp, make, prose } from "./dom.js";
import { hasBoard } from "./geometry.js";
import { SLOP, distance } from "./gestures.js";
import { inkOn } from "./tokens.js";

/**
 * @typedef {object} Means
 * @property {string | null} seat
 * @property {Company} company
 * @property {Guide} guide
 * @property {Composer} composer
 * @property {Board} board
 * @property {(line: string) => void} run
 * @property {(card: Card, isOwn: boolean) => void} explain
 * @property {(cell: string | undefined) => void} hover
 */

/**
 * A pile is in the person's hand if their moves take cards from it.
 * @param {Scene} scene
 * @param {Means} means
 */
export function showPiles(scene, means) {
  /** @type {(pile: Pile) => boolean} */
  const isInHand = (pile) => pile.is_played_from && means.seat !== null && (pile.owner ?? means.seat) === means.seat;
  const others = scene.piles.filter((pile) => !isInHand(pile));
  // With no board, the piles that are nobody's lie in the middle of the table.
  const common = hasBoard(scene.layout) || scene.wares.length > 0 ? [] : others.filter((pile) => !pile.owner);
  const aside = others.filter((pile) => !common.includes(pile));
  fill(byId("own-piles"), ...scene.piles.filter(isInHand).map((pile) => pileElement(pile, true, means)));
  fill(byId("common-piles"), ...common.map((pile) => pileElement(pile, false, means)));
  fill(byId("other-piles"), ...aside.map((pile) => pileElement(pile, false, means)));
}

/**
 * A move that takes what is on the price list buys a new one, and so is not begun by the copy that is held.
 * @param {Card} card
 * @param {Means} means
 */
function isPlayable({ name }, { composer, board }) {
  const isForSale = board.position?.scene.wares.some((ware) => ware.name === name);
  return name !== null && !isForSale && composer.movesOfCard(name).length > 0;
}

/**
 * @param {Pile} pile
 * @param {boolean} isInHand
 * @param {Means} means
 */
function pileElement(pile, isInHand, means) {
  const color = means.company.seats.find((seat) => seat.name === pile.owner)?.color ?? "#6b6659";
  const cards = make("div", "cards", ...pile.cards.map((card) => cardElement(card, pile, isInHand, means)));
  cards.style.setProperty("--owner", color);
  cards.style.setProperty("--on-owner", inkOn(color));
  return make("section", "pile", make("h2", "", pile.title), cards, pile.clues && make("small", "", pile.clues));
}

/**
 * @param {Card} card
 * @param {Pile} pile
 * @param {boolean} isInHand
 * @param {Means} means
 */
function cardElement(card, pile, isInHand, means) {
  const { name, title, symbol, count, wear } = card;
  const tally = (count > 1 || name === null) && make("span", "count", String(count));
  if (name === null) return Object.assign(make("div", "card back", tally), { title: `${count} hidden` });
  const canBePlayed = isInHand && isPlayable(card, means);
  const press = () => {
    means.explain(card, isInHand && !canBePlayed);
    if (canBePlayed) means.composer.chooseCard(name, false);
  };
  const face = [
    symbol && make("b", "symbol", symbol),
    make("span", "name", title),
    wear && make("small", "", wear),
    tally,
  ];
  const element = button(`card ${pile.title} ${name}`, press, ...face);
  element.className = `card${symbol ? " piece" : ""}${canBePlayed ? " playable" : ""}`;
  element.title = lookUp(means.guide.cards, name) ?? lookUp(means.guide.pieces, name)?.about ?? title;
  if (canBePlayed) {
    element.ariaPressed = String(means.composer.step.card === name);
    element.addEventListener("pointerdown", (event) => watchForDrag(event, element, name, means));
  }
  return element;
}

/**
 * The card itself is made afresh with each choice, so the window listens.
 * @param {PointerEvent} start
 * @param {HTMLElement} card
 * @param {string} name
 * @param {Means} means
 */
function watchForDrag(start, card, name, { composer, board, hover }) {
  const listening = new AbortController();
  const ghost = make("div", "cards ghost", card.cloneNode(true));
  ghost.style.cssText = card.parentElement?.style.cssText ?? "";
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (!ghost.isConnected && distance(event, start) <= SLOP) return;
    if (!ghost.isConnected) {
      document.body.append(ghost);
      composer.chooseCard(name, true);
    }
    ghost.style.translate = `${event.x}px ${event.y}px`;
    hover(board.cellAt(board.local(event)));
  };
  /** @param {PointerEvent} event */
  const end = (event) => {
    const cell = ghost.isConnected && event.type === "pointerup" && board.cellAt(board.local(event));
    if (cell) composer.chooseCell(cell, {});
    ghost.remove();
    listening.abort();
  };
  addEventListener("pointermove", move, listening);
  addEventListener("pointerup", end, listening);
  addEventListener("pointercancel", end, listening);
}

/**
 * @param {Scene} scene
 * @param {Means} means
 */
export function showShop(scene, { seat, composer, run }) {
  const held = scene.piles.filter((pile) => pile.owner === seat && seat).flatMap((pile) => pile.cards);
  const buying = composer.offers.moves.find(
    (offer) => offer.last && offer.words.some(({ item }) => scene.wares.some((ware) => ware.name === item)),
  );
  /** @param {Ware} ware */
  const row = ({ name, price, help }) => {
    const word = buying?.words.find(({ item }) => item === name)?.word;
    const copies = held.find((card) => card.name === name)?.count;
    const buy =
      buying && button(`ware ${name}`, () => run(`${buying.move} ${word ?? name}`), capitalised(buying.title));
    if (buy) [buy.ariaLabel, buy.ariaDisabled] = [`${buy.textContent} ${name}`, String(!word)];
    const heading = make(
      "h3",
      "",
      capitalised(name.replaceAll("-", " ")),
      copies ? make("span", "held", `you have ${copies}`) : null,
    );
    return make(
      "li",
      "",
      make("span", "price", String(price)),
      make("div", "", heading, make("p", "", ...prose(help))),
      buy,
    );
  };
  const heading = make("div", "heading", make("h2", "", "Special moves"), make("p", "", scene.notes.join(" · ")));
  fill(byId("shop"), heading, make("ul", "", ...scene.wares.map(row)));
}
