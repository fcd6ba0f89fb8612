// The page in Firefox, and against what Safari 16 has.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { onPath } from "./programs.mjs";
import { lackedInScripts, lackedInStyles } from "./safari.mjs";
import { Host, MOMENT, WIDE } from "./support.mjs";

const puppeteer = createRequire(new URL("../../.ci/", import.meta.url))("puppeteer-core");

/** The workbench is left out, as it is made for browsers that can compress a link. */
function sourcesWith(extension) {
  const folder = fileURLToPath(new URL("../../src", import.meta.url));
  const isWanted = (name) => name.endsWith(extension) && !name.startsWith("workbench");
  const names = readdirSync(folder, { recursive: true }).filter(isWanted);
  assert.notEqual(names.length, 0);
  return names.map((name) => join(folder, name));
}

test("the page uses nothing that Safari 16 lacks", () => {
  assert.deepEqual(lackedInScripts(sourcesWith(".js")), []);
  // A browser that ignores `@page` prints the kit for paper with margins of its own.
  assert.deepEqual(sourcesWith(".css").flatMap(lackedInStyles), ["page"]);
});

test("that check finds methods, globals, syntax and styles that are too new", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "houserules-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const written = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
  const script = written(
    "new.js",
    `const pen = document.createElement("canvas").getContext("2d");
    pen?.reset();
    Object.groupBy([1].toSorted(), String);
    URL.canParse("a");
    new Set([1]).union(new Set());
    new OffscreenCanvas(1, 1);
    /(?<=a)b/.test("ab");`,
  );
  const lacked = [`the syntax of ${script}`, "reset", "groupBy", "canParse", "union", "OffscreenCanvas"];
  assert.deepEqual(lackedInScripts([script]), lacked);
  const style = written(
    "new.css",
    "a:popover-open {\n  text-wrap: balance;\n  color: color-mix(in srgb, red, tan);\n}",
  );
  assert.deepEqual(lackedInStyles(style), ["text-wrap", "popover-open", "color-mix"]);
});

/** One seat's page in Firefox, which Playwright cannot drive as Debian builds it. */
async function openInFirefox(browser, link, faults) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  await page.setViewport(WIDE.viewport);
  await page.goto(link);
  const own = await page.evaluateHandle(async () => (await import(new URL("main.js", location.href))).page);
  const clickCell = async (cell) => {
    const { x, y } = await own.evaluate(({ board }, cell) => {
      const { left, top } = board.canvas.getBoundingClientRect();
      return { x: board.pointOf(cell).x + left, y: board.pointOf(cell).y + top };
    }, cell);
    await page.mouse.click(x, y);
  };
  const move = async (madeSoFar, from, to) => {
    await page.bringToFront();
    const isUpToDate = (own, count) =>
      document.querySelectorAll("#log button").length === count && !own.composer.isStale;
    await page.waitForFunction(isUpToDate, {}, own, madeSoFar);
    // To pick up a piece that has only just been put down would be a double click.
    await sleep(MOMENT);
    await clickCell(from);
    await page.waitForFunction((own, to) => own.board.overlaid.targets.has(to), {}, own, to);
    await clickCell(to);
  };
  return { page, own, move };
}

const isAtRest = ({ board }) => board.motion.frame(board.camera.geometry, board.position.scene).flights.length === 0;

/** The colour of the piece on a cell, in the next frame. A white piece has black lines, so one pixel cannot tell. */
async function inkOn({ board }, cell) {
  await new Promise((resolve) => requestAnimationFrame(resolve));
  const side = board.camera.scale * board.camera.geometry.side;
  const { x, y } = board.pointOf(cell);
  const { data } = board.canvas.getContext("2d").getImageData(x - side / 4, y - side / 4, side / 2, side / 2);
  const pixels = Array.from({ length: data.length / 4 }, (_, index) => data.slice(4 * index, 4 * index + 3));
  const shareOf = (isLike) => pixels.filter((pixel) => pixel.every(isLike)).length / pixels.length;
  if (shareOf((channel) => channel > 200) > 0.1) return "white";
  if (shareOf((channel) => channel < 100) > 0.1) return "black";
  return "none";
}

test("a whole game of chess is played by clicks in Firefox, and its pieces are drawn", async (t) => {
  const host = await Host.start(t, "chess");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
  });
  t.after(() => browser.close());
  const faults = [];
  const white = await openInFirefox(browser, host.links.white, faults);
  const black = await openInFirefox(browser, host.links.black, faults);
  const moves = ["e2 e4", "e7 e5", "f1 c4", "b8 c6", "d1 h5", "g8 f6", "h5 f7"];
  for (const [index, move] of moves.entries()) await (index % 2 ? black : white).move(index, ...move.split(" "));
  await white.page.waitForFunction(() => document.querySelector("#headline").textContent.startsWith("White wins"));

  await white.page.waitForFunction(isAtRest, {}, white.own);
  assert.equal(await white.own.evaluate(inkOn, "f7"), "white");
  assert.equal(await white.own.evaluate(inkOn, "g7"), "black");
  assert.equal(await white.own.evaluate(inkOn, "h5"), "none");
  if (process.env.SCREENSHOTS) await white.page.screenshot({ path: join(process.env.SCREENSHOTS, "firefox.png") });
  assert.deepEqual(faults, []);
});
