// How the game stands: whose move it is, who is connected, and what the others are asking for.

/** @import { Company, Occupant, Position, Requests } from "./types.js" */

import { button, byId, capitalised, fill, make, prose } from "./dom.js";
import { hasBoard } from "./geometry.js";
import { GOLD, HAS_MOVED } from "./tokens.js";

/**
 * @typedef {object} Standing
 * @property {string | null} seat
 * @property {Position} position
 * @property {Company} company
 * @property {Requests} requests
 */

const LIST = new Intl.ListFormat("en");
const TIME_TO_CONFIRM = 4000;

/** @param {string} color */
export function swatch(color) {
  const element = make("span", "swatch");
  element.style.background = color;
  return element;
}

/**
 * @param {string[]} names
 * @param {Company} company
 */
function titles(names, company) {
  return LIST.format(company.seats.filter(({ name }) => names.includes(name)).map(({ title }) => title));
}

/** @param {Standing} standing */
function headline({ seat, position: { state, scene }, company }) {
  if (scene.outcome) return capitalised(scene.outcome);
  if (state.to_move === seat) return scene.is_question ? "Your answer" : "Your move";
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
  const {
    seat,
    position: { state, scene },
    company,
  } = standing;
  const text = headline(standing);
  const isYours = seat !== null && state.to_move === seat;
  const stage = scene.is_play ? `round ${state.round}` : state.phase;
  if (isPast) showHeadline("An earlier position", "past", text);
  else showHeadline(text, scene.outcome ? "over" : isYours ? "yours" : "", scene.outcome ? undefined : stage);
  document.title = `${isYours ? "● " : ""}${text} · ${state.variant}`;
  byId("variant").textContent = state.variant;
  const watchers =
    company.watchers > 0 && make("li", "watchers", `${company.watchers} watching${seat ? "" : ", with you"}`);
  fill(byId("seats"), ...company.seats.map((occupant) => seatRow(occupant, standing)), watchers);
}

/**
 * @param {Occupant} occupant
 * @param {Standing} standing
 */
function seatRow({ name, title, color, bot, connected, awaited, out }, { seat, position: { state } }) {
  const who = name === seat ? "you" : bot ? `bot, ${bot}` : connected ? "connected" : "not connected";
  const doing = state.result?.winners.includes(name) ? "wins" : out ? "out" : awaited && (bot ? "thinking" : "to move");
  const presence = make("span", `presence${connected || bot ? " here" : ""}`, who);
  return make(
    "li",
    awaited ? "awaited" : "",
    swatch(color),
    make("b", "", title),
    presence,
    doing && make("em", "", doing),
  );
}

/**
 * What the scripts say of the position, and what the board's colours mean.
 * @param {Position} position
 */
export function showNotes({ scene }) {
  const lines = (/** @type {"li" | "p"} */ tag) => scene.notes.map((note) => make(tag, "", ...prose(note)));
  const hasStage = hasBoard(scene.layout) || scene.wares.length > 0;
  fill(byId("notes"), ...(hasStage && scene.wares.length === 0 ? lines("li") : []));
  fill(byId("plain-notes"), ...lines("p"));
  byId("plain").hidden = hasStage || (scene.notes.length === 0 && scene.piles.every((pile) => pile.owner));
  byId("shop").hidden = scene.wares.length === 0;
  byId("flip").hidden = !hasBoard(scene.layout);
  const keys = scene.wares.length > 0 ? [] : scene.legend;
  const tiles = scene.wares.length > 0 ? [] : Object.values(scene.tiles);
  fill(
    byId("legend"),
    ...keys.map(([color, meaning]) => make("li", "", swatch(color), meaning)),
    ...scene.marks.map(([symbol, name]) => make("li", "", make("b", "symbol", symbol), name)),
    tiles.some((tile) => tile?.exposed) && make("li", "", swatch(GOLD), "known to all"),
    tiles.some((tile) => tile?.hidden && tile.symbol === HAS_MOVED) && make("li", "", "• hidden, has moved"),
  );
}

/**
 * Offers of a draw, and requests for an undo.
 * @param {Standing} standing
 * @param {(line: string) => void} run
 */
export function showRequests({ seat, position: { state, scene }, company, requests }, run) {
  /** @type {(topic: string, text: string, agreed: string[], awaited: string[]) => HTMLElement} */
  const request = (topic, text, agreed, awaited) => {
    /** @type {(word: string) => HTMLElement} */
    const answer = (word) => button(`${word} ${topic}`, () => run(`:${word} ${topic}`), capitalised(word));
    const isAsked = seat !== null && awaited.includes(seat);
    const hasAgreed = seat !== null && agreed.includes(seat);
    const answers = isAsked ? ["agree", "decline"] : hasAgreed ? ["withdraw"] : [];
    const words = `${capitalised(text)}.${isAsked ? "" : ` Waiting for ${titles(awaited, company)}.`}`;
    return make("p", "request", make("span", "", ...prose(words)), ...answers.map(answer));
  };
  const undo = requests.undo_request;
  const offering = state.result ? [] : scene.offering_draw;
  const undecided = company.seats.filter(({ name, out }) => !out && !offering.includes(name)).map(({ name }) => name);
  fill(
    byId("requests"),
    undo && request("undo", undo.text, requests.undo_asked_by ?? [], undo.awaited),
    offering.length > 0 && request("draw", `${titles(offering, company)} would like a draw`, offering, undecided),
  );
}

/**
 * @param {Standing} standing
 * @param {{ run: (line: string) => void, hint: () => void }} means
 */
export function showCommands({ seat, position: { state }, company }, { run, hint }) {
  const isPlaying = company.seats.some(({ name, out }) => name === seat && !out) && !state.result;
  const resign = button("resign", () => (resign.classList.contains("danger") ? run(":resign") : arm(resign)), "Resign");
  fill(
    byId("commands"),
    seat !== null && button("undo", () => run(":undo"), "Undo"),
    isPlaying && button("draw", () => run(":offer-draw"), "Offer draw"),
    isPlaying && resign,
    isPlaying && company.hints && button("hint", hint, "Hint"),
  );
}

/**
 * Has a button ask for a second press.
 * @param {HTMLElement} element
 */
function arm(element) {
  const label = element.textContent;
  element.className = "danger";
  element.textContent = `${label}?`;
  setTimeout(() => ([element.className, element.textContent] = ["", label]), TIME_TO_CONFIRM);
}
