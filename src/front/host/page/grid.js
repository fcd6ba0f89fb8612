// Where the cells of a board of columns and rows are.

/** @import { Layout, Point } from "./types.js" */
/** @import { Box } from "./geometry.js" */
import { Orientation, boxAround, columnOf } from "./geometry.js";

/** @typedef {{ column: number, row: number }} Spot */

export class Grid extends Orientation {
  #holes;
  #columnNumbers;
  #rowNumbers;

  /**
   * @param {Layout} layout
   * @param {string[]} holes
   * @param {boolean} isFlipped
   */
  constructor(layout, holes, isFlipped) {
    super(layout, isFlipped);
    this.#holes = new Set([...holes, ...(layout.beyond ?? [])]);
    this.#columnNumbers = new Map(layout.columns.map((name, index) => [name, index]));
    this.#rowNumbers = new Map(layout.rows.map((name, index) => [name, index]));
    const ends = [0, layout.columns.length - 1].flatMap((column) =>
      [0, layout.rows.length - 1].map((row) => this.centre({ column, row })),
    );
    this.box = boxAround(ends.flatMap((end) => this.corners.map(({ x, y }) => ({ x: end.x + x, y: end.y + y }))));
  }

  get cellCount() {
    return this.layout.columns.length * this.layout.rows.length;
  }

  /** @param {Point} point */
  cellAt(point) {
    return this.nameOf(this.spotAt(point));
  }

  /** @param {Spot} spot */
  centre({ column, row }) {
    const { origin, across, up } = this.layout;
    return this.turned({ x: origin.x + column * across.x + row * up.x, y: origin.y + row * up.y });
  }

  /**
   * Nothing for a hole, or a spot that is off the board.
   * @param {Spot} spot
   */
  nameOf({ column, row }) {
    const letters = this.layout.columns[column];
    const number = this.layout.rows[row];
    return letters && number && !this.#holes.has(letters + number) ? letters + number : undefined;
  }

  /** @param {string} cell */
  spotOf(cell) {
    const letters = columnOf(cell);
    return {
      column: this.#columnNumbers.get(letters) ?? 0,
      row: this.#rowNumbers.get(cell.slice(letters.length)) ?? 0,
    };
  }

  /** @param {string} cell */
  centreOf(cell) {
    return this.centre(this.spotOf(cell));
  }

  /**
   * The nearest spot, which may be off the board.
   * @param {Point} point
   * @returns {Spot}
   */
  spotAt(point) {
    const { origin, across, up } = this.layout;
    const { x, y } = this.turned(point, (4 - this.quarters) % 4);
    /** @param {number} row */
    const inRow = (row) => ({ column: Math.round((x - origin.x - row * up.x) / across.x), row });
    /** @param {Spot} spot */
    const distance = (spot) => Math.hypot(this.centre(spot).x - point.x, this.centre(spot).y - point.y);
    const below = Math.floor((y - origin.y) / up.y);
    const lower = inRow(below);
    const upper = inRow(below + 1);
    return distance(lower) <= distance(upper) ? lower : upper;
  }

  /**
   * The cells that may be seen in a box, each with its centre.
   * @param {Box} box
   */
  cellsIn({ left, top, right, bottom }) {
    const spots = [left, right].flatMap((x) => [top, bottom].map((y) => this.spotAt({ x, y })));
    const range = boxAround(spots.map(({ column, row }) => ({ x: column, y: row })));
    const lastRow = Math.min(range.bottom + 1, this.layout.rows.length - 1);
    const lastColumn = Math.min(range.right + 1, this.layout.columns.length - 1);
    const cells = [];
    for (let row = Math.max(range.top - 1, 0); row <= lastRow; row++) {
      for (let column = Math.max(range.left - 1, 0); column <= lastColumn; column++) {
        const name = this.nameOf({ column, row });
        if (name) cells.push({ name, centre: this.centre({ column, row }) });
      }
    }
    return cells;
  }

  /**
   * The next cell in a direction of the screen, over any holes.
   * @param {string} cell
   * @param {Point} way
   */
  stepFrom(cell, way) {
    const { x, y } = this.turned(way, (4 - this.quarters) % 4);
    const { column, row } = this.spotOf(cell);
    const furthest = Math.max(this.layout.columns.length, this.layout.rows.length);
    for (let steps = 1; steps < furthest; steps++) {
      const name = this.nameOf({ column: column + steps * x, row: row - steps * y });
      if (name) return name;
    }
    return cell;
  }
}
