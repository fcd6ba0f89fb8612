// Completion and help for the editor, from the definitions in `scripts/meta`.

/** @import { CompletionContext, CompletionResult } from "@codemirror/autocomplete" */
/** @import { Text } from "@codemirror/state" */
/** @import { Definition } from "./types.js" */

import { autocompletion, completeAnyWord } from "@codemirror/autocomplete";
import { hoverTooltip } from "@codemirror/view";

import { make } from "../../front/host/page/dom.js";

/**
 * A definition, with its name taken apart. The sign is `.` or `:` for a member, `{` for a key of a declaration, and
 * empty for a global.
 * @typedef {Definition & { owner: string, sign: string, word: string }} Entry
 */

/** The classes whose keys a declaration has besides its own. Any other has those of `declared`. */
const SHARED_KEYS = /** @type {Record<string, string[] | undefined>} */ ({
  special: ["rule", "part"],
  define: ["rule", "part"],
  rule: ["part"],
  ending: ["part"],
  part: [],
  piece: ["drawn", "declared"],
  mark: ["drawn", "declared"],
  terrain: ["drawn", "declared"],
});

/** @param {Definition} definition */
function takeApart(definition) {
  const [, owner = "", sign = "", word = definition.name] = definition.name.match(/^(\w+) ?([.:{]) ?(\w+)/) ?? [];
  return { ...definition, owner, sign: owner === "declared" || owner === "drawn" ? "{" : sign, word };
}

/**
 * The entries that may stand at a place.
 * @param {Entry[]} entries
 * @param {Text} text
 * @param {number} start Where the word begins.
 */
function entriesAt(entries, text, start) {
  const before = text.sliceString(0, start);
  const line = text.sliceString(text.lineAt(start).from, start);
  const [, variable, sign] = line.match(/(\w*)(?<!\.)([.:])$/) ?? [];
  if (sign) {
    const members = entries.filter((entry) => entry.sign === sign);
    const own = members.filter(({ owner }) => owner === variable);
    // A variable's class is not known. But `game` and `arg` go by those names, and only a call gives an argument.
    const unlikely = variable ? /^(game|arg|pattern|.*argument)$/ : /^(game|arg)$/;
    return own.length > 0 ? own : members.filter(({ owner }) => !unlikely.test(owner));
  }
  const globals = entries.filter((entry) => entry.sign === "");
  const opening = [...before.matchAll(/^(\w+) *\{/gm)].at(-1);
  const declaration = opening?.[1] ?? "";
  const body = opening ? before.slice(opening.index) : "";
  const depth = body.split("{").length - body.split("}").length;
  if (depth !== 1 || !/(^ {0,2}|[{,] *)$/.test(line)) return globals;
  const owners = [declaration, ...(SHARED_KEYS[declaration] ?? ["declared"])];
  return entries.filter((entry) => entry.sign === "{" && owners.includes(entry.owner));
}

/** @param {Definition} definition */
export function helpElement({ name, shape, help }) {
  const parts = help.split("`").map((part, index) => (index % 2 === 1 ? make("code", "", part) : part));
  return make("div", "lua-help", make("code", "", name + shape), make("p", "", ...parts));
}

/** @param {() => Definition[]} definitions */
export function luaHelp(definitions) {
  const entries = () => definitions().map(takeApart);

  /** @type {(context: CompletionContext) => CompletionResult | null} */
  const complete = (context) => {
    const word = context.matchBefore(/\w*/);
    const followsSign = context.matchBefore(/[\w)\]][.:]/);
    const isInWords = context.matchBefore(/(--.*|^[^"]*("[^"]*"[^"]*)*"[^"]*)/);
    if (!word || isInWords || (word.text === "" && !followsSign && !context.explicit)) return null;
    const options = entriesAt(entries(), context.state.doc, word.from).map((entry) => ({
      label: entry.word,
      detail: entry.sign === "{" ? "" : entry.owner,
      type: entry.shape.startsWith("(") ? "function" : "property",
      boost: 1,
      info: () => helpElement(entry),
    }));
    return { from: word.from, options, validFor: /^\w*$/ };
  };
  /** @type {(context: CompletionContext) => ReturnType<typeof completeAnyWord>} */
  const completeOwnWord = (context) => {
    const isPlain = context.explicit && !context.matchBefore(/[.:]\w*/);
    return isPlain ? completeAnyWord(context) : null;
  };

  const hover = hoverTooltip(({ state }, position) => {
    const range = state.wordAt(position);
    if (!range) return null;
    const word = state.sliceDoc(range.from, range.to);
    const found = entriesAt(entries(), state.doc, range.from).filter((entry) => entry.word === word);
    const create = () => ({ dom: make("div", "", ...found.map(helpElement)) });
    return found.length > 0 ? { pos: range.from, end: range.to, create } : null;
  });
  return [autocompletion({ override: [complete, completeOwnWord] }), hover];
}
