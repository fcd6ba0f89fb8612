// CodeMirror, with one state for each file, so that each keeps its own undo.

/** @import { Definition, Fault } from "./types.js" */

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  HighlightStyle,
  StreamLanguage,
  bracketMatching,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { luaHelp } from "./lua-help.js";

const COLORS = HighlightStyle.define([
  { tag: tags.keyword, color: "#d7a3ff" },
  { tag: tags.string, color: "#a9dc7c" },
  { tag: [tags.number, tags.atom], color: "#ffb86b" },
  { tag: tags.comment, color: "#9a968c", fontStyle: "italic" },
  { tag: [tags.propertyName, tags.standard(tags.variableName)], color: "#8cc2ff" },
]);

const COMMON = [
  EditorView.theme({}, { dark: true }),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "The file. Escape and then Tab leaves it." }),
  lintGutter(),
  lineNumbers(),
  history(),
  highlightSpecialChars(),
  bracketMatching(),
  indentOnInput(),
  syntaxHighlighting(COLORS),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
];

export class Editor {
  /** @type {string | undefined} */
  #path;
  /** @type {Map<string, EditorState>} */
  #others = new Map();
  #view;
  #edited;
  #lua;

  /**
   * @param {HTMLElement} parent
   * @param {() => Definition[]} definitions
   * @param {(path: string, text: string) => void} edited
   */
  constructor(parent, definitions, edited) {
    this.#view = new EditorView({ parent });
    this.#edited = edited;
    this.#lua = [StreamLanguage.define(lua), luaHelp(definitions)];
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  show(path, text) {
    if (this.#path !== undefined) this.#others.set(this.#path, this.#view.state);
    const known = this.#others.get(path);
    const isUpToDate = known?.doc.toString() === text;
    if (isUpToDate && path === this.#path) return;
    this.#path = path;
    this.#view.setState(known && isUpToDate ? known : this.#stateOf(path, text));
  }

  /** For another project, whose files may have the same paths. */
  forget() {
    this.#path = undefined;
    this.#others.clear();
  }

  /** @param {Fault[]} faults Those of the file that is shown. */
  mark(faults) {
    const { state } = this.#view;
    const diagnostics = faults.map(({ line = 1, message }) => {
      const { from, to } = state.doc.line(Math.min(line, state.doc.lines));
      return { from, to, message, severity: /** @type {const} */ ("error") };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(line = 1) {
    const { doc } = this.#view.state;
    this.#view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).to }, scrollIntoView: true });
    this.#view.focus();
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  #stateOf(path, text) {
    const language = /\.lua$/i.test(path) ? this.#lua : /\.toml$/i.test(path) ? StreamLanguage.define(toml) : [];
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) this.#edited(path, state.doc.toString());
    });
    return EditorState.create({ doc: text, extensions: [COMMON, language, listener] });
  }
}
