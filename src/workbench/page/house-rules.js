// Changing the game in hand: who plays it, and which special moves and house rules it has.

/** @import { Bench } from "./bench.js" */
/** @import { Catalogue, Listing, SeatStanding } from "./types.js" */

import { capitalised, make } from "../../front/host/page/dom.js";
import { attemptInDialog, choice, field, openDialog } from "./dialogs.js";

/** Packs of single rules are kept whole, so that a stranger's files cannot take the place of any other. */
export const PACKS = "packs/";
const MID_GAME =
  "A change holds from this move on. For a rule that changes the board or the start, press “New game” first.";
const LEVELS = ["easy", "normal", "hard"];

/** @param {string} path */
export function isPack(path) {
  return path.startsWith(PACKS);
}

/**
 * What `with` calls a file, if it is a special move or a house rule.
 * @param {string} path
 */
export function addonOf(path) {
  return isPack(path) ? `./${path}` : path.match(/^scripts\/(?:specials|rules)\/([^/]+)\.lua$/)?.[1];
}

/**
 * A game that has not begun is begun again, since a rule may change how it starts.
 * @param {Bench} bench
 * @param {string} addon
 */
export async function addToGame({ desk }, addon) {
  await desk.ask(desk.standing?.has_moves ? { line: `:with ${addon}` } : { restart: { with: addon } });
}

/**
 * @param {Bench} bench
 * @param {string} special
 */
export async function giveSpecial({ desk }, special) {
  const seat = desk.standing?.seat ?? desk.standing?.seats[0]?.name;
  await desk.ask({ line: `:give ${seat} ${special}` });
}

/** @param {Bench} bench */
export async function openHouseRules(bench) {
  const { desk } = bench;
  /** @type {Catalogue} */
  const { specials, rules } = await desk.askCore({ catalogue: {} });

  /** @param {SeatStanding} seat */
  const player = ({ name, title, bot }) => {
    const bots = [...new Set([...LEVELS, bot ?? "easy"])];
    const chooser = choice([["none", "A person"], ...bots.map((kind) => pair(kind, `A bot: ${kind}`))], bot ?? "none");
    chooser.addEventListener("change", () => attemptInDialog(desk.ask({ line: `:bot ${name} ${chooser.value}` })));
    return field(capitalised(title), chooser);
  };
  /** @param {Listing} listing */
  const addon = ({ name, about }) => {
    const isIn = () => desk.standing?.addons.includes(name) ?? false;
    const box = Object.assign(make("input", ""), { type: "checkbox", checked: isIn() });
    box.dataset.key = `rule ${name}`;
    box.addEventListener("change", () => {
      const change = box.checked ? addToGame(bench, name) : desk.ask({ line: `:without ${name}` });
      attemptInDialog(change.finally(() => (box.checked = isIn())));
    });
    return make("label", "addon", box, make("span", "", make("b", "", name), ` ${about}`));
  };
  openDialog(
    "Players and house rules",
    desk.standing?.has_moves && make("p", "aside", MID_GAME),
    make("div", "players", ...(desk.standing?.seats ?? []).map(player)),
    make("h3", "", "House rules"),
    make("div", "addons", ...rules.map(addon)),
    make("h3", "", "Special moves"),
    make("div", "addons", ...specials.map(addon)),
  );
}

/**
 * @param {string} value
 * @param {string} label
 * @returns {[string, string]}
 */
export function pair(value, label) {
  return [value, label];
}
