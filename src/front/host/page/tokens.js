// What a piece, a mark or a terrain's symbol looks like. Each is drawn once at each size, and then copied.

/** @import { Face, Tile } from "./types.js" */

import { pictureNow, pictureSoon } from "./gallery.js";

const ARROWS = "↑↗→↘↓↙←↖";
const LAST_ARROW = new RegExp(`[${ARROWS}]$`);
const FONT = 'system-ui, "Segoe UI Symbol", "DejaVu Sans", sans-serif';
// Asks for a symbol's plain form, which takes the ink's colour, rather than an emoji.
const AS_TEXT = "\ufe0e";
const MOST_KEPT = 600;
// In pixels: no token among the page's elements is larger.
const ELEMENT_SIDE = 64;
export const NOBODYS_INK = "#505050";
export const GOLD = "#ffc400";
export const HAS_MOVED = "!";
const WAVES = "≈";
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
 * @typedef {object} Setting
 * @property {number} [quarters] How far the board is turned.
 * @property {boolean} [isRound]
 * @property {boolean} [hasFallen] Whether it is crossed out.
 */

/**
 * A picture of a tile that fills a square of about this many pixels.
 * @param {Tile} tile
 * @param {number} size
 * @param {Setting} setting
 */
export function tokenFor(tile, size, { quarters = 0, isRound = false, hasFallen = false }) {
  const { sort, ink, hidden, exposed } = tile;
  const symbol = tile.symbol.replace(LAST_ARROW, (arrow) => arrowFor(ARROWS.indexOf(arrow), quarters));
  const image = tile.face && pictureNow(tile.face.picture, ink);
  // A picture that the browser cannot draw gives way to the symbol.
  const face = image === null ? undefined : tile.face;
  const key = [
    sort,
    symbol,
    ink,
    hidden,
    exposed,
    quarters,
    isRound,
    hasFallen,
    Boolean(image),
    Object.values(face ?? {}),
  ];
  return remembered(key.join(), size, (pen) => {
    pen.save();
    if (face) drawFace(pen, { ...tile, face }, image, quarters, isRound);
    else drawBySymbol(pen, { ...tile, symbol }, isRound);
    pen.restore();
    if (hasFallen) crossOut(pen);
    if (face?.label) drawLabel(pen, face.label, ink, face.facing === null);
  });
}

/**
 * The same as an element of the page, whose size is left to the style sheet.
 * @param {Tile} tile
 * @param {Setting} [setting]
 */
export function tokenElement(tile, setting = {}) {
  const canvas = document.createElement("canvas");
  canvas.className = "token";
  canvas.width = canvas.height = Math.round(ELEMENT_SIDE * devicePixelRatio);
  const paint = () => {
    const pen = canvas.getContext("2d");
    pen?.clearRect(0, 0, canvas.width, canvas.height);
    pen?.drawImage(tokenFor(tile, canvas.width, setting), 0, 0, canvas.width, canvas.height);
  };
  paint();
  if (tile.face && pictureNow(tile.face.picture, tile.ink) === undefined)
    pictureSoon(tile.face.picture, tile.ink).then(paint);
  return canvas;
}

/**
 * A piece that is on no board.
 * @param {{ symbol: string | null, face: Face | null } | undefined} look Nothing for one that is hidden.
 * @param {string} ink
 * @returns {Tile}
 */
export function loosePiece(look, ink) {
  return {
    sort: "piece",
    symbol: look?.symbol ?? "?",
    face: look?.face ?? undefined,
    ink,
    hidden: !look,
    exposed: false,
  };
}

/**
 * A picture that fills its square, if it is ready.
 * @param {string} id
 * @param {number} size
 */
export function bitmapOf(id, size) {
  const image = pictureNow(id, NOBODYS_INK);
  return image && remembered(id, size, (pen) => pen.drawImage(image, -50, -50, 100, 100));
}

/**
 * @param {string} what
 * @param {number} size
 * @param {(pen: CanvasRenderingContext2D) => void} draw Its square is 100 wide, round the origin.
 */
function remembered(what, size, draw) {
  const side = Math.ceil(1.25 ** Math.ceil(Math.log(size) / Math.log(1.25)));
  const known = kept.get(`${side} ${what}`);
  if (known) return known;
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = side;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(side / 100, 0, 0, side / 100, side / 2, side / 2);
  pen.lineJoin = pen.lineCap = "round";
  draw(pen);
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(`${side} ${what}`, canvas);
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Tile & { face: Face }} tile
 * @param {HTMLImageElement | null | undefined} image
 * @param {number} quarters
 * @param {boolean} isRound
 */
