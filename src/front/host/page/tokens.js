// What a piece, a mark or a terrain's symbol looks like. Each is drawn once at each size, and then copied.

/** @import { Tile } from "./types.js" */

const ARROWS = "↑↗→↘↓↙←↖";
const LAST_ARROW = new RegExp(`[${ARROWS}]$`);
const FONT = 'system-ui, "Segoe UI Symbol", "DejaVu Sans", sans-serif';
// Asks for a symbol's plain form, which takes the ink's colour, rather than an emoji.
const AS_TEXT = "\ufe0e";
const MOST_KEPT = 600;
export const GOLD = "#ffc400";
export const HAS_MOVED = "!";
const SHADING = /^[░▒▓]$/;
const GEOMETRIC = /^[\u25a0-\u25ff]$/;
const FIGURINE = /^[\u2654-\u265f]$/;

/** @type {Map<string, HTMLCanvasElement>} */
const kept = new Map();

/**
 * Black or white, whichever can be read on a colour.
 * @param {string} color As `#rrggbb`.
 */
export function inkOn(color) {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? "#141414" : "#ffffff";
}

/**
 * @param {number} direction In eighths of a turn, clockwise from north.
 * @param {number} quarters How far the board is turned.
 */
export function arrowFor(direction, quarters) {
  return ARROWS.charAt((direction + 2 * quarters) % ARROWS.length);
}

/**
 * A picture of a tile that fills a square of about this many pixels.
 * @param {Tile} tile
 * @param {number} size
 * @param {{ quarters: number, isRound: boolean }} board
 */
export function tokenFor(tile, size, { quarters, isRound }) {
  const side = Math.ceil(1.25 ** Math.ceil(Math.log(size) / Math.log(1.25)));
  const symbol = tile.symbol.replace(LAST_ARROW, (arrow) => arrowFor(ARROWS.indexOf(arrow), quarters));
  const key = [side, tile.sort, symbol, tile.ink, tile.hidden, tile.exposed, isRound].join();
  let token = kept.get(key);
  if (!token) {
    if (kept.size >= MOST_KEPT) kept.clear();
    token = draw({ ...tile, symbol }, side, isRound);
    kept.set(key, token);
  }
  return token;
}

/**
 * @param {Tile} tile
 * @param {number} side
 * @param {boolean} isRound
 */
function draw(tile, side, isRound) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = side;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // From here on the square is 100 wide, round the origin.
  pen.setTransform(side / 100, 0, 0, side / 100, side / 2, side / 2);
  pen.lineJoin = pen.lineCap = "round";
  if (tile.sort === "piece" && FIGURINE.test(tile.symbol)) {
    drawFigurine(pen, tile);
  } else if (SHADING.test(tile.symbol) && !tile.hidden) {
    drawHatching(pen, tile.ink);
  } else if (tile.sort === "piece") {
    drawPiece(pen, tile, isRound);
  } else {
    pen.globalAlpha = tile.sort === "ground" ? 0.45 : 1;
    drawSymbol(pen, tile.symbol, tile.ink, tile.sort === "ground" ? 42 : 56);
  }
  return canvas;
}

/**
 * Letters and digits stand on a tile of the owner's colour, and other symbols on a disc.
 * @param {CanvasRenderingContext2D} pen
 * @param {Tile} tile
 * @param {boolean} isRound
 */
