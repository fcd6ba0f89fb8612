// Draws one frame of the board. Only the cells on the screen cost anything.

/** @import { Point, Scene, Tile } from "./types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Place } from "./geometry.js" */
/** @import { Flight, ShownFight } from "./motion.js" */

import { Ground } from "./ground.js";
import { paintLabels } from "./labels.js";
import { addCell, addDiamond, addDisc, cellsPath, stroke } from "./shapes.js";
import { SPREAD_SHARE, paintBadge, paintSlab, paintStack, piecesOf, spreadOut, withoutTop } from "./stacks.js";
import { inkOn, tokenFor } from "./tokens.js";

/**
 * What is drawn over the position.
 * @typedef {object} Overlay
 * @property {Set<string>} targets The cells that may be chosen.
 * @property {Set<string>} costly Those of them that lead to no plain move.
 * @property {boolean} isResting Whether no move has been begun, so that the targets should be quiet.
 * @property {string[]} picked
 * @property {Scene} [preview]
 * @property {string} [cursor]
 * @property {{ cell: string, at: Point }} [carried] A cell whose piece is being dragged, and where that is.
 */

const RECENT = "#ffd914";
const WINNING = "#19d94b";
const CHANGING = "#ff7a1a";
const PICKED = "#2f86ff";
const TARGET = "#0b6d34";
const TARGET_ON_DARK = "#5cf07a";
const COSTLY = "#b414c8";
const CURSOR = "#1668ff";
const TINT = 0.5;
const WINNING_TINT = 0.8;

// Enough of a cell shows round its piece for its shade to be seen.
const TOKEN_SHARE = 0.94;
// Until a move is begun, so many pieces at most are marked as able to move. More would only be clutter.
const MOST_FRAMES_AT_REST = 3;
// In pixels of the screen.
const SMALLEST_FIGHTER = 46;

export class Painter {
  #pen;
  #camera;
  #geometry;
  #scene;
  #cells;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Scene} scene
   */
  constructor(pen, camera, scene) {
    this.#pen = pen;
    this.#camera = camera;
    this.#geometry = camera.geometry;
    this.#scene = scene;
    this.#cells = camera.geometry.cellsIn(camera.visible);
  }

