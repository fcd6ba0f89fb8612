// Keeps each game that has a move in the browser's storage, so that it can be taken up again.

/** @import { Project } from "./project.js" */
/** @import { StoredGame } from "./storage.js" */
/** @import { Standing } from "./types.js" */

import { Keeper } from "./keeper.js";
import { announce } from "./notices.js";
import { newId } from "./storage.js";

export class KeptGame {
  #keeper;
  /** @type {{ variant: string, summary: string, save: string } | undefined} */
  #content;
  /** The save that it was opened with, as the core writes it. Merely to open a game changes nothing. */
  #opened = "";
  #project;

  /**
   * @param {Project} project
   * @param {StoredGame} [stored]
   */
  constructor(project, stored) {
    this.#project = project;
    const content = () => ({ ...this.#content, project: project.id });
    this.#keeper = new Keeper("games", stored ?? { id: newId(), revision: 0 }, content, () => {
      announce("Another tab has played on in this game. This tab goes on in a copy, so both are kept.");
      this.rememberInTab();
    });
  }

  /**
   * @param {Standing} standing
   * @param {string} save
   */
  keep({ variant, recipe, summary, has_steps: hasSteps }, save) {
    const isStored = this.#keeper.revision > 0;
    this.#opened ||= save;
    const isAsOpened = isStored && !this.#content && save === this.#opened;
    if (isAsOpened || (!hasSteps && !this.#content && !isStored)) return;
    this.#content = { variant: [variant, ...(recipe.with ?? [])].join(" + "), summary, save };
    this.#project.keepIfNew();
    this.#keeper.keep();
    this.rememberInTab();
  }

  /** So that reloading the tab goes on with this game. */
  rememberInTab() {
    const isKept = this.#content || this.#keeper.revision > 0;
    if (isKept && history.state?.game !== this.#keeper.id) history.replaceState({ game: this.#keeper.id }, "");
  }
}
