// Files to start from: a new special move, house rule, variant or game, or a copy of a bundled file.

/** @import { Bench } from "./bench.js" */
/** @import { Catalogue, Shelf } from "./types.js" */

import { make } from "../../front/host/page/dom.js";
import { Refused } from "./core.js";
import { choice, closeDialog, field, form, openDialog } from "./dialogs.js";
import { addToGame, giveSpecial, pair } from "./house-rules.js";
import { announce } from "./notices.js";

function nameInput() {
  return Object.assign(make("input", ""), { required: true, autocapitalize: "none", spellcheck: false });
}

/**
 * @param {Bench} bench
 * @param {"specials" | "rules"} shelf
 */
export async function openNewRule(bench, shelf) {
  /** @type {Catalogue} */
  const catalogue = await bench.desk.askCore({ catalogue: {} });
  const stock = catalogue[shelf].filter(({ source }) => source === "bundled");
  const name = nameInput();
  const like = choice([["", "A simple example"], ...stock.map((one) => pair(one.name, `${one.name}: ${one.about}`))]);
  const create = () => write(bench, shelf, name.value, like.value || undefined);
  const title = shelf === "specials" ? "New special move" : "New house rule";
  openDialog(title, form("Write it", create, field("Its name", name), field("Start from", like)));
}

/** @param {Bench} bench */
export function openOtherFile(bench) {
  const sort = choice([
    ["variants", "A variant"],
    ["games", "A whole game"],
    ["copy", "A copy of the bundled file that has this name"],
  ]);
  const name = nameInput();
  const create = async () => {
    if (sort.value !== "copy") return write(bench, /** @type {Shelf} */ (sort.value), name.value);
    const { path } = await bench.desk.askCore({ copy: { name: name.value } });
    closeDialog();
    bench.files.open(path);
  };
  openDialog("New file", form("Write it", create, field("Its name", name), field("It is", sort)));
}

/**
 * Writes the file, and gets it into a game.
 * @param {Bench} bench
 * @param {Shelf} shelf
 * @param {string} typedName
 * @param {string} [like]
 */
async function write(bench, shelf, typedName, like) {
  const { desk } = bench;
  const { path, name } = await desk.askCore({ new: { shelf, name: typedName, like } });
  closeDialog();
  bench.files.open(path);
  const isAddon = shelf === "specials" || shelf === "rules";
  if (!isAddon || !desk.standing) return bench.tryOut(name);
  const hasBegun = desk.standing.has_moves;
  try {
    if (desk.standing.addons.includes(name)) await desk.ask({ reload: {} });
    else await addToGame(bench, name);
    if (hasBegun && shelf === "specials") await giveSpecial(bench, name);
  } catch (cause) {
    if (!(cause instanceof Refused)) throw cause;
    await bench.tryOut(name);
    announce(`This is ${desk.standing.variant}, since the last game cannot take ${name}: ${cause.message}`);
  }
}