function drawFace(pen, tile, image, quarters, isRound) {
  const { is_mounted: isMounted, facing, label } = tile.face;
  const hasCornerLabel = label !== "" && facing === null;
  if (isMounted) drawPlinth(pen, tile, isRound);
  else if (tile.exposed) [pen.shadowColor, pen.shadowBlur] = [GOLD, pen.canvas.width / 12];
  if (image) {
    const [shift, side] = isMounted ? (hasCornerLabel ? [11, 54] : [-1, 70]) : [0, 100];
    const scale = side / Math.max(image.naturalWidth, image.naturalHeight);
    const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
    pen.save();
    pen.translate(shift, shift);
    if (facing !== null) pen.rotate(((facing + 2 * quarters) * Math.PI) / 4);
    pen.drawImage(image, -width / 2, -height / 2, width, height);
    pen.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} label
 * @param {string} ink
 * @param {boolean} isInCorner
 */
function drawLabel(pen, label, ink, isInCorner) {
  const [x, y, size, widest] = isInCorner ? [-37, -20, 44, 46] : [0, 0, 19, 24];
  pen.font = `700 ${size}px ${FONT}`;
  pen.textAlign = isInCorner ? "left" : "center";
  pen.textBaseline = "middle";
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [ink, inkOn(ink), 5];
  pen.strokeText(label, x, y, widest);
  pen.fillText(label, x, y, widest);
}

/** @param {CanvasRenderingContext2D} pen */
function crossOut(pen) {
  const cross = new Path2D("M-40 -40L40 40M40 -40L-40 40");
  [pen.strokeStyle, pen.lineWidth] = ["#fff", 9];
  pen.stroke(cross);
  [pen.strokeStyle, pen.lineWidth] = ["#111", 6];
  pen.stroke(cross);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Tile} tile
 * @param {boolean} isRound
 */
function drawBySymbol(pen, tile, isRound) {
  if (tile.sort === "piece" && FIGURINE.test(tile.symbol)) {
    drawFigurine(pen, tile);
  } else if (SHADING.test(tile.symbol) && !tile.hidden) {
    drawHatching(pen, tile.ink);
  } else if (tile.sort === "piece") {
    drawPiece(pen, tile, isRound);
  } else if (tile.sort === "ground" && tile.symbol === WAVES) {
    [pen.strokeStyle, pen.lineWidth] = ["#fff9", 4];
    pen.stroke(new Path2D("M-36 -16q10 -10 20 0t20 0M-4 20q10 -10 20 0t20 0"));
  } else {
    pen.globalAlpha = tile.sort === "ground" ? 0.45 : 1;
    drawSymbol(pen, tile.symbol, tile.ink, tile.sort === "ground" ? 42 : 56);
  }
}

/**
 * Letters and digits stand on a tile of the owner's colour, and other symbols on a disc.
 * @param {CanvasRenderingContext2D} pen
 * @param {Tile} tile
 * @param {boolean} isRound
 */
function drawPiece(pen, tile, isRound) {
  const { symbol, ink, hidden } = tile;
  const isLettered = hidden || /^[\p{L}\p{N}]/u.test(symbol);
  drawPlinth(pen, tile, isRound || !isLettered);
  pen.translate(0, -1);
  // A disc needs no picture of a disc.
  if (hidden) drawBack(pen, inkOn(ink), symbol === HAS_MOVED);
  else if (symbol !== "●") drawSymbol(pen, symbol, inkOn(ink), isLettered || GEOMETRIC.test(symbol) ? 46 : 56);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Tile} tile
 * @param {boolean} isRound
 */
function drawPlinth(pen, { ink, exposed }, isRound) {
  const outline = new Path2D();
  outline.roundRect(-44, -45, 88, 88, isRound ? 44 : 14);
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
}

/**
 * The back of a hidden piece, which has a dot once the piece has moved.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} color
 * @param {boolean} hasMoved
 */
function drawBack(pen, color, hasMoved) {
  pen.fillStyle = pen.strokeStyle = color;
  if (hasMoved) pen.fill(new Path2D("M-9 0a9 9 0 1 0 18 0a9 9 0 1 0 -18 0"));
  pen.globalAlpha = 0.25;
  pen.lineWidth = 3;
  pen.stroke(new Path2D("M0 -28L28 0L0 28L-28 0Z"));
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
