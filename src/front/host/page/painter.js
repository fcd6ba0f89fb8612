// Draws one frame of the board. Only the cells on the screen cost anything.

/** @import { Point, Scene, Tile } from "./types.js" */
/** @import { Camera } from "./camera.js" */
import { paintLabels } from "./labels.js";
import { paintSlab, paintStack } from "./stacks.js";
import { inkOn, tokenFor } from "./tokens.js";

/**
 * What is drawn over the position.
 * @typedef {object} Overlay
 * @property {Set<string>} targets The cells that may be chosen.
 * @property {boolean} isResting Whether no move has been begun, so that the targets should be quiet.
 * @property {string[]} picked
 * @property {Scene} [preview]
 * @property {string} [cursor]
 * @property {{ cell: string, at: Point }} [carried] A cell whose piece is drawn at another point of the board.
 */

const RECENT = "#ffd914b0";
const WINNING = "#19d94ba0";
const CHANGING = "#ff7a1a80";
const PICKED = "#4d9bffb8";
const TARGET = "#0b5d2ecc";
const TARGET_ON_DARK = "#e9ffdacc";
const CURSOR = "#1668ff";

// Enough of a cell shows round its piece for its shade to be seen.
const TOKEN_SHARE = 0.92;
const SMALLEST_WITH_LINES = 7;

/** @type {WeakMap<Scene, Map<string, string>>} */
const shadesByCell = new WeakMap();

/** @param {Scene} scene */
function shadesOf(scene) {
  const pairs = () =>
    Object.entries(scene.shades).flatMap(([color, cells]) => cells.map((cell) => /** @type {const} */ ([cell, color])));
  const shades = shadesByCell.get(scene) ?? new Map(pairs());
  shadesByCell.set(scene, shades);
  return shades;
}

