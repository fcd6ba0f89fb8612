// A click, a drag or a swipe plays at once only the plain move.

import assert from "node:assert/strict";
import { test } from "node:test";

import { headlineOf, kindOn, marksOf, open, staged, withMouseAndTouch } from "./seeing.mjs";
import { PHONE, Program, WIDE } from "./support.mjs";

async function holding(t, device, cards) {
  const pieces = ["a1 red flag", "e2 red miner", "f2 red major", "j10 blue flag", "j9 blue miner"];
  const lines = [...pieces.map((piece) => `put ${piece}`), `pile red.hand ${cards}`, "turn red play"];
  const [red] = await open(t, await staged(t, "stratego-cards", lines), { red: device });
  return red;
}

withMouseAndTouch("one piece and then another plays no card, unless that is chosen first", async (t, device) => {
  const red = await holding(t, device, "swap");
  for (const cell of ["e2", "f2", "e2"]) await red.clickCell(cell);
  await red.drag(await red.pointOf("f2"), await red.pointOf("e2"));
  assert.deepEqual(red.sent, []);

  await red.press(red.card("swap"));
  await red.clickCell("e2");
  assert.deepEqual(await marksOf(red), { plain: [], costly: ["f2"] });
  await red.clickCell("f2");
  assert.deepEqual(red.sent, ["swap e2 f2"]);
});

withMouseAndTouch("a cell that only a card reaches is no free step", async (t, device) => {
  const red = await holding(t, device, "charge");
  await red.clickCell("e2");
  assert.deepEqual((await marksOf(red)).plain, ["d2", "e1", "e3"]);
  await red.clickCell("e4");
  await red.drag(await red.pointOf("e2"), await red.pointOf("e4"));
  assert.deepEqual(red.sent, []);

  await red.press(red.card("charge"));
  await red.clickCell("e2");
  assert((await marksOf(red)).costly.includes("e4"));
  await red.look("charge");
  await red.clickCell("e4");
  assert.deepEqual(red.sent, ["charge e2 e4"]);
});

withMouseAndTouch("a bluff is marked, and waits for the claim to be chosen", async (t, device) => {
  const lines = ["clear all", "put c7 red soldier", "put t18 blue soldier", "turn red play"];
  const [red] = await open(t, await staged(t, "triplezone-expert", lines), { red: device });
  await red.clickCell("c7");
  const { plain, costly } = await marksOf(red);
  assert(plain.includes("c8") && costly.includes("c12"));
  await red.look("bluff");
  await red.clickCell("c12");
  assert.deepEqual(red.sent, []);
  assert.match(await red.text("#prompt"), /claim/);
  await red.press("word king");
  assert.deepEqual(red.sent, ["move c7 c12 king"]);
});

withMouseAndTouch("a card that could only be discarded does not stand in the way of a move", async (t, device) => {
  const red = await holding(t, device, "mock");
  await red.press(red.card("mock"));
  assert.match(await red.text("#message"), /you will be asked/);
  assert.match(await red.text("#prompt"), /Discard: this takes your turn/);
  await red.look("discard");
  for (const cell of ["e2", "e3"]) await red.clickCell(cell);
  assert.deepEqual(red.sent, ["move e2 e3"]);
});

test("a move that nobody has asked for is not previewed under the pointer", async (t) => {
  const host = await staged(t, "chestria --seed 1", ["put c3 red fodder", "put c2 blue fodder", "turn red play"]);
  const [red] = await open(t, host, { red: WIDE });
  const lineOnHover = () => red.peek(({ composer }) => composer.lineFor("c3"));
  assert.equal(await lineOnHover(), undefined);
  await red.press("move special");
  assert.equal(await lineOnHover(), "special c3");
});

withMouseAndTouch("the other cards keep their places when one is played, and so does the board", async (t, device) => {
  const lines = ["turn black play", ...["nuke", "smiley", "nuke", "reverser"].map((card) => `give black ${card}`)];
  const host = await staged(t, "strategio-small --set players=2", lines);
  const [black] = await open(t, host, { black: device });
  const red = await Program.join(host.links.red);
  const parts = [black.card("reverser"), black.button("move circle"), black.page.locator("#board")];
  const places = () => Promise.all(parts.map((part) => part.boundingBox()));
  const before = await places();
  for (const [card, cell, reply] of [
    ["nuke", "b2", "circle j10"],
    ["smiley", "e5", "circle h8"],
  ]) {
    await black.press(black.card(card));
    await black.clickCell(cell);
    await black.pressIfThere(black.button(`thread ${card}`));
    await red.ask(reply);
    await black.settle();
    assert.deepEqual(await places(), before);
  }
});

withMouseAndTouch("a piece can be dragged straight from the army's pile", async (t, device) => {
  const [red] = await open(t, await staged(t, "stratego-barrage", []), { red: device });
  const target = await red.pointOf("e4");
  await red.drag(await red.centreOf(red.card("marshal")), target);
  assert.deepEqual(red.sent, ["place marshal e4"]);
});

