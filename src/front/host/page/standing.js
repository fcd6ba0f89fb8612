// How the game stands: whose move it is, and what the scripts say of the position.

/** @import { Company, Face, Position, Requests } from "./types.js" */

import { arrange } from "./arrangement.js";
import { byId, capitalised, fill, make, swatch } from "./dom.js";
import { hasBoard } from "./geometry.js";
import { GOLD, HAS_MOVED, tokenElement } from "./tokens.js";
import { inWords, prose } from "./wording.js";

/**
 * @typedef {object} Standing
 * @property {string | null} seat
 * @property {Position} position
 * @property {Company} company
 * @property {Requests} requests
 */

const LIST = new Intl.ListFormat("en");
const KEY_INK = "#d8d4ca";

/**
 * @param {string[]} names
 * @param {Company} company
 */
export function titles(names, company) {
  return LIST.format(company.seats.filter(({ name }) => names.includes(name)).map(({ title }) => title));
}

/** @param {Standing} standing */
function headline({ seat, position: { state, scene }, company }) {
  if (scene.outcome) return capitalised(scene.outcome);
  if (state.to_move === seat && !company.shared) return scene.is_question ? "Your answer" : "Your move";
  if (state.to_move !== null && state.to_move === seat) {
    return capitalised(`${titles([state.to_move], company)}: your ${scene.is_question ? "answer" : "move"}`);
  }
  const awaited = company.seats.filter((occupant) => occupant.awaited).map(({ name }) => name);
  if (awaited.length > 1 || !scene.is_play) return `Waiting for ${titles(awaited, company)}`;
  return capitalised(`${titles(awaited, company)} to ${scene.is_question ? "answer" : "move"}`);
}

/**
 * @param {string} text
 * @param {"" | "yours" | "over" | "trouble" | "past"} mood
 * @param {string} [detail]
 */
export function showHeadline(text, mood, detail) {
  fill(byId("headline"), make("strong", "", text), detail && make("span", "", detail));
  byId("headline").className = mood;
}

/**
 * @param {Standing} standing
 * @param {boolean} isPast Whether the board shows an earlier position.
 */
export function showStanding(standing, isPast) {
  const { state, scene } = standing.position;
  const text = headline(standing);
  const isYours = standing.seat !== null && state.to_move === standing.seat;
  const stage = scene.is_play ? `round ${state.round}` : inWords(state.phase);
  if (isPast) showHeadline("An earlier position", "past", text);
  else showHeadline(text, scene.outcome ? "over" : isYours ? "yours" : "", scene.outcome ? undefined : stage);
  document.title = `${isYours ? "● " : ""}${text} · ${state.variant}`;
  byId("variant").textContent = state.variant;
}

/**
 * @param {string} symbol
 * @param {Face | null} face
 */
function emblem(symbol, face) {
  if (!face) return make("b", "symbol", symbol);
  return tokenElement({ sort: "mark", symbol, face, ink: KEY_INK, hidden: false, exposed: false });
}

/**
 * What the scripts say of the position, and what the board's colours mean.
 * @param {Position} position
 */
export function showNotes({ scene }) {
  const isShop = scene.wares.length > 0;
  const isBoardless = !hasBoard(scene.layout) && !isShop;
  const lines = (/** @type {"li" | "p"} */ tag) => scene.notes.map((note) => make(tag, "", ...prose(note)));
  document.body.classList.toggle("boardless", isBoardless);
  document.body.classList.toggle("shopping", isShop);
  arrange();
  fill(byId("notes"), ...(isBoardless || isShop ? [] : lines("li")));
  fill(byId("plain-notes"), ...lines("p"));
  fill(byId("tray"), ...scene.tray.map(([name, face]) => Object.assign(emblem(name, face), { title: name })));
  byId("plain").hidden = !isBoardless;
  byId("shop").hidden = !isShop;
  byId("flip").hidden = !hasBoard(scene.layout);
  const tiles = isShop ? [] : Object.values(scene.tiles);
  fill(
    byId("legend"),
    ...(isShop ? [] : scene.legend).map(([color, meaning]) => make("li", "", swatch(color), meaning)),
    ...scene.marks.map(([symbol, name, face]) => make("li", "", emblem(symbol, face), inWords(name))),
    tiles.some((tile) => tile?.exposed) && make("li", "", swatch(GOLD), "known to all"),
    tiles.some((tile) => tile?.hidden && tile.symbol === HAS_MOVED) && make("li", "", "• hidden, has moved"),
  );
}
