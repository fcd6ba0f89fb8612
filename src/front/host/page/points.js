// Where the cells of a board of points are.

/** @import { Layout, Point } from "./types.js" */
import { clamp } from "./camera.js";
import { Orientation, boxAround } from "./geometry.js";
import { SPREAD_SHARE } from "./stacks.js";

// How far from a point a click still means it, and how much room the outermost points get, in sides of a cell.
const REACH = 0.7;
const RIM = 1;
// For the arrow keys, a step to the side counts as so many steps ahead.
const COST_OF_SWERVING = 2;

export class Points extends Orientation {
  #centres;
  /** How far a stack that is laid out in a row reaches, towards the middle. */
  #reach;

  /**
   * @param {Layout} layout
   * @param {[string, Point][]} points
   * @param {boolean} isFlipped
   * @param {number | null} spread
   */
  constructor(layout, points, isFlipped, spread) {
    super(layout, isFlipped);
    this.#centres = new Map(points.map(([name, centre]) => [name, this.turned(centre)]));
    const { left, top, right, bottom } = boxAround([...this.#centres.values()]);
    this.#reach = ((spread ?? 1) - 1) * SPREAD_SHARE * this.side;
    const rim = RIM * this.side;
    this.box = { left: left - rim, top: top - rim, right: right + rim, bottom: bottom + rim };
  }

  get cellCount() {
    return this.#centres.size;
  }

  /** @param {string} cell */
  centreOf(cell) {
    return this.#centres.get(cell) ?? { x: 0, y: 0 };
  }

  /** They are few enough for all to be drawn. */
  cellsIn() {
    return [...this.#centres].map(([name, centre]) => ({ name, centre }));
  }

  /** @param {Point} point */
  cellAt(point) {
    const middle = (this.box.top + this.box.bottom) / 2;
    /** @param {Point} centre */
    const distance = ({ x, y }) => {
      const end = y + clamp(middle - y, -this.#reach, this.#reach);
      return Math.hypot(x - point.x, clamp(point.y, Math.min(y, end), Math.max(y, end)) - point.y);
    };
    return this.#cheapest(distance, REACH * this.side);
  }

  /**
   * The nearest point in a direction of the screen.
   * @param {string} cell
   * @param {Point} way
   */
  stepFrom(cell, way) {
    const from = this.centreOf(cell);
    /** @param {Point} to */
    const cost = (to) => {
      const ahead = (to.x - from.x) * way.x + (to.y - from.y) * way.y;
      const aside = (to.x - from.x) * way.y - (to.y - from.y) * way.x;
      return ahead > 0 ? ahead + COST_OF_SWERVING * Math.abs(aside) : Infinity;
    };
    return this.#cheapest(cost, Infinity) ?? cell;
  }

  /**
   * @param {(centre: Point) => number} costOf
   * @param {number} limit
   */
  #cheapest(costOf, limit) {
    const costs = this.cellsIn().map(({ name, centre }) => ({ name, cost: costOf(centre) }));
    return costs.filter(({ cost }) => cost < limit).sort((a, b) => a.cost - b.cost)[0]?.name;
  }
}
