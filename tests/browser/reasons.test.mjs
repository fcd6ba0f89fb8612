// A click that plays nothing gets the reason of the move that was meant, and a risky move shows what it risks.

import assert from "node:assert/strict";

import { awaited, kindOn, marksOf, open, staged, withMouseAndTouch } from "./seeing.mjs";
import { Program } from "./support.mjs";

withMouseAndTouch("a click on a rival's protected piece says that it is protected", async (t, device) => {
  const lines = ["turn black play", "put e5 red circle", "put e6 red square"];
  const [black] = await open(t, await staged(t, "strategio-small", lines), { black: device });
  await black.clickCell("e5");
  assert.match(await black.text("#message"), /protected by red's square at e6/);
});

withMouseAndTouch("a card that cannot be played looks it, and says why", async (t, device) => {
  const lines = ["turn black play", "give black nuke", "give black steal", "give black shield"];
  const [black] = await open(t, await staged(t, "cold-war --with steal", lines), { black: device });
  const nuke = black.page.locator("#own-piles [data-key$=' nuke']");
  const look = (card) => card.evaluate((card) => ["filter", "opacity"].map((key) => getComputedStyle(card)[key]));
  assert.notDeepEqual(await look(nuke), ["none", "1"]);
  await black.press(nuke);
  assert.match(await black.text("#message"), /Nuke cannot be played: it is too early/);
  await black.look("unplayable");
  await black.press(black.page.locator("#own-piles [data-key$=' shield']"));
  assert.match(await black.text("#message"), /shield cannot be played/i);
  assert.deepEqual(black.sent, []);
});

const DOUBLE_JUMP = ["c3 black man", "g3 black man", "d4 white man", "d6 white man", "h8 white man"];

async function draughts(t, device) {
  const lines = ["clear all", ...DOUBLE_JUMP.map((piece) => `put ${piece}`), "turn black"];
  const [black] = await open(t, await staged(t, "draughts", lines), { black: device });
  return black;
}

withMouseAndTouch("a forced jump says so, and the end of a double jump can be clicked", async (t, device) => {
  const black = await draughts(t, device);
  await black.clickCell("g3");
  assert.match(await black.text("#message"), /you must jump/);
  await black.clickCell("c3");
  assert.deepEqual((await marksOf(black)).plain, ["c7", "e5"]);
  await black.clickCell("b4");
  assert.match(await black.text("#message"), /you must jump/);
  await black.clickCell("c7");
  assert.equal(await kindOn(black, "c7"), "man");
});

withMouseAndTouch("a piece can be dragged to the end of a double jump", async (t, device) => {
  const black = await draughts(t, device);
  await black.drag(await black.pointOf("c3"), await black.pointOf("c7"));
  assert.deepEqual(black.sent, ["jump c3 e5 c7"]);
});

withMouseAndTouch("a piece that cannot move gets the reason that all its moves share", async (t, device) => {
  const [white] = await open(t, await staged(t, "backgammon --seed 1", ["put bar white checker"]), { white: device });
  await white.clickCell("13");
  assert.match(await white.text("#message"), /bar/);
  await white.clickCell("bar");
  await white.look("bar");
});

const previewedRisk = ({ board }) => board.overlaid.preview?.highlights.flatMap(({ cells }) => cells);

async function aim(person, card, cell) {
  await person.press(person.card(card));
  const { x, y } = await person.pointOf(cell);
  await (person.device.hasTouch ? person.clickCell(cell) : person.page.mouse.move(x, y));
}

withMouseAndTouch("a cheap nuke and a time bomb show the area at risk", async (t, device) => {
  const lines = ["turn black play", "give black cheap-nuke", "give black time-bomb"];
  const [black] = await open(t, await staged(t, "strategio-small --with time-bomb", lines), { black: device });
  for (const card of ["cheap-nuke", "time-bomb"]) {
    await aim(black, card, "e5");
    const cells = await awaited(black, previewedRisk);
    assert(["d5", "e6", "f4"].every((cell) => cells.includes(cell)) && !cells.includes("j10"), `${card}: ${cells}`);
    await black.look(card);
    await black.press("cancel");
  }
  assert.deepEqual(black.sent, []);
});

withMouseAndTouch("a laser in fog shows its line before it is fired", async (t, device) => {
  const lines = ["turn black play", "give black laser", "put e7 red circle"];
  const [black] = await open(t, await staged(t, "night-raid", lines), { black: device });
  assert.equal(await kindOn(black, "e7"), undefined);
  await black.press(black.card("laser"));
  await black.clickCell("e5");
  await (device.hasTouch ? black.press("word n") : black.button("word n").hover());
  assert.deepEqual(await awaited(black, previewedRisk), ["e5", "e6", "e7"]);
  await black.look("laser");
  assert.deepEqual(black.sent, []);
});

withMouseAndTouch("a nuke that waits for my answer shows where it will fall", async (t, device) => {
  const lines = ["turn black play", "give black nuke", "give red shield", "put e5 red circle"];
  const host = await staged(t, "strategio-small --set players=2 --with shield", lines);
  const [red] = await open(t, host, { red: device });
  await (await Program.join(host.links.black)).ask("nuke f6");
  await red.settle();
  const cells = await red.peek(({ present }) => present.scene.highlights.flatMap(({ cells }) => cells));
  assert(cells.includes("e5") && cells.includes("g7"));
  await red.look("pending");
});
