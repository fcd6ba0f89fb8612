// Steps through the games on a page. The arrow keys go to the one that is open.

/**
 * One position, with only what has changed since the one before.
 * @typedef {object} Frame
 * @property {string} told what has led to it
 * @property {string} notes
 * @property {string} [edges] SVG
 * @property {[number, string][]} cells each cell's number and its SVG
 * @property {[number, string][]} [piles] the same for piles
 */

/** @type {Record<string, number | undefined>} */
const STEPS_OF_KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

class Replay {
  /** @param {Element} root */
  constructor(root) {
    this.root = root;
    /** @type {Frame[]} */
    this.frames = JSON.parse(this.part("frames").textContent ?? "[]");
    this.now = 0;
    /** @type {Map<string, string>} the SVG that each place on the board has now */
    this.drawn = new Map();
    this.slider = /** @type {HTMLInputElement} */ (this.part("step"));

    for (const [index, frame] of this.frames.entries()) {
      const line = this.part("log").appendChild(document.createElement("li"));
      line.textContent = frame.told;
      line.onclick = () => this.go(index);
    }
    this.slider.max = String(this.frames.length - 1);
    this.slider.oninput = () => this.go(this.slider.valueAsNumber);
    this.part("first").onclick = () => this.go(0);
    this.part("back").onclick = () => this.go(this.now - 1);
    this.part("next").onclick = () => this.go(this.now + 1);
    this.part("last").onclick = () => this.go(Infinity);
  }

  /** @param {string} name */
  part(name) {
    return /** @type {HTMLElement} */ (this.root.querySelector(`.${name}`));
  }

  /**
   * @param {string} selector
   * @param {string} shape
   */
  draw(selector, shape) {
    if (this.drawn.get(selector) === shape) return;
    this.drawn.set(selector, shape);
    const place = this.root.querySelector(selector);
    // eslint-disable-next-line no-restricted-properties -- the program has drawn this, and escaped the text in it
    if (place) place.innerHTML = shape;
  }

  /** @param {number} target */
  go(target) {
    this.now = Math.max(0, Math.min(this.frames.length - 1, target));
    const past = this.frames.slice(0, this.now + 1);
    for (const [cell, shape] of new Map(past.flatMap((frame) => frame.cells))) {
      this.draw(`[data-cell="${cell}"]`, shape);
    }
    const piles = new Map(past.flatMap((frame) => frame.piles ?? []));
    for (const pile of new Set(this.frames.flatMap((frame) => frame.piles ?? []).map(([pile]) => pile))) {
      this.draw(`[data-pile="${pile}"]`, piles.get(pile) ?? "");
    }
    this.draw(".edges", past.findLast((frame) => "edges" in frame)?.edges ?? "");
    this.part("notes").textContent = this.frames[this.now]?.notes ?? "";
    this.slider.valueAsNumber = this.now;

    const log = this.part("log");
    const line = /** @type {HTMLElement} */ (log.children[this.now]);
    log.querySelector(".now")?.classList.remove("now");
    line.classList.add("now");
    log.scrollTop = line.offsetTop - log.clientHeight / 2;
  }
}

const replays = Array.from(document.querySelectorAll(".replay"), (root) => new Replay(root));
for (const replay of replays) replay.go(Number(location.hash.slice(1)) || 0);

document.onkeydown = (key) => {
  const steps = STEPS_OF_KEYS[key.key];
  const open = replays.find((replay) => !replay.root.closest("details:not([open])"));
  // On a longer page Home and End are for scrolling, unless the game has the focus.
  const isForThePage = !Number.isFinite(steps) && replays.length > 1 && !open?.root.contains(document.activeElement);
  if (!steps || !open || isForThePage) return;
  key.preventDefault();
  open.go(open.now + steps);
};

// A link to a game unfolds it.
for (const link of document.querySelectorAll("a[href^='#']")) {
  const game = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
  link.addEventListener("click", () => game?.setAttribute("open", ""));
}
