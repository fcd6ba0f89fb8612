// Which part of a board is on the screen, and how large.

/** @import { Point } from "./types.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Points } from "./points.js" */

/** @typedef {Grid | Points} Geometry */

// Sizes of a cell on the screen. A board that would be smaller than the first is shown only in part.
const SMALLEST_TO_PLAY = 14;
const COMFORTABLE = 34;
const SMALLEST_FOR_A_FINGER = 22;
const SMALLEST_FOR_A_MOUSE = 8;
const LARGEST = 150;
// Room for the coordinates, on the screen.
export const MARGIN = 20;
const RIM = 4;

export class Camera {
  /** Pixels of the screen for each of the board's. */
  scale = 1;
  /** The point of the board that is in the middle. */
  #centre = { x: 0, y: 0 };
  #isFitted = true;
  width = 1;
  height = 1;

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
  }

  get #fittingScale() {
    const { left, top, right, bottom } = this.geometry.box;
    const width = this.width - MARGIN - RIM;
    const height = this.height - MARGIN - RIM;
    return Math.max(Math.min(width / (right - left), height / (bottom - top), LARGEST / this.geometry.side), 1e-3);
  }

  /** Whether the board is too large to be played on while all of it is shown. */
  get isLarge() {
    return this.#fittingScale * this.geometry.side < SMALLEST_TO_PLAY;
  }

  /** @param {boolean} isByTouch */
  areCellsTooSmall(isByTouch) {
    return (
      this.scale * this.geometry.side < (isByTouch ? SMALLEST_FOR_A_FINGER : SMALLEST_FOR_A_MOUSE) &&
      !this.geometry.layout.points
    );
  }

  /** @param {Point} pivot */
  zoomToChoose(pivot) {
    this.zoom(COMFORTABLE / (this.scale * this.geometry.side), pivot);
  }

  /** @param {Point} point On the screen. */
  shows({ x, y }) {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  get isZoomed() {
    return !this.#isFitted;
  }

  get #middle() {
    return { x: (this.width + MARGIN - RIM) / 2, y: (this.height - MARGIN + RIM) / 2 };
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.width = width;
    this.height = height;
    this.#settle(this.#isFitted ? 0 : this.scale);
  }

  fit() {
    this.#settle(0);
  }

  /**
   * Shows the whole of a small board, and the part of a large one that is round a point.
   * @param {Point} point
   */
  begin(point) {
    this.#centre = point;
    this.#settle(this.isLarge ? COMFORTABLE / this.geometry.side : 0);
  }

  /** @param {Point} point */
  toScreen({ x, y }) {
    const middle = this.#middle;
    return { x: (x - this.#centre.x) * this.scale + middle.x, y: (y - this.#centre.y) * this.scale + middle.y };
  }

  /** @param {Point} point */
  toBoard({ x, y }) {
    const middle = this.#middle;
    return { x: (x - middle.x) / this.scale + this.#centre.x, y: (y - middle.y) / this.scale + this.#centre.y };
  }

  /** @returns {Box} */
  get visible() {
    const first = this.toBoard({ x: 0, y: 0 });
    const last = this.toBoard({ x: this.width, y: this.height });
    return { left: first.x, top: first.y, right: last.x, bottom: last.y };
  }

  /** @param {Point} shift On the screen. */
  pan({ x, y }) {
    this.#centre = { x: this.#centre.x - x / this.scale, y: this.#centre.y - y / this.scale };
    this.#settle(this.scale);
  }

  /**
   * @param {number} factor
   * @param {Point} [pivot] The point of the screen that stays where it is.
   */
  zoom(factor, pivot = this.#middle) {
    const held = this.toBoard(pivot);
    this.#settle(this.scale * factor);
    const moved = this.toScreen(held);
    this.pan({ x: pivot.x - moved.x, y: pivot.y - moved.y });
  }

  /**
   * Moves no further than it must for a point to be well within the screen.
   * @param {Point} point
   */
  reveal(point) {
    const { x, y } = this.toScreen(point);
    const room = Math.min(2.5 * this.geometry.side * this.scale, this.width / 3, this.height / 3);
    this.pan({ x: clamp(x, room, this.width - room) - x, y: clamp(y, room, this.height - room) - y });
  }

  /**
   * Takes the nearest scale that is allowed, and keeps the board on the screen.
   * @param {number} scale
   */
  #settle(scale) {
    const { left, top, right, bottom } = this.geometry.box;
    this.scale = clamp(scale, this.#fittingScale, LARGEST / this.geometry.side);
    this.#isFitted = this.scale < this.#fittingScale * 1.001;
    /** @type {(centre: number, low: number, high: number, screen: number) => number} */
    const kept = (centre, low, high, screen) => {
      const half = Math.min((screen - MARGIN - RIM) / this.scale, high - low) / 2;
      return clamp(centre, low + half, high - half);
    };
    this.#centre = {
      x: kept(this.#centre.x, left, right, this.width),
      y: kept(this.#centre.y, top, bottom, this.height),
    };
  }
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}
