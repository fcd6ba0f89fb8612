// What is drawn of a piece besides its token: the stack under it, or the slab of one that covers several cells.

/** @import { Point, Scene, Tile } from "./types.js" */
/** @import { Geometry } from "./camera.js" */

// All in sides of a cell.
const SLAB_WIDTH = 0.8;
const COLUMN = { left: -0.49, width: 0.2, bottom: 0.45, height: 0.9 };
const THICKEST_LAYER = 0.15;
const BADGE = { offset: 0.3, radius: 0.19 };
export const SPREAD_SHARE = 1.3;

/**
 * Each piece on a cell as a tile of its own, from the bottom.
 * @param {Tile | undefined} tile
 * @returns {Tile[]}
 */
export function piecesOf(tile) {
  if (tile?.sort !== "piece") return [];
  const top = { ...tile, under: undefined, faces_under: undefined };
  const under = tile.under?.map((ink, level) => ({
    ...top,
    symbol: "●",
    ink,
    face: tile.faces_under?.[level] ?? undefined,
  }));
  return [...(under ?? []), top];
}

/**
 * What is left of a stack.
 * @param {Tile | undefined} tile
 * @returns {Tile | undefined}
 */
export function withoutTop(tile) {
  const left = piecesOf(tile).at(-2);
  const under = tile?.under?.slice(0, -1);
  return left && { ...left, under: under?.length ? under : undefined, faces_under: tile?.faces_under?.slice(0, -1) };
}

/**
 * Where the pieces of a stack of this height go, on a board that lays its stacks out in rows.
 * @param {Geometry} geometry
 * @param {Scene} scene
 * @param {string} cell
 * @param {number} height
 * @returns {Point[] | undefined}
 */
export function spreadOut(geometry, { finish: { spread } }, cell, height) {
  if (!spread) return undefined;
  const { x, y } = geometry.centreOf(cell);
  const toMiddle = (geometry.box.top + geometry.box.bottom) / 2 - y;
  if (Math.abs(toMiddle) <= geometry.side / 2) return undefined;
  const step = Math.sign(toMiddle) * SPREAD_SHARE * geometry.side;
  return Array.from({ length: Math.min(height, spread) }, (_, level) => ({ x, y: y + level * step }));
}

/**
 * A stack seen from the side, to the left of its top piece, and its height.
 * @param {CanvasRenderingContext2D} pen
 * @param {string[]} inks From the bottom.
 * @param {Point} centre
 * @param {number} side
 */
export function paintStack(pen, inks, centre, side) {
  const thickness = Math.min(COLUMN.height / inks.length, THICKEST_LAYER);
  pen.save();
  pen.translate(centre.x, centre.y);
  pen.scale(side, side);
  pen.strokeStyle = "#888";
  pen.lineWidth = 0.02;
  inks.forEach((ink, level) => {
    const layer = new Path2D();
    layer.rect(COLUMN.left, COLUMN.bottom - thickness * (level + 1), COLUMN.width, thickness);
    pen.fillStyle = ink;
    pen.fill(layer);
    pen.stroke(layer);
  });
  pen.restore();
  paintBadge(pen, inks.length, centre, side);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} count
 * @param {Point} centre
 * @param {number} side
 */
export function paintBadge(pen, count, centre, side) {
  const disc = new Path2D();
  disc.arc(0, 0, 10, 0, 2 * Math.PI);
  pen.save();
  pen.translate(centre.x + BADGE.offset * side, centre.y + BADGE.offset * side);
  pen.scale((BADGE.radius * side) / 10, (BADGE.radius * side) / 10);
  pen.fillStyle = "#fff";
  pen.fill(disc);
  pen.strokeStyle = pen.fillStyle = "#141414";
  pen.lineWidth = 1;
  pen.stroke(disc);
  pen.font = "700 14px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(String(count), 0, 1, 17);
  pen.restore();
}

/**
 * One cell's share of a large piece, which reaches half way to each of its others.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} ink
 * @param {Point} centre
 * @param {Point[]} others
 * @param {number} side
 */
export function paintSlab(pen, ink, centre, others, side) {
  const slab = new Path2D();
  for (const other of others) {
    slab.moveTo(centre.x, centre.y);
    slab.lineTo((centre.x + other.x) / 2, (centre.y + other.y) / 2);
  }
  pen.strokeStyle = ink;
  pen.lineWidth = SLAB_WIDTH * side;
  pen.stroke(slab);
}
