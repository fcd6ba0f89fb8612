// The built workbench, opened from `file://` in Chromium or Firefox, and a person at it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { onPath } from "../browser/programs.mjs";

const puppeteer = createRequire(new URL("../../.ci/", import.meta.url))("puppeteer-core");

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const WORKBENCH = new URL("../../target/web/index.html", import.meta.url).href;
const BINARY = process.env.HOUSERULES ?? join(ROOT, "target/debug/houserules");
/** Only a test that has failed waits this long. */
const DEADLINE = Number(process.env.DEADLINE ?? 240_000);
/** Two clicks that are nearer than this might be taken for a double click. */
const MOMENT = 400;

/** Each has a fresh profile. The shell is Chromium without its windows, which is much less work. */
export function launch(name = "chromium-headless-shell") {
  const common = { defaultViewport: { width: 1366, height: 768 }, protocolTimeout: 4 * DEADLINE };
  if (name === "firefox") {
    return puppeteer.launch({
      ...common,
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    });
  }
  const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const headless = name === "chromium-headless-shell" ? "shell" : true;
  return puppeteer.launch({ ...common, args, headless, executablePath: process.env.CHROMIUM ?? onPath(name) });
}

/** A folder in which the program runs. It is removed when the test ends. */
export class Folder {
  path = mkdtempSync(join(tmpdir(), "houserules-"));

  constructor(test) {
    test.after(() => rmSync(this.path, { recursive: true }));
  }

