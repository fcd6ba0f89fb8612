// The outlines that are drawn on a board.

/** @import { Point } from "./types.js" */
/** @import { Geometry } from "./camera.js" */

// The radius of a point of a diagram, in sides of a cell.
const POINT_RADIUS = 0.4;

/**
 * @param {Path2D} path
 * @param {Point} centre
 * @param {number} radius
 */
export function addDisc(path, { x, y }, radius) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * @param {Path2D} path
 * @param {Point} centre
 * @param {number} radius
 */
export function addDiamond(path, { x, y }, radius) {
  path.moveTo(x, y - radius);
  path.lineTo(x + radius, y);
  path.lineTo(x, y + radius);
  path.lineTo(x - radius, y);
  path.closePath();
}

/**
 * @param {Path2D} path
 * @param {Point} start
 * @param {Point} end
 */
export function addLine(path, start, end) {
  path.moveTo(start.x, start.y);
  path.lineTo(end.x, end.y);
}

/**
 * @param {Path2D} path
 * @param {Geometry} geometry
 * @param {Point} centre
 * @param {number} [share] Of the cell's size.
 */
export function addCell(path, { layout, side, corners, isHex }, { x, y }, share = 1) {
  if (layout.is_diagram) return addDisc(path, { x, y }, POINT_RADIUS * side * share);
  if (!isHex) return path.rect(x - (side * share) / 2, y - (side * share) / 2, side * share, side * share);
  corners.forEach((corner, index) => path[index ? "lineTo" : "moveTo"](x + corner.x * share, y + corner.y * share));
  path.closePath();
}

/**
 * @param {Geometry} geometry
 * @param {Point[]} centres
 * @param {number} [share]
 */
export function cellsPath(geometry, centres, share) {
  const path = new Path2D();
  for (const centre of centres) addCell(path, geometry, centre, share);
  return path;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} path
 * @param {string} color
 * @param {number} width
 */
export function stroke(pen, path, color, width) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke(path);
}
