// What a person can see on their page, and tests that are run once with a mouse and once with a finger.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Host, PHONE, Person, WIDE } from "./support.mjs";

export function withMouseAndTouch(title, work) {
  test(`${title}, with a mouse`, (t) => work(t, WIDE));
  test(`${title}, by touch`, (t) => work(t, PHONE));
}

/** A host that has typed some lines, to bring a position about. */
export async function staged(t, args, lines, files) {
  const host = await Host.start(t, args, files);
  for (const line of lines) await host.type(line);
  return host;
}

export const open = (t, host, seats) =>
  Promise.all(Object.entries(seats).map(([name, device]) => Person.open(t, host.links[name], device)));

export const piecesOf = (person) => person.peek(({ board }) => board.position.state.pieces);

export const kindOn = async (person, cell) => (await piecesOf(person)).find(({ at }) => at === cell)?.kind;

export async function headlineOf(person) {
  await person.settle();
  return person.text("#headline strong");
}

/** Waits until a function of the page's own object gives something, and gives that. */
export async function awaited(person, work) {
  await person.peek(() => {});
  return (await person.page.waitForFunction(work, person.handle)).jsonValue();
}

/** The cells that the board shows as about to change. */
export const previewOf = (person) => awaited(person, ({ board }) => board.overlaid.preview?.recent);

/** The cells that are marked as plain targets, and those that are marked as costly ones. */
export function marksOf(person) {
  return person.peek(({ board: { overlaid } }) => ({
    plain: [...overlaid.targets].filter((cell) => !overlaid.costly.has(cell)).sort(),
    costly: [...overlaid.costly].sort(),
  }));
}

/** The colour of the board at a cell's centre, or some share of a cell's side away from it. */
export async function colorAt(person, cell, { right = 0, down = 0 } = {}) {
  await person.page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
  const read = ({ board }, [cell, right, down]) => {
    const side = board.camera.scale * board.camera.geometry.side;
    const { x, y } = board.pointOf(cell);
    const place = [x + right * side, y + down * side].map((length) => Math.floor(length * devicePixelRatio));
    return [...board.canvas.getContext("2d").getImageData(...place, 1, 1).data].slice(0, 3);
  };
  return person.peek(read, [cell, right, down]);
}

export const colorDistance = (one, other) => Math.hypot(...one.map((channel, index) => channel - other[index]));

/** Fails unless all of an element is in the window, and in every box that could hide it, with nothing scrolled to it. */
export async function assertInSight(element) {
  const hidden = await element.evaluate((element) => {
    const own = element.getBoundingClientRect();
    const boxes = [new DOMRect(-scrollX, -scrollY, innerWidth, innerHeight)];
    for (let above = element.parentElement; above !== document.body; above = above.parentElement) {
      if (getComputedStyle(above).overflow !== "visible") boxes.push(above.getBoundingClientRect());
    }
    const isCut = ({ left, top, right, bottom }) =>
      Math.max(left - own.left, top - own.top, own.right - right, own.bottom - bottom) > 1;
    return (own.height === 0 || boxes.some(isCut)) && `${element.id} ${element.textContent} ${JSON.stringify(own)}`;
  });
  assert.equal(hidden, false);
}
