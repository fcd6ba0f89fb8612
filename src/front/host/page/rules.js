// The rules, and the help on one piece or card.

/** @import { Diagram, Guide, Occupant, Part, PieceHelp } from "./types.js" */

import { button, capitalised, fill, lookUp, make } from "./dom.js";
import { loosePiece, tokenElement } from "./tokens.js";
import { advice, inWords, moveInWords, prose } from "./wording.js";

/**
 * How pieces are drawn for one person.
 * @typedef {object} Setting
 * @property {number} quarters How far the board is turned.
 * @property {Occupant | undefined} occupant
 * @property {Guide["tokens"]} tokens
 */

/** @type {Record<string, string | undefined>} */
const SIGN_MEANINGS = { only_empty: "only if it is empty", only_enemy: "only to capture", sometimes: "only at times" };

/**
 * @param {Diagram} diagram
 * @param {number} quarters How far the board is turned.
 */
function diagramElement({ title, rows, notes }, quarters) {
  const leastLean = Math.min(...rows.map(([lean, signs]) => lean + 2 * signs.findIndex((sign) => sign !== "outside")));
  /** @param {[number, string[]]} row */
  const rowElement = ([lean, signs]) => {
    const element = make(
      "div",
      "",
      ...signs.filter((sign) => sign !== "outside").map((sign) => make("span", `sign ${sign}`)),
    );
    element.style.marginLeft = `calc(${(lean - leastLean) / 2 + signs.findIndex((sign) => sign !== "outside")} * var(--sign))`;
    return element;
  };
  const grid = make("div", rows.some(([lean]) => lean > 0) ? "signs round" : "signs", ...rows.map(rowElement));
  grid.style.rotate = `${90 * quarters}deg`;
  const used = [...new Set(rows.flatMap(([, signs]) => signs))].filter((sign) => SIGN_MEANINGS[sign]);
  const keys = used.map((sign) => make("small", "key", make("span", `sign ${sign}`), SIGN_MEANINGS[sign]));
  const words = make(
    "figcaption",
    "",
    make("b", "", capitalised(title)),
    ...keys,
    ...notes.map((note) => make("small", "", ...prose(note))),
  );
  return make("figure", "diagram", grid, words);
}

/**
 * @param {string} kind
 * @param {PieceHelp} piece
 * @param {Setting} setting
 */
export function pieceElement(kind, { title, about, lines, diagrams }, { quarters, occupant, tokens }) {
  const look = lookUp(lookUp(tokens, kind) ?? {}, occupant?.name);
  const token = look && occupant && tokenElement(loosePiece(look, occupant.color), { quarters });
  return make(
    "article",
    "help",
    make("h3", "", token, capitalised(inWords(title))),
    ...[about, ...lines].filter(Boolean).map((line) => make("p", "", ...advice(line))),
    ...diagrams.map((diagram) => diagramElement(diagram, quarters)),
  );
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
export function helpElement(title, lines) {
  return make("article", "help", make("h3", "", title), ...lines.map((line) => make("p", "", ...prose(line))));
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {Guide} guide
 * @param {Setting} setting
 */
export function fillRules(dialog, guide, setting) {
  /** @type {(entry: [string, string]) => HTMLElement[]} */
  const entryElements = ([name, about]) => {
    const isMove = lookUp(guide.titles, name.split(/[ …]/)[0]) !== undefined;
    return [make("dt", "", isMove ? capitalised(moveInWords(name)) : inWords(name)), make("dd", "", ...advice(about))];
  };
  /** @type {(title: string, entries: [string, string][]) => HTMLElement[]} */
  const list = (title, entries) => [make("h2", "", title), make("dl", "", ...entries.flatMap(entryElements))];
  /** @param {Part} part */
  const elements = (part) => {
    if (part.sort === "paragraph") return [make("p", "", ...advice(part.text))];
    if (part.sort === "list") return list(part.title, part.entries);
    const pieces = Object.entries(guide.pieces).map(([kind, piece]) => pieceElement(kind, piece, setting));
    return pieces.length > 0 ? [make("h2", "", "Pieces"), make("div", "pieces", ...pieces)] : [];
  };
  const heading = make(
    "div",
    "heading",
    make("h2", "", "The rules"),
    button("close", () => dialog.close(), "Close"),
  );
  fill(dialog, heading, ...guide.parts.flatMap(elements));
}
