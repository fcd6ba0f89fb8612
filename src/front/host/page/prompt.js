// The line that says what the person is to do next.

/** @import { Scene } from "./types.js" */
/** @import { Composer } from "./composer.js" */

import { byId, capitalised, fill, make } from "./dom.js";
import { isOpen, takesCell } from "./threads.js";
import { advice, inWords } from "./wording.js";

/**
 * @param {Scene} scene
 * @param {Composer} composer
 */
export function showPrompt(scene, composer) {
  const text = composer.isResting ? idleText(scene, composer) : nextStep(composer);
  fill(byId("prompt"), text && make("p", "", ...advice(text)));
}

/**
 * @param {Scene} scene
 * @param {Composer} composer
 */
function idleText(scene, { offers }) {
  const listed = offers.moves.filter((offer) => offer.listed && !offer.card);
  const [first, other] = listed.filter((offer) => !offer.whole && !offer.idle);
  if (offers.moves.length === 0) return "";
  if (scene.is_question || (!scene.is_play && listed.length > 1)) return scene.phase_help || "Choose your answer.";
  if (!first) return scene.phase_help || "Choose a move.";
  if (first.words.some(({ item }) => item !== null) && !first.implied) {
    return `Choose ${first.cell_follows ? `the ${inWords(first.argument)}, and then a cell` : `the ${inWords(first.argument)}`}. ${first.help}`;
  }
  if (!other) return first.help || "Choose a move.";
  if (!takesCell(first)) return "Choose a move.";
  return first.last ? "Choose a cell, or a move and then its cell." : "Choose a piece, and then where it goes.";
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
  // A card's own help is shown beside this.
  const help = isClaim ? "This cell takes a claim." : card ? "" : only.offer.help;
  return `${title}: ${step}. ${help}`;
}
