// A host, a browser, and a person who uses only the mouse or a finger.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { onPath } from "./programs.mjs";

const require = createRequire(new URL("../../.ci/", import.meta.url));
const { chromium } = require("playwright-core");
const WebSocket = require("ws");

export const BINARY =
  process.env.HOUSERULES ?? fileURLToPath(new URL("../../target/debug/houserules", import.meta.url));
export const WIDE = { viewport: { width: 1280, height: 800 } };
export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const SIDEWAYS = { ...PHONE, viewport: { width: 667, height: 375 } };

/** A PNG file. */
export const RED_PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4z8DwHwAFAAH/VscvDQAAAABJRU5ErkJggg==",
  "base64",
);

let browser;
before(async () => {
  // The shell makes no window for a page, which halves the work of these tests.
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell") });
});
after(() => browser.close());

/** An empty page, which is closed when the test ends. */
export async function openPage(test, device) {
  const context = await browser.newContext(device);
  test.after(() => context.close());
  return context.newPage();
}

/** Only a test that has failed waits this long. */
const DEADLINE = 120_000;
/** Two clicks that are nearer than this, in pixels and in milliseconds, might be taken for a double click. */
const NEAR = 40;
export const MOMENT = 550;

function inTime(promise, what) {
  const late = sleep(DEADLINE, undefined, { ref: false }).then(() => assert.fail(`${what} has not come`));
  return Promise.race([promise, late]);
}

function succeeded(answer, line) {
  assert(answer.ok, `${line}: ${answer.error?.message}`);
  return answer;
}

export class Host {
  /** It is stopped when the test ends. `files` are put into its working folder. */
  static async start(test, args, files = {}) {
    const host = new Host();
    host.folder = mkdtempSync(join(tmpdir(), "houserules-"));
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(host.folder, name)), { recursive: true });
      writeFileSync(join(host.folder, name), content);
    }
    test.after(async () => {
      await host.kill();
      rmSync(host.folder, { recursive: true });
    });
    await host.run(["host", ...args.split(" "), "--port", "0"]);
    return host;
  }

  async run(args) {
    const env = { ...process.env, HOUSERULES_STATE: join(this.folder, "state") };
    this.process = spawn(BINARY, [...args, "--json"], { cwd: this.folder, env, stdio: ["pipe", "pipe", "inherit"] });
    this.lines = createInterface({ input: this.process.stdout })[Symbol.asyncIterator]();
    ({ links: this.links, address: this.address } = succeeded(await this.#read(), "host"));
  }

  async #read() {
    return JSON.parse((await inTime(this.lines.next(), "the host's answer")).value);
  }

  async try(line) {
    this.process.stdin.write(`${line}\n`);
    return this.#read();
  }

  async type(line) {
    return succeeded(await this.try(line), line);
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }
}

/** A program on a seat. Tests use it to find a legal move, and to get to the position that they are about. */
export class Program {
  #waiting = [];

