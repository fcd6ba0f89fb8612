// What is drawn of a piece besides its token: the stack under it, or the slab of one that covers several cells.

/** @import { Point } from "./types.js" */

// All in sides of a cell.
const SLAB_WIDTH = 0.8;
const COLUMN = { left: -0.49, width: 0.2, bottom: 0.45, height: 0.9 };
const THICKEST_LAYER = 0.15;
const BADGE = { offset: 0.3, radius: 0.19 };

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
  paintBadge(pen, String(inks.length));
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 */
function paintBadge(pen, text) {
  const disc = new Path2D();
  disc.arc(0, 0, 10, 0, 2 * Math.PI);
  pen.translate(BADGE.offset, BADGE.offset);
  pen.scale(BADGE.radius / 10, BADGE.radius / 10);
  pen.fillStyle = "#fff";
  pen.fill(disc);
  pen.strokeStyle = pen.fillStyle = "#141414";
  pen.lineWidth = 1;
  pen.stroke(disc);
  pen.font = "700 14px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(text, 0, 1, 17);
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
