// What goes on round a game: talk, names, clocks, the sound of one's turn, and the next game.

import assert from "node:assert/strict";

import { assertInSight, headlineOf, open, piecesOf, staged, withMouseAndTouch } from "./seeing.mjs";
import { Program } from "./support.mjs";

async function enter(person, box, text) {
  await person.press(person.page.locator(box));
  await person.page.keyboard.type(`${text}\n`);
  await person.settle();
}

withMouseAndTouch("people give their names and talk, and players do not hear watchers", async (t, device) => {
  const [x, o, watcher] = await open(t, await staged(t, "tic-tac-toe", []), { x: device, o: device, watch: device });
  await enter(x, "#name", "Ann");
  await enter(x, "#words", "<img src=x> `hello`");
  await enter(watcher, "#words", "take b2");
  await o.settle();
  assert.equal(await o.text("#remarks"), "Ann (x): <img src=x> `hello`");
  assert.match(await o.text("#seats"), /Ann/);
  await assertInSight(o.page.locator("#seats .person"));
  assert.match(await watcher.text("#remarks"), /hello`\s+a watcher: take b2/);
  assert.equal(await o.page.locator("img").count(), 0);
  await o.look("chat");
  await o.page.reload();
  await o.page.locator("#remarks").getByText("hello").waitFor();
});

withMouseAndTouch("another game is agreed to, and each page then has the other seat", async (t, device) => {
  const host = await staged(t, "tic-tac-toe", ["put a1 x stone", "put a2 x stone"]);
  const [ann, bob] = await open(t, host, { x: device, o: device });
  await ann.clickCell("a3");
  await assertInSight(ann.button("again"));
  await ann.press("again");
  await bob.settle();
  await assertInSight(bob.button("agree again"));
  await bob.look("again");
  await bob.press("agree again");
  assert.deepEqual([await headlineOf(bob), await headlineOf(ann)], ["Your move", "X to move"]);
  await bob.clickCell("b2");
  await ann.settle();
  assert.deepEqual(
    (await piecesOf(ann)).map(({ at, owner }) => `${owner} ${at}`),
    ["x b2"],
  );
});

withMouseAndTouch("a clock is seen to run, and its seat loses when it has run out", async (t, device) => {
  const host = await staged(t, "tic-tac-toe --clock 0.1+0", []);
  const [o] = await open(t, host, { o: device });
  assert.deepEqual(await o.page.locator(".clock").allInnerTexts(), ["0:06", "0:06"]);
  await Program.join(host.links.x);
  await o.page.locator(".clock.running", { hasText: /0:0[1-5]/ }).waitFor();
  await o.look("clock");
  await o.page.locator("#headline", { hasText: "O wins" }).waitFor();
  await o.settle();
  assert.match(await o.text("#log"), /x has run out of time/);
  assert.deepEqual(await o.page.locator(".clock").allInnerTexts(), ["0:00", "0:06"]);
});

withMouseAndTouch("a sound says that it is my turn, until it is turned off", async (t, device) => {
  const host = await staged(t, "tic-tac-toe", []);
  const [x] = await open(t, host, { x: device });
  const o = await Program.join(host.links.o);
  await x.page.evaluate(() => {
    window.notes = 0;
    OscillatorNode.prototype.start = () => window.notes++;
    OscillatorNode.prototype.stop = () => {};
  });
  const notesPlayed = async () => (await x.settle(), x.page.evaluate(() => window.notes));
  await x.clickCell("a1");
  assert.equal(await notesPlayed(), 0);
  await o.ask("a2");
  assert.equal(await notesPlayed(), 2);
  await x.press(x.page.locator("#sound"));
  await x.clickCell("b1");
  await o.ask("b2");
  assert.equal(await notesPlayed(), 2);
  await x.page.reload();
  await x.page.getByText("Sound: off").waitFor();
});
