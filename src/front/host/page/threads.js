// A sort of move that is being built, and what may be chosen for it next.

/** @import { Offer, Progress } from "./types.js" */

import { columnOf } from "./geometry.js";

/** @typedef {{ offer: Offer, progress: Progress }} Thread */

/** @type {(progress: Progress) => boolean} */
export const takesCell = (progress) => progress.any_cell === true || progress.cells.length > 0;

/** @type {(thread: Thread) => boolean} */
export const isOpen = ({ progress }) => takesCell(progress) || progress.words.length > 0 || progress.range !== null;

/**
 * The ways to finish a path on a cell.
 * @param {Progress} progress
 * @param {string} cell
 */
export function routesTo({ routes = [] }, cell) {
  return routes.filter((route) => route.at(-1) === cell);
}

/**
 * What is added to a move to choose a cell: its column, its name, or the only route that ends on it.
 * @param {Progress} progress
 * @param {string} cell
 */
export function wordsFor(progress, cell) {
  const [route, other] = progress.cells.includes(cell) ? [] : routesTo(progress, cell);
  if (route && !other) return route.join(" ");
  return progress.columns ? columnOf(cell) : cell;
}

/**
 * Every cell that may be chosen, as far as they are listed.
 * @param {Progress} progress
 */
export function targetsOf(progress) {
  const ends = progress.routes?.flatMap((route) => route.slice(-1)) ?? [];
  return [...progress.cells, ...ends.filter((end) => routesTo(progress, end).length === 1)];
}

/**
 * @param {Progress} progress
 * @param {string} cell
 */
export function admits(progress, cell) {
  if (progress.columns) return progress.cells.some((own) => columnOf(own) === columnOf(cell));
  return progress.any_cell === true || progress.cells.includes(cell) || routesTo(progress, cell).length === 1;
}

/**
 * The thread that a click most likely means: the only one, or else the only one that is a main move.
 * @param {Thread[]} threads
 */
export function likeliest(threads) {
  const main = threads.length > 1 ? threads.filter(({ offer }) => offer.main) : threads;
  return main.length === 1 ? main[0] : undefined;
}