export class Painter {
  #pen;
  #camera;
  #geometry;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  constructor(pen, camera) {
    this.#pen = pen;
    this.#camera = camera;
    this.#geometry = camera.geometry;
  }

  /**
   * @param {Scene} scene
   * @param {Overlay} overlay
   */
  paint(scene, overlay) {
    const pen = this.#pen;
    const camera = this.#camera;
    const origin = this.#camera.toScreen({ x: 0, y: 0 });
    const cells = this.#geometry.cellsIn(camera.visible);
    const ground = overlay.preview ?? scene;
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.save();
    pen.transform(camera.scale, 0, 0, camera.scale, origin.x, origin.y);
    pen.lineCap = "round";
    if (scene.layout.is_diagram) this.#paintBackdrop(ground);
    this.#paintLinks(ground, scene.layout.is_diagram);
    this.#paintGround(ground, cells);
    this.#paintLinks(ground, !scene.layout.is_diagram);
    this.#tint(overlay.preview ? [] : scene.recent, RECENT);
    this.#tint(overlay.preview?.recent ?? [], CHANGING);
    this.#tint(scene.winning, WINNING);
    this.#tint(overlay.picked, PICKED);
    this.#paintWalls(ground);
    this.#paintTiles(scene, overlay, cells);
    this.#paintTargets(scene, overlay, cells);
    if (overlay.cursor) this.#ring(overlay.cursor, CURSOR);
    const carried = overlay.carried && scene.tiles[overlay.carried.cell];
    if (carried && overlay.carried) this.#paintTile(carried, overlay.carried.at, 1);
    pen.restore();
    paintLabels(pen, camera, scene.paper);
  }

  /**
   * @param {Path2D} path
   * @param {Point} centre
   * @param {number} [share] Of the cell's size.
   */
  #addCell(path, { x, y }, share = 1) {
    const { layout, side, corners, isHex } = this.#geometry;
    if (layout.is_diagram) return addDisc(path, { x, y }, 0.4 * side * share);
    if (!isHex) return path.rect(x - (side * share) / 2, y - (side * share) / 2, side * share, side * share);
    corners.forEach((corner, index) => path[index ? "lineTo" : "moveTo"](x + corner.x * share, y + corner.y * share));
    path.closePath();
  }

  /** @param {Scene} scene */
  #paintBackdrop(scene) {
    const { left, top, right, bottom } = this.#geometry.box;
    this.#pen.fillStyle = scene.paper;
    this.#pen.fillRect(left, top, right - left, bottom - top);
  }

  /**
   * @param {Scene} scene
   * @param {{ name: string, centre: Point }[]} cells
   */
  #paintGround(scene, cells) {
    const pen = this.#pen;
    const shades = shadesOf(scene);
    const isDiagram = scene.layout.is_diagram;
    /** @type {Map<string, Path2D>} */
    const paths = new Map();
    for (const { name, centre } of cells) {
      const color = shades.get(name) ?? scene.paper;
      const path = paths.get(color) ?? new Path2D();
      this.#addCell(path, centre, isDiagram ? 0.8 : 1);
      paths.set(color, path);
    }
    for (const [color, path] of paths) {
      pen.fillStyle = color;
      pen.fill(path);
    }
    if (this.#geometry.side * this.#camera.scale < SMALLEST_WITH_LINES) return;
    [pen.strokeStyle, pen.lineWidth] = isDiagram
      ? ["#333", 1.5]
      : ["#00000038", 1 / (this.#camera.scale * devicePixelRatio)];
    for (const path of paths.values()) pen.stroke(path);
  }

  /**
   * @param {string[]} cells
   * @param {string} color
   */
  #tint(cells, color) {
    const path = new Path2D();
    for (const cell of cells)
      this.#addCell(path, this.#geometry.centreOf(cell), this.#geometry.layout.is_diagram ? 1.25 : 1);
    this.#pen.fillStyle = color;
    this.#pen.fill(path);
  }

  /**
   * @param {string} cell
   * @param {string} color
   */
  #ring(cell, color) {
    const path = new Path2D();
    this.#addCell(path, this.#geometry.centreOf(cell), this.#geometry.layout.is_diagram ? 1.2 : 0.94);
    this.#pen.strokeStyle = color;
    this.#pen.lineWidth = 3;
    this.#pen.stroke(path);
  }

  /**
   * @param {[Point, Point][]} lines
   * @param {string} color
   * @param {number} width
   */
  #paintLines(lines, color, width) {
    const path = new Path2D();
    for (const [start, end] of lines) {
      path.moveTo(start.x, start.y);
      path.lineTo(end.x, end.y);
    }
    this.#pen.strokeStyle = color;
    this.#pen.lineWidth = width;
    this.#pen.stroke(path);
  }

  /**
   * A diagram's links go under its points, and those of any other board over its cells.
   * @param {Scene} scene
   * @param {boolean} isTime
   */
  #paintLinks({ links, layout }, isTime) {
    if (!isTime) return;
    const centre = this.#geometry.centreOf.bind(this.#geometry);
    this.#paintLines(
      links.map(([a, b]) => [centre(a), centre(b)]),
      layout.is_diagram ? "#333" : "#2227",
      2,
    );
  }

  /** @param {Scene} scene */
  #paintWalls({ walls }) {
    this.#paintLines(
      walls.map(([a, b]) => [this.#geometry.turned(a), this.#geometry.turned(b)]),
      "#2b1d0e",
      4.5,
    );
  }

  /**
   * @param {Tile} tile
   * @param {Point} centre
   * @param {number} opacity
   */
  #paintTile(tile, { x, y }, opacity) {
    const { side, quarters, isHex, layout } = this.#geometry;
    const size = side * TOKEN_SHARE;
    // A large piece is one slab, and only its symbol is drawn on each cell.
    const face = tile.joined ? { ...tile, sort: /** @type {const} */ ("mark"), ink: inkOn(tile.ink) } : tile;
    const token = tokenFor(face, size * this.#camera.scale * devicePixelRatio, {
      quarters,
      isRound: isHex || layout.is_diagram,
    });
    this.#pen.globalAlpha = opacity;
    this.#pen.drawImage(token, x - size / 2, y - size / 2, size, size);
    if (tile.under) paintStack(this.#pen, [...tile.under, tile.ink], { x, y }, side);
    this.#pen.globalAlpha = 1;
  }

  /**
   * @param {Tile | undefined} tile
   * @param {string} cell
   * @param {number} opacity
   */
  #paintSlab(tile, cell, opacity) {
    if (!tile?.joined) return;
    const geometry = this.#geometry;
    const others = tile.joined.map((other) => geometry.centreOf(other));
    this.#pen.globalAlpha = opacity;
    paintSlab(this.#pen, tile.ink, geometry.centreOf(cell), others, geometry.side);
    this.#pen.globalAlpha = 1;
  }

  /**
   * In a preview, what would go is faint, and what would come is nearly solid.
   * @param {Scene} scene
   * @param {Overlay} overlay
   * @param {{ name: string, centre: Point }[]} cells
   */
  #paintTiles(scene, { preview, carried }, cells) {
    const changing = new Set(preview?.recent);
    for (const { name } of cells) {
      this.#paintSlab(scene.tiles[name], name, changing.has(name) ? 0.45 : 1);
      if (changing.has(name)) this.#paintSlab(preview?.tiles[name], name, 0.75);
    }
    for (const { name, centre } of cells) {
      const tile = scene.tiles[name];
      const coming = changing.has(name) ? preview?.tiles[name] : undefined;
      if (tile) this.#paintTile(tile, centre, changing.has(name) || name === carried?.cell ? 0.45 : 1);
      if (coming) this.#paintTile(coming, centre, 0.75);
    }
  }

  /**
   * A dot on a free cell, and a frame round a piece.
   * @param {Scene} scene
   * @param {Overlay} overlay
   * @param {{ name: string, centre: Point }[]} cells
   */
  #paintTargets(scene, { targets, isResting, preview }, cells) {
    // Where nearly any cell will do, bold marks would only hide the position.
    const isQuiet = isResting || 2 * targets.size > this.#geometry.cellCount;
    const pen = this.#pen;
    const dots = new Path2D();
    const frames = new Path2D();
    const changing = new Set(preview?.recent);
    for (const { name, centre } of cells.filter(({ name }) => targets.has(name) && !changing.has(name))) {
      if (scene.tiles[name]?.sort === "piece") this.#addCell(frames, centre, scene.layout.is_diagram ? 1.15 : 0.93);
      else addDisc(dots, centre, this.#geometry.side * (isQuiet ? 0.08 : 0.14));
    }
    pen.globalAlpha = isQuiet ? 0.5 : 1;
    pen.fillStyle = pen.strokeStyle = inkOn(scene.paper) === "#ffffff" ? TARGET_ON_DARK : TARGET;
    pen.lineWidth = isQuiet ? 1.5 : 3;
    pen.fill(dots);
    pen.stroke(frames);
    pen.globalAlpha = 1;
  }
}

/**
 * @param {Path2D} path
 * @param {Point} centre
 * @param {number} radius
 */
function addDisc(path, { x, y }, radius) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}
