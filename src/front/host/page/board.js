// The board on the screen: which position it shows, through which camera, and what is drawn over it.

/** @import { Company, Point, Position } from "./types.js" */
/** @import { Overlay } from "./painter.js" */

import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { hasBoard } from "./geometry.js";
import { Grid } from "./grid.js";
import { Motion } from "./motion.js";
import { Painter } from "./painter.js";
import { showPointers } from "./pointers.js";
import { Points } from "./points.js";

export class Board {
  canvas = byId("board", HTMLCanvasElement);
  /** @type {Camera | undefined} */
  camera;
  /** @type {Position | undefined} */
  position;
  /** @type {Overlay} */
  overlaid = { targets: new Set(), costly: new Set(), isResting: true, picked: [] };
  motion = new Motion();
  /**
   * Who is looking, and who else is there.
   * @type {{ seat: string | null, company: Company } | undefined}
   */
  table;
  /** Whether the person has just put a piece where it is by dragging it, so that it need not slide. */
  hasDropped = false;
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
    } else if (before && String(before.focus) !== String(scene.focus)) {
      // A player's view stays where they have put it, and arrows point to the rest.
      const follows = !isOwnDoing && (!this.table?.seat || scene.is_question);
      if (follows) for (const cell of scene.focus.slice(0, 2).reverse()) this.reveal(cell);
      if (!isOwnDoing || !this.hasDropped) this.motion.slide(before, scene);
    }
    this.hasDropped = false;
    this.redraw();
  }

  /** @param {Partial<Overlay>} changes */
  overlay(changes) {
    Object.assign(this.overlaid, changes);
    byId("previewing").hidden = !this.overlaid.preview?.recent.length;
    this.redraw();
  }

  #flip() {
    this.#isFlipped = !this.#isFlipped;
    if (this.position) this.show(this.position, true);
  }

  /** @param {string} cell */
  reveal(cell) {
    this.camera?.reveal(this.camera.geometry.centreOf(cell));
    this.redraw();
  }

  /** @param {Point} point In the window. */
  local({ x, y }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: x - left, y: y - top };
  }

  /** @param {Point} point On the canvas. */
  cellAt(point) {
    const camera = this.camera;
    return camera?.shows(point) ? camera.geometry.cellAt(camera.toBoard(point)) : undefined;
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
  #geometryOf({ scene: { layout, finish }, state }) {
    if (layout.points) return new Points(layout, layout.points, this.#isFlipped, finish.spread);
    return new Grid(layout, state.board.holes, this.#isFlipped);
  }

  /** @param {Position} position */
  #begin(position) {
    const geometry = this.#geometryOf(position);
    const { left, top, right, bottom } = geometry.box;
    // On a phone the frame takes the board's shape, if there is room.
    byId("stage").style.setProperty("--shape", String((right - left) / (bottom - top)));
    this.camera = new Camera(geometry);
    this.overlaid.cursor = undefined;
    this.motion.stop();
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
    const moving = this.motion.frame(camera.geometry, scene);
    new Painter(pen, camera, scene).paint(this.overlaid, moving);
    if (this.table) showPointers(camera, scene, this.table, (cell) => this.reveal(cell));
    if (moving.flights.length > 0 || moving.fight) this.redraw();
  }
}
