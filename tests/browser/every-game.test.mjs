// In every bundled game, each sort of move is made by clicks the first time that it is legal. Programs play the rest.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { BINARY, Host, PHONE, Person, Program, WIDE, seeded } from "./support.mjs";

const MOST_MOVES = 300;
const { variants, specials } = JSON.parse(execFileSync(BINARY, ["list", "--json"]));

const games = [
  ...variants.map(({ name }) => name),
  `strategio-small --with ${specials.map(({ name }) => name).join(" --with ")} --set credits=99`,
  ...["auction", "draft", "market"].map((name) => `strategio-small --with ${name}`),
];

/** What the host does to bring about a move that chance hardly would. */
const STAGING = {
  pass: 'lua if game:kinds("wreck")[1] then for _, cell in ipairs(game:cells()) do game:put(cell, nil, "wreck") end end',
  hand: 'lua for _, piece in ipairs(game:pieces(game.mover)) do piece.cell:mark("flag", game.mover.next) end',
  revive: 'lua game.mover:pile("jailed"):add("soldier") game:ask(game.mover, "revive")',
};

/** Variants share most of their moves. Unless `EVERY_VARIANT` is set, one that has been made is not hunted again. */
const madeBefore = new Set();

const lineOf = ({ name, words }) => [name, ...words.slice(0, 1)].join(" ");

class Playthrough {
  random = seeded(7);
  programs = new Map();
  people = new Map();
  /** Each sort of move that has been made by clicks, with its phase. */
  clicked = new Set();

  static async start(t, game, devices) {
    const self = Object.assign(new Playthrough(), { t, devices, host: await Host.start(t, `${game} --seed 7`) });
    for (const [name, link] of Object.entries(self.host.links)) self.programs.set(name, await Program.join(link));
    self.seats = [...self.programs.keys()].slice(0, -1);
    self.guide = await self.programs.get("watch").ask(":guide");
    const lists = self.guide.parts.filter(({ title }) => /moves/i.test(title ?? ""));
    const sorts = lists
      .flatMap(({ entries }) => entries)
      .filter(([usage]) => !/auction|draft/.test(game) || !/^(buy|ready)/.test(usage));
    const hunted = sorts.filter(
      (sort, index) => index === 0 || process.env.EVERY_VARIANT || !madeBefore.has(String(sort)),
    );
    sorts.forEach((sort) => madeBefore.add(String(sort)));
    self.wanted = new Set(hunted.map(([usage]) => usage.split(/[ …]/)[0]));
    self.hunted = new Set(self.wanted);
    return self;
  }

  async personOn(seat) {
    const device = this.devices[this.seats.indexOf(seat) % 2];
    if (!this.people.has(seat)) this.people.set(seat, await Person.open(this.t, this.host.links[seat], device));
    await this.people.get(seat).settle();
    return this.people.get(seat);
  }

  async closePages() {
    for (const person of this.people.values()) await person.page.close();
    this.people.clear();
  }

  /** Gives whether it was made by clicks. */
  async makeMove({ to_move: mover, phase }) {
    const program = this.programs.get(mover);
    const { moves: offers, shortcuts } = await program.ask(":next");
    const legal = offers.filter((offer) => offer.whole || offer.cells.length + offer.words.length > 0);
    const isNew = ({ name }) => this.hunted.has(name) && !this.clicked.has(`${phase} ${name}`);
    // What would end a setup, or clear it, comes after all that needs it half done.
    const patience = (offer) => (offer.free ? Number(offer.whole) : 2);
    const [fresh] = (shortcuts.length > 0 ? legal.toReversed() : legal)
      .filter(isNew)
      .sort((a, b) => patience(a) - patience(b));
    // A fortress's walls can be built only once its tiles are all laid.
    const isLaying = this.wanted.has("wall") && legal.some(({ name }) => name === "place");
    const shortcut = fresh?.free || isLaying ? undefined : shortcuts.find(isNew);
    const ordinary = legal.filter((offer) => offer.listed && !offer.special);
    const ending = phase !== "play" && legal.some(({ free }) => free) && ordinary.find(({ free }) => !free);
    if (shortcut) {
      await (await this.personOn(mover)).press(`shortcut ${lineOf(shortcut)}`);
    } else if (fresh && (fresh.free || !isLaying)) {
      await (await this.personOn(mover)).makeMove(fresh, await program.sample(fresh, this.random));
    } else {
      const offer = ending || this.random(ordinary.length > 0 ? ordinary : legal);
      if (ending || isLaying || shortcuts.length === 0)
        await program.ask((await program.sample(offer, this.random)).line);
      else for (const each of shortcuts) await program.try(lineOf(each));
      return false;
    }
    this.clicked.add(`${phase} ${(shortcut ?? fresh).name}`);
    this.wanted.delete((shortcut ?? fresh).name);
    return true;
  }

  /** Has the host deal cards and throw pieces together, so that rare moves come up. What it refuses is no matter. */
  async stir({ piles, pieces, board }) {
    const { host, random, seats, guide, wanted } = this;
    // Only one answer can be given to each offer.
    if (wanted.has("accept") || wanted.has("decline")) {
      wanted.add("alliance");
      this.clicked.delete("play alliance");
    }
    // A shield needs something to stop.
    if (wanted.has("shield")) {
      wanted.add("nuke");
      this.hunted.add("nuke");
      this.clicked.delete("play nuke");
    }
    if ([...wanted].every((name) => name in STAGING)) await host.try(STAGING[random([...wanted])]);
    const cards = Object.keys(guide.cards);
    for (const pile of Object.keys(piles).filter((name) => cards.length > 0 && /\.(specials|hand)$/.test(name))) {
      const dealt = pile.endsWith("specials")
        ? cards.filter((card) => wanted.has(card))
        : [1, 2, 3].map(() => random(cards));
      await host.try(`pile ${pile} ${dealt.join(" ")}`);
    }
    const [, column, row] = (pieces.length > 0 ? random(pieces).at : "a1").match(/(\D+)(\d+)/);
    for (const step of board.columns > 0 ? [-2, -1, 1, 2] : []) {
      const cell = column + (Number(row) + step);
      if (!pieces.some(({ at }) => at === cell))
        await host.try(`put ${cell} ${random(seats)} ${random(Object.keys(guide.pieces))}`);
    }
  }

  async run() {
    const show = async () => (await this.programs.get("watch").ask("show")).state;
    for (let moves = 0, sinceClick = 0; moves < MOST_MOVES && this.wanted.size > 0; moves++) {
      if (!(await show()).to_move) await this.host.type("undo 3");
      const state = await show();
      if (state.phase === "play" && sinceClick % 4 === 3) await this.stir(state);
      // An open page would slow the programs down.
      if (sinceClick === 12) await this.closePages();
      sinceClick = (await this.makeMove(await show())) ? 0 : sinceClick + 1;
    }
  }
}

for (const [index, game] of games.entries()) {
  test(game.slice(0, 60), async (t) => {
    const playthrough = await Playthrough.start(t, game, index % 2 ? [WIDE, PHONE] : [PHONE, WIDE]);
    await playthrough.run();
    for (const seat of playthrough.seats.slice(0, 2)) {
      await (await playthrough.personOn(seat)).look(game.split(" ").slice(0, 3).join(""));
    }
    assert.equal([...playthrough.wanted].join(" "), "");
  });
}
