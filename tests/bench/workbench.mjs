// Times the workbench: how soon its first board is up and an edit is in the game, and its bots beside the program's on one core.
// On Linux, after `.ci/web`: node tests/bench/workbench.mjs target/release/houserules

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { WORKBENCH, launch } from "../workbench/support.mjs";

const BINARY = resolve(process.argv[2]);
const TIMED_TURNS = 4;
/** Each game, the seats of its bots, and the lines that get it to its first turn of play. */
const GAMES = [
  ["chess", ["black"], []],
  ["go", ["white"], []],
  ["stratego", ["blue"], ["deploy random", "ready"]],
  ["strategio-quick --set players=2", ["red"], ["ready"]],
];

/** Milliseconds from opening the file until a click in the gallery has led to a board, in a fresh profile. */
async function firstBoard(name) {
  const browser = await launch(name);
  const page = await browser.newPage();
  await page.goto(WORKBENCH);
  const time = await page.evaluate(async () => {
    const until = async (find) => find() ?? new Promise((resolve) => setTimeout(resolve, 5)).then(() => until(find));
    (await until(() => document.querySelector('[data-key="play chess"]'))).click();
    await until(() => document.querySelector("#board-frame")?.contentWindow.framed?.page.board.camera);
    return performance.now();
  });
  await browser.close();
  return time;
}

/** Runs in the browser: the milliseconds from a key to the game's having the edit, after 100 turns. */
async function timeEdit() {
  const bench = await window.workbench.starting;
  const { desk } = bench;
  const until = async (holds) => holds() || new Promise((resolve) => setTimeout(resolve, 5)).then(() => until(holds));
  const { path } = await desk.askCore({ new: { shelf: "specials", name: "meteor" } });
  await desk.ask({ line: "play strategio --with meteor --seed 1" });
  for (let seat = 0; seat < 3; seat++) await desk.ask({ line: "ready" });
  for (let turn = 0; turn < 100; turn++) {
    await desk.ask({ line: `circle ${"acegikmoqs"[turn % 10]}${2 * Math.floor(turn / 10) + 1}` });
  }
  bench.files.open(path);
  document.querySelector(".cm-content").focus();
  const start = performance.now();
  document.execCommand("insertText", false, "-- edited ");
  await until(() => desk.save.includes("-- edited"));
  return performance.now() - start;
}

/** It is held to one core, and has learnt nothing yet. */
function program() {
  const folder = mkdtempSync(join(tmpdir(), "houserules-"));
  const env = { ...process.env, HOUSERULES_CACHE: folder };
  const child = spawn("taskset", ["-c", "0", BINARY, "--json"], { cwd: folder, env });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ask = async (line) => {
    child.stdin.write(`${line}\n`);
    return JSON.parse((await lines.next()).value);
  };
  const stop = async () => {
    child.kill();
    await once(child, "exit");
    rmSync(folder, { recursive: true });
  };
  return { ask, stop };
}

/** The person's moves come from another program, as a hint would do some of the timed bot's work beforehand. */
async function planGame([game, seats, setup]) {
  const opening = [`play ${game} --seed 1 ${seats.map((seat) => `--bot ${seat}=normal`).join(" ")}`, ...setup];
  const adviser = program();
  for (const line of opening) await adviser.ask(line);
  const moves = [];
  while (moves.length <= TIMED_TURNS) {
    const { move } = await adviser.ask("hint 1");
    await adviser.ask(move);
    moves.push(move);
  }
  await adviser.stop();
  return { game, opening, moves };
}

/** Runs in the browser. It is done when the bots have replied. */
async function askWorkbench(line) {
  const { desk } = await window.workbench.starting;
  const answer = await desk.ask({ line });
  while (desk.standing.errand !== null) await new Promise((resolve) => setTimeout(resolve, 2));
  return answer;
}

/** Both play the same game in turn. The first turn has whatever the bots must learn, and is timed apart. */
async function compare(page, { game, opening, moves }) {
  const [firstMove, ...laterMoves] = moves;
  const native = program();
  const timeBoth = async (lines) => {
    const times = [0, 0];
    for (const line of lines) {
      for (const [index, ask] of [native.ask, (line) => page.evaluate(askWorkbench, line)].entries()) {
        const start = performance.now();
        assert((await ask(line)).ok, line);
        times[index] += performance.now() - start;
      }
    }
    return times;
  };
  const first = await timeBoth([...opening, firstMove]);
  const later = await timeBoth(laterMoves);
  assert.deepEqual((await page.evaluate(askWorkbench, "show")).state, (await native.ask("show")).state);
  await native.stop();
  const shown = ([own, browsers]) =>
    `${(own / 1000).toFixed(2)} s in the program, ${(browsers / own).toFixed(2)} times that`;
  return `${game}: to the first reply ${shown(first)}; ${TIMED_TURNS} more turns ${shown(later)}`;
}

const plans = [];
for (const game of GAMES) plans.push(await planGame(game));

for (const name of ["chromium", "firefox"]) {
  const times = [];
  for (let run = 0; run < 3; run++) times.push(Math.round(await firstBoard(name)));
  console.log(`${name}: the first board is up after ${times.join(", ")} ms`);
  const browser = await launch(name);
  const page = await browser.newPage();
  await page.goto(WORKBENCH);
  console.log(`  an edit is in the game after ${Math.round(await page.evaluate(timeEdit))} ms`);
  for (const plan of plans) console.log(`  ${await compare(page, plan)}`);
  await browser.close();
}
