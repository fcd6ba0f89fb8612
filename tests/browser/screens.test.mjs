// What is in sight without scrolling, on a phone either way up and in a low window.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertInSight, headlineOf, open, staged, withMouseAndTouch } from "./seeing.mjs";
import { LAPTOP, PHONE, Program, SIDEWAYS } from "./support.mjs";

async function assertOnFirstScreen(person, ...elements) {
  await person.settle();
  const always = ["#board", "#headline", "#back", "#forward"].map((id) => person.page.locator(id));
  for (const element of [...always, ...elements]) await assertInSight(element);
  assert((await always[0].boundingBox()).height > 240, "the board has room");
}

const told = (person, text) => person.page.locator("#latest").getByText(text).last();

for (const [way, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  test(`a phone that is ${way} shows a rival's pass, a refusal, help and a request`, async (t) => {
    const host = await staged(t, "go", []);
    const [black] = await open(t, host, { black: device });
    const white = await Program.join(host.links.white);
    await black.clickCell("e5");
    await white.ask("pass");
    await assertOnFirstScreen(black, told(black, "pass"), black.button("move pass"));
    await black.clickCell("e5");
    await assertOnFirstScreen(black, black.page.locator("#message"), black.button("gist"));
    await white.ask("undo");
    await assertOnFirstScreen(black, black.button("agree undo"), black.button("decline undo"));
    await black.look("first-screen");
  });

  test(`a phone that is ${way} shows the card just played, and the cards to answer with`, async (t) => {
    const pieces = ["a1 red flag", "e5 red miner", "j10 blue flag", "e6 blue major"].map((piece) => `put ${piece}`);
    const hands = ["pile red.hand attack2", "pile blue.hand defend1 swap boat"];
    const host = await staged(t, "stratego-cards", [...pieces, ...hands, "turn red play"]);
    const [blue] = await open(t, host, { blue: device });
    const red = await Program.join(host.links.red);
    for (const line of ["e5 e6", "card attack2"]) await red.ask(line);
    assert.equal(await headlineOf(blue), "Your answer");
    await assertOnFirstScreen(blue, told(blue, "attack2"), blue.card("defend1"), blue.button("move pass"));
    await blue.look("answer");
  });

  test(`a phone that is ${way} shows a claim, and the ways to answer it`, async (t) => {
    const lines = ["clear all", "put c7 red soldier", "put t18 blue soldier", "turn red play"];
    const host = await staged(t, "triplezone-expert", lines);
    const [blue] = await open(t, host, { blue: device });
    await (await Program.join(host.links.red)).ask("move c7 c12 king");
    await assertOnFirstScreen(blue, told(blue, "king"), blue.button("move allow"), blue.button("move call"));
    await blue.look("claim");
  });

  test(`a phone that is ${way} shows the moves of both rivals`, async (t) => {
    const host = await staged(t, "strategio-small", ["turn black play", "give black nuke", "give black smiley"]);
    const [black] = await open(t, host, { black: device });
    for (const [seat, line] of Object.entries({ black: "circle a1", red: "cross e5", blue: "square h8" })) {
      await (await Program.join(host.links[seat])).ask(line);
    }
    await assertOnFirstScreen(black, told(black, "cross e5"), told(black, "square h8"), black.card("nuke"));
  });
}

test("a low window shows the whole army, and the button that ends the setup", async (t) => {
  for (const game of ["stratego", "stratego-cards", "tri-tactics"]) {
    const host = await staged(t, game, []);
    const [person] = await open(t, host, { [Object.keys(host.links)[0]]: LAPTOP });
    const pieces = await person.page.locator("#own-piles .card").all();
    assert(pieces.length >= 12);
    await assertOnFirstScreen(person, ...pieces, person.button("move ready"));
    await person.look(`${game}-setup`);
  }
});

const isOnScreen = (person, cell) => person.peek(({ board }, cell) => board.camera.shows(board.pointOf(cell)), cell);

withMouseAndTouch("on a large board, arrows and the log lead to each rival's move", async (t, device) => {
  const host = await staged(t, "strategio-basic --set size=100x100", []);
  const [black] = await open(t, host, { black: device });
  const before = await black.peek(({ board }) => board.pointOf("ax50"));
  for (const [seat, line] of Object.entries({ black: "circle ax50", red: "circle b2", blue: "circle cu99" })) {
    await (await Program.join(host.links[seat])).ask(line);
  }
  await black.settle();
  assert.deepEqual(await black.peek(({ board }) => board.pointOf("ax50")), before, "the board has not moved by itself");
  await black.look("pointers");
  await black.press("pointer red");
  assert.deepEqual([await isOnScreen(black, "b2"), await isOnScreen(black, "cu99")], [true, false]);
  await black.press("pointer blue");
  assert(await isOnScreen(black, "cu99"));
  await black.press(black.page.locator("#log button", { hasText: "ax50" }));
  assert(await isOnScreen(black, "ax50"));
  await assertInSight(black.page.locator("#board"));
  assert.deepEqual(black.sent, []);
});

withMouseAndTouch("where cells are too small to choose, a click zooms in", async (t, device) => {
  const [black] = await open(t, await staged(t, "gomoku --set size=100x100", []), { black: device });
  await black.press(black.page.locator("#zoom-fit"));
  await black.clickAt(await black.pointOf("t20"));
  assert.deepEqual(black.sent, []);
  assert(await isOnScreen(black, "t20"));
  await black.clickAt(await black.pointOf("t20"));
  assert.deepEqual(black.sent, ["place t20"]);
});
