// What people do with the page, from start to finish.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { headlineOf, kindOn, open, piecesOf, previewOf } from "./seeing.mjs";
import { Host, PHONE, Person, Program, WIDE } from "./support.mjs";

async function draw(person, kind, cell) {
  await person.settle();
  await person.clickCell(cell);
  await person.press(`thread ${kind}`);
}

test("three seats shop at once, and finish a game of strategio-quick by clicks", async (t) => {
  const host = await Host.start(t, "strategio-quick --seed 1");
  const [black, red, blue] = await open(t, host, { black: WIDE, red: PHONE, blue: WIDE });
  await blue.press("ware nuke");
  await red.press("ware nuke");
  await black.press("ware smiley");
  assert.match(await red.text("#shop"), /you have 1/);
  for (const person of [blue, red]) await person.look("shop");
  await blue.press("move ready");
  assert.equal(await headlineOf(blue), "Waiting for black and red");
  await red.press("move ready");
  await black.press("move ready");
  assert.equal(await black.page.title(), "● Your move · strategio-quick");

  await draw(black, "circle", "f10");
  await draw(red, "square", "k10");
  await blue.settle();
  await blue.clickCell("k11");
  assert.match(await blue.text("#message"), /k11 is protected by red's square at k10/);
  await draw(blue, "arrow", "l12");
  await blue.look("arrow");
  await blue.press("word sw");
  await draw(black, "circle", "g10");

  // A finger has no hover, so the first tap on a special move's target only previews it.
  await red.settle();
  await red.press(red.card("nuke"));
  await red.clickCell("m12");
  assert((await previewOf(red)).includes("l12"));
  await red.look("nuke");
  assert.equal(await kindOn(red, "l12"), "arrow");
  await red.clickCell("m12");
  assert.equal(await kindOn(red, "l12"), "wreck");

  await blue.settle();
  await blue.press(blue.card("nuke"));
  const target = await blue.pointOf("j10");
  await blue.page.mouse.move(target.x, target.y);
  assert((await previewOf(blue)).includes("k10"));
  await blue.look("nuke");
  await blue.press("cancel");
  await draw(blue, "cross", "c3");
  await draw(black, "circle", "h10");
  await red.settle();
  await red.clickCell("p4");
  await red.look("chooser");
  await red.press("thread circle");
  await draw(blue, "circle", "c17");
  await draw(black, "circle", "i10");
  for (const person of [black, red, blue]) assert.match(await headlineOf(person), /^Black wins/);
  assert.deepEqual(await red.peek(({ present }) => present.scene.winning), ["f10", "g10", "h10", "i10"]);
  for (const person of [black, red]) await person.look("won");
});

test("two set up stratego-cards, by dragging and from a layout, and play it", async (t) => {
  const host = await Host.start(t, "stratego-cards --seed 2");
  const [red, blue] = await open(t, host, { red: PHONE, blue: WIDE });
  assert((await blue.pointOf("a10")).y > (await blue.pointOf("a1")).y, "blue's side is at the bottom");
  assert((await red.pointOf("a1")).y > (await red.pointOf("a10")).y, "and so is red's");

  const card = await blue.card("flag").boundingBox();
  await blue.drag({ x: card.x + 20, y: card.y + 20 }, await blue.pointOf("a10"));
  await blue.press(blue.card("scout"));
  for (const cell of ["a8", "b8"]) await blue.clickCell(cell);
  await blue.look("setup");
  await blue.clickCell("a5");
  assert.match(await blue.text("#message"), /home/);
  await blue.drag(await blue.pointOf("a10"), await blue.pointOf("j10"));
  await blue.drag(await blue.pointOf("j10"), await blue.pointOf("b8"));
  assert.deepEqual(blue.sent, [
    "place flag a10",
    "place scout a8",
    "place scout b8",
    "shift a10 j10",
    "rearrange b8 j10",
  ]);
  await blue.press("move ready");
  assert.match(await blue.text("#message"), /27 of your army are not placed/);
  await blue.press("shortcut deploy sensible");
  await blue.press("move ready");

  await red.settle();
  assert.deepEqual(await piecesOf(red), []);
  await red.look("setup");
  await red.press("layout deploy");
  await red.page.getByRole("textbox", { name: "The layout" }).fill("F B\nB B");
  await red.press("use");
  assert.match(await red.text(".complaint"), /2 rows/);
  const layout = readFileSync(new URL("../../variants/layouts/stratego.txt", import.meta.url));
  await red.page.locator("[type=file]").setInputFiles({ name: "army.txt", mimeType: "text/plain", buffer: layout });
  await red.page.waitForFunction(() => document.querySelector("textarea").value.length > 40);
  await red.look("layout");
  await red.press("use");
  await red.press("move ready");
  assert.equal((await piecesOf(red)).filter(({ kind }) => kind === null).length, 30);

  const scout = (await piecesOf(red)).find(({ at, kind }) => kind === "scout" && /^[abefij]3$/.test(at)).at;
  await red.clickCell(scout);
  await red.look("picked");
  await red.clickCell(scout.replace("3", "8"));
  const log = async () => (await blue.settle(), await red.settle(), red.text("#log"));
  for (let answers = 0; !/falls|fall/.test(await log()); answers++) {
    const asked = (await headlineOf(red)) === "Your answer" ? red : blue;
    if (answers < 2) await asked.look("fight");
    await asked.press(asked.page.locator("#moves button, #choices button").first());
  }
  assert.match(await log(), /scout/);
});

test("a game can be played by keyboard alone", async (t) => {
  const host = await Host.start(t, "tic-tac-toe --bot o=random --seed 1");
  const [x] = await open(t, host, { x: WIDE });
  for (const key of ["Tab", "Tab", "ArrowUp", "ArrowLeft"]) await x.page.keyboard.press(key);
  assert.equal(await x.page.locator("#spoken").textContent(), "a3, empty, can be chosen");
  await x.page.keyboard.press("Enter");
  await x.page.locator("#log button").nth(1).waitFor();
  assert.deepEqual(x.sent, ["place a3"]);
  await x.page.keyboard.press("PageUp");
  assert.equal(await headlineOf(x), "An earlier position");
  assert.equal((await piecesOf(x)).length, 1);
  await x.page.keyboard.press("Escape");
  assert.equal(await headlineOf(x), "Your move");
  await x.page.keyboard.type("/why a3\n");
  await x.settle();
  assert.match(await x.text("#told"), /refused: a3 holds/);
});

test("a large board pans and zooms", async (t) => {
  const host = await Host.start(t, "strategio-basic --set size=50x100 --set players=2");
  await host.type(
    'lua for _, cell in ipairs(game:cells()) do if (cell.row * 7 + cell.column * 3) % 11 < 2 then game:put(cell, game.seats[cell.row % 2 + 1], "square") end end',
  );
  const [black, red] = await open(t, host, { black: WIDE, red: PHONE });
  const view = (person) => person.peek(({ board }) => ({ ...board.pointOf("z50"), scale: board.camera.scale }));
  const before = await view(black);
  await black.look("large");
  await black.drag({ x: 600, y: 400 }, { x: 500, y: 460 });
  const panned = await view(black);
  assert.deepEqual([panned.x - before.x, panned.y - before.y].map(Math.round), [-100, 60]);
  await black.page.mouse.wheel(0, 400);
  await black.page.waitForFunction(([page, scale]) => page.board.camera.scale < scale, [black.handle, before.scale]);
  await black.press(black.page.locator("#zoom-fit"));
  await black.look("large-whole");
  assert.deepEqual(black.sent, []);

  const { scale } = await view(red);
  const touch = await red.page.context().newCDPSession(red.page);
  for (const [type, spread] of [
    ["touchStart", 40],
    ["touchMove", 60],
    ["touchMove", 80],
  ]) {
    await touch.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [180 - spread, 180 + spread].map((x, id) => ({ x, y: 250, id })),
    });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert(Math.abs((await view(red)).scale / scale - 2) < 0.01);
  await red.look("large");
});

