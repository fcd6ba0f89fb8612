// In every bundled game, each sort of move is made by clicks the first time that it is legal. Programs play the rest.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { BINARY, Host, PHONE, Person, Program, WIDE, seeded } from "./support.mjs";

const MOST_MOVES = 400;
const { variants, specials, rules } = JSON.parse(execFileSync(BINARY, ["list", "--json"]));

const games = [
  ...variants.map(({ name }) => name),
  `strategio-quick --with ${specials.map(({ name }) => name).join(" --with ")} --set credits=99`,
  ...["auction", "draft", "market"]
    .filter((name) => rules.some((rule) => rule.name === name))
    .map((name) => `strategio-quick --with ${name}`),
];

async function declaredMoves(program) {
  const lists = (await program.ask(":guide")).parts.filter(({ title }) => /moves/i.test(title ?? ""));
  return new Set(lists.flatMap(({ entries }) => entries.map(([usage]) => usage.split(/[ …]/)[0])));
}

async function playThrough(t, game, devices) {
  const host = await Host.start(t, `${game} --seed 7`);
  const random = seeded(7);
  const names = Object.keys(host.links).filter((name) => name !== "watch");
  const seats = new Map(
    await Promise.all(names.map(async (name) => [name, { program: await Program.join(host.links[name]) }])),
  );
  const watcher = await Program.join(host.links.watch);
  const wanted = await declaredMoves(watcher);
  const clicked = new Set();
  const personOn = async (name) =>
    (seats.get(name).person ??= await Person.open(t, host.links[name], devices[names.indexOf(name) % 2]));
  let isStocked = false;
  for (let moves = 0; moves < MOST_MOVES && wanted.size > 0; moves++) {
    const { to_move: mover, phase, piles } = (await watcher.ask("show")).state;
    if (!mover) break;
    const { program } = seats.get(mover);
    if (phase === "play" && !isStocked && `${mover}.specials` in piles) {
      isStocked = true;
      const held = Object.keys((await program.ask("rules")).prices);
      for (const name of names) await host.type(`pile ${name}.specials ${held.join(" ")}`);
    }
    const { moves: offers, shortcuts } = await program.ask(":next");
    const legal = offers.filter((offer) => offer.whole || offer.cells.length + offer.words.length > 0);
    const isNew = ({ name }) => !clicked.has(`${phase} ${name}`);
    const fresh =
      legal.find((offer) => isNew(offer) && offer.free) ?? (shortcuts.some(isNew) ? undefined : legal.find(isNew));
    const shortcut =
      shortcuts.find(isNew) ?? (legal.some((offer) => offer.whole && !offer.free) ? undefined : shortcuts[0]);
    if (fresh) {
      await (await personOn(mover)).makeMove(fresh, await program.sample(fresh, random));
    } else if (shortcut) {
      const person = await personOn(mover);
      await person.settle();
      await person.press(`shortcut ${shortcut.name} ${shortcut.words[0]}`);
    } else {
      const ordinary = legal.filter((offer) => offer.listed && !offer.special);
      const offer =
        (phase !== "play" && ordinary.find(({ free }) => !free)) || random(ordinary.length > 0 ? ordinary : legal);
      await program.ask((await program.sample(offer, random)).line);
    }
    const { name } = fresh ?? shortcut ?? {};
    clicked.add(`${phase} ${name}`);
    wanted.delete(name);
  }
  for (const name of names.slice(0, 2)) {
    await (await personOn(name)).settle();
    await (await personOn(name)).look(game.split(" ").slice(0, 3).join(""));
  }
  return wanted;
}

for (const [index, game] of games.entries()) {
  test(game.slice(0, 60), async (t) => {
    const missed = await playThrough(t, game, index % 2 ? [WIDE, PHONE] : [PHONE, WIDE]);
    assert.deepEqual([...missed], []);
  });
}
