// The board on the screen: which position it shows, through which camera, and what is drawn over it.

/** @import { Point, Position, Scene } from "./types.js" */
/** @import { Overlay } from "./painter.js" */

import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { hasBoard } from "./geometry.js";
import { Grid } from "./grid.js";
import { Painter } from "./painter.js";
import { Points } from "./points.js";

const SLIDE_TIME = 160;

export class Board {
  canvas = byId("board", HTMLCanvasElement);
  /** @type {Camera | undefined} */
  camera;
  /** @type {Position | undefined} */
  position;
  /** @type {Overlay} */
  overlaid = { targets: new Set(), isResting: true, picked: [] };
  /** @type {{ from: string, to: string, began: number } | undefined} */
  #slide;
  #frame = byId("board-frame");
  /** All that the geometry was made from. */
  #shape = "";
  #isFlipped = false;
  #isDue = false;

  constructor() {
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
    byId("flip").addEventListener("click", () => this.#flip());
  }

  get quarters() {
    return this.camera?.geometry.quarters ?? 0;
  }

  /**
   * @param {Position} position
   * @param {boolean} isOwnDoing Whether the person has just made the change themselves, and so knows where it is.
   */
  show(position, isOwnDoing) {
    const { scene, state } = position;
    const before = this.position?.scene;
    const { columns, rows, holes, frontier } = state.board;
    // A frontier moves with the play, and leaves it the same board.
    const lasting = frontier ? [columns, rows, scene.layout.facing, scene.layout.up] : scene.layout;
    const shape = JSON.stringify([lasting, holes, this.#isFlipped]);
    this.position = position;
    this.#frame.hidden = !hasBoard(scene.layout) || scene.wares.length > 0;
    if (this.#frame.hidden) return;
    if (frontier && this.camera && shape === this.#shape) {
      this.camera.geometry = this.#geometryOf(position);
      this.#resize();
    }
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#begin(position);
    } else if (before && !isOwnDoing && String(before.focus) !== String(scene.focus)) {
      for (const cell of scene.focus.slice(0, 2).reverse()) this.reveal(cell);
      this.#slide = matchMedia("(prefers-reduced-motion)").matches ? undefined : slideBetween(before, scene);
    }
    this.redraw();
  }

  /** @param {Partial<Overlay>} changes */
  overlay(changes) {
    Object.assign(this.overlaid, changes);
    this.redraw();
  }

  #flip() {
    this.#isFlipped = !this.#isFlipped;
    if (this.position) this.show(this.position, true);
  }

  /** @param {string} cell */
  reveal(cell) {
    this.camera?.reveal(this.camera.geometry.centreOf(cell));
  }

  /** @param {Point} point In the window. */
  local({ x, y }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: x - left, y: y - top };
  }

  /** @param {Point} point On the canvas. */
  cellAt(point) {
    const camera = this.camera;
    const isOnCanvas = camera && point.x >= 0 && point.y >= 0 && point.x <= camera.width && point.y <= camera.height;
    return isOnCanvas ? camera.geometry.cellAt(camera.toBoard(point)) : undefined;
  }

  /**
   * Where a cell's centre is on the canvas.
   * @param {string} cell
   */
  pointOf(cell) {
    return this.camera?.toScreen(this.camera.geometry.centreOf(cell)) ?? { x: 0, y: 0 };
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#paint();
    });
  }

  /** @param {Position} position */
  #geometryOf({ scene: { layout }, state }) {
    if (layout.points) return new Points(layout, layout.points, this.#isFlipped);
    return new Grid(layout, state.board.holes, this.#isFlipped);
  }

  /** @param {Position} position */
  #begin(position) {
    const geometry = this.#geometryOf(position);
    const { left, top, right, bottom } = geometry.box;
    // On a phone the frame takes the board's shape, within reason.
    this.#frame.style.setProperty("--shape", String(Math.max((right - left) / (bottom - top), 0.85)));
    this.camera = new Camera(geometry);
    this.overlaid.cursor = this.#slide = undefined;
    this.#resize();
    const [first] = position.scene.focus;
    this.camera.begin(first ? geometry.centreOf(first) : { x: (left + right) / 2, y: (top + bottom) / 2 });
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0) return;
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.camera?.resize(width, height);
    this.#paint();
  }

  #paint() {
    const camera = this.camera;
    const scene = this.position?.scene;
    const pen = this.canvas.getContext("2d");
    if (!camera || !scene || !pen) return;
    byId("view-buttons").hidden = !camera.isLarge && !camera.isZoomed;
    new Painter(pen, camera).paint(scene, {
      ...this.overlaid,
      carried: this.overlaid.carried ?? this.#sliding(camera),
    });
  }

  /** @param {Camera} camera */
  #sliding({ geometry }) {
    const share = this.#slide ? (performance.now() - this.#slide.began) / SLIDE_TIME : 1;
    if (!this.#slide || share >= 1) return undefined;
    this.redraw();
    const from = geometry.centreOf(this.#slide.from);
    const to = geometry.centreOf(this.#slide.to);
    return { cell: this.#slide.to, at: { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share } };
  }
}

/**
 * The journey of a piece, if the last move looks like one.
 * @param {Scene} before
 * @param {Scene} after
 */
function slideBetween(before, after) {
  /** @type {(scene: Scene, cell: string) => string | false} */
  const colorOn = (scene, cell) => scene.tiles[cell]?.sort === "piece" && scene.tiles[cell].ink;
  const from = after.recent.find((cell) => colorOn(before, cell) && !colorOn(after, cell));
  const color = from && colorOn(before, from);
  const to = after.recent.find((cell) => colorOn(after, cell) === color && colorOn(before, cell) !== color);
  return from && to ? { from, to, began: performance.now() } : undefined;
}
