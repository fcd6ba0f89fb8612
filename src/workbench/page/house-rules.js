// Changing the game in hand: who plays it, and which special moves and house rules it has.

/** @import { Bench } from "./bench.js" */
/** @import { Catalogue, Files, Listing, Recipe, SeatStanding } from "./types.js" */

import { capitalised, make } from "../../front/host/page/dom.js";
import { prose } from "../../front/host/page/wording.js";
import { Refused } from "./core.js";
import { attemptInDialog, choice, field, openDialog } from "./dialogs.js";
import { Helper } from "./helper.js";
import { attempt } from "./notices.js";

/** Packs of single rules are kept whole, so that a stranger's files cannot take the place of any other. */
export const PACKS = "packs/";
const MID_GAME =
  "A change holds from this move on. For a rule that changes the board or the start, press “New game” first.";
const OF_MISFITS = "Those that are faint do not go with this game. Click one to be told why.";
const LEVELS = ["easy", "normal", "hard"];

const fitter = new Helper();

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
  /** @type {Map<string, HTMLElement>} */
  const labels = new Map();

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
      const shown = change.finally(() => (box.checked = isIn()));
      attemptInDialog(shown.then(() => attempt(markMisfits(bench, labels))));
    });
    const label = make("label", "addon", box, make("span", "", make("b", "", name), " ", ...prose(about)));
    labels.set(name, label);
    return label;
  };
  openDialog(
    "Players and house rules",
    desk.standing?.has_moves && make("p", "aside", MID_GAME),
    make("div", "players", ...(desk.standing?.seats ?? []).map(player)),
    make("h3", "", "House rules"),
    make("p", "aside", OF_MISFITS),
    make("div", "addons", ...rules.map(addon)),
    make("h3", "", "Special moves"),
    make("div", "addons", ...specials.map(addon)),
  );
  attempt(markMisfits(bench, labels));
}

/**
 * Only a script knows what it needs, so each is loaded with the game in turn.
 * @param {Bench} bench
 * @param {Map<string, HTMLElement>} labels
 */
async function markMisfits({ desk, project }, labels) {
  if (!desk.standing) return;
  const { recipe, addons } = desk.standing;
  /** @param {string[]} more */
  const loadsWith = (more) => {
    const without = recipe.without?.filter((name) => !more.includes(name));
    return loads({ ...recipe, with: [...(recipe.with ?? []), ...more], without }, project.files);
  };
  fitter.interrupt();
  // A game from a save may have files that the project lacks.
  if (!(await loadsWith([]))) return;
  for (const [name, label] of labels) {
    const fits = addons.includes(name) || (await loadsWith([name]));
    label.classList.toggle("misfit", !fits);
  }
}

/**
 * @param {Recipe} recipe
 * @param {Files} files
 */
async function loads(recipe, files) {
  try {
    await fitter.ask({ load: { recipe } }, files);
    return true;
  } catch (cause) {
    if (cause instanceof Refused) return false;
    throw cause;
  }
}

/**
 * @param {string} value
 * @param {string} label
 * @returns {[string, string]}
 */
export function pair(value, label) {
  return [value, label];
}
