// The whole way from an idea to a friend's screen, in each browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { Folder, Maker, launch } from "./support.mjs";

const ZAP = `special {
  name = "zap",
  price = 2,
  help = "Places a stone with a shout.",
  args = { arg.cell("target"):empty() },
  apply = function(game, target)
    game:say("%s cries Zzzap!", game.mover)
    game:put(target, game.mover, "stone")
  end,
}
`;

for (const name of ["chromium", "firefox"]) {
  test(`in ${name}, a newcomer writes a special move, plays it, prices it and shares it`, async (t) => {
    const browser = await launch(name);
    const friends = await launch(name);
    t.after(() => Promise.all([browser.close(), friends.close()]));
    const folder = new Folder(t);
    const maker = await Maker.open(t, browser);

    await t.test("it is written, and played by clicks against a bot", async () => {
      await maker.start("tic-tac-toe");
      await maker.newSpecial("zap");
      await maker.rewrite(ZAP);
      await maker.sees("#verdict", /The game has these rules/);
      await maker.pressOnBoard("ware zap");
      await maker.pressOnBoard("move ready");
      await maker.until(async () => (await maker.position()).state.phase === "play");
      await maker.ownMove();
      await (await maker.board()).locator('#own-piles .playable[data-key$=" zap"]').click();
      await maker.clickCell("b2");
      await maker.until(async () => (await maker.boardsText("#log")).includes("x cries Zzzap!"));
      await maker.until(async () => (await maker.position()).state.pieces.length === 2);
      await maker.look(`playing-${name}`);
    });

    await t.test("it is priced", async () => {
      await maker.press("#price");
      await maker.press("confirm");
      await maker.sees("#progress-words", /\d+ of about \d+ games/);
      await maker.page.waitForSelector("dialog[open] iframe");
      await maker.look(`price-${name}`);
      const { text } = await maker.download("download report");
      assert.match(text.match(/class="verdict">(.{200})/)[1], /zap is worth \S+ ± \d+ points/);
      await maker.press("close");
    });

    await t.test("the game goes to the program and back", async () => {
      const save = await maker.download("#save");
      folder.write(save.name, save.text);
      const before = await maker.position();
      const [shown] = folder.run(`load ${save.name}`, "show\n");
      assert.deepEqual(shown.state.pieces, before.state.pieces);

      const [{ moves }] = folder.run(`load ${save.name}`, "moves place\n");
      folder.run(`load ${save.name}`, `${moves[0]}\nsave further.save\n`);
      const [further] = folder.run("load further.save", "show\n");
      assert(further.state.pieces.length > before.state.pieces.length);
      await maker.upload(join(folder.path, "further.save"));
      await maker.page.waitForSelector("dialog:not([open])");
      assert.deepEqual((await maker.position()).state.pieces, further.state.pieces);
      assert.match(await maker.type("log"), /Zzzap!/);
    });

    await t.test("a fresh profile opens the link, and a copy of the file", async () => {
      await maker.press("#share");
      const link = await (await maker.page.waitForSelector("#link")).evaluate(({ value }) => value);
      const friendsLink = await maker.page.$eval("#friends-link", ({ value }) => value);
      assert.equal(friendsLink, new URL(link).hash);
      assert.equal(await maker.page.$eval("#link", (input) => input.checkVisibility()), false);
      await maker.look(`sharing-${name}`);
      const copy = await maker.download("download copy");
      const copysAddress = pathToFileURL(folder.write(copy.name, copy.text)).href;
      assert(readFileSync(new URL(copysAddress)).length < 8e6);
      for (const address of [link, copysAddress]) {
        const friend = await Maker.open(t, friends, address);
        await friend.pressOnBoard("ware zap");
        await friend.until(async () => (await friend.type("holdings")).includes("zap"));
        assert.match((await friend.files())["scripts/specials/zap.lua"], /Zzzap!/);
        await friend.page.close();
      }
    });
  });
}
