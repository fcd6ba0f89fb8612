// Scripts write their help for people who type. This puts it into words for people who click.

/** @import { Guide } from "./types.js" */

import { capitalised, lookUp, make } from "./dom.js";

// Such as `CELL`, `[KIND]` or `random|FILE`. A card may well be called `QS`.
const PLACEHOLDER = /[A-Z]{3}|^\[?(TO|AT|BY)\b|\|/;
const ARGUMENT = /\b[A-Z]{4,}\b/g;

/** @type {Pick<Guide, "titles" | "commands">} */
let vocabulary = { titles: {}, commands: [] };

/** @param {Guide} guide */
export function learnVocabulary(guide) {
  vocabulary = guide;
}

/**
 * A name from a script, such as `pawn_row`, as words.
 * @param {string} name
 */
export function inWords(name) {
  return name.replaceAll(/[-_]/g, " ");
}

/**
 * Text in which what stands between backquotes is set as code, or as the name of a move if it is one.
 * @param {string} text
 */
export function prose(text) {
  const parts = text.split("`");
  return parts.map((part, index) => (index % 2 ? codeElement(part) : plainWords(part, parts[index + 1])));
}

/**
 * The same, without the sentences about commands that a page has no need of.
 * @param {string} text
 */
export function advice(text) {
  const sentences = text.replaceAll(/([.!?])\s+/g, "$1\n").split("\n");
  const kept = sentences.filter((sentence) => !namesCommand(sentence)).join(" ");
  // Outside backquotes, a word in capitals stands for an argument.
  const parts = kept.split("`").map((part, index) => (index % 2 ? part : part.replaceAll(ARGUMENT, inLowerCase)));
  return prose(parts.join("`"));
}

/** @param {string} word */
function inLowerCase(word) {
  return word.toLowerCase();
}

/** @param {string} sentence */
function namesCommand(sentence) {
  const codes = sentence.split("`").filter((_, index) => index % 2);
  return codes.some((code) => !titleOf(code) && vocabulary.commands.includes(firstWord(code)));
}

/** @param {string} code */
function firstWord(code) {
  return code.split(" ")[0] ?? "";
}

/** @param {string | undefined} code */
function titleOf(code) {
  return lookUp(vocabulary.titles, firstWord(code ?? ""));
}

/**
 * A move as it is typed, such as `place KIND CELL`, by its title and without the words that only hold a place.
 * @param {string} code
 * @param {string} [card] The name of a card that it takes, which keeps its capitals.
 */
export function moveInWords(code, card) {
  const [name = "", ...words] = code.split(" ");
  const given = words
    .filter((word) => !PLACEHOLDER.test(word))
    .map((word) => (word === card?.toLowerCase() ? card : word));
  return [inWords(titleOf(code) ?? name).replace("…", ""), ...given].join(" ");
}

/** @param {string} code */
function codeElement(code) {
  return titleOf(code) ? make("b", "term", capitalised(moveInWords(code))) : make("code", "", code);
}

/**
 * @param {string} text
 * @param {string | undefined} nextCode
 */
function plainWords(text, nextCode) {
  const words = text
    .replaceAll(/(\p{L})_(\p{L})/gu, "$1 $2")
    .replace(/^[A-Z_-]+ cannot be (\S+) here/, "$1 cannot be chosen here");
  return titleOf(nextCode) ? words.replace(/\btype $/, "press ").replace(/\bType $/, "Press ") : words;
}
