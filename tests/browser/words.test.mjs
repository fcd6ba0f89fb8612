// The page speaks to people who click, and gives them files to keep.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { open, piecesOf, staged, withMouseAndTouch } from "./seeing.mjs";
import { BINARY, PHONE, Program } from "./support.mjs";

const FOR_TYPISTS = /\b[Tt]ype\b|`|\b[A-Z]{4,}\b|[a-z]_[a-z]/;

withMouseAndTouch("prompts are in words, and not in what would be typed", async (t, device) => {
  for (const game of ["strategio", "stratego", "triplezone-expert", "chestria", "chess"]) {
    const host = await staged(t, game, []);
    const [person] = await open(t, host, { [Object.keys(host.links)[0]]: device });
    const texts = await person.page.locator("#prompt, #notes, #moves, #legend, #shop").allTextContents();
    assert.doesNotMatch(texts.join("\n"), FOR_TYPISTS, game);
    await person.page.close();
  }
});

withMouseAndTouch("the prompt is about the plain move, and not about a rarer one", async (t, device) => {
  const host = await staged(t, "chestria --seed 1", []);
  const [red, blue] = await open(t, host, { red: device, blue: device });
  await red.clickCell("c3");
  assert.deepEqual(red.sent, ["place fodder c3"]);
  await blue.settle();
  await blue.press(blue.page.locator("#own-piles .playable").first());
  await blue.clickCell("d4");
  await red.settle();
  assert.match(await red.text("#prompt"), /^Choose one of your pieces, and then a cell/);
});

withMouseAndTouch("a card that is a move has that move's help", async (t, device) => {
  const lines = ["put e2 red miner", "put j9 blue miner", "pile red.hand charge", "turn red play"];
  const [red] = await open(t, await staged(t, "stratego-cards", lines), { red: device });
  await red.press(red.card("charge"));
  assert.match(await red.text("body"), /two or three cells straight/);
});

async function saved(person, key) {
  const [download] = await Promise.all([person.page.waitForEvent("download"), person.press(key)]);
  return readFileSync(await download.path(), "utf8");
}

withMouseAndTouch("the example of a layout can be used, and a guest can save theirs", async (t, device) => {
  const host = await staged(t, "stratego", []);
  const [blue] = await open(t, host, { blue: device });
  await blue.press("layout deploy");
  await blue.press("use");
  assert.equal((await piecesOf(blue)).length, 30);
  writeFileSync(join(host.folder, "mine.txt"), await saved(blue, "save layout"));
  const env = { ...process.env, HOUSERULES_STATE: join(host.folder, "other") };
  execFileSync(BINARY, ["play", "stratego"], { cwd: host.folder, env, input: "deploy mine.txt\nready\n" });
});

withMouseAndTouch("a guest can save the finished game", async (t, device) => {
  const host = await staged(t, "tic-tac-toe", ["put a1 x stone", "put a2 x stone"]);
  const [x] = await open(t, host, { x: device });
  await x.clickCell("a3");
  assert.match(await saved(x, "save game"), /^<!DOCTYPE html>[^]*x plays place a3/);
});

withMouseAndTouch("a card keeps its capitals, and the hand its place when one is set aside", async (t, device) => {
  const [north] = await open(t, await staged(t, "hearts --seed 1", []), { north: device });
  const hand = () => north.page.locator("#own-piles").boundingBox();
  const before = await hand();
  await north.press(north.card("AD"));
  assert.equal(await north.button("thread pass").innerText(), "Confirm: pass AD");
  await north.press("thread pass");
  assert.deepEqual(await hand(), before);
  await north.look("passing");
});

test("no seat's name is broken over two lines", async (t) => {
  const host = await staged(t, "strategio-small --set players=4 --clock 10+0 --bot blue=search:1000", []);
  const [red] = await open(t, host, { red: { ...PHONE, viewport: { width: 320, height: 568 } } });
  const heights = await red.page.locator("#seats b").evaluateAll((names) => names.map((name) => name.offsetHeight));
  assert.equal(heights.length, 4);
  assert(Math.max(...heights) < 24, String(heights));
  const isCut = (names) => names.some((name) => name.scrollWidth > name.clientWidth);
  assert.equal(await red.page.locator("#seats .names").evaluateAll(isCut), false);
  await red.look("seats");
});

withMouseAndTouch("a reload is announced, and help that is open follows it", async (t, device) => {
  const special = (help) => `special { name = "zap", help = "${help}", args = { arg.cell("at") } }`;
  const lines = ["turn x play", "give x zap"];
  const host = await staged(t, "tic-tac-toe --with ./zap.lua", lines, { "zap.lua": special("It fizzes.") });
  const [x] = await open(t, host, { x: device });
  await x.press(x.card("zap"));
  await x.press(x.page.locator("#open-rules"));
  writeFileSync(join(host.folder, "zap.lua"), special("It bangs."));
  await host.type("reload");
  await x.page.locator("#rules").getByText("It bangs.").waitFor();
  assert.match(await x.text("#message"), /rules/);
  await x.press("close");
  assert.match(await x.text("body"), /It bangs/);
  assert.doesNotMatch(await x.text("body"), /It fizzes/);
});

withMouseAndTouch("both logs number the moves alike, whatever was done in secret", async (t, device) => {
  const host = await staged(t, "night-raid --set players=2", []);
  const programs = { black: await Program.join(host.links.black), red: await Program.join(host.links.red) };
  for (const line of ["buy landmine", "buy smiley", "ready"]) await programs.black.ask(line);
  await programs.red.ask("ready");
  await programs.black.ask("landmine h8");
  await programs.red.ask("cross j10");
  const lastNumber = (person) => person.page.locator("#log .number").last().textContent();
  const [black, red] = await open(t, host, { black: device, red: device });
  assert.match(await lastNumber(black), /^\d+$/);
  assert.equal(await lastNumber(black), await lastNumber(red));
  await red.look("numbers");
});
