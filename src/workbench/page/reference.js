// The Lua reference, as `houserules api` prints it, with a field to search it.

/** @import { Bench } from "./bench.js" */
/** @import { Definition } from "./types.js" */

import { fill, make } from "../../front/host/page/dom.js";
import { field, openDialog } from "./dialogs.js";
import { helpElement } from "./lua-help.js";

/** @param {Bench} bench */
export async function openReference({ desk }) {
  /** @type {{ entries: Definition[] }} */
  const { entries } = await desk.askCore({ reference: {} });
  const search = Object.assign(make("input", ""), { type: "search" });
  const list = make("div", "reference");
  const show = () => {
    const words = search.value.toLowerCase().match(/[a-z]+/g) ?? [];
    const has = (/** @type {string} */ text) => words.every((word) => new RegExp(`(?<![a-z])${word}`, "i").test(text));
    const named = entries.filter(({ name }) => has(name));
    const found = [...new Set([...named, ...entries.filter(({ name, help }) => has(`${name} ${help}`))])];
    /** @type {(entry: Definition, index: number) => (HTMLElement | false)[]} */
    const elements = (entry, index) => [
      entry.section !== found[index - 1]?.section && make("h3", "", entry.section),
      helpElement(entry),
    ];
    fill(list, ...found.flatMap(elements), found.length === 0 && "Nothing has all of those words.");
  };
  search.addEventListener("input", show);
  show();
  openDialog("The Lua reference", field("Look for", search), list);
}
