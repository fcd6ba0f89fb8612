// The shop, as a price list.

/** @import { Scene, Ware } from "./types.js" */
/** @import { Composer } from "./composer.js" */

import { button, byId, capitalised, fill, make } from "./dom.js";
import { NOBODYS_INK, loosePiece, tokenElement } from "./tokens.js";
import { inWords, prose } from "./wording.js";

/**
 * @param {Scene} scene
 * @param {{ seat: string | null, composer: Composer, run: (line: string) => void }} means
 */
export function showShop(scene, { seat, composer, run }) {
  const held = scene.piles.filter((pile) => pile.owner === seat && seat).flatMap((pile) => pile.cards);
  const buying = composer.offers.moves.find(
    (offer) => offer.last && offer.words.some(({ item }) => scene.wares.some((ware) => ware.name === item)),
  );
  /** @param {string} name */
  const buyButton = (name) => {
    if (!buying) return undefined;
    const word = buying.words.find(({ item }) => item === name)?.word;
    const element = button(`ware ${name}`, () => run(`${buying.move} ${word ?? name}`), capitalised(buying.title));
    element.setAttribute("aria-label", `${element.textContent} ${name}`);
    element.setAttribute("aria-disabled", String(!word));
    return element;
  };
  /** @param {Ware} ware */
  const row = ({ name, face, price, help }) => {
    const copies = held.find((card) => card.name === name)?.count;
    const heading = make(
      "h3",
      "",
      capitalised(inWords(name)),
      copies ? make("span", "held", `you have ${copies}`) : null,
    );
    const emblem = face ? tokenElement(loosePiece({ symbol: "", face }, NOBODYS_INK)) : make("span", "token");
    const words = make("div", "", heading, make("p", "", ...prose(help)));
    return make("li", "", emblem, words, make("span", "price", String(price)), buyButton(name));
  };
  const heading = make("div", "heading", make("h2", "", "Special moves"), make("p", "", scene.notes.join(" · ")));
  fill(byId("shop"), heading, make("ul", "", ...scene.wares.map(row)));
}
