// How one entry of the log is shown.

/** @import { Company, Entry, Fighter, Guide } from "./types.js" */
/** @import { Fight } from "./motion.js" */

import { lookUp, make } from "./dom.js";
import { NOBODYS_INK, loosePiece, tokenElement } from "./tokens.js";

/** @typedef {{ company: Company, guide: Guide }} Cast */

const UNSEEN = "?";

/** @param {Entry} entry */
export function moveText({ move, notation }) {
  return move === UNSEEN ? "moves unseen" : (notation ?? move ?? "");
}

/**
 * @param {[Fighter, Fighter]} fighters
 * @param {Cast} cast
 * @returns {Fight}
 */
export function fightOf(fighters, { company, guide }) {
  /** @param {Fighter} fighter */
  const shown = ({ owner, kind, fell }) => {
    const color = company.seats.find(({ name }) => name === owner)?.color ?? NOBODYS_INK;
    return { tile: loosePiece(lookUp(lookUp(guide.tokens, kind) ?? {}, owner), color), fell };
  };
  return { at: fighters[1].at, fighters: fighters.map(shown) };
}

/**
 * What has come of some entries: their fights, and what the scripts have said.
 * @param {Entry[]} entries
 * @param {Cast} cast
 */
export function outcomeElements(entries, cast) {
  /** @param {[Fighter, Fighter]} fighters */
  const fightElement = (fighters) => {
    const tokens = fightOf(fighters, cast).fighters.map(({ tile, fell }) => tokenElement(tile, { hasFallen: fell }));
    return make("p", "fight", ...tokens);
  };
  return entries.flatMap(({ fights = [], events }) => [
    ...fights.map(fightElement),
    ...events.map((event) => make("p", "", event)),
  ]);
}
