// The line that says what the person is to do next.

/** @import { Offer, Scene } from "./types.js" */
/** @import { Composer } from "./composer.js" */

import { pilesInHand } from "./cards.js";
import { byId, capitalised, fill, make } from "./dom.js";
import { isOpen, takesCell } from "./threads.js";
import { advice, inWords } from "./wording.js";

/**
 * @param {Scene} scene
 * @param {{ seat: string | null, composer: Composer }} means
 */
export function showPrompt(scene, { seat, composer }) {
  const text = composer.isResting ? idleText(scene, seat, composer.offers.moves) : nextStep(composer);
  byId("advice").classList.toggle("begun", composer.step.isNamed || composer.step.cells.length > 0);
  fill(byId("prompt"), text && make("p", "", ...advice(text)));
}

/**
 * @param {Scene} scene
 * @param {string | null} seat
 * @param {Offer[]} offers
 */
function idleText(scene, seat, offers) {
  const listed = offers.filter((offer) => offer.listed && !offer.card);
  const [first, other] = listed.filter((offer) => !offer.whole && !offer.idle);
  if (offers.length === 0) return "";
  if (scene.is_question) return scene.phase_help || "Choose your answer.";
  if (!first || (!scene.is_play && listed.length > 1)) return scene.phase_help || "Choose a move.";
  const inHand = pilesInHand(scene, seat).flatMap((pile) => pile.cards);
  const card = inHand.find(({ name }) => first.words.some(({ item }) => item === name));
  if (card) {
    const choice = `Choose one of your ${card.symbol === null ? "cards" : "pieces"}`;
    return `${choice}${first.cell_follows ? ", and then a cell" : ""}. ${about(first)}`;
  }
  if (!takesCell(first) && !first.implied) return other ? "Choose a move." : first.help || "Choose a move.";
  const hasPieces = first.cells.length > 0 && first.cells.every((cell) => scene.tiles[cell]?.sort === "piece");
  const thing = first.columns ? "column" : hasPieces ? "piece" : "cell";
  return other ? `Choose a ${thing}, or else a move first.` : `Choose a ${thing}. ${about(first)}`;
}

/** @param {Offer} offer */
function about({ name, help }) {
  return help && `\`${name}\`: ${help}`;
}

/** @param {Composer} composer */
function nextStep(composer) {
  const { threads, isNamed, isClaim, card } = composer.step;
  const [only, other] = threads;
  if (!only) return "";
  const wantsCell = threads.some(({ progress }) => takesCell(progress));
  const caution = composer.targets.costly.size > 0 && !isNamed ? " A purple one is no plain move." : "";
  if (other || (wantsCell && !isNamed)) return wantsCell ? `Choose a marked cell.${caution}` : "Choose a move.";
  const title = capitalised(inWords(only.offer.title));
  const wanted = wantsCell ? "choose a marked cell" : `choose the ${inWords(only.progress.argument)}`;
  const step = isOpen(only) ? wanted : "confirm it, or cancel";
  if (only.offer.idle && !only.offer.free) return `${title}: this takes your turn. ${only.offer.help}`;
  // A card's own help is shown beside this.
  const help = isClaim ? "This cell takes a claim." : card ? "" : only.offer.help;
  return `${title}: ${step}. ${help}`;
}