const NUKE_IN_HAND = ["turn black play", "give black nuke", "put e5 red circle"];

test("a finger that scrolls from a card, or across the board, plays nothing", async (t) => {
  const [black] = await open(t, await staged(t, "strategio-small", NUKE_IN_HAND), { black: PHONE });
  const swipeToBoard = async () => {
    const target = await black.pointOf("e5");
    await black.drag(await black.centreOf(black.card("nuke")), target);
  };
  await swipeToBoard();
  await black.drag(await black.pointOf("c3"), await black.pointOf("c7"));
  await black.press(black.card("nuke"));
  await swipeToBoard();
  assert.deepEqual(black.sent, []);
  await black.press("thread nuke");
  assert.deepEqual(black.sent, ["nuke e5"]);
});

test("a double tap does not pass the preview of a special move", async (t) => {
  const [black] = await open(t, await staged(t, "strategio-small", NUKE_IN_HAND), { black: PHONE });
  await black.press(black.card("nuke"));
  await black.doubleClickAt(await black.pointOf("e5"));
  assert.deepEqual(black.sent, []);
});

withMouseAndTouch("a double click does not pass the confirmation of Resign", async (t, device) => {
  const [x] = await open(t, await staged(t, "tic-tac-toe", []), { x: device });
  await x.doubleClickAt(await x.centreOf("resign"));
  assert.equal(await headlineOf(x), "Your move");
  await x.press("play on");
  await x.press("resign");
  await x.press("confirm");
  assert.match(await headlineOf(x), /^O wins/);
});

const WALLS = `define { name = "maze", seats = { "ann", "bob" }, board = { size = "5x5" },
    on = { start = function(game) game:put("c1", "ann", "pawn") game:put("c5", "bob", "pawn") end } }
  piece { name = "pawn", moves = { step("orthogonal") } }
  move { name = "step", main = true, args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from") },
    apply = function(game, from, to) from.piece:move(to) end }
  move { name = "wall", args = { arg.cell("corner"), arg.choice("way", { "across", "down" }) }, apply = function() end }
  move { name = "bet", args = { arg.number("column", 1, 5), arg.number("row", 1, 5) }, apply = function() end }
  move { name = "rest", check = function(game) return game.round > 1 and "it is too late" end }`;

withMouseAndTouch("no button for a wall lies under the click that moves a pawn", async (t, device) => {
  const host = await staged(t, "maze.lua", [], { "maze.lua": WALLS });
  const [ann] = await open(t, host, { ann: device });
  const [from, to] = [await ann.pointOf("c1"), await ann.pointOf("c2")];
  await ann.clickAt(from);
  await ann.look("wall");
  assert.equal(await ann.page.evaluate(({ x, y }) => document.elementFromPoint(x, y).id, to), "board");
  await ann.clickAt(to);
  assert.deepEqual(ann.sent, ["step c1 c2"]);

  await (await Program.join(host.links.bob)).ask("c5 c4");
  await ann.settle();
  await ann.doubleClickAt(await ann.pointOf("a3"));
  assert.equal(ann.sent.length, 1);
  await ann.pressIfThere(ann.button("thread wall"));
  await ann.press("word down");
  assert.equal(ann.sent[1], "wall a3 down");
});

withMouseAndTouch("buttons and the board stay where they are after a move", async (t, device) => {
  const host = await staged(t, "maze.lua", [], { "maze.lua": WALLS });
  const [ann] = await open(t, host, { ann: device });
  const parts = [ann.page.locator("#board"), ...["move bet", "move rest", "undo"].map((key) => ann.button(key))];
  const places = () => Promise.all(parts.map((part) => part.boundingBox()));
  const before = await places();
  for (const cell of ["c1", "c2"]) await ann.clickCell(cell);
  assert.deepEqual(await places(), before);
  await (await Program.join(host.links.bob)).ask("rest");
  await ann.settle();
  assert.deepEqual(await places(), before);
  await ann.press("move rest");
  assert.match(await ann.text("#message"), /too late/);
});

withMouseAndTouch("where a move takes numbers, a click on a cell does not seem to choose it", async (t, device) => {
  const game = `define { name = "sums", seats = { "ann", "bob" }, board = { size = "3x3" } }
    piece { name = "stone" }
    move { name = "drop", args = { arg.number("column", 1, 3), arg.number("row", 1, 3) },
      apply = function(game, column, row) game:put(("abc"):sub(column, column) .. row, game.mover, "stone") end }`;
  const [ann] = await open(t, await staged(t, "sums.lua", [], { "sums.lua": game }), { ann: device });
  await ann.clickCell("b2");
  assert.deepEqual(await ann.peek(({ board }) => board.overlaid.picked), []);
  assert.equal(await ann.page.locator("#choices button").count(), 0);
  for (const key of ["move drop", "word 3", "word 1"]) await ann.press(key);
  assert.equal(await kindOn(ann, "c1"), "stone");
});
