// Draws a board with nothing on it: its colours, its pictures and its lines.

/** @import { Scene } from "./types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Place } from "./geometry.js" */

import { pictureNow } from "./gallery.js";
import { Grid } from "./grid.js";
import { addDisc, addLine, cellsPath, stroke } from "./shapes.js";
import { NOBODYS_INK, bitmapOf } from "./tokens.js";

// In pixels of the screen.
const SMALLEST_WITH_LINES = 7;
// In sides of a cell.
const DOT_RADIUS = 0.1;
const POINT_SHARE = 0.45;
const WALL = "#2b1d0e";

/** @type {WeakMap<Scene, [string, Set<string>][]>} */
const knownShades = new WeakMap();

/** @param {Scene} scene */
function shadesOf(scene) {
  /** @type {() => [string, Set<string>][]} */
  const read = () => Object.entries(scene.shades).map(([color, cells]) => [color, new Set(cells)]);
  const shades = knownShades.get(scene) ?? read();
  knownShades.set(scene, shades);
  return shades;
}

export class Ground {
  #pen;
  #camera;
  #geometry;
  #scene;
  #cells;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Scene} scene
   * @param {Place[]} cells Those that are on the screen.
   */
  constructor(pen, camera, scene, cells) {
    this.#pen = pen;
    this.#camera = camera;
    this.#geometry = camera.geometry;
    this.#scene = scene;
    this.#cells = cells;
  }

  paint() {
    if (this.#scene.layout.is_diagram) this.#paintDiagram();
    else this.#paintGrid();
  }

  paintWalls() {
    const path = new Path2D();
    for (const [a, b] of this.#scene.walls) addLine(path, this.#geometry.turned(a), this.#geometry.turned(b));
    stroke(this.#pen, path, WALL, 4.5);
  }

  #paintGrid() {
    const { paper, finish } = this.#scene;
    const all = this.#pathOf(this.#cells);
    this.#fill(all, paper);
    this.#pen.save();
    if (finish.picture) this.#pen.clip(all);
    this.#paintPicture();
    this.#pen.restore();
    this.#paintShades((color) => !isSeeThrough(color));
    this.#paintCellPictures();
    this.#paintShades(isSeeThrough);
    const pixel = 1 / this.#camera.scale;
    if (finish.has_crossings) this.#paintCrossings(Math.max(pixel, 0.8));
    else if (this.#geometry.side >= SMALLEST_WITH_LINES * pixel) stroke(this.#pen, all, finish.lines, pixel);
    this.#paintLinks("#2227");
  }

  /** The picture of a board of points has its points already. */
  #paintDiagram() {
    const { paper, finish, layout } = this.#scene;
    const { left, top, right, bottom } = this.#geometry.box;
    const backdrop = new Path2D();
    backdrop.roundRect(left, top, right - left, bottom - top, 8);
    this.#fill(backdrop, paper);
    this.#paintPicture();
    this.#paintLinks(finish.lines);
    if (!finish.picture || !layout.points) this.#fill(this.#pathOf(this.#cells, POINT_SHARE), finish.lines);
    this.#paintCellPictures();
    this.#paintShades(() => true);
  }

  #paintPicture() {
    const { picture } = this.#scene.finish;
    const image = picture && pictureNow(picture, NOBODYS_INK);
    if (!image) return;
    const { box, quarters } = this.#geometry;
    const sides = [box.right - box.left, box.bottom - box.top];
    const [width = 0, height = 0] = quarters % 2 ? sides.reverse() : sides;
    this.#pen.save();
    this.#pen.translate((box.left + box.right) / 2, (box.top + box.bottom) / 2);
    this.#pen.rotate((quarters * Math.PI) / 2);
    this.#pen.drawImage(image, -width / 2, -height / 2, width, height);
    this.#pen.restore();
  }

  #paintCellPictures() {
    const { cell_picture: picture } = this.#scene.finish;
    const { side } = this.#geometry;
    const bitmap = picture && bitmapOf(picture, side * this.#camera.scale * devicePixelRatio);
    if (!bitmap) return;
    for (const { centre } of this.#cells)
      this.#pen.drawImage(bitmap, centre.x - side / 2, centre.y - side / 2, side, side);
  }

  /** @param {(color: string) => boolean} isWanted */
  #paintShades(isWanted) {
    for (const [color, shaded] of shadesOf(this.#scene).filter(([color]) => isWanted(color))) {
      const cells = this.#cells.filter(({ name }) => shaded.has(name));
      this.#fill(this.#pathOf(cells), color);
    }
  }

  /** @param {number} width */
  #paintCrossings(width) {
    const grid = this.#geometry;
    if (!(grid instanceof Grid)) return;
    const lines = new Path2D();
    for (const { name, centre } of this.#cells) {
      const { column, row } = grid.spotOf(name);
      const neighbours = [
        { column: column + 1, row },
        { column, row: row + 1 },
      ];
      for (const next of neighbours.filter((spot) => grid.nameOf(spot))) addLine(lines, centre, grid.centre(next));
    }
    const dots = new Path2D();
    for (const cell of this.#scene.finish.dots) addDisc(dots, grid.centreOf(cell), DOT_RADIUS * grid.side);
    stroke(this.#pen, lines, this.#scene.finish.lines, width);
    this.#fill(dots, this.#scene.finish.lines);
  }

  /** @param {string} color */
  #paintLinks(color) {
    const path = new Path2D();
    for (const [a, b] of this.#scene.links) addLine(path, this.#geometry.centreOf(a), this.#geometry.centreOf(b));
    stroke(this.#pen, path, color, 2.5);
  }

  /**
   * @param {Place[]} cells
   * @param {number} [share]
   */
  #pathOf(cells, share) {
    const centres = cells.map(({ centre }) => centre);
    return cellsPath(this.#geometry, centres, share);
  }

  /**
   * @param {Path2D} path
   * @param {string} color
   */
  #fill(path, color) {
    this.#pen.fillStyle = color;
    this.#pen.fill(path);
  }
}

/** @param {string} color */
function isSeeThrough(color) {
  return color.length > "#rrggbb".length;
}