function drawPiece(pen, { symbol, ink, hidden, exposed }, isRound) {
  const isLettered = hidden || /^[\p{L}\p{N}]/u.test(symbol);
  const outline = new Path2D();
  outline.roundRect(-43, -44, 86, 86, isLettered && !isRound ? 16 : 43);
  pen.fillStyle = "#0005";
  pen.translate(0, 4);
  pen.fill(outline);
  pen.translate(0, -4);
  pen.fillStyle = ink;
  pen.fill(outline);
  const sheen = pen.createLinearGradient(0, -44, 0, 44);
  sheen.addColorStop(0, "#fff3");
  sheen.addColorStop(1, "#0002");
  pen.fillStyle = sheen;
  pen.fill(outline);
  [pen.strokeStyle, pen.lineWidth] = exposed ? [GOLD, 7] : ["#000a", 2.5];
  pen.stroke(outline);
  pen.translate(0, -1);
  // A hidden piece is blank until it has moved, and a disc needs no picture of a disc.
  if (hidden && symbol === HAS_MOVED) drawSymbol(pen, "●", inkOn(ink), 13);
  else if (!hidden && symbol !== "●")
    drawSymbol(pen, symbol, inkOn(ink), isLettered || GEOMETRIC.test(symbol) ? 46 : 56);
}

/**
 * A symbol that is only a shade of grey, as for rubble, lies flat.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} ink
 */
function drawHatching(pen, ink) {
  const outline = new Path2D();
  outline.roundRect(-44, -44, 88, 88, 8);
  pen.clip(outline);
  pen.fillStyle = pen.strokeStyle = ink;
  pen.globalAlpha = 0.45;
  pen.fill(outline);
  pen.lineWidth = 8;
  for (let start = -132; start < 44; start += 25) pen.stroke(new Path2D(`M${start} 44 l88 -88`));
}

/**
 * A symbol that is a picture of a piece needs nothing to stand on.
 * @param {CanvasRenderingContext2D} pen
 * @param {Tile} tile
 */
function drawFigurine(pen, { symbol, ink, exposed }) {
  pen.font = `100px ${FONT}`;
  const extent = pen.measureText(symbol + AS_TEXT);
  const scale = 78 / (extent.actualBoundingBoxAscent + extent.actualBoundingBoxDescent);
  const x = (extent.actualBoundingBoxLeft - extent.actualBoundingBoxRight) / 2;
  const y = (extent.actualBoundingBoxAscent - extent.actualBoundingBoxDescent) / 2;
  pen.scale(scale, scale);
  pen.strokeStyle = exposed ? GOLD : inkOn(ink);
  pen.lineWidth = inkOn(ink) === "#ffffff" ? 3 : 5;
  pen.strokeText(symbol + AS_TEXT, x, y);
  pen.fillStyle = ink;
  pen.fillText(symbol + AS_TEXT, x, y);
}

/**
 * Draws a symbol so that its ink, whatever the font, is centred and about this high.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} symbol
 * @param {string} color
 * @param {number} size
 */
function drawSymbol(pen, symbol, color, size) {
  pen.fillStyle = pen.strokeStyle = color;
  if (symbol.length === 1 && ARROWS.includes(symbol)) return drawArrow(pen, ARROWS.indexOf(symbol));
  const text = symbol.length === 1 && symbol > "\u00ff" ? symbol + AS_TEXT : symbol;
  pen.font = `700 60px ${FONT}`;
  const extent = pen.measureText(text);
  const width = extent.actualBoundingBoxLeft + extent.actualBoundingBoxRight;
  const height = extent.actualBoundingBoxAscent + extent.actualBoundingBoxDescent;
  const isWord = /^[\p{L}\p{N}]/u.test(symbol);
  const scale = Math.min(size / Math.max(height, isWord ? 44 : 36), (isWord ? 68 : size) / width);
  pen.scale(scale, scale);
  const x = extent.actualBoundingBoxLeft - width / 2;
  const y = extent.actualBoundingBoxAscent - height / 2;
  pen.fillText(text, x, y);
  // Outlined shapes are too thin in most fonts.
  pen.lineWidth = 3.5 / scale;
  if (GEOMETRIC.test(symbol)) pen.strokeText(text, x, y);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} direction
 */
function drawArrow(pen, direction) {
  pen.rotate((direction * Math.PI) / 4);
  pen.fill(new Path2D("M0 -33 L23 -3 H8 V29 H-8 V-3 H-23 Z"));
}
