// Pictures, colours and motion, as they reach the screen.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { awaited, colorAt, colorDistance, open, staged, withMouseAndTouch } from "./seeing.mjs";
import { Program, RED_PIXEL } from "./support.mjs";

/** A picture comes after the position that shows it. */
async function assertColor(person, cell, wanted, offset) {
  for (let tries = 0; tries < 300 && colorDistance(await colorAt(person, cell, offset), wanted) > 8; tries++) {
    await sleep(100);
  }
  const color = await colorAt(person, cell, offset);
  assert(colorDistance(color, wanted) <= 8, `${cell} is ${color}`);
}

withMouseAndTouch("an SVG and a PNG are drawn, no script in them runs, and nothing is fetched", async (t, device) => {
  const files = {
    "own.toml": `extends = "tic-tac-toe"\n[board]\ncolor = "#102030"\n[pieces.stone]\npicture = { x = "x.svg", o = "o.png" }`,
    "o.png": RED_PIXEL,
    "x.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="top.hasRun = true">
      <script>top.hasRun = true</script><image href="/fetched.png"/><rect width="9" height="9" fill="#00ff00"/></svg>`,
  };
  const host = await staged(t, "own.toml", [], files);
  const [x] = await open(t, host, { x: device });
  const fetched = [];
  x.page.on("request", (request) => request.url().startsWith("data:") || fetched.push(request.url()));
  for (const line of ["put a1 x stone", "put c3 o stone"]) await host.type(line);
  await assertColor(x, "a1", [0, 255, 0]);
  await assertColor(x, "c3", [255, 0, 0]);
  await assertColor(x, "b2", [0x10, 0x20, 0x30], { right: 0.3, down: 0.3 });
  assert.equal(await x.page.evaluate(() => window.hasRun), undefined);
  assert.deepEqual(fetched, []);
});

withMouseAndTouch("lines go through the cells where stones stand on the crossings", async (t, device) => {
  const own = `extends = "gomoku"\n[board]\nsize = "5x5"\npicture = false\ncrossings = true
    color = "#ffffff"\nline_color = "#000000"`;
  const [watcher] = await open(t, await staged(t, "own.toml", [], { "own.toml": own }), { watch: device });
  await assertColor(watcher, "c3", [255, 255, 255], { right: 0.5, down: 0.25 });
  assert(colorDistance(await colorAt(watcher, "c3", { right: 0.25 }), [255, 255, 255]) > 100);
});

withMouseAndTouch("a king in check is marked", async (t, device) => {
  const host = await staged(t, "chess", ["as referee", "e4", "f6"]);
  const [black] = await open(t, host, { black: device });
  const corner = { right: 0.4, down: -0.4 };
  const calm = await colorAt(black, "e8", corner);
  await host.type("Qh5");
  await black.settle();
  assert(colorDistance(await colorAt(black, "e8", corner), calm) > 40);
  assert.match(await black.text("#legend"), /in check/);
  await black.look("check");
});

withMouseAndTouch("fog and protection have colours of their own", async (t, device) => {
  const lines = ["turn red play", "put c3 black square"];
  const [black] = await open(t, await staged(t, "night-raid", lines), { black: device });
  const corner = { right: 0.3, down: 0.2 };
  const [fog, protection] = [await colorAt(black, "j10", corner), await colorAt(black, "c4", corner)];
  assert(colorDistance(fog, protection) > 60, `${fog} and ${protection}`);
  await black.look("fog");
});

withMouseAndTouch("a piece slides, and a fight is shown", async (t, device) => {
  const pieces = ["a1 red flag", "a2 red scout", "e5 red miner", "j10 blue flag", "j9 blue scout", "e6 blue major"];
  const host = await staged(t, "stratego", [...pieces.map((piece) => `put ${piece}`), "turn blue play"]);
  const [red] = await open(t, host, { red: device });
  await (await Program.join(host.links.blue)).ask("j9 j5");
  const slide = await awaited(red, ({ board }) => board.motion.journeys[0]);
  assert.deepEqual([slide.from, slide.to, slide.tile.hidden], ["j9", "j5", true]);

  for (const cell of ["e5", "e6"]) await red.clickCell(cell);
  const { fighters } = await awaited(red, ({ board }) => board.motion.fights[0]?.fight);
  const outcomes = fighters.map(({ tile, fell }) => [tile.face.label, fell]);
  assert.deepEqual(outcomes, [
    ["3", true],
    ["7", false],
  ]);
  assert.equal(await red.page.locator("#log .fight .token").count(), 2);
  await red.look("fight");
});

withMouseAndTouch("a game with no board gives the room to its cards", async (t, device) => {
  const [north] = await open(t, await staged(t, "hearts --seed 1", []), { north: device });
  const cards = north.page.locator("#own-piles img[src]");
  await cards.nth(12).waitFor();
  assert((await cards.first().boundingBox()).width >= (device.hasTouch ? 60 : 90));
});
