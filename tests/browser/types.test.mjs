// `types.js` says what the host sends, no more and no less. These games bring about every part of it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Host, Program, RED_PIXEL } from "./support.mjs";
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
      await game.sample(name, ":follow", "Following");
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
    return answer;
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
  await game.sample("x", ":download game", "Download");
}

async function anEvening(start) {
  const game = await start("tic-tac-toe --clock 60+1");
  await game.play("x", ":name Ann", ":chat Hello.", "resign");
  await game.play("watch", ":chat Oh!");
  await game.sample("o", ":follow", "Following");
  await game.play("x", ":again", ":withdraw");
  await game.type(":again");
}

async function choicesOfCells(start) {
  const jumps = await start("draughts");
  await jumps.type("clear all", "put c3 black man", "put d4 white man", "put d6 white man");
  await jumps.sample("black", ":next jump c3", "Progress");
  const claims = await start("triplezone-expert");
  await claims.type("clear all", "put c7 red soldier", "put t18 blue soldier", "turn red play");
  await claims.sample("red", ":next move c7", "Progress");
  await claims.sample("red", ":next move c7 c8", "Progress");
}

async function requests(start) {
  const game = await start("chess");
  await game.sample("white", ":guide", "Guide");
  await game.sample("white", ":next move g1", "Progress");
  await game.play("white", "e4", "offer-draw", "undo");
  await game.type("put e7 white queen");
  const { scene } = await game.sample("white", ":follow", "Following");
  await game.sample("white", `:picture ${scene.tiles.e4.face.picture}`, "PictureFile");
}

async function looks(start) {
  await start("connect-four");
  await (await start("chestria")).sample("red", ":next", "Offers");
  const files = {
    "dot.png": RED_PIXEL,
    "bare.toml": `extends = "backgammon"\n[board]\npicture = "dot.png"\n[pieces.checker]\npicture = false`,
  };
  const game = await start("./bare.toml", files);
  const { scene } = await game.sample("white", ":follow", "Following");
  await game.sample("white", `:picture ${scene.finish.picture}`, "PictureFile");
}

async function hiddenArmies(start) {
  const game = await start("stratego-cards");
  await game.sample("red", ":guide", "Guide");
  await game.sample("red", ":next", "Offers");
  await game.play("red", "deploy example", "ready");
  await game.play("blue", "deploy example", "ready");
  await game.type("put e5 red miner", "put e6 blue major", "pile red.hand", "pile blue.hand");
  await game.play("red", "e5 e6");
}

async function aShop(start) {
  const files = { "zap.lua": `special { name = "zap", price = 1 }` };
  const game = await start("strategio-small --set players=2 --with ./zap.lua", files);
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
    rule { name = "odd", on = { start = function(game) game:say("it begins") end }, tray = function() return "cup" end }
    piece { name = "mole", hidden = true }
    piece { name = "vole", hidden = true }
    shortcut { name = "twice", words = { "now" }, expand = function() return {} end }
    mark { name = "pit", symbol = "o", picture = "marks/landmine.svg" }
    mark { name = "spot", symbol = "*" }
    pile { name = "bag", visible = "none", counted = false, start = { "ball" } }
    pile { name = "tray", start = { "cube" } }
    move { name = "meet", free = true,
      apply = function(game) game:say("%s meets %s", game:put("a1", "x", "mole"), game:put("a2", "o", "vole")) end }
    move { name = "bid", args = { arg.number("amount", 1, 1000000) } }
    move { name = "name", args = { arg.seat("seat") } }
    move { name = "faulty", check = function() error("on purpose") end }
    move { name = "roll", secret = true, apply = function(game) game:roll(6) end }`,
};

async function oddities(start) {
  const game = await start("./odd.toml", ODDITIES);
  await game.type('lua game:cell("b1"):mark("spot") game:cell("b2"):mark("spot", game.mover)');
  await game.type('lua game:cell("b3"):mark("pit")');
  await game.play("x", "meet");
  await game.sample("x", ":next", "Offers");
  // The host, who has no seat, must ask to undo a move that has shown a die. It is secret, so it is not named.
  await game.play("x", "roll");
  await game.type("undo");
}

test("types.js agrees with what the host sends", async (t) => {
  const samples = [];
  const start = (args, files) => Game.start(t, samples, args, files);
  for (const play of [
    aWonGame,
    anEvening,
    choicesOfCells,
    requests,
    looks,
    hiddenArmies,
    aShop,
    hexagons,
    aHugeBoard,
    otherShapes,
    oddities,
  ])
    await play(start);

  const { mismatches, unseen } = compare(samples);
  assert.deepEqual(mismatches, []);
  const ofTheWorkbench = ["Company.shared is never seen as true"];
  assert.deepEqual(unseen, ofTheWorkbench, "take these out of types.js, or have a game above bring them about");
});