  /**
   * @param {Overlay} overlay
   * @param {{ flights: Flight[], fight?: ShownFight }} motion
   */
  paint(overlay, { flights, fight }) {
    const pen = this.#pen;
    const camera = this.#camera;
    const origin = camera.toScreen({ x: 0, y: 0 });
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.save();
    pen.transform(camera.scale, 0, 0, camera.scale, origin.x, origin.y);
    pen.lineCap = "round";
    this.#paintPosition(overlay, flights);
    if (fight) this.#paintFight(fight);
    pen.restore();
    paintLabels(pen, camera, this.#scene);
    pen.restore();
  }

  /**
   * @param {Overlay} overlay
   * @param {Flight[]} flights
   */
  #paintPosition(overlay, flights) {
    const { preview, carried } = overlay;
    const scene = this.#scene;
    const ground = new Ground(this.#pen, this.#camera, preview ?? scene, this.#cells);
    /** @type {[string[], string][]} */
    const cues = [
      preview ? [preview.recent, CHANGING] : [scene.recent, RECENT],
      [scene.winning, WINNING],
      [overlay.picked, PICKED],
    ];
    ground.paint();
    if (!this.#doPiecesHideCells) for (const [cells, color] of cues) this.#tint(cells, color);
    for (const { cells, color } of (preview ?? scene).highlights) this.#highlight(cells, color);
    ground.paintWalls();
    this.#paintTiles(overlay, flights);
    for (const [cells, color] of cues) {
      if (this.#doPiecesHideCells) this.#circle(cells, color);
      else this.#frameFilled(cells, color);
    }
    for (const { cells, color } of (preview ?? scene).highlights) this.#frameFilled(cells, color);
    this.#paintTargets(overlay);
    if (overlay.cursor) this.#outline([overlay.cursor], CURSOR, 3);
    for (const { tile, at } of flights) this.#paintToken(tile, at);
    const dragged = carried && scene.tiles[carried.cell];
    if (dragged) this.#paintToken(dragged, carried.at);
  }

  /** On such a board a tint would not be seen, or would not belong, so a ring is drawn over the piece. */
  get #doPiecesHideCells() {
    const { finish, layout } = this.#scene;
    return finish.has_crossings || finish.cell_picture !== null || layout.is_diagram;
  }

  /** The width of a piece, on the board. */
  get #pieceSide() {
    const { finish, layout } = this.#scene;
    if (finish.spread) return this.#geometry.side * SPREAD_SHARE;
    return this.#geometry.side * (layout.points ? 1.1 : this.#doPiecesHideCells ? 1 : TOKEN_SHARE);
  }

  /**
   * Where a cell's top piece is drawn.
   * @param {string} cell
   */
  #topOf(cell) {
    const height = piecesOf(this.#scene.tiles[cell]).length;
    return spreadOut(this.#geometry, this.#scene, cell, height)?.at(-1) ?? this.#geometry.centreOf(cell);
  }

  /**
   * @param {string[]} cells
   * @param {number} [share]
   */
  #pathOf(cells, share) {
    const centres = cells.map((cell) => this.#geometry.centreOf(cell));
    return cellsPath(this.#geometry, centres, share);
  }

  /**
   * @param {string[]} cells
   * @param {string} color
   */
  #tint(cells, color) {
    this.#pen.fillStyle = color;
    this.#pen.globalAlpha = color === WINNING ? WINNING_TINT : TINT;
    this.#pen.fill(this.#pathOf(cells));
    this.#pen.globalAlpha = 1;
  }

  /**
   * @param {string[]} cells
   * @param {string} color
   */
  #circle(cells, color) {
    const path = new Path2D();
    for (const cell of cells) addDisc(path, this.#topOf(cell), 0.27 * this.#pieceSide);
    stroke(this.#pen, path, "#0008", 4.5);
    stroke(this.#pen, path, color, 3);
  }

  /**
   * Frames those of the cells whose tint a piece hides. Yellow would be taken for the rim of a piece known to all.
   * @param {string[]} cells
   * @param {string} color
   */
  #frameFilled(cells, color) {
    const filled = cells.filter((cell) => fillsCell(this.#scene.tiles[cell], this.#geometry.isHex));
    this.#outline(filled, "#000a", 4);
    this.#outline(filled, color === RECENT ? "#ffffff" : color, 2.2);
  }

  /**
   * @param {string[]} cells
   * @param {string} color
   * @param {number} width
   */
  #outline(cells, color, width) {
    stroke(this.#pen, this.#pathOf(cells, this.#geometry.layout.is_diagram ? 1.4 : 0.92), color, width);
  }

  /**
   * @param {string[]} cells
   * @param {string} color
   */
  #highlight(cells, color) {
    const isOnCrossing = (/** @type {string} */ cell) => this.#scene.finish.has_crossings && !this.#scene.tiles[cell];
    const whole = cells.filter((cell) => !isOnCrossing(cell));
    this.#tint(whole, color);
    this.#outline(whole, color, 1.5);
    this.#pen.fillStyle = color;
    this.#pen.fill(this.#pathOf(cells.filter(isOnCrossing), 0.36));
  }

  /**
   * @param {Tile} tile
   * @param {Point} centre
   */
  #paintToken(tile, { x, y }, size = this.#pieceSide, hasFallen = false) {
    const { quarters, isHex, layout } = this.#geometry;
    const pixels = size * this.#camera.scale * devicePixelRatio;
    const token = tokenFor(tile, pixels, { quarters, isRound: isHex || layout.is_diagram, hasFallen });
    this.#pen.drawImage(token, x - size / 2, y - size / 2, size, size);
  }

  /**
   * @param {Tile | undefined} tile
   * @param {string} cell
   * @param {number} opacity
   */
  #paintTile(tile, cell, opacity) {
    if (!tile) return;
    const centre = this.#geometry.centreOf(cell);
    const pieces = piecesOf(tile);
    const places = spreadOut(this.#geometry, this.#scene, cell, pieces.length);
    this.#pen.globalAlpha = opacity;
    if (places?.length) {
      const shown = pieces.slice(-places.length);
      shown.forEach((piece, level) => this.#paintToken(piece, places[level] ?? centre));
      if (pieces.length > shown.length)
        paintBadge(this.#pen, pieces.length, places.at(-1) ?? centre, this.#geometry.side);
    } else {
      // A large piece is one slab, and only its symbol is drawn on each cell.
      this.#paintToken(tile.joined ? onSlab(tile) : tile, centre);
      if (tile.under) paintStack(this.#pen, [...tile.under, tile.ink], centre, this.#geometry.side);
    }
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
   * @param {Overlay} overlay
   * @param {Flight[]} flights
   */
  #paintTiles({ preview, carried }, flights) {
    const { tiles } = this.#scene;
    const changing = new Set(preview?.recent);
    for (const { name } of this.#cells) {
      this.#paintSlab(tiles[name], name, changing.has(name) ? 0.45 : 1);
      if (changing.has(name)) this.#paintSlab(preview?.tiles[name], name, 0.75);
    }
    for (const { name } of this.#cells) {
      const arriving = flights.find(({ to }) => to === name);
      const tile = arriving ? (withoutTop(tiles[name]) ?? arriving.taken) : tiles[name];
      if (changing.has(name)) this.#paintChange(tile, preview?.tiles[name], name);
      else this.#paintTile(tile, name, name === carried?.cell ? 0.45 : 1);
    }
  }

  /**
   * A piece that another would hide is drawn small, in a corner.
   * @param {Tile | undefined} going
   * @param {Tile | undefined} coming
   * @param {string} cell
   */
  #paintChange(going, coming, cell) {
    const isReplaced = going?.sort === "piece" && coming?.sort === "piece" && going.ink !== coming.ink && !coming.under;
    if (!isReplaced) this.#paintTile(going, cell, 0.45);
    this.#paintTile(coming, cell, isReplaced ? 0.6 : 0.75);
    if (!isReplaced) return;
    const { x, y } = this.#geometry.centreOf(cell);
    const { side } = this.#geometry;
    const corner = { x: x - 0.2 * side, y: y - 0.2 * side };
    const plate = new Path2D();
    addDisc(plate, corner, 0.29 * side);
    this.#pen.fillStyle = this.#scene.paper;
    this.#pen.fill(plate);
    this.#paintToken(going, corner, 0.52 * side);
  }

  /**
   * A dot on a free cell, and a frame round a piece. Where no plain move goes, it is a diamond or a broken frame.
   * @param {Overlay} overlay
   */
  #paintTargets({ targets, costly, isResting, preview }) {
    // Where nearly any cell will do, bold marks would only hide the position.
    const isCrowded = 3 * targets.size > this.#geometry.cellCount;
    const changing = new Set(preview?.recent);
    const marked = this.#cells.filter(({ name }) => targets.has(name) && !changing.has(name));
    const plain = marked.filter(({ name }) => !costly.has(name));
    const others = marked.filter(({ name }) => costly.has(name));
    const color = inkOn(this.#scene.paper) === "#ffffff" && !this.#scene.finish.cell_picture ? TARGET_ON_DARK : TARGET;
    this.#pen.globalAlpha = isResting || isCrowded ? 0.55 : 1;
    if (!isResting) {
      this.#mark(plain, color, addDisc, isCrowded);
      this.#pen.setLineDash([5, 5]);
      this.#mark(others, COSTLY, addDiamond, isCrowded);
      this.#pen.setLineDash([]);
    } else if (!isCrowded && !this.#scene.finish.cell_picture) {
      const isFew = plain.filter(({ name }) => this.#hasPiece(name)).length <= MOST_FRAMES_AT_REST;
      this.#mark(
        plain.filter(({ name }) => isFew || !this.#hasPiece(name)),
        color,
        addDisc,
        false,
      );
    }
    this.#pen.globalAlpha = 1;
  }

  /** @param {string} cell */
  #hasPiece(cell) {
    return this.#scene.tiles[cell]?.sort === "piece";
  }

  /**
   * @param {Place[]} cells
   * @param {string} color
   * @param {(path: Path2D, centre: Point, radius: number) => void} addSign
   * @param {boolean} isSmall
   */
  #mark(cells, color, addSign, isSmall) {
    const signs = new Path2D();
    const frames = new Path2D();
    const share = isSmall ? 0.08 : this.#geometry.layout.points ? 0.26 : 0.15;
    const radius = this.#geometry.side * share * (addSign === addDiamond ? 1.4 : 1);
    for (const { name, centre } of cells) {
      if (!this.#hasPiece(name)) addSign(signs, centre, radius);
      else if (this.#doPiecesHideCells) addDisc(frames, this.#topOf(name), 0.5 * this.#pieceSide);
      else addCell(frames, this.#geometry, centre, 0.92);
    }
    // A rim shows the mark on a board of any colour.
    const rim = color === TARGET_ON_DARK ? "#000c" : "#fffc";
    if (!isSmall) stroke(this.#pen, signs, rim, 2);
    if (!isSmall) stroke(this.#pen, frames, rim, 6);
    this.#pen.fillStyle = color;
    this.#pen.fill(signs);
    stroke(this.#pen, frames, color, isSmall ? 1.5 : 3.5);
  }

  /**
   * The two pieces side by side, over the cell of the second.
   * @param {ShownFight} fight
   */
  #paintFight({ at, fighters, opacity }) {
    const size = Math.max(1.15 * this.#geometry.side, SMALLEST_FIGHTER / this.#camera.scale);
    const { left, right, top, bottom } = this.#camera.visible;
    const centre = this.#geometry.centreOf(at);
    const x = Math.max(left + 1.2 * size, Math.min(centre.x, right - 1.2 * size));
    const y = Math.max(top + 0.7 * size, Math.min(centre.y, bottom - 0.7 * size));
    const plate = new Path2D();
    plate.roundRect(x - 1.15 * size, y - 0.62 * size, 2.3 * size, 1.24 * size, 0.2 * size);
    this.#pen.globalAlpha = opacity;
    this.#pen.fillStyle = "#f6efdcf2";
    this.#pen.fill(plate);
    stroke(this.#pen, plate, "#2b1d0e", 1.5);
    fighters.forEach(({ tile, fell }, index) =>
      this.#paintToken(tile, { x: x + (index - 0.5) * 1.08 * size, y }, size, fell),
    );
    this.#pen.globalAlpha = 1;
  }
}

/**
 * Whether a piece stands on a tile, which leaves little of its cell to be tinted.
 * @param {Tile | undefined} tile
 * @param {boolean} isHex
 */
function fillsCell(tile, isHex) {
  return tile?.sort === "piece" && (isHex || !tile.face || tile.face.is_mounted || tile.face.label !== "");
}

/**
 * @param {Tile} tile
 * @returns {Tile}
 */
function onSlab(tile) {
  return { ...tile, sort: "mark", ink: inkOn(tile.ink), face: tile.face && { ...tile.face, is_mounted: false } };
}