  write(name, content) {
    const path = join(this.path, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  read(name) {
    return readFileSync(join(this.path, name), "utf8");
  }

  /** Gives each line that it prints, as JSON. */
  run(args, input = "") {
    const env = { ...process.env, HOUSERULES_STATE: join(this.path, "state") };
    const output = execFileSync(BINARY, [...args.split(" "), "--json"], { cwd: this.path, env, input });
    return String(output).trim().split("\n").map(JSON.parse);
  }
}

/** Runs in the page. It keeps what would have been downloaded. */
function catchDownloads() {
  const blobs = new Map();
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => [...blobs.set(create(blob), blob).keys()].at(-1);
  window.downloads = [];
  HTMLAnchorElement.prototype.click = function () {
    window.downloads.push({ name: this.download, blob: blobs.get(this.href) });
  };
}

export class Maker {
  /** The test fails if the page throws, breaks its policy, or asks for anything that is not in the file. */
  static async open(test, profile, address = WORKBENCH, prepare) {
    const maker = new Maker();
    const page = await profile.newPage();
    const faults = [];
    maker.page = page;
    page.setDefaultTimeout(DEADLINE);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("dialog", (dialog) => (dialog.type() === "beforeunload" ? dialog.accept() : faults.push(dialog.message())));
    const isOwn = (url) => /^(blob|data|about):/.test(url) || url.split("#")[0] === address.split("#")[0];
    page.on("request", (request) => isOwn(request.url()) || faults.push(`it asked for ${request.url()}`));
    test.after(async () => {
      await page.close().catch(() => {});
      assert.deepEqual(faults, []);
    });
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(address);
    await page.evaluate(catchDownloads);
    return maker;
  }

  /** In a profile of its own. */
  static async fresh(test, browser, prepare) {
    return Maker.open(test, await browser.createBrowserContext(), WORKBENCH, prepare);
  }

  /** Runs a function in the browser, on the workbench's own object. */
  async peek(work, ...values) {
    const bench = await this.page.evaluateHandle(() => window.workbench.starting);
    return bench.evaluate(work, ...values);
  }

  async until(holds, what = String(holds)) {
    for (const end = Date.now() + DEADLINE; Date.now() < end; await sleep(50)) {
      const found = await holds();
      if (found) return found;
    }
    assert.fail(`this has not come: ${what}`);
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.innerText).catch(() => "");
  }

  async sees(selector, pattern) {
    await this.until(async () => pattern.test(await this.text(selector)), `${pattern} in ${selector}`);
  }

  /** A button by its id, or by its key. */
  async press(name, place = this.page) {
    await this.page.bringToFront();
    await sleep(MOMENT);
    await place.locator(name.startsWith("#") ? name : `[data-key="${name}"]`).click();
  }

  async start(variant, how = "play") {
    await this.press(`${how} ${variant}`);
    await this.board();
  }

  /** The board's page, once it shows a game. */
  board() {
    const isShowing = () => document.querySelector("#open-rules")?.disabled === false;
    return this.until(async () => {
      const frame = await (await this.page.$("#board-frame"))?.contentFrame();
      return (await frame?.evaluate(isShowing).catch(() => false)) && frame;
    }, "the board");
  }

  /** All that the board's page has, whether or not it is in sight. */
  async boardsText(selector = "body") {
    return (await this.board()).$eval(selector, (element) => element.textContent);
  }

  async position() {
    return (await this.board()).evaluate(() => window.framed.page.present);
  }

  async pressOnBoard(name) {
    await this.press(name, await this.board());
  }

  async ownMove() {
    const isMine = () => {
      const { present, composer } = window.framed.page;
      return present.state.to_move === present.state.viewer && !composer.isStale;
    };
    await this.until(async () => (await this.board()).evaluate(isMine).catch(() => false), "one's own move");
  }

  async clickCell(cell) {
    const frame = await (await this.page.$("#board-frame")).boundingBox();
    const { x, y } = await (
      await this.board()
    ).evaluate((cell) => {
      const { board } = window.framed.page;
      const { left, top } = board.canvas.getBoundingClientRect();
      return { x: board.pointOf(cell).x + left, y: board.pointOf(cell).y + top };
    }, cell);
    await sleep(MOMENT);
    await this.page.mouse.click(frame.x + x, frame.y + y);
  }

  /** Types a line into the REPL, and gives its answer. */
  async type(line) {
    await this.page.bringToFront();
    await this.page.type("#repl", line);
    await this.page.keyboard.press("Enter");
    await this.peek(({ desk }) => desk.ask({ complete: "" }));
    const last = (output) =>
      output.lastElementChild?.className === "typed" ? "" : output.lastElementChild?.textContent;
    return this.page.$eval("#output", last);
  }

  async newSpecial(name, like = "") {
    await this.press("#new-special");
    await this.page.locator("dialog[open] input").fill(name);
    await this.page.select("dialog select", like);
    await this.press("confirm");
    await this.until(() => this.peek(({ desk }, name) => desk.standing.specials.includes(name), name));
    await this.board();
  }

  /** Selects all that the editor has, and pastes another text over it. */
  async rewrite(text) {
    await this.page.bringToFront();
    await this.page.click(".cm-content");
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press("a");
    await this.page.keyboard.up("Control");
    await this.page.evaluate((text) => document.execCommand("insertText", false, text), text);
  }

  files() {
    return this.peek(({ project }) => project.files);
  }

  async download(button) {
    if (button) await this.press(button);
    const take = async () => {
      const [first] = window.downloads.splice(0);
      return first && { name: first.name, text: await first.blob.text() };
    };
    return this.until(() => this.page.evaluate(take), "a download");
  }

  async upload(path) {
    await this.press("#open");
    await (await this.page.waitForSelector("#picker")).uploadFile(path);
  }

  /** With `SCREENSHOTS=FOLDER`, tests leave pictures there for people to look at. */
  async look(name) {
    if (!process.env.SCREENSHOTS) return;
    await sleep(MOMENT);
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `workbench-${name}.png`) });
  }
}

export function special(name, rest = "") {
  return `special {
  name = "${name}",
  price = 2,
  help = "Wrecks a rival's piece.",
  args = { arg.cell("target"):enemy() },
  apply = function(game, target)
    ${rest}
    game:destroy(target)
  end,
}
`;
}
