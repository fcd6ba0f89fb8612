// Nothing is lost: not by closing a tab, by having two, by a full disk, or by opening what a stranger has sent.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { Folder, Maker, ROOT, WORKBENCH, launch, special } from "./support.mjs";

const ZAP = "scripts/specials/zap.lua";
const linkTo = (pack) => `${WORKBENCH}#rules=${gzipSync(pack).toString("base64url")}`;
const packOf = (script, path = ZAP) =>
  `extends = "tic-tac-toe"\nwith = ["zap"]\n[files]\n'${path}' = '''\n${script}'''`;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

function stored(maker, store) {
  const read = async (store) => {
    const asked = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await asked(indexedDB.open("houserules"));
    return asked(database.transaction(store).objectStore(store).getAll());
  };
  return maker.page.evaluate(read, store);
}

const storedZaps = async (maker) => (await stored(maker, "projects")).map(({ files }) => files[ZAP]);

async function writeZap(maker, words) {
  await maker.rewrite(special("zap", `game:say("${words}")`));
  await maker.until(async () => (await storedZaps(maker)).some((text) => text?.includes(words)));
}

async function makerOfZap(t) {
  const maker = await Maker.fresh(t, browser);
  await maker.start("gomoku", "together");
  await maker.type("h8");
  await maker.newSpecial("zap");
  await writeZap(maker, "my own");
  await maker.until(async () => (await stored(maker, "games"))[0]?.save.includes("my own"));
  return maker;
}

const anotherTab = (t, maker, address) => Maker.open(t, maker.page.browserContext(), address);

test("scripts and games outlast a reload, and the tab", async (t) => {
  const maker = await makerOfZap(t);
  await maker.page.reload();
  assert.equal((await maker.position()).state.pieces[0].at, "h8");
  await maker.page.close();

  const later = await anotherTab(t, maker);
  await later.look("gallery");
  await later.press("resume");
  assert.equal((await later.position()).state.pieces[0].at, "h8");
  assert.match(await later.text(".cm-content"), /my own/);
  assert.equal((await stored(later, "games")).length, 1);
});

// These records must never change: browsers hold such ones.
test("what the first workbench has stored still opens", async (t) => {
  const maker = await Maker.fresh(t, browser);
  await maker.page.waitForSelector(".cards");
  const stamp = { revision: 3, time: 1 };
  const save = readFileSync(join(ROOT, "tests/frozen/5/chess.save"), "utf8");
  const records = {
    projects: { ...stamp, id: "7-7", title: "Old", files: { [ZAP]: special("zap") } },
    games: { ...stamp, id: "8-8", project: "7-7", variant: "chess", summary: "some moves", save },
  };
  await maker.page.evaluate(async (records) => {
    const asked = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await asked(indexedDB.open("houserules"));
    for (const [store, record] of Object.entries(records)) {
      await asked(database.transaction(store, "readwrite").objectStore(store).put(record));
    }
  }, records);
  await maker.page.reload();
  await maker.press("resume");
  assert((await maker.position()).log.length > 0);
  assert.equal(await maker.text("#project-name"), "Old");
  assert.deepEqual(await maker.files(), records.projects.files);
});

test("two tabs that change one script and one game both keep their work", async (t) => {
  const first = await makerOfZap(t);
  const second = await anotherTab(t, first);
  await second.press("resume");
  await second.board();
  // A tab catches up when it gets the focus, so these change their files without that.
  const write = ({ project }, path, text) => project.write({ [path]: text });
  await first.peek(write, ZAP, "-- first");
  await first.until(async () => (await storedZaps(first)).includes("-- first"));
  await second.peek(write, ZAP, "-- second");
  await second.sees("#notice", /Another tab has changed “My work”/);
  await second.until(async () => (await storedZaps(second)).length === 2);
  assert.deepEqual((await storedZaps(second)).sort(), ["-- first", "-- second"]);

  await first.type("a1");
  await second.type("b2");
  await second.until(async () => (await stored(second, "games")).length === 2);
  const moves = (await stored(second, "games")).map(({ save }) => save.match(/place (a1|b2)/)?.[1]);
  assert.deepEqual(moves.sort(), ["a1", "b2"]);
});

test("a failure to store is shown for as long as it lasts, and then all is stored", async (t) => {
  const maker = await makerOfZap(t);
  await maker.page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
  });
  await maker.rewrite(special("zap", 'game:say("at risk")'));
  await maker.sees("#unstored:not([hidden])", /not stored[^]*The disk is full/);
  await maker.look("unstored");
  assert.match((await maker.download("download file")).text, /at risk/);

  await maker.page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
  await maker.page.waitForSelector("#unstored[hidden]");
  assert.match((await storedZaps(maker))[0], /at risk/);
});

