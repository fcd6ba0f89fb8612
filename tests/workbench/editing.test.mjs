// The editor, the REPL and the tools, and scripts that go wrong.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Folder, Maker, launch, special } from "./support.mjs";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** In the middle of a game against a bot, with one copy of `zap` in hand, whose file is in the editor. */
async function makerOfZap(t) {
  const maker = await Maker.fresh(t, browser);
  await maker.start("gomoku");
  await maker.type("h8");
  await maker.ownMove();
  await maker.newSpecial("zap");
  await maker.rewrite(special("zap"));
  await maker.sees("#verdict", /The game has these rules/);
  return maker;
}

async function rivalsCell(maker) {
  await maker.ownMove();
  const { state } = await maker.position();
  return state.pieces.find(({ owner }) => owner !== state.viewer).at;
}

const markedLines = (maker) =>
  maker.page.$$eval(".cm-line:has(.cm-lintRange-error)", (lines) => lines.map((line) => line.textContent.trim()));

test("an error is marked on its line, and the last good rules stay", async (t) => {
  const maker = await makerOfZap(t);
  await maker.rewrite(special("zap", "local = 3"));
  await maker.sees("#verdict", /zap.lua:7 [^]*keeps the last rules/);
  assert.deepEqual(await markedLines(maker), ["local = 3"]);
  await maker.look("error");
  const cell = await rivalsCell(maker);
  assert.doesNotMatch(await maker.type(`zap ${cell}`), /error|refused/);

  await maker.rewrite(special("zap", 'game:say("once more")'));
  await maker.sees("#verdict", /The game has these rules/);
  assert.deepEqual(await markedLines(maker), []);
  await maker.until(async () => (await maker.boardsText("#log")).includes("once more"));
});

test("an endless script is stopped at its line, as it loads and as it is played, and the page answers meanwhile", async (t) => {
  const maker = await makerOfZap(t);
  await maker.rewrite(`while true do end\n${special("zap")}`);
  await maker.press("#open");
  await maker.sees("dialog[open]", /A save, a pack/);
  await maker.press("close");
  await maker.sees("#verdict", /zap.lua:1 the script was stopped/);

  await maker.rewrite(special("zap", "while true do pcall(error) end"));
  await maker.sees("#verdict", /The game has these rules/);
  assert.match(await maker.type(`zap ${await rivalsCell(maker)}`), /the script was stopped/);
  assert.deepEqual(await markedLines(maker), ["while true do pcall(error) end"]);
  await maker.type("a1");
  await maker.until(async () => (await maker.position()).state.pieces.length === 4);
});

test("an error that a bot meets in its own worker is marked too", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("gomoku");
  await maker.newSpecial("zap");
  await maker.rewrite(`${special("zap")}part {\n  evaluate = function() return missing() end,\n}`);
  await maker.sees("#verdict", /The game has these rules/);
  await maker.type("ready");
  await maker.ownMove();
  await maker.type("h8");
  await maker.sees("#verdict", /zap.lua:12/);
  assert.deepEqual(await markedLines(maker), ["evaluate = function() return missing() end,"]);
});

test("a script that nests too deeply or eats memory costs only its own line", async (t) => {
  const maker = await makerOfZap(t);
  const greedy = [
    "local function f() return 1 + f() end f()",
    "local function f() return string.gsub('a', 'a', f) end f()",
    "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e5) .. i end",
  ];
  for (const code of greedy) assert.match(await maker.type(`lua ${code}`), /^error/, code);
  assert(await maker.page.$("#notice[hidden]"));
  assert.equal(await maker.type("lua 6 * 7"), "42");
});

test("edits that refuse a past move go on from the position, and add one step between them", async (t) => {
  const maker = await makerOfZap(t);
  await maker.type(`zap ${await rivalsCell(maker)}`);
  await maker.ownMove();
  const { pieces } = (await maker.position()).state;
  for (const round of [1, 2, 3]) {
    await maker.rewrite(special("zap").replace("apply =", `check = function() return "never ${round}" end,\napply =`));
    await maker.until(() => maker.peek(({ desk }, words) => desk.save.includes(words), `never ${round}`));
  }
  assert.deepEqual((await maker.position()).state.pieces, pieces);
  const save = await maker.peek(({ desk }) => desk.save);
  assert.equal(save.match(/:reload here/g).length, 1);
  assert.doesNotMatch(save, /never [12]/);
});

