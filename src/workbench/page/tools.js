// The buttons for `check`, scenarios, `review` and `price`, their progress, and their reports.

/** @import { Child } from "../../front/host/page/dom.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Files, Recipe } from "./types.js" */

import { download } from "../../front/host/page/download.js";
import { button, byId, make } from "../../front/host/page/dom.js";
import { Refused } from "./core.js";
import { doJobs, shareRun } from "./crew.js";
import { choice, closeDialog, field, form, openDialog } from "./dialogs.js";
import { addonOf, pair } from "./house-rules.js";
import { announce, attempt } from "./notices.js";

/** @typedef {{ signal: AbortSignal, wrote: (files: Files) => void }} Means */

const LARGEST_SEED = 1e12;
const NOTHING_TO_PRICE =
  "This game has no special move to price. Press “New special move”, or add one under “Players and rules”.";
const OF_SCENARIOS =
  "A scenario is a file of moves, and of what they should lead to. Each new rule comes with one for what it did at first, so edit that too when you change the rule.";

export class Tools {
  #bench;
  /** @type {AbortController | undefined} */
  #running;
  /** @type {(() => void) | undefined} */
  #showReport;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    byId("check").addEventListener("click", () => this.#begin("Check", (means) => this.#check(means)));
    byId("scenarios").addEventListener("click", () => this.#begin("Scenarios", (means) => this.#test(means)));
    byId("review").addEventListener("click", () => this.#askAboutReview());
    byId("price").addEventListener("click", () => this.#askAboutPrice());
    byId("stop").addEventListener("click", () => this.#running?.abort());
    byId("last-report").addEventListener("click", () => this.#showReport?.());
  }

  /** @returns {Recipe} */
  get #recipe() {
    return this.#bench.desk.standing?.recipe ?? { variant: "" };
  }

  /**
   * @param {string} title
   * @param {(means: Means) => Promise<Child[]>} work Gives its report.
   */
  #begin(title, work) {
    const { project, files } = this.#bench;
    const running = new AbortController();
    const run = async () => {
      try {
        const report = await work({ signal: running.signal, wrote: (written) => project.write(written) });
        this.#showReport = () => openDialog(title, ...report);
        // Somebody may be in the middle of something else by now.
        const isBusy = document.querySelector("dialog[open], #editor:focus-within, #repl:focus");
        if (isBusy) announce(`${title} is done.`, button("show report", this.#showReport, "Show the report"));
        else this.#showReport();
      } catch (cause) {
        if (cause instanceof Refused) files.addFault(cause.failure.error);
        throw cause;
      } finally {
        this.#showRunning(undefined);
      }
    };
    closeDialog();
    this.#showRunning(running);
    this.#showProgress(`${title}: starting`);
    attempt(run());
  }

  /** @param {AbortController | undefined} running */
  #showRunning(running) {
    this.#running = running;
    byId("tool-buttons").hidden = running !== undefined;
    byId("running").hidden = running === undefined;
    byId("last-report").hidden = !this.#showReport;
  }

  /**
   * @param {string} words
   * @param {number} [share]
   */
  #showProgress(words, share) {
    byId("progress-words").textContent = words;
    if (share === undefined) byId("progress").removeAttribute("value");
    else byId("progress", HTMLProgressElement).value = share;
  }

  /**
   * @param {object[]} requests
   * @param {Means} means
   */
  #doJobs(requests, means) {
    /** @param {number} done */
    const progress = (done) => this.#showProgress(`${done} of ${requests.length} done`, done / requests.length);
    return doJobs(requests, this.#bench.project.files, { ...means, progress });
  }

  /**
   * The game in hand, and each rule or variant of the project that it does not use.
   * @param {Means} means
   */
  async #check(means) {
    const { project, desk, files } = this.#bench;
    files.clearFaults();
    const isTarget = (/** @type {string} */ path) => addonOf(path) || /^variants\/[^/]+\.toml$/.test(path);
    const others = Object.keys(project.files).filter((path) => isTarget(path) && !desk.standing?.paths.includes(path));
    const recipes = [this.#recipe, ...others.map((path) => ({ variant: `./${path}` }))];
    const outcomes = await this.#doJobs(
      recipes.map((recipe) => ({ check: { recipe } })),
      means,
    );
    for (const fault of outcomes.flatMap((outcome) => outcome?.errors ?? [])) files.addFault(fault);
    return outcomes.map((outcome, index) => {
      if (outcome === undefined) return line("", `${recipes[index]?.variant}: stopped`);
      if (outcome instanceof Refused) return line("failed", outcome.failure.told);
      return line(outcome.errors.length > 0 ? "failed" : "passed", outcome.told);
    });
  }

  /** @param {Means} means */
  async #test(means) {
    const { project, files } = this.#bench;
    const paths = Object.keys(project.files).filter((path) => /\.play$/i.test(path));
    if (paths.length === 0) throw Refused.because("there is no scenario yet; each new special move comes with one");
    const outcomes = await this.#doJobs(
      paths.map((path) => ({ scenario: { path } })),
      means,
    );
    const failures = outcomes.filter((outcome) => outcome instanceof Refused).map(({ failure }) => failure);
    const stopped = outcomes.filter((outcome) => outcome === undefined).length;
    for (const { error } of failures) files.addFault(error);
    const counts = `${paths.length - failures.length - stopped} passed, ${failures.length} failed`;
    const summary = line(
      failures.length + stopped > 0 ? "" : "passed",
      stopped ? `${counts}, ${stopped} not run` : counts,
    );
    return [
      summary,
      ...failures.map(({ told }) => line("failed", told)),
      failures.length > 0 && make("p", "aside", OF_SCENARIOS),
    ];
  }

  #askAboutReview() {
    const minutes = choice([
      ["0.5", "A first look"],
      ["2", "The usual review, which takes about four times as long"],
      ["8", "A thorough one, which takes about four times as long again"],
    ]);
    const begin = async () => this.#share("Review", { review: { minutes: Number(minutes.value) } });
    const about = make("p", "", "Bots play this game many times, and look for its flaws. You can play on meanwhile.");
    openDialog("Is it any good?", form("Review it", begin, about, field("Effort", minutes)));
  }

  #askAboutPrice() {
    const { desk, files } = this.#bench;
    const specials = desk.standing?.specials ?? [];
    if (specials.length === 0) {
      openDialog("What should it cost?", make("p", "", NOTHING_TO_PRICE));
      return;
    }
    const inHand = specials.find((name) => name === addonOf(files.path ?? ""));
    const only = choice([["", "Every special move"], ...specials.map((name) => pair(name, name))], inHand ?? "");
    const margin = choice([
      ["8", "Roughly, to within 8 points of win rate"],
      ["5", "To within 5 points"],
      ["3", "To within 3 points, which takes seven times as long as 8"],
    ]);
    const begin = async () =>
      this.#share("Price", { price: { only: only.value ? [only.value] : [], margin: Number(margin.value) } });
    const about = make(
      "p",
      "",
      "Bots play with special moves dealt at random, and count who wins. You can play on meanwhile.",
    );
    openDialog(
      "What should it cost?",
      form("Price it", begin, about, field("Price", only), field("How closely", margin)),
    );
  }

  /**
   * @param {string} title
   * @param {object} run
   */
  #share(title, run) {
    const { variant = "" } = this.#bench.desk.standing ?? {};
    const plan = { run, recipe: this.#recipe, seed: Math.floor(Math.random() * LARGEST_SEED) };
    this.#begin(title, async (means) => {
      this.#showProgress("The bots are learning the game");
      const { page } = await shareRun(plan, this.#bench.project.files, {
        ...means,
        progress: ({ games, expected, remark }) => {
          const all = Math.max(games, expected);
          this.#showProgress([`${games} of about ${all} games`, remark].filter(Boolean).join(", "), games / all);
        },
      });
      const frame = Object.assign(make("iframe", ""), { title });
      frame.sandbox.add("allow-scripts");
      // Its links to its own parts would otherwise lead to the workbench.
      frame.srcdoc = `<base href="about:srcdoc">${page}`;
      const save = () => download({ name: `${variant}-${title.toLowerCase()}.html`, text: page });
      return [frame, make("div", "buttons", button("download report", save, "Download this page"))];
    });
  }
}

/**
 * @param {"" | "passed" | "failed"} sort
 * @param {string} text
 */
function line(sort, text) {
  return make("pre", `outcome ${sort}`, text);
}