test("people agree on an undo and a draw, and see who is there", async (t) => {
  const host = await Host.start(t, "chess --hints");
  const [white, watcher] = await open(t, host, { white: WIDE, watch: PHONE });
  assert.match(await white.text("#seats"), /black\s+not connected/);
  const [black] = await open(t, host, { black: PHONE });
  await white.drag(await white.pointOf("e2"), await white.pointOf("e4"));
  assert.match(await white.text("#seats"), /black\s+connected[^]*1 watching/);
  assert.equal(await white.page.title(), "Black to move · chess");
  await white.press("undo");
  await black.settle();
  assert.match(await black.text("#requests"), /White asks to undo Move e2 e4/);
  await black.press("decline undo");
  await white.settle();
  assert.match(await white.text("#message"), /declined by black/);
  await white.press("undo");
  await white.look("asking");
  await white.press("withdraw undo");
  await white.press("undo");
  await black.settle();
  await black.look("request");
  await black.press("agree undo");
  assert.equal(await kindOn(black, "e2"), "pawn");
  await black.press("draw");
  await black.press("confirm");
  await white.settle();
  await white.clickCell("g1");
  await white.look("request");
  await white.press("agree draw");
  assert.match(await headlineOf(watcher), /draw/i);
  assert.deepEqual(await watcher.page.locator("#commands button").allInnerTexts(), []);
  for (const person of [white, watcher]) {
    await person.press(person.page.locator("#open-rules"));
    assert.equal(await person.page.locator("#rules .help:has(h3:has-text('Knight')) .sign.reached").count(), 2 * 8);
    await person.look("rules");
  }
});