test("the editor completes the interface, and explains it", async (t) => {
  const maker = await makerOfZap(t);
  const offered = async (text, typed) => {
    await maker.rewrite(text);
    await maker.page.keyboard.type(typed, { delay: 30 });
    await maker.page.waitForSelector(".cm-completionInfo");
    return maker.text(".cm-tooltip-autocomplete");
  };
  assert.match(await offered("", "game:destr"), /^destroy[^]*game:destroy\(/);
  await maker.look("completion");
  assert.match(await offered("special {\n  ", "coold"), /^cooldown[^]*special \{ cooldown \}/);
  assert.match(await offered("", "target:insi"), /cell:inside/);

  await maker.rewrite("game:eliminate(seat)");
  const { x, y } = await (await maker.page.$(".cm-line")).boundingBox();
  await maker.page.mouse.move(x + 80, y + 8);
  await maker.sees(".cm-tooltip-hover", /game:eliminate\(/);

  await maker.press("#reference");
  await maker.page.locator("dialog[open] input").fill("cooldown");
  await maker.sees(".reference", /^[^]{0,900}$/);
  assert.match(await maker.text(".reference"), /special \{ cooldown \}/);
});

test("a new special move can start from each one in the stock", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("strategio-small");
  const [{ specials }] = new Folder(t).run("list");
  await maker.press("#new-special");
  await maker.page.waitForSelector("dialog[open] option");
  const offered = await maker.page.$$eval("dialog option", (options) => options.map(({ value }) => value));
  assert.deepEqual(offered, ["", ...specials.map(({ name }) => name)]);
  await maker.press("close");

  await maker.newSpecial("big-bang", "nuke");
  assert.match(await maker.text(".cm-content"), /name = "big-bang"/);
  await maker.press("#scenarios");
  await maker.sees("dialog[open]", /1 passed, 0 failed/);
});

test("check and scenarios show what is wrong, and mark it", async (t) => {
  const maker = await makerOfZap(t);
  await maker.press("#check");
  await maker.sees("dialog[open]", /gomoku.*: ok/);
  await maker.press("close");
  await maker.rewrite(special("zap", "game:explode()"));
  await maker.sees("#verdict", /The game has these rules/);
  await maker.press("#check");
  await maker.sees("dialog[open]", /zap.lua:7[^]*the Scenarios button shows it again/);
  await maker.look("check");
  await maker.press("close");
  assert.deepEqual(await markedLines(maker), ["game:explode()"]);
  await maker.press("#scenarios");
  await maker.sees("dialog[open]", /0 passed, 2 failed/);
  await maker.sees("dialog[open]", /zap.play:\d+/);
  await maker.sees("dialog[open]", /-error.play:\d+/);
});

test("a run that is stopped reports on the games so far, and the game goes on meanwhile", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("tic-tac-toe");
  await maker.press("#review");
  await maker.page.select("dialog select", "2");
  await maker.press("confirm");
  await maker.type("b2");
  await maker.until(async () => (await maker.position()).state.pieces.length === 2);
  await maker.sees("#progress-words", /[3-9]\d\d of about \d+ games/);
  await maker.look("running");
  await maker.press("#stop");
  const report = await (await maker.page.waitForSelector("dialog[open] iframe")).contentFrame();
  assert.match((await maker.download("download report")).text, /stopped|interrupted/i);
  await report.locator('a[href^="#"]').click();
  await report.waitForSelector("details[open] .log li.now");
});

test("the REPL has hints, completion, a Lua console, and files", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("tic-tac-toe");
  await maker.page.type("#repl", "hin");
  await maker.page.keyboard.press("Tab");
  await maker.until(async () => (await maker.page.$eval("#repl", ({ value }) => value)) === "hint ");
  await maker.type("easy");
  await maker.sees("#output", /place \w\d/);

  await maker.type("lua");
  await maker.type("if true then");
  await maker.sees("#repl-prompt", /^\.\.\.>$/);
  assert.equal(await maker.type("print(game.rows) end"), "3");
  await maker.type("quit");

  await maker.type("b2");
  await maker.ownMove();
  await maker.type("record tests/opening.play");
  assert.match((await maker.files())["tests/opening.play"], /place b2/);
  await maker.type("export board.svg");
  assert.match((await maker.download()).text, /^<svg/);
});

test("the button for paper gives the program's own kit", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("stratego");
  await maker.press("#paper");
  const { text } = await maker.download("download kit");
  await maker.look("kit");
  const folder = new Folder(t);
  folder.run("print stratego");
  assert(text === folder.read("stratego-kit.html"));
});
