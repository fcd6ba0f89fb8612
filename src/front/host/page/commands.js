// The buttons for what is no move: undo, resigning, saving and another game. Each keeps its place, usable or not.

/** @import { Guide } from "./types.js" */
/** @import { Standing } from "./standing.js" */

import { button, byId, fill, make } from "./dom.js";
import { download } from "./download.js";
import { attempt } from "./toast.js";

/**
 * @typedef {object} Means
 * @property {Guide} guide
 * @property {(line: string) => Promise<any>} ask
 * @property {(line: string) => void} run
 * @property {() => void} hint
 */

/**
 * @param {Standing} standing
 * @param {Means} means
 */
export function showCommands({ seat, position: { state }, company }, { guide, ask, run, hint }) {
  const isPlaying = company.seats.some(({ name, out }) => name === seat && !out) && !state.result;
  /** @type {(key: string, press: () => void, label: string) => HTMLElement} */
  const whilePlaying = (key, press, label) => Object.assign(button(key, press, label), { disabled: !isPlaying });
  /** @type {(what: string, label: string) => HTMLElement} */
  const saving = (what, label) => button(`save ${what}`, () => attempt(ask(`:download ${what}`).then(download)), label);
  // On a phone, what comes of these is far above their buttons.
  /** @type {(act: () => void) => () => void} */
  const inSight = (act) => () => {
    act();
    scrollTo({ top: 0 });
  };
  const undo = inSight(() => run(":undo"));
  const offerDraw = inSight(() => run(":offer-draw"));
  const resign = inSight(() => run(":resign"));
  const ofPlayer = () => [
    button("undo", undo, "Undo"),
    whilePlaying("draw", () => confirmFirst("Offer a draw?", "Offer draw", offerDraw), "Offer draw"),
    whilePlaying("resign", () => confirmFirst("Give up this game?", "Resign", resign), "Resign"),
    company.hints && whilePlaying("hint", inSight(hint), "Hint"),
    guide.has_layouts && saving("layout", "Save my layout"),
  ];
  fill(byId("commands"), ...(seat === null ? [] : ofPlayer()));
  const again =
    seat !== null &&
    Object.assign(
      button("again", () => run(":again"), "Play again"),
      { className: "primary" },
    );
  fill(byId("afterwards"), ...(state.result ? [again, saving("game", "Save this game")] : []));
}

/**
 * @param {string} question
 * @param {string} label That of the button that says yes.
 * @param {() => void} act
 */
function confirmFirst(question, label, act) {
  const dialog = byId("question", HTMLDialogElement);
  const accept = () => {
    dialog.close();
    act();
  };
  const yes = Object.assign(button("confirm", accept, label), { className: "danger" });
  const no = button("play on", () => dialog.close(), "Play on");
  fill(dialog, make("h2", "", question), make("div", "buttons", no, yes));
  dialog.showModal();
}
