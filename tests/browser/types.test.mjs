// `types.js` says what the host sends, no more and no less. These games bring about every part of it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Host, Program } from "./support.mjs";
import { compare } from "./typedefs.mjs";

/** A hosted game. All that its guests are sent goes into `samples`, with the type that the page takes it for. */
class Game {
  #guests = new Map();

  static async start(t, samples, args, files) {
    const game = new Game();
    game.samples = samples;
    game.host = await Host.start(t, `${args} --seed 1`, files);
    for (const [name, link] of Object.entries(game.host.links)) {
      const guest = await Program.join(link);
      game.#guests.set(name, guest);
      const { table, ...news } = withoutOk(await guest.ask(":follow"));
      samples.push({ type: "Company", value: table }, { type: "News", value: news });
      guest.socket.on("message", (text) => {
        const { update } = JSON.parse(text);
        if (update) samples.push({ type: "Update", value: update });
      });
    }
    return game;
  }

  async play(seat, ...lines) {
    for (const line of lines) await this.#guests.get(seat).ask(line);
    await this.#hearUpdates();
  }

  async type(...lines) {
    for (const line of lines) await this.host.type(line);
    await this.#hearUpdates();
  }

  async sample(seat, line, type) {
    const answer = await this.#guests.get(seat).ask(line);
    this.samples.push({ type, value: withoutOk(answer) });
  }

  /** An answer comes after the updates of all that went before it. */
  async #hearUpdates() {
    for (const guest of this.#guests.values()) await guest.try("");
  }
}

function withoutOk(answer) {
  const fields = { ...answer };
  delete fields.ok;
  return fields;
}

async function aWonGame(start) {
  const game = await start("tic-tac-toe --bot o=random");
  await game.type("put a1 x stone", "put a2 x stone");
  await game.sample("x", ":preview place a3", "Preview");
  await game.play("x", "a3");
  await game.sample("x", ":past 1", "Position");
}

async function requests(start) {
  const game = await start("chess");
  await game.sample("white", ":guide", "Guide");
  await game.sample("white", ":next move g1", "Progress");
  await game.play("white", "e4", "offer-draw", "undo");
}

async function hiddenArmies(start) {
  const game = await start("stratego-cards");
  await game.sample("red", ":guide", "Guide");
  await game.sample("red", ":next", "Offers");
  await game.play("red", "deploy example", "ready");
  await game.play("blue", "deploy example", "ready");
}

async function aShop(start) {
  const game = await start("strategio-small --set players=2");
  await game.sample("black", ":guide", "Guide");
  await game.sample("black", ":next", "Offers");
  await game.play("black", "buy nuke", "ready");
  await game.play("red", "ready");
  await game.type("turn black play", "put a1 none wreck", "put e5 red arrow facing=n");
  await game.sample("black", ":next arrow c3", "Progress");
}

async function hexagons(start) {
  const game = await start("./bees.toml --with ./bee.lua", {
    "bees.toml": `extends = "gomoku"\n[board]\nsize = "5x5"\ngrid = "hex"`,
    "bee.lua": `
      piece { name = "bee", moves = { step("any") } }
      rule { name = "bee", explain = function() return "It hums." end }`,
  });
  await game.sample("black", ":guide", "Guide");
}

async function aHugeBoard(start) {
  const game = await start("gomoku --set size=101x101 --with torus");
  await game.sample("black", ":next", "Offers");
}

async function otherShapes(start) {
  const points = await start("backgammon --with pie");
  await points.play("white", "13/7", "13/11");
  await points.play("black", "swap-seats");
  const endless = await start("strategio-endless --with fortress --with decoy");
  await endless.type("turn black play", "put cw101 red fortress", "give black decoy");
  await endless.play("black", "decoy cu99 cu100");
  const cards = await start("hearts");
  await cards.type('lua game:pile("east.hand"):rule_out("2C")');
}

/** What no bundled game has, or has only late in a game. */
const ODDITIES = {
  "odd.toml": `
    extends = "tic-tac-toe"
    with = ["./odd.lua"]
    [board]
    map = "..#\\n...\\n..."
    walls = ["a1-a2"]
    links = ["a1-c2"]`,
  "odd.lua": `
    rule { name = "odd", on = { start = function(game) game:say("it begins") end } }
    mark { name = "spot", symbol = "*" }
    pile { name = "bag", visible = "none", counted = false, start = { "ball" } }
    pile { name = "tray", start = { "cube" } }
    move { name = "bid", args = { arg.number("amount", 1, 1000000) } }
    move { name = "name", args = { arg.seat("seat") } }
    move { name = "faulty", check = function() error("on purpose") end }
    move { name = "roll", secret = true, apply = function(game) game:roll(6) end }`,
};

async function oddities(start) {
  const game = await start("./odd.toml", ODDITIES);
  await game.type('lua game:cell("b1"):mark("spot") game:cell("b2"):mark("spot", game.mover)');
  await game.sample("x", ":next", "Offers");
  // The host, who has no seat, must ask to undo a move that has shown a die. It is secret, so it is not named.
  await game.play("x", "roll");
  await game.type("undo");
}

test("types.js agrees with what the host sends", async (t) => {
  const samples = [];
  const start = (args, files) => Game.start(t, samples, args, files);
  for (const play of [aWonGame, requests, hiddenArmies, aShop, hexagons, aHugeBoard, otherShapes, oddities])
    await play(start);

  const { mismatches, unseen } = compare(samples);
  assert.deepEqual(mismatches, []);
  assert.deepEqual(unseen, [], "take these out of types.js, or have a game above bring them about");
});