test("a new rule is on the page at once, and its text stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const special = (help) => `special { name = "zap", help = "${help}", status = function() return "${markup}" end,
    args = { arg.cell("target"):enemy() }, apply = function(game, target) game:destroy(target) game:say("${markup}") end }`;
  const host = await Host.start(t, "tic-tac-toe", { "zap.lua": special("Old.") });
  const [o] = await open(t, host, { o: WIDE });
  await (await Program.join(host.links.x)).ask("a1");
  await host.type("with ./zap.lua");
  await host.type("give o zap");
  writeFileSync(join(host.folder, "zap.lua"), special(markup));
  await host.type("reload");
  await o.settle();
  await o.press(o.card("zap"));
  assert((await o.text("#detail")).includes(markup));
  await o.clickCell("a1");
  for (const part of ["#log", "#notes"]) assert((await o.text(part)).includes(markup));
  assert.equal(await o.page.locator("img").count(), 0);
  await o.look("reload");
});

test("a game with no board is played with buttons", async (t) => {
  const game = `define { name = "pick-up", seats = { "ann", "bob" }, vars = { left = public(21) },
    status = function(game) return game.vars.left .. " sticks are left" end }
    move { name = "take", args = { arg.number("count", 1, 3) }, apply = function(game, count) game.vars.left = game.vars.left - count end }`;
  const host = await Host.start(t, "pick-up.lua", { "pick-up.lua": game });
  const [ann] = await open(t, host, { ann: PHONE });
  await ann.look("no-board");
  await ann.press("word 3");
  assert.equal(await ann.text("#plain"), "18 sticks are left");
});

test("a page follows its player to another seat", async (t) => {
  const host = await Host.start(t, "morris --with pie");
  const [first, second] = await open(t, host, { white: WIDE, black: PHONE });
  await first.clickCell("d2");
  await second.settle();
  await second.press("move swap-seats");
  assert.equal(await headlineOf(second), "Black to move");
  assert.equal(await headlineOf(first), "Your move");
  assert.match(await first.text("#seats"), /black\s+you/);
  await first.clickCell("d6");
  assert.equal((await piecesOf(first)).find(({ at }) => at === "d6").owner, "black");
  await first.look("changed-seats");
});

test("a board with a frontier grows as it is played on", async (t) => {
  const host = await Host.start(t, "strategio-endless --set players=2 --with fortress");
  await host.type("turn black play");
  const [black, red] = await open(t, host, { black: WIDE, red: PHONE });
  await draw(black, "circle", "cw101");
  await draw(red, "square", "cz104");
  await draw(black, "cross", "dc107");
  await host.type("put cu98 red fortress");
  await black.settle();
  assert.equal(await kindOn(black, "dc107"), "cross");
  await black.look("frontier");
  await red.look("frontier");
});

test("a large piece is dragged by any of its cells, and lands on a stack", async (t) => {
  const heap = readFileSync(new URL("../scenarios/shapes/heap.lua", import.meta.url), "utf8");
  const host = await Host.start(t, "heap.lua", { "heap.lua": heap });
  for (const line of ["put a1 red slab", "put e1 red chip", "put e1 blue chip"]) await host.type(line);
  const [red] = await open(t, host, { red: WIDE });
  await red.press("move go");
  await red.drag(await red.pointOf("b2"), await red.pointOf("e2"));
  assert.equal((await piecesOf(red)).find(({ kind }) => kind === "slab").at, "d1");
  await red.look("large-piece");
});

test("cards that are nobody's lie in the middle, and a hand shows what is known of it", async (t) => {
  const host = await Host.start(t, "hearts --seed 1");
  const passes = ["9H 10H JH", "5C JC AC", "KS QS AH", "AS JS 6H"].map((cards) => `pass ${cards}`);
  for (const line of ["as referee", ...passes, "2C", "7C", "3C", "2S", "8C"]) await host.type(line);
  const [north] = await open(t, host, { north: WIDE });
  const pile = (title) => north.page.locator(".pile", { hasText: title });
  assert.equal(await north.page.locator("#common-piles .pile img").first().getAttribute("alt"), "8C");
  assert.equal(await pile("east hand").getByAltText("10H").count(), 1);
  assert.match(await pile("east hand").innerText(), /no .*QC/);
  await north.look("hearts");
});

test("in an independent phase a seat sees its own moves, and keeps what it is typing", async (t) => {
  const game = `define { name = "codes", seats = { "ann", "bob" } }
    phase { name = "plan", opening = true, independent = true, help = "Try some codes." }
    move { name = "done", phase = "plan", apply = function() end }
    move { name = "rest", phase = "plan", free = true, args = { arg.number("days", 1, 2) }, apply = function() end }
    move { name = "code", phase = "plan", free = true, args = { arg.number("digits", 1, 9999) },
      apply = function(game, digits) game:tell(game.mover, "%d will do", digits) end }
    move { name = "wait", apply = function() end }`;
  const host = await Host.start(t, "codes.lua", { "codes.lua": game });
  const [ann, bob] = await open(t, host, { ann: WIDE, bob: PHONE });
  assert.equal(await bob.text("#prompt"), "Try some codes.");
  await bob.press("move code");
  await bob.page.getByRole("spinbutton").fill("555");
  await ann.press("move done");
  await bob.settle();
  await bob.press(bob.page.locator("form:has([type=number]) button"));
  assert.deepEqual(bob.sent, ["code 555"]);
  assert.match(await bob.text("#log"), /code 555/);
  assert.match(await bob.text("#latest"), /555 will do$/);
  await bob.look("drafted");
  await ann.settle();
  assert.doesNotMatch(await ann.text("#log"), /555/);
  await bob.press("undo");
  assert.doesNotMatch(await bob.text("#log"), /555/);
});

test("the log folds a seat's first run of moves once another seat has moved, and no other run", async (t) => {
  const game = `define { name = "tapping", seats = { "ann", "bob" } }
    move { name = "tap", free = true, apply = function() end }
    move { name = "stop", apply = function() end }`;
  const host = await Host.start(t, "tapping.lua", { "tapping.lua": game });
  const [ann, bob] = await open(t, host, { ann: WIDE, bob: WIDE });
  const rowCount = async () => (await ann.settle(), ann.page.locator("#log button").count());
  const takeLongTurn = async () => {
    await ann.settle();
    for (const name of ["tap", "tap", "tap", "tap", "tap", "stop"]) await ann.press(`move ${name}`);
    await bob.settle();
  };
  await takeLongTurn();
  assert.equal(await rowCount(), 6);
  await bob.press("move stop");
  assert.equal(await rowCount(), 3);
  await takeLongTurn();
  await bob.press("move stop");
  assert.equal(await rowCount(), 10);
});

test("a page comes back by itself after a crash, and says when its key is wrong", async (t) => {
  const host = await Host.start(t, "gomoku-hex");
  const [black] = await open(t, host, { [Object.keys(host.links)[0]]: WIDE });
  await black.clickCell("h8");
  await host.kill();
  await black.page.getByText("Reconnecting…").waitFor();
  await host.run(["resume"]);
  await (await Program.join(Object.values(host.links)[1])).ask("g8");
  await black.page.getByText("Your move").waitFor();
  assert.equal(await black.page.locator("#log button").count(), 2);
  await black.page.goto(host.links.watch.replace(/#.*/, "#wrong"));
  await black.page.getByText("This game has no such key").waitFor();
});

/** A way to the host on which the connections that are open can be made to fall silent, as when a phone sleeps. */
async function unreliableLink(t, link) {
  const url = new URL(link);
  const hostPort = url.port;
  const sockets = [];
  const relay = createServer((near) => {
    const far = connect(hostPort, "127.0.0.1");
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    sockets.forEach((socket) => socket.destroy());
    relay.close();
  });
  url.port = relay.address().port;
  return { link: url.href, fallSilent: () => sockets.forEach((socket) => socket.unpipe()) };
}

test("a page notices a dead connection in spite of taps, and says when the host has quit", async (t) => {
  const host = await Host.start(t, "tic-tac-toe");
  const { link, fallSilent } = await unreliableLink(t, host.links.x);
  const x = await Person.open(t, `${link.replace("#", "?from=chat#")}?and=more`);
  const headline = (text) => x.page.locator("#headline", { hasText: text }).waitFor();
  const { x: left, y: top } = await x.pointOf("b2");
  fallSilent();
  // The page reconnects sooner than a locator looks again, so the moment is noted as it happens.
  await x.page.locator("body").evaluate((body) => {
    const note = () => body.classList.contains("offline") && body.setAttribute("data-was-offline", "");
    new globalThis.MutationObserver(note).observe(body, { attributeFilter: ["class"] });
  });
  for (let tap = 0; tap < 3; tap++) await x.page.mouse.click(left, top);
  await x.page.locator("body[data-was-offline]").waitFor();
  await headline("Your move");
  await x.clickCell("b2");
  await headline("O to move");

  await host.type("quit");
  await headline("The host has quit");
  await x.look("quit");
  await host.run(["resume"]);
  await headline("O to move");
});

test("a page checks its connection at once when its tab comes back", async (t) => {
  const host = await Host.start(t, "tic-tac-toe");
  const x = await Person.open(t, host.links.x);
  const sent = await x.page.evaluate(() => {
    const lines = [];
    window.WebSocket.prototype.send = (line) => lines.push(line);
    document.dispatchEvent(new Event("visibilitychange"));
    return lines;
  });
  assert.deepEqual(sent, [":ping"]);
});

test("a special move that fails is named, and the other moves stay", async (t) => {
  const zap = `special { name = "zap", args = { arg.cell("at") }, check = function(_, at) return at.oops.no end }`;
  const host = await Host.start(t, "tic-tac-toe --with ./zap.lua", { "zap.lua": zap });
  for (const line of ["turn x play", "give x zap"]) await host.type(line);
  const [x] = await open(t, host, { x: PHONE });
  assert.match(await x.text("#failed"), /Zap has an error/);
  await x.look("failed");
  await x.clickCell("b2");
  assert.equal(await kindOn(x, "b2"), "stone");
});

test("on a board with too many cells to list, any cell may be tried", async (t) => {
  const host = await Host.start(t, "gomoku --set size=150x150");
  const [black, white] = await open(t, host, { black: WIDE, white: WIDE });
  await black.clickCell("h8");
  await white.settle();
  await white.clickCell("h8");
  assert.match(await white.text("#message"), /h8 holds/);
  await white.clickCell("h9");
  assert.equal(await kindOn(white, "h9"), "stone");
});
