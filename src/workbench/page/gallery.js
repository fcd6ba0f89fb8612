// The first screen: the games to start, and those to go on with.

/** @import { StoredGame } from "./storage.js" */
/** @import { Files, Listing } from "./types.js" */

import { button, byId, capitalised, fill, make } from "../../front/host/page/dom.js";
import { confirmFirst } from "./dialogs.js";
import { Helper } from "./helper.js";
import * as storage from "./storage.js";

const FEW_GAMES = 4;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @typedef {object} Means
 * @property {(variant: string, hasBots: boolean) => void} start
 * @property {(game: StoredGame) => void} resume
 */

export class Gallery {
  #means;
  #painter = new Helper();
  /** The pictures of bundled games, as addresses. */
  #thumbnails = /** @type {Map<string, string>} */ (new Map());
  /** @type {IntersectionObserver | undefined} */
  #observer;

  /** @param {Means} means */
  constructor(means) {
    this.#means = means;
  }

  /**
   * @param {{ variants: Listing[] }} catalogue
   * @param {Files} files
   */
  showVariants({ variants }, files) {
    this.rest();
    this.#observer = new IntersectionObserver((entries, observer) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        observer.unobserve(target);
        if (target instanceof HTMLImageElement) this.#paint(target, files);
      }
    });
    const families = [...new Set(variants.map(({ family }) => family ?? ""))];
    /** @param {string} family */
    const section = (family) => {
      const cards = variants.filter((variant) => (variant.family ?? "") === family).map((one) => this.#card(one));
      return make("section", "", make("h2", "", family), make("ul", "cards", ...cards));
    };
    fill(byId("variants"), ...families.map(section));
  }

  /** Leaves the machine to the game. */
  rest() {
    this.#observer?.disconnect();
    this.#painter.stop();
  }

  async showKeptGames(showsAll = false) {
    const games = await storage.all("games").catch(() => []);
    const rows = games.slice(0, showsAll ? Infinity : FEW_GAMES).map((game) => this.#row(game, showsAll));
    const more =
      rows.length < games.length && button("all games", () => this.showKeptGames(true), `All ${games.length}`);
    fill(byId("kept-games"), make("h2", "", "Your games"), make("ul", "", ...rows), more);
    byId("kept-games").hidden = games.length === 0;
  }

  /**
   * @param {StoredGame} game
   * @param {boolean} showsAll
   */
  #row(game, showsAll) {
    const facts = make("span", "", `${game.summary} · ${WHEN.format(game.time)}`);
    const resume = button("resume", () => this.#means.resume(game), make("b", "", game.variant), facts);
    const remove = () => storage.remove("games", game.id).then(() => this.showKeptGames(showsAll));
    const askToRemove = () => confirmFirst(`Delete this game of ${game.variant}?`, "Delete", remove);
    return make("li", "", resume, button("delete game", askToRemove, "Delete"));
  }

  /** @param {Listing} listing */
  #card({ name, about, source }) {
    const picture = Object.assign(make("img", ""), { alt: "" });
    Object.assign(picture.dataset, { variant: name, source });
    const known = source === "bundled" && this.#thumbnails.get(name);
    if (known) picture.src = known;
    else this.#observer?.observe(picture);
    const title = make("b", "", capitalised(name.replaceAll("-", " ")));
    const play = button(`play ${name}`, () => this.#means.start(name, true), picture, title, make("span", "", about));
    const share = button(`together ${name}`, () => this.#means.start(name, false), "With friends at this screen");
    return make("li", "", play, share);
  }

  /**
   * A game that cannot be pictured says why when it is started.
   * @param {HTMLImageElement} picture
   * @param {Files} files
   */
  async #paint(picture, files) {
    const { variant = "", source } = picture.dataset;
    const answer = await this.#painter.ask({ thumbnail: { variant } }, files).catch(() => undefined);
    if (!answer) return;
    picture.src = `data:image/svg+xml,${encodeURIComponent(answer.svg)}`;
    if (source === "bundled") this.#thumbnails.set(variant, picture.src);
  }
}
