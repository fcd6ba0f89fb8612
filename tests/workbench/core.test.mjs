// The core in a browser gives what the program gives.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Folder, Maker, ROOT, launch } from "./support.mjs";

let browser;
before(async () => (browser = await launch(process.env.BROWSER_FOR_CORE)));
after(() => browser.close());

function filesBelow(...folders) {
  const paths = folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((path) => `${folder}/${path}`),
  );
  const files = paths.filter((path) => statSync(join(ROOT, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(ROOT, path), "utf8")]));
}

test("the bundled scenarios pass, and the saves of every format open", async (t) => {
  const maker = await Maker.fresh(t, browser);
  const files = filesBelow("tests/scenarios", "tests/frozen", "variants/layouts");
  const count = Object.keys(files).filter((path) => path.endsWith(".play")).length;
  await maker.start("tic-tac-toe");
  await maker.peek(({ project }, files) => project.write(files), files);
  await maker.press("#scenarios");
  await maker.sees("#progress-words", new RegExp(`of ${count} done`));
  await maker.page.waitForSelector("dialog[open] .outcome", { timeout: 1_200_000 });
  assert.equal((await maker.text("dialog")).replace(/^Scenarios\s+Close\s+/, "").trim(), `${count} passed, 0 failed`);
});

test("bots choose the moves that they choose in the program", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.start("tic-tac-toe");
  for (const game of ["strategio-small --bot all=easy", "stratego-duel --bot all=search:3", "hearts --bot all=easy"]) {
    const [{ log }] = new Folder(t).run(`play ${game} --seed 5`, "log\n");
    await maker.type(`play ${game} --seed 5`);
    await maker.until(async () => (await maker.position()).state.result);
    const own = await maker.peek(({ desk }) => desk.ask({ line: "log" }));
    assert(log.length > 10);
    assert.deepEqual(
      own.log.map(({ move }) => move),
      log.map(({ move }) => move),
    );
  }
});

for (const [tool, flags] of [
  ["price", "--margin 8"],
  ["review", "--minutes 0.05"],
]) {
  test(`${tool}, shared by three workers, gives the program's own report`, async (t) => {
    const maker = await Maker.fresh(t, browser, () =>
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }),
    );
    await maker.start("tic-tac-toe");
    await maker.type("play tic-tac-toe --with reverser");
    await maker.press(`#${tool}`);
    // The least that the dialog offers would make this test long.
    if (tool === "review") await maker.page.$eval("dialog option", (option) => (option.value = "0.05"));
    await maker.press("confirm");
    await maker.page.waitForSelector("dialog[open] iframe");
    await maker.look(tool);
    const { text } = await maker.download("download report");

    const folder = new Folder(t);
    const [, seed] = text.match(/seed (\d+)/);
    folder.run(`${tool} tic-tac-toe --with reverser ${flags} --seed ${seed} --html report.html`);
    const words = (page) =>
      page
        .replace(/^[^]*<body>/, "")
        .split(/<[^>]*>/)
        .filter((part) => part.trim());
    assert.deepEqual(words(text), words(folder.read("report.html")));
  });
}
