// Keeps each card of a hand in its place, so that none slides under a finger when another is played.

/** @import { Card, Pile } from "./types.js" */

/** @typedef {{ card: Card, isVacant: boolean }} Slot A vacant one is as wide as the card that it had. */

/** @type {Map<string, Slot[]>} */
const slotsOfPiles = new Map();
let occasion = "";

/**
 * A new card takes the first place that is free.
 * @param {Pile} pile
 * @param {string} now The places are dealt afresh when this changes.
 */
export function slotsFor({ title, cards }, now) {
  if (now !== occasion) slotsOfPiles.clear();
  occasion = now;
  /** @type {Slot[]} */
  const slots = (slotsOfPiles.get(title) ?? []).map(({ card }) => {
    const same = cards.find(({ name }) => name === card.name);
    return { card: same ?? card, isVacant: !same };
  });
  for (const card of cards.filter((card) => slots.every((slot) => slot.card !== card))) {
    const vacancy = slots.findIndex(({ isVacant }) => isVacant);
    slots[vacancy < 0 ? slots.length : vacancy] = { card, isVacant: false };
  }
  slotsOfPiles.set(title, slots);
  return slots;
}
