// The workbench as a whole: the project and the game in hand, and which part shows what.

/** @import { StoredGame } from "./storage.js" */
/** @import { Failure, Files, Recipe, Standing } from "./types.js" */

import { download } from "../../front/host/page/download.js";
import { button, byId } from "../../front/host/page/dom.js";
import { BoardFrame } from "./board-frame.js";
import { Console } from "./console.js";
import { Desk } from "./desk.js";
import { FilePane } from "./file-pane.js";
import { Gallery } from "./gallery.js";
import { KeptGame } from "./games.js";
import { drawCurtain, isCurtainDrawn, openCurtain, showHandOver } from "./hand-over.js";
import { announce, attempt } from "./notices.js";
import { Project } from "./project.js";
import { showProjects } from "./projects.js";
import * as storage from "./storage.js";
import { Tools } from "./tools.js";

/** What a command writes with one of these endings goes into the project. Any other file is downloaded. */
const SOURCE = /^(scripts\/|.*\.(lua|toml|play|txt)$)/i;

export class Bench {
  /** Files that have been downloaded or opened, which commands can read until the tab is closed. */
  #loose = /** @type {Files} */ ({});
  /** @type {{ own: Files, loose: Files, all: Files } | undefined} */
  #folder;
  /** @type {KeptGame | undefined} */
  #kept;
  /**
   * Where the next game that the desk tells of is kept, if it is no new one.
   * @type {KeptGame | undefined}
   */
  #expected;
  /** @type {Standing | undefined} */
  #shown;
  #following = new AbortController();

