// Turns the mouse, fingers and keys on the board into choices of cells, and into pans and zooms.

/** @import { Point } from "./types.js" */
/** @import { Board } from "./board.js" */

import { byId } from "./dom.js";
import { isRepeat } from "./repeats.js";
import { say } from "./toast.js";

/**
 * @typedef {object} Handlers
 * @property {(cell: string, isByTouch: boolean) => void} choose
 * @property {(cell: string) => boolean} mayLift Whether the piece there can be dragged.
 * @property {(cell: string) => string} lift Gives the cell that moves, which for a large piece may be another.
 * @property {(cell: string | undefined) => void} hover
 * @property {(cell: string) => void} announce The keyboard's cursor has come to a cell.
 */

// A press that moves less than this is a click.
export const SLOP = 8;
const ZOOM_STEP = 1.4;
const WHEEL_FOR_DOUBLING = 400;
const LINE_OF_WHEEL = 30;

/** @type {Record<string, Point | undefined>} */
const ARROW_KEYS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Gestures {
  #board;
  #handlers;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{ start: Point, cell: string | undefined, lifted?: string, mode: "click" | "drag" | "pan" } | undefined} */
  #press;
  /** @type {string | undefined} */
  #cursor;

  /**
   * @param {Board} board
   * @param {Handlers} handlers
   */
  constructor(board, handlers) {
    this.#board = board;
    this.#handlers = handlers;
    const { canvas } = board;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#up(event));
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && handlers.hover(undefined));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && this.#moveCursor({ x: 0, y: 0 }));
    canvas.addEventListener("blur", () => board.overlay({ cursor: undefined }));
    byId("zoom-in").addEventListener("click", () => this.#zoom(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.#zoom(1 / ZOOM_STEP));
    byId("zoom-fit").addEventListener("click", () => this.#zoom(0));
  }

  /**
   * @param {number} factor
   * @param {Point} [pivot]
   */
  #zoom(factor, pivot) {
    this.#board.camera?.zoom(factor, pivot);
    this.#board.redraw();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    const start = this.#board.local(event);
    this.#board.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, start);
    this.#press = { start, cell: this.#board.cellAt(start), mode: this.#pointers.size > 1 ? "pan" : "click" };
    this.#board.overlay({ cursor: undefined, carried: undefined });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const board = this.#board;
    const press = this.#press;
    const point = board.local(event);
    const last = this.#pointers.get(event.pointerId);
    if (!press || !last) return this.#handlers.hover(board.cellAt(point));
    if (press.mode === "click" && distance(point, press.start) > SLOP) {
      const isLegible = !board.camera?.areCellsTooSmall(event.pointerType === "touch");
      if (press.cell && isLegible && this.#handlers.mayLift(press.cell)) {
        press.mode = "drag";
        press.lifted = this.#handlers.lift(press.cell);
      } else if (board.camera?.isZoomed || event.pointerType === "touch") {
        // A finger that moves may have meant to scroll, and so chooses nothing.
        press.mode = "pan";
      }
    }
    if (press.mode === "click") return;
    this.#pointers.set(event.pointerId, point);
    if (press.mode === "drag" && press.cell && board.camera) {
      board.overlay({ carried: { cell: press.cell, at: board.camera.toBoard(point) } });
      return this.#handlers.hover(this.#aimedAt(point));
    }
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const share = other ? 0.5 : 1;
    board.camera?.pan({ x: (point.x - last.x) * share, y: (point.y - last.y) * share });
    if (other)
      this.#zoom(distance(point, other) / (distance(last, other) || 1), {
        x: (point.x + other.x) / 2,
        y: (point.y + other.y) / 2,
      });
    board.redraw();
  }

  /**
   * The cell at a point or, while a piece is dragged, the one over which its lifted cell is.
   * @param {Point} point
   */
  #aimedAt(point) {
    const { cell, lifted } = this.#press ?? {};
    if (!cell || !lifted) return this.#board.cellAt(point);
    const grip = this.#board.pointOf(cell);
    const corner = this.#board.pointOf(lifted);
    return this.#board.cellAt({ x: point.x + corner.x - grip.x, y: point.y + corner.y - grip.y });
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    const cell = this.#aimedAt(this.#board.local(event));
    this.#pointers.delete(event.pointerId);
    if (this.#pointers.size > 0 || !press) return;
    this.#press = undefined;
    this.#board.overlay({ carried: undefined });
    const isChoice = press.mode === "click" ? cell === press.cell : press.mode === "drag" && cell !== press.lifted;
    if (!cell || !isChoice || event.type !== "pointerup" || isRepeat(event)) return;
    const isByTouch = event.pointerType === "touch";
    if (this.#board.camera?.areCellsTooSmall(isByTouch)) {
      this.#board.camera.zoomToChoose(press.start);
      say("zoomed in; now choose your cell");
      return;
    }
    this.#cursor = cell;
    this.#board.hasDropped = press.mode === "drag";
    this.#handlers.choose(cell, isByTouch);
  }

  /**
   * A board that fits is zoomed only with Ctrl, or by a pinch on a touchpad, so that the wheel can scroll the page.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    const camera = this.#board.camera;
    if (!event.ctrlKey && !camera?.isLarge && !camera?.isZoomed) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? LINE_OF_WHEEL : 1);
    this.#zoom(2 ** (-pixels / WHEEL_FOR_DOUBLING), this.#board.local(event));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const way = ARROW_KEYS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (way) this.#moveCursor(way);
    else if ((event.key === "Enter" || event.key === " ") && this.#cursor) this.#handlers.choose(this.#cursor, false);
    else if (event.key === "+" || event.key === "=") this.#zoom(ZOOM_STEP);
    else if (event.key === "-") this.#zoom(1 / ZOOM_STEP);
    else if (event.key === "0") this.#zoom(0);
    else return;
    event.preventDefault();
  }

  /**
   * The cursor begins in the middle of the screen.
   * @param {Point} way
   */
  #moveCursor(way) {
    const board = this.#board;
    const camera = this.#board.camera;
    if (!camera) return;
    const middle = () =>
      board.cellAt({ x: camera.width / 2, y: camera.height / 2 }) ?? camera.geometry.cellsIn(camera.visible)[0]?.name;
    this.#cursor = this.#cursor ? camera.geometry.stepFrom(this.#cursor, way) : middle();
    if (!this.#cursor) return;
    board.reveal(this.#cursor);
    board.overlay({ cursor: this.#cursor });
    this.#handlers.hover(this.#cursor);
    this.#handlers.announce(this.#cursor);
  }
}
