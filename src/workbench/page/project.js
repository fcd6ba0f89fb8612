// A project: some files that belong together, as those in the program's working folder do.

/** @import { Files } from "./types.js" */

import { Keeper } from "./keeper.js";
import { announce } from "./notices.js";
import * as storage from "./storage.js";

const OWN = { id: "own", revision: 0, title: "My work", files: {} };

/** It has the event `change`, for when its files or its name are different. */
export class Project extends EventTarget {
  #keeper;

  /** @param {{ id: string, revision: number, title: string, files: Files }} record */
  constructor(record) {
    super();
    this.title = record.title;
    /** It is replaced, and never changed. */
    this.files = record.files;
    const content = () => ({ title: this.title, files: this.files });
    this.#keeper = new Keeper("projects", record, content, () => this.#becomeCopy());
  }

  /** @param {string} id With none, or one that is gone, it is the person's first. */
  static async open(id = OWN.id) {
    const read = (/** @type {string} */ id) => storage.read("projects", id).catch(() => undefined);
    return new Project((await read(id)) ?? (await read(OWN.id)) ?? OWN);
  }

  /**
   * For files that have come from elsewhere. It is stored once it is changed, or a game is played with it.
   * @param {string} title
   * @param {Files} files
   */
  static async visiting(title, files) {
    const paths = Object.keys(files);
    /** @param {{ id: string, files: Files }} other */
    const isSame = (other) =>
      other.id !== OWN.id &&
      Object.keys(other.files).length === paths.length &&
      paths.every((path) => other.files[path] === files[path]);
    const known = (await storage.all("projects").catch(() => [])).find(isSame);
    return new Project(known ?? { id: storage.newId(), revision: 0, title, files });
  }

  /** Those that are stored, and the person's first in any case. */
  static async list() {
    const stored = await storage.all("projects").catch(() => []);
    return [OWN, ...stored.filter(({ id }) => id !== OWN.id)];
  }

  get id() {
    return this.#keeper.id;
  }

  get isOwn() {
    return this.id === OWN.id;
  }

  /** @param {Files} files */
  write(files) {
    this.#replace({ ...this.files, ...files });
  }

  /** @param {string} path */
  remove(path) {
    this.#replace(Object.fromEntries(Object.entries(this.files).filter(([own]) => own !== path)));
  }

  keepIfNew() {
    if (this.#keeper.revision === 0 && !this.#keeper.isBehind && !this.isOwn) this.#keeper.keep();
  }

  /** Takes over what another tab has stored, unless this one has changes of its own. */
  async catchUp() {
    const stored = await storage.read("projects", this.id).catch(() => undefined);
    if (!stored || stored.id !== this.id || stored.revision <= this.#keeper.revision || this.#keeper.isBehind) return;
    this.#keeper.revision = stored.revision;
    this.files = stored.files;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Files} files */
  #replace(files) {
    this.files = files;
    this.#keeper.keep();
    this.dispatchEvent(new Event("change"));
  }

  #becomeCopy() {
    const original = this.title;
    this.title = `${original} (copy)`;
    announce(`Another tab has changed “${original}”. This tab goes on in “${this.title}”, so both are kept.`);
    this.dispatchEvent(new Event("change"));
  }
}