  desk = new Desk({
    files: () => this.#allFiles(),
    stands: (standing, hasNewSave) => this.#stand(standing, hasNewSave),
    updated: (update) => this.#frame.pass(update),
    troubled: (failure, isAnswer) => this.#showTrouble(failure, isAnswer),
    printed: (lines) => this.console.print(lines.join("\n")),
    wrote: (files) => this.#takeWritten(files),
    learning: showLesson,
    recovering: () => {
      this.#expected = this.#kept;
      this.#shown = undefined;
      announce("The browser has stopped the game’s worker. The game goes on from its last move.");
    },
  });
  #frame = new BoardFrame(this.desk);
  console = new Console(this.desk);
  files = new FilePane(this);
  tools = new Tools(this);
  #gallery = new Gallery({
    start: (variant, hasBots) => attempt(this.start({ variant }, hasBots)),
    resume: (game) => attempt(this.resume(game.id)),
  });

  /** @param {Project} project */
  constructor(project) {
    this.project = project;
    this.#follow();
  }

  /**
   * The game in hand stays with the last project, and is put away.
   * @param {Project} project
   */
  turnTo(project) {
    if (project.id === this.project.id) return;
    this.project = project;
    this.#kept = undefined;
    this.#shown = undefined;
    this.#frame.remove();
    this.desk.putAway();
    this.#follow();
    document.body.classList.add("in-gallery");
  }

  async showGallery() {
    document.body.classList.add("in-gallery");
    document.title = "houserules";
    byId("back-to-game").hidden = !this.desk.standing;
    attempt(this.#gallery.showKeptGames());
    attempt(showProjects(this));
    const { files } = this.project;
    const catalogue = await this.desk.askCore({ variants: {} });
    if (document.body.classList.contains("in-gallery")) this.#gallery.showVariants(catalogue, files);
  }

  showGame() {
    this.#gallery.rest();
    document.body.classList.remove("in-gallery");
    document.title = `${this.desk.standing?.variant} · houserules`;
  }

  /**
   * @param {Recipe} recipe
   * @param {boolean} hasBots Whether they take every seat but the first.
   */
  async start(recipe, hasBots) {
    this.#gallery.rest();
    await this.desk.ask({ start: { recipe, rivals: hasBots ? byId("level", HTMLSelectElement).value : null } });
  }

  /** @param {string} name That of a special move, a house rule or a variant. */
  async tryOut(name) {
    const { recipe } = await this.desk.askCore({ try_out: { name } });
    await this.start(recipe, true);
  }

  /** @param {string} save */
  async openSave(save) {
    await this.desk.ask({ open: { save } });
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async openRecord(name, text) {
    const path = name.replace(/[^\w.]/g, "-");
    this.#loose = { ...this.#loose, [path]: text };
    await this.desk.ask({ line: `:load ${path}` });
  }

  /**
   * It says whether there is such a game.
   * @param {string} id
   */
  async resume(id) {
    /** @type {StoredGame | undefined} */
    const stored = await storage.read("games", id).catch(() => undefined);
    if (!stored) return false;
    this.turnTo(await Project.open(stored.project));
    this.#expected = new KeptGame(this.project, stored);
    await this.openSave(stored.save).finally(() => (this.#expected = undefined));
    if (this.desk.standing?.is_stale) {
      const use = () => {
        announce("");
        this.files.apply();
      };
      announce(
        "This game has earlier versions of your files. Your next edit brings in the present ones.",
        button("use files", use, "Use them now"),
      );
    }
    return true;
  }

  downloadSave() {
    const { standing, save } = this.desk;
    if (standing) download({ name: `${standing.variant}.save`, text: save });
  }

  #follow() {
    this.#following.abort();
    this.#following = new AbortController();
    const show = () => {
      byId("project-name").textContent = this.project.title;
      this.files.show();
    };
    this.project.addEventListener("change", show, { signal: this.#following.signal });
    this.files.reset();
    show();
  }

  #allFiles() {
    const own = this.project.files;
    const loose = this.#loose;
    if (this.#folder?.own !== own || this.#folder.loose !== loose)
      this.#folder = { own, loose, all: { ...loose, ...own } };
    return this.#folder.all;
  }

  /** @param {Files} files */
  #takeWritten(files) {
    for (const [path, text] of Object.entries(files)) {
      if (SOURCE.test(path)) {
        this.project.write({ [path]: text });
      } else if (!path.startsWith(".")) {
        this.#loose = { ...this.#loose, [path]: text };
        download({ name: path.replace(/^.*\//, ""), text });
      }
    }
  }

  /**
   * @param {Standing} standing
   * @param {boolean} hasNewSave
   */
  #stand(standing, hasNewSave) {
    const before = this.#shown;
    this.#shown = standing;
    if (standing.game !== before?.game) this.#beginKeeping();
    if (hasNewSave) this.#kept?.keep(standing, this.desk.save);
    if (standing.view !== before?.view) this.#renewView(standing, before);
    if (!isCurtainDrawn()) {
      const handTo = (/** @type {string | null} */ seat) => attempt(this.desk.ask({ hand_to: { seat } }));
      showHandOver(standing, { wipe: () => this.#wipe(), handTo });
    }
    byId("variant-name").textContent = standing.variant;
    this.console.showPrompt();
    this.files.show();
  }

  /**
   * @param {Standing} standing
   * @param {Standing | undefined} before
   */
  #renewView(standing, before) {
    const show = () => {
      openCurtain();
      this.#frame.renew();
    };
    const wasGuarded = standing.game === before?.game && before.hand_over;
    // When a bot takes over from one of two people, the other's view must not appear before they have the screen.
    const heir = wasGuarded && !standing.hand_over && standing.seats.find(({ name }) => name === standing.seat);
    const isAwaitingHeir = isCurtainDrawn() && standing.game === before?.game && !wasGuarded && !standing.hand_over;
    if (wasGuarded || standing.game !== before?.game) this.#wipe();
    if (heir && heir.name !== wasGuarded.holder) drawCurtain(heir, { wipe: () => this.#wipe(), handTo: show });
    else if (!isAwaitingHeir) show();
  }

  #wipe() {
    this.#frame.remove();
    this.console.wipe();
  }

  #beginKeeping() {
    const isRecovering = this.#expected !== undefined && this.#expected === this.#kept;
    if (!isRecovering) announce("");
    this.#kept = this.#expected ?? new KeptGame(this.project);
    this.#expected = undefined;
    history.replaceState(null, "");
    this.#kept.rememberInTab();
    this.showGame();
  }

  /**
   * Whoever has asked shows an answer.
   * @param {Failure} failure
   * @param {boolean} isAnswer
   */
  #showTrouble({ error, told }, isAnswer) {
    this.files.addFault(error);
    if (isAnswer) return;
    this.console.print(told, "error");
    if (byId("workshop").offsetParent === null) announce(told);
  }
}

/** @param {number | undefined} share */
function showLesson(share) {
  byId("lesson").textContent =
    share === undefined ? "" : `The bot is learning these rules: ${Math.round(100 * share)}%`;
}
