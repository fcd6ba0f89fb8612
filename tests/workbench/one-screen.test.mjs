// The gallery's games, against bots and between people who share the screen.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Folder, Maker, launch, special } from "./support.mjs";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function takeScreen(maker, button = "hand over") {
  await maker.press(button);
  assert.equal(await maker.page.$("#board-frame"), null);
  assert.equal(await maker.text("#output"), "");
  await maker.page.click("#repl");
  await maker.page.keyboard.type("show");
  assert.equal(await maker.page.$eval("#repl", ({ value }) => value), "");
  await maker.look("curtain");
  await maker.press("take the screen");
  return maker.position();
}

const knownOwners = ({ state }) => [...new Set(state.pieces.filter(({ kind }) => kind).map(({ owner }) => owner))];

test("the gallery has every game, with a picture", async (t) => {
  const maker = await Maker.fresh(t, browser);
  const [{ variants }] = new Folder(t).run("list");
  for (const { name } of variants) {
    const picture = await maker.page.waitForSelector(`[data-key="play ${name}"] img`);
    await picture.scrollIntoView();
    await maker.page.waitForFunction((picture) => picture.naturalWidth > 0, {}, picture);
  }
  await maker.look("gallery-end");
});

test("with hidden pieces, each person sees only their own, and only once they have taken the screen", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("stratego-duel", "together");
  await maker.type("deploy random");
  await maker.type("ready");
  await maker.sees("#hand-over", /Hand over to blue/);
  assert.deepEqual(knownOwners(await maker.position()), ["red"]);
  assert.deepEqual(knownOwners(await takeScreen(maker)), []);

  await maker.type("deploy random");
  await maker.type("ready");
  await maker.sees("#hand-over", /Hand over to red/);
  assert.deepEqual(knownOwners(await maker.position()), ["blue"]);
  assert.doesNotMatch(await maker.type("moves"), /move \w\d/);
  await maker.look("hand-over");

  await maker.page.reload();
  assert.deepEqual(knownOwners(await maker.position()), []);
  assert.deepEqual(knownOwners(await takeScreen(maker)), ["red"]);
});

test("when a bot takes a person's seat, the other's pieces wait for them behind the curtain", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("stratego-duel", "together");
  for (const seat of ["blue", "red"]) {
    await maker.type("deploy random");
    await maker.type("ready");
    assert.equal((await takeScreen(maker)).state.viewer, seat);
  }
  await maker.type("bot red easy");
  assert.equal(await maker.page.$("#board-frame"), null);
  await maker.press("take the screen");
  assert.deepEqual(knownOwners(await maker.position()), ["blue"]);
});

test("where only purchases are secret, all watch the board, and each can look at their own", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("strategio-small", "together");
  await maker.type("buy reverser");
  for (const next of ["red", "blue"]) {
    await maker.type("ready");
    assert.equal((await takeScreen(maker)).state.viewer, next);
    assert.doesNotMatch(await maker.boardsText("#log"), /reverser/i);
  }
  await maker.type("ready");
  await maker.press("hand over");
  await maker.sees("#hand-over", /Everybody may look/);
  await maker.ownMove();
  await maker.look("room");
  assert.doesNotMatch(await maker.boardsText(), /reverser/i);
  const answers = await maker.peek(({ desk }) =>
    Promise.all([":next", ":past 9", "log"].map((line) => desk.ask({ line }))),
  );
  assert.doesNotMatch(JSON.stringify([answers, await maker.position()]), /reverser/i);
  assert.match(await maker.type("holdings"), /that is a secret/);

  await takeScreen(maker, "secrets black");
  assert.match(await maker.boardsText("#own-piles"), /reverser/i);
  await maker.press("hand over");
  await maker.ownMove();
  await maker.clickCell("c3");
  await maker.pressOnBoard("thread circle");
  await maker.until(async () => /Red: your move/.test(await maker.boardsText("#headline")));
  assert.equal(await maker.page.$('[data-key="hand over"]'), null);
});

test("with no secrets there is nothing to hand over, and another game is a click away", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("tic-tac-toe", "together");
  for (const [index, cell] of ["a1", "b1", "a2", "b2", "a3"].entries()) {
    await maker.until(async () => (await maker.position()).state.pieces.length === index);
    await maker.ownMove();
    await maker.clickCell(cell);
  }
  await maker.until(async () => /X wins/.test(await maker.boardsText("#headline")));
  assert(await maker.page.$("#hand-over[hidden]"));
  await maker.pressOnBoard("again");
  await maker.until(async () => (await maker.position().catch(() => undefined))?.state.pieces.length === 0);
});

test("a seat can go to a bot, and a house rule of the stock can be switched on", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("gomoku", "together");
  const files = { "scripts/specials/zap.lua": special("zap").replace("piece.", "piece, as in `zap c3`.") };
  await maker.peek(({ project }, files) => project.write(files), files);
  await maker.press("#house-rules");
  await maker.press("rule torus");
  await maker.until(() => maker.peek(({ desk }) => desk.standing.addons.includes("torus")));
  await maker.page.waitForSelector('.misfit [data-key="rule duck"]');
  await maker.press("rule duck");
  await maker.sees(".complaint", /it is for chess/);
  await maker.page.select(".players select", "easy");
  assert.equal(await maker.page.$('.misfit [data-key="rule torus"], .misfit [data-key="rule nuke"]'), null);
  assert.equal(await maker.text('.addon:has([data-key="rule zap"]) code'), "zap c3");
  await maker.look("house-rules");
  await maker.press("close");
  await maker.until(async () => (await maker.position()).state.pieces.length === 1);
});

test("undo stops a bot that is thinking, and its move never comes", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("gomoku");
  await maker.type("bot white search:1000000");
  await maker.type("h8");
  await maker.type("undo");
  await maker.type("bot white easy");
  await maker.type("a1");
  await maker.until(async () => (await maker.position()).state.pieces.length === 2);
  assert.doesNotMatch(await maker.type("log"), /black.*h8/);
});

test("on a phone the board and the editor take turns, and nothing sticks out", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.page.setViewport({ width: 375, height: 667 });
  const fits = async (name) => {
    await maker.look(`phone-${name}`);
    assert((await maker.page.evaluate(() => document.documentElement.scrollWidth)) <= 375, name);
  };
  await maker.page.waitForSelector(".cards img[src]");
  await fits("gallery");
  await maker.start("chess");
  await fits("board");
  await maker.press("#toggle-workshop");
  await maker.newSpecial("zap");
  await fits("editor");
});