test("a browser that has no storage still plays, and says so", async (t) => {
  const maker = await Maker.fresh(t, browser, () => {
    indexedDB.open = () => {
      throw new DOMException("Not here.", "SecurityError");
    };
  });
  await maker.start("tic-tac-toe");
  await maker.type("b2");
  await maker.sees("#unstored:not([hidden])", /Not here/);
});

test("a link with a file of one's own name replaces nothing, and its text stays text", async (t) => {
  const maker = await makerOfZap(t);
  const markup = "<img src=x onerror=alert(1)></script>";
  const hostile = special("zap", `game:say("${markup}")`).replace("Wrecks a rival's piece.", markup);
  const guest = await anotherTab(t, maker, linkTo(packOf(`print("${markup}")\n${hostile}`)));
  await guest.until(async () => (await guest.boardsText("#shop")).includes(markup));
  assert.match(await guest.text("#project-name"), /Shared: zap/);
  assert((await guest.type("help zap")).includes(markup));
  assert.match(await guest.type("lua io.open('/request')"), /not available/);
  await guest.press("#paper");
  await guest.page.waitForSelector("dialog[open] iframe");
  await guest.press("close");

  await writeZap(guest, "changed by me");
  const projects = await stored(guest, "projects");
  assert.equal(projects.length, 2);
  assert.match(projects.find(({ title }) => title === "My work").files[ZAP], /my own/);
  assert.equal((await stored(guest, "games")).filter(({ save }) => save.includes("my own")).length, 1);
});

test("a link that is damaged, too large or overreaching is refused with its reason", async (t) => {
  const maker = await Maker.fresh(t, browser);
  const good = linkTo(packOf(special("zap")));
  const cases = [
    [good.slice(0, -20), /damaged, or has been cut short/],
    [`${WORKBENCH}#rules=%%%`, /damaged/],
    [linkTo(" ".repeat(50 << 20)), /at most 4 MB/],
    [linkTo("extends = "), /the link:1/i],
    [linkTo(packOf("", "../../request.lua")), /not a plain path/],
    [linkTo(packOf("", ".models/0.model")), /not a plain path/],
    [linkTo(packOf("while true do end")), /the script was stopped/],
  ];
  for (const [link, reason] of cases) {
    const guest = await anotherTab(t, maker, link);
    await guest.sees("#notice", reason);
    await guest.page.waitForSelector('[data-key="play chess"]');
    await guest.page.close();
  }
  assert.deepEqual(await stored(maker, "projects"), []);
});

test("packs go out and come in as the program's own files", async (t) => {
  const maker = await makerOfZap(t);
  const folder = new Folder(t);
  await maker.press("#share");
  for (const button of ["download pack", "download rule"]) {
    const { name, text } = await maker.download(button);
    folder.write(name, text);
  }
  await maker.press("close");
  for (const game of ["gomoku-packed.toml", "connect-four --with zap-packed.toml"]) {
    assert(folder.run(`play ${game}`, "buy zap\n")[0].ok);
  }

  folder.run("new special boom --like nuke");
  folder.run("pack boom");
  await maker.upload(join(folder.path, "boom-packed.toml"));
  await maker.until(() => maker.peek(({ desk }) => desk.standing.specials.includes("boom")));
  await maker.press("unpack");
  await maker.sees("#project-name", /Shared: boom/);
  assert.equal((await maker.files())["scripts/specials/boom.lua"], folder.read("scripts/specials/boom.lua"));
});

test("a single file is added unless another has its name, and must be UTF-8", async (t) => {
  const maker = await makerOfZap(t);
  const folder = new Folder(t);
  await maker.upload(folder.write("zap.lua", special("zap")));
  await maker.sees(".complaint", /you have another scripts\/specials\/zap.lua/);
  await maker.press("close");
  await maker.upload(folder.write("wide.lua", Buffer.from(special("wide"), "utf16le")));
  await maker.sees(".complaint", /not UTF-8/);
  await maker.press("close");
  await maker.upload(folder.write("pow.lua", `\ufeff${special("pow").replaceAll("\n", "\r\n")}`));
  await maker.press("add");
  await maker.until(() => maker.peek(({ desk }) => desk.standing.specials.includes("pow")));
  assert.equal((await maker.files())["scripts/specials/pow.lua"], special("pow"));
  assert.match((await maker.files())[ZAP], /my own/);
});