  static async join(link) {
    const program = new Program();
    const { host, hash } = new URL(link);
    program.socket = new WebSocket(`ws://${host}/ws`);
    program.socket.on("message", (text) => text.includes('{"update"') || program.#waiting.shift()(JSON.parse(text)));
    program.socket.on("error", () => {});
    await inTime(once(program.socket, "open"), "the connection");
    await program.ask(hash.slice(1));
    return program;
  }

  async try(line) {
    this.socket.send(line);
    const answer = await inTime(new Promise((resolve) => this.#waiting.push(resolve)), `the answer to ${line}`);
    return answer.error?.message.includes("messages a second") ? sleep(20).then(() => this.try(line)) : answer;
  }

  async ask(line) {
    return succeeded(await this.try(line), line);
  }

  /** The choices that make a legal move of one sort, and its line. */
  async sample(offer, random) {
    const choices = [];
    for (let progress = offer; ;) {
      const cells = progress.cells.map((cell) => ({ cell, word: progress.columns ? cell.replace(/\d+/, "") : cell }));
      const values = [...cells, ...progress.words];
      if (values.length === 0) return { choices, line: progress.move };
      choices.push({ ...random(values), isForced: progress.implied !== undefined });
      progress = await this.ask(`:next ${progress.move} ${choices.at(-1).word}`);
    }
  }
}

/** A function that picks from a list, the same way for the same seed. */
export function seeded(seed) {
  return (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
}

export class Person {
  /** The moves and commands that the page has sent, which leaves out what it asks only to draw. */
  sent = [];
  #lastClick = { x: 0, y: 0, time: 0 };

  /** The test fails if the page throws, or breaks its content security policy. */
  static async open(test, link, device = WIDE) {
    const person = new Person();
    const context = await browser.newContext(device);
    const faults = [];
    person.page = await context.newPage();
    person.device = device;
    person.page.setDefaultTimeout(30_000);
    person.page.on("pageerror", (error) => faults.push(error.stack));
    // The host may be stopped while the page is still connecting, or fetching its icon.
    const isFault = (message) => message.type() === "error" && !/WebSocket|ERR_CONNECTION_/.test(message.text());
    person.page.on("console", (message) => isFault(message) && faults.push(message.text()));
    person.page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => person.#noteSent(payload)));
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await person.page.goto(link);
    await person.page.locator("#open-rules:enabled").waitFor();
    await person.settle();
    return person;
  }

  #noteSent(message) {
    const { line = "" } = message.startsWith("{") ? JSON.parse(message) : {};
    if (/^[a-z]/.test(line)) this.sent.push(line);
  }

  /** Runs a function in the browser, on the page's own object. */
  async peek(work, argument) {
    this.handle ??= await this.page.evaluateHandle(async () => (await import("./main.js")).page);
    return inTime(this.handle.evaluate(work, argument), "the page's answer");
  }

  /** Waits until the page has heard all that the host has said so far, and has acted on it. */
  async settle() {
    await this.peek(async (page) => {
      await page.composer.idle;
      await page.connection.ask("").catch(() => {});
      await page.drawing;
      await page.composer.idle;
    });
  }

  async pointOf(cell) {
    await this.page.locator("#board").scrollIntoViewIfNeeded();
    return this.peek(({ board }, cell) => {
      board.reveal(cell);
      const { x, y } = board.pointOf(cell);
      const { left, top } = board.canvas.getBoundingClientRect();
      return { x: x + left, y: y + top };
    }, cell);
  }

  async clickCell(cell) {
    if (this.device.hasTouch) await this.page.evaluate(() => scrollTo(0, 0));
    const mustZoom = await this.peek(
      ({ board }, byTouch) => board.camera.areCellsTooSmall(byTouch),
      this.device.hasTouch,
    );
    if (mustZoom) await this.clickAt(await this.pointOf(cell));
    await this.clickAt(await this.pointOf(cell));
  }

  /** A person who clicks one spot twice, and means two clicks, leaves a moment between them. */
  async clickAt({ x, y }) {
    const last = this.#lastClick;
    if (Math.hypot(x - last.x, y - last.y) < NEAR) await sleep(Math.max(last.time + MOMENT - performance.now(), 0));
    await (this.device.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    this.#lastClick = { x, y, time: performance.now() };
    await this.settle();
  }

  async doubleClickAt({ x, y }) {
    await sleep(MOMENT);
    if (this.device.hasTouch) {
      const touches = ["touchStart", "touchEnd", "touchStart", "touchEnd"];
      await this.#touch(touches.map((type) => ({ type, touchPoints: type === "touchStart" ? [{ x, y }] : [] })));
    } else {
      await this.page.mouse.dblclick(x, y, { delay: 20 });
    }
    this.#lastClick = { x, y, time: performance.now() };
    await this.settle();
  }

  /** The events are stamped as a quick finger's, however slow the machine is. */
  async #touch(events) {
    const session = await this.page.context().newCDPSession(this.page);
    const start = Date.now() / 1000;
    for (const [index, event] of events.entries()) {
      await session.send("Input.dispatchTouchEvent", { ...event, timestamp: start + index * 0.03 });
    }
    await session.detach();
  }

  async centreOf(button) {
    const element = typeof button === "string" ? this.button(button) : button;
    await element.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await element.boundingBox();
    // Cards may overlap, from the right.
    return { x: x + Math.min(width / 2, 16), y: y + height / 2 };
  }

  async drag(from, to) {
    if (this.device.hasTouch) {
      const at = (share) => [{ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }];
      // The finger comes to rest, or the page would go on scrolling, and the next tap would only stop that.
      const moves = [0.25, 0.5, 0.75, 1, 1, 1, 1, 1, 1].map((share) => ({ type: "touchMove", touchPoints: at(share) }));
      await this.#touch([{ type: "touchStart", touchPoints: at(0) }, ...moves, { type: "touchEnd", touchPoints: [] }]);
    } else {
      await this.page.mouse.move(from.x, from.y);
      await this.page.mouse.down();
      await this.page.mouse.move(to.x, to.y, { steps: 4 });
      await this.page.mouse.up();
    }
    this.#lastClick = { ...to, time: performance.now() };
    await this.settle();
  }

  button(key) {
    return this.page.locator(`button[data-key="${key}"]:visible`);
  }

  card(name) {
    return this.page.locator(`#own-piles .playable[data-key$=" ${name}"]`).first();
  }

  async press(button) {
    await this.clickAt(await this.centreOf(button));
  }

  async pressIfThere(button) {
    const isThere = (await button.count()) > 0;
    if (isThere) await this.press(button);
    return isThere;
  }

  /** Makes a move that `Program.sample` has found, with whatever the page offers for it. */
  async makeMove(offer, { choices, line }) {
    await this.settle();
    const before = this.sent.length;
    const rest = [...choices];
    if (await this.button("cancel").count()) await this.press("cancel");
    if (
      !(await this.pressIfThere(this.button(`move ${offer.name}`))) &&
      !(await this.pressIfThere(this.card(offer.name)))
    ) {
      const item = rest[0]?.item;
      if (
        item &&
        ((await this.pressIfThere(this.button(`ware ${item}`))) || (await this.pressIfThere(this.card(item))))
      )
        rest.shift();
    }
    for (const { cell, word, isForced } of rest.filter((choice) => !choice.isForced || choice === rest[0])) {
      if (cell) {
        await this.clickCell(cell);
        continue;
      }
      if (isForced && !(await this.button(`word ${word}`).count())) continue;
      if (!(await this.button(`word ${word}`).count())) await this.pressIfThere(this.button(`thread ${offer.name}`));
      if (await this.pressIfThere(this.button(`word ${word}`))) continue;
      await this.page.getByRole("spinbutton").fill(word);
      await this.press(this.page.locator("form:has([type=number]) button"));
    }
    if (this.sent.length === before) await this.press(`thread ${offer.name}`);
    assert.deepEqual(this.sent.slice(before), [line]);
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  /** With `SCREENSHOTS=FOLDER`, tests leave pictures there for people to look at. Nothing may stick out sideways. */
  async look(name) {
    const { width } = this.device.viewport;
    assert((await this.page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${name} is too wide`);
    if (!process.env.SCREENSHOTS) return;
    await sleep(MOMENT);
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`) });
  }
}
