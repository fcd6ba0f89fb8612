// The project's files beside the board: which one is open, and how the last change has gone.

/** @import { Bench } from "./bench.js" */
/** @import { Definition, Fault } from "./types.js" */

import { download } from "../../front/host/page/download.js";
import { button, byId, fill, make } from "../../front/host/page/dom.js";
import { bytesOf } from "./bytes.js";
import { Refused, Stopped } from "./core.js";
import { confirmFirst } from "./dialogs.js";
import { Editor } from "./editor.js";
import { addToGame, addonOf, giveSpecial, isPack } from "./house-rules.js";
import { attempt } from "./notices.js";
import { unpackIntoProject } from "./opening.js";

/** A change goes into the game once the typing has paused for so long. */
const PAUSE = 300;
const MOST_FAULTS = 5;

/** @param {string} path */
const isPng = (path) => /\.png$/i.test(path);
/** @param {Fault} fault */
const pathOf = ({ file }) => file?.replace(/^\.\//, "");

export class FilePane {
  /** @type {string | undefined} */
  path;
  #bench;
  #editor;
  #chooser = byId("file", HTMLSelectElement);
  /** @type {Definition[]} */
  #definitions = [];
  /** @type {Fault[]} */
  #faults = [];
  #verdict = "";
  #timer = 0;
  #changes = 0;
  /** Settles when the latest change has been tried. */
  #applying = Promise.resolve();

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#editor = new Editor(
      byId("editor"),
      () => this.#definitions,
      (path, text) => this.#take(path, text),
    );
    this.#chooser.addEventListener("change", () => this.open(this.#chooser.value));
  }

  /** For another project. */
  reset() {
    clearTimeout(this.#timer);
    this.#editor.forget();
    this.path = undefined;
    this.#report([], "");
  }

  /** @param {string} path */
  open(path) {
    this.path = path;
    this.#verdict = "";
    this.show();
  }

  /** @param {Fault} fault If it is in one of the person's files, it is shown until the next change. */
  addFault(fault) {
    if (!Object.hasOwn(this.#bench.project.files, pathOf(fault) ?? "")) return;
    const others = this.#faults.filter((known) => known.file !== fault.file || known.line !== fault.line);
    this.#report([fault, ...others].slice(0, MOST_FAULTS), "");
  }

  clearFaults() {
    this.#report([], "");
  }

  show() {
    const { project, desk } = this.#bench;
    const paths = Object.keys(project.files).sort((one, other) => one.localeCompare(other));
    if (this.path === undefined || !paths.includes(this.path)) {
      const scripts = paths.filter((path) => path.endsWith(".lua"));
      this.path = scripts.find((path) => desk.standing?.paths.includes(path)) ?? scripts[0] ?? paths[0];
    }
    const { path } = this;
    const isListed = [...this.#chooser.options].map(({ value }) => value).join("\n") === paths.join("\n");
    if (!isListed) fill(this.#chooser, ...paths.map((own) => new Option(own.replace(/^scripts\//, ""), own)));
    byId("no-files").hidden = path !== undefined;
    byId("file-bar").hidden = path === undefined;
    byId("editor").hidden = path === undefined || isPng(path);
    this.#showFaults();
    if (path === undefined) return;
    this.#chooser.value = path;
    this.#editor.show(path, isPng(path) ? "" : (project.files[path] ?? ""));
    this.#editor.mark(this.#faults.filter((fault) => pathOf(fault) === path));
    fill(byId("file-buttons"), ...this.#buttonsFor(path));
    if (this.#definitions.length === 0) attempt(this.#fetchDefinitions());
  }

  /**
   * Has the game read its files again, as soon as it has done with the last change.
   * @param {string} [path] The file that has changed.
   */
  apply(path) {
    const change = ++this.#changes;
    const tryIfLatest = () => (change === this.#changes ? this.#try(path) : undefined);
    this.#applying = this.#applying.then(tryIfLatest).catch(reportError);
  }

  async #fetchDefinitions() {
    ({ entries: this.#definitions } = await this.#bench.desk.askCore({ reference: {} }));
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  #take(path, text) {
    // The editor must not be changed while it is telling of a change.
    queueMicrotask(() => this.#bench.project.write({ [path]: text }));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.apply(path), PAUSE);
  }

  /** @param {string} [path] */
  async #try(path) {
    const { desk } = this.#bench;
    const isInGame = () => path === undefined || desk.standing?.paths.includes(path);
    try {
      if (path !== undefined && !isInGame()) await desk.askCore({ lint: { path } });
      if (desk.standing) await desk.ask({ reload: {} });
      if (path?.endsWith(".play")) return this.#report([], "“Scenarios” runs this file.");
      this.#report([], isInGame() ? "✓ The game has these rules." : "✓ It loads. The game does not use this file.");
    } catch (cause) {
      if (cause instanceof Stopped) return;
      if (!(cause instanceof Refused)) throw cause;
      this.#report([cause.failure.error], isInGame() ? "The game keeps the last rules that worked." : "");
    }
  }

  /**
   * @param {Fault[]} faults
   * @param {string} verdict
   */
  #report(faults, verdict) {
    this.#faults = faults;
    this.#verdict = verdict;
    this.show();
  }

  #showFaults() {
    /** @param {Fault} fault */
    const row = (fault) => {
      const path = pathOf(fault) ?? "";
      const place = [path.split("/").at(-1), fault.line].filter(Boolean).join(":");
      const goThere = () => {
        if (!Object.hasOwn(this.#bench.project.files, path)) return;
        this.open(path);
        this.#editor.goTo(fault.line);
      };
      return Object.assign(button("fault", goThere, place && make("b", "", `${place} `), fault.message), {
        className: "fault",
      });
    };
    fill(byId("verdict"), ...this.#faults.map(row), this.#verdict && make("p", "", this.#verdict));
  }

  /** @param {string} path */
  #buttonsFor(path) {
    const bench = this.#bench;
    const { standing } = bench.desk;
    const text = () => bench.project.files[path] ?? "";
    const addon = addonOf(path);
    const isUsed = standing?.paths.includes(path);
    const variant = path.match(/^(?:variants|scripts\/games)\/([^/]+)\.(?:toml|lua)$/)?.[1];
    const save = () => download({ name: path.split("/").at(-1) ?? path, text: isPng(path) ? bytesOf(text()) : text() });
    const remove = () => confirmFirst(`Delete ${path}?`, "Delete", () => bench.project.remove(path));
    return [
      addon && standing && !isUsed && button("add", () => attempt(addToGame(bench, addon)), "Add to the game"),
      addon &&
        standing?.specials.includes(addon) &&
        button("give", () => attempt(giveSpecial(bench, addon)), "Give me one"),
      variant && !isUsed && button("play file", () => attempt(bench.start({ variant }, true)), "Play it"),
      isPack(path) && button("unpack", () => attempt(unpackIntoProject(bench, path)), "Unpack"),
      button("download file", save, "Download"),
      button("delete file", remove, "Delete"),
    ];
  }
}
