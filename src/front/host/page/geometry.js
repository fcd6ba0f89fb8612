// Where a board's cells are, once it has been turned. Lengths are in the host's pixels, not the screen's.

/** @import { Layout, Point } from "./types.js" */

/** @typedef {{ name: string, centre: Point }} Place */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

/**
 * @param {Point[]} points
 * @returns {Box}
 */
export function boxAround(points) {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** What a grid and a board of points have in common. */
export class Orientation {
  /**
   * @param {Layout} layout
   * @param {boolean} isFlipped
   */
  constructor(layout, isFlipped) {
    this.layout = layout;
    /** How far the board is turned, in quarters, clockwise. */
    this.quarters = (4 - Math.floor(layout.facing / 2) + (isFlipped ? 2 : 0)) % 4;
    /** From one cell's centre to the next one's. */
    this.side = layout.across.x;
    this.isHex = layout.corners.length === 6;
    this.corners = layout.corners.map((corner) => this.turned(corner));
  }

  /** @param {Point} point */
  turned({ x, y }, quarters = this.quarters) {
    for (let turn = 0; turn < quarters; turn++) [x, y] = [-y, x];
    return { x, y };
  }
}

/** @param {Layout} layout */
export function hasBoard({ columns, points }) {
  return columns.length > 0 || points !== undefined;
}

/** @param {string} cell */
export function columnOf(cell) {
  return cell.replace(/-?\d+$/, "");
}
