// The rules, and the help on one piece or card.

/** @import { Diagram, Guide, Part, PieceHelp } from "./types.js" */

import { button, byId, capitalised, fill, make, prose } from "./dom.js";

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
    ...notes.map((note) => make("small", "", note)),
  );
  return make("figure", "diagram", grid, words);
}

/**
 * @param {PieceHelp} piece
 * @param {number} quarters
 */
export function pieceElement({ title, symbols, about, lines, diagrams }, quarters) {
  return make(
    "article",
    "help",
    make("h3", "", make("b", "symbol", symbols.join(" ")), capitalised(title)),
    ...[about, ...lines].filter(Boolean).map((line) => make("p", "", ...prose(line))),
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
 * @param {Guide} guide
 * @param {number} quarters
 */
export function openRules(guide, quarters) {
  /** @type {(title: string, entries: [string, string][]) => HTMLElement[]} */
  const list = (title, entries) => [
    make("h2", "", title),
    make("dl", "", ...entries.flatMap(([name, about]) => [make("dt", "", name), make("dd", "", ...prose(about))])),
  ];
  /** @param {Part} part */
  const elements = (part) => {
    if (part.sort === "paragraph") return [make("p", "", ...prose(part.text))];
    if (part.sort === "list") return list(part.title, part.entries);
    const pieces = Object.values(guide.pieces).map((piece) => pieceElement(piece, quarters));
    return pieces.length > 0 ? [make("h2", "", "Pieces"), make("div", "pieces", ...pieces)] : [];
  };
  const dialog = byId("rules", HTMLDialogElement);
  const heading = make(
    "div",
    "heading",
    make("h2", "", "The rules"),
    button("close", () => dialog.close(), "Close"),
  );
  fill(dialog, heading, ...guide.parts.flatMap(elements));
  dialog.showModal();
}
