// The coordinates round a grid, and the names of points. They are drawn at one size, whatever the zoom.

/** @import { Point, Scene } from "./types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Spot } from "./grid.js" */
import { MARGIN, clamp } from "./camera.js";
import { Grid } from "./grid.js";
import { inkOn } from "./tokens.js";

const LABEL = "#b9b6ae";
const BACKDROP = "#1a1917";
const ROOM_FOR_A_LABEL = 15;
// Where a point's name stands from its centre, in sides of a cell. A link may run straight up.
const NAME_OFFSET = { x: 0.3, y: -0.62 };
// Where stacks are laid out towards the middle, it stands so far the other way.
const NAME_BEHIND_STACK = 0.82;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Scene} scene
 */
export function paintLabels(pen, camera, { paper, finish }) {
  const { geometry } = camera;
  pen.font = "600 11px system-ui, sans-serif";
  pen.textBaseline = "middle";
  if (geometry instanceof Grid) return paintCoordinates(pen, camera, geometry);
  pen.fillStyle = inkOn(paper);
  const middle = (geometry.box.top + geometry.box.bottom) / 2;
  if (finish.spread) pen.textAlign = "center";
  pen.font = `600 ${clamp(0.3 * geometry.side * camera.scale, 8, 12)}px system-ui, sans-serif`;
  for (const { name, centre } of geometry.cellsIn()) {
    const offset = finish.spread ? { x: 0, y: (centre.y > middle + 1 ? 1 : -1) * NAME_BEHIND_STACK } : NAME_OFFSET;
    const { x, y } = camera.toScreen({
      x: centre.x + offset.x * geometry.side,
      y: centre.y + offset.y * geometry.side,
    });
    pen.fillText(name, x, y);
  }
}

/**
 * They are to the left and below, however the board is turned, and stay there when it is panned.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Grid} grid
 */
function paintCoordinates(pen, camera, grid) {
  const { columns, rows, up, across } = grid.layout;
  if (camera.isZoomed && !grid.isHex) {
    pen.fillStyle = BACKDROP;
    pen.fillRect(0, 0, MARGIN, camera.height);
    pen.fillRect(0, camera.height - MARGIN, camera.width, MARGIN);
  }
  pen.fillStyle = LABEL;
  pen.textAlign = "center";
  const every = Math.ceil(ROOM_FOR_A_LABEL / (grid.side * camera.scale));
  /** @type {(text: string, point: Point | undefined) => void} */
  const write = (text, point) => point && pen.fillText(text, point.x, point.y);
  columns.forEach((text, column) => {
    if (column % every === 0)
      write(text, placeOf(camera, grid, { column, row: 0 }, { column, row: rows.length - 1 }, up));
  });
  rows.forEach((text, row) => {
    if (row % every === 0)
      write(text, placeOf(camera, grid, { column: 0, row }, { column: columns.length - 1, row }, across));
  });
}

/**
 * Where the label of a line of cells goes, if that is on the screen.
 * @param {Camera} camera
 * @param {Grid} grid
 * @param {Spot} first The cells at the ends of the line.
 * @param {Spot} last
 * @param {Point} step From one cell of the line to the next.
 */
function placeOf(camera, grid, first, last, step) {
  const way = grid.turned(step);
  const runsOutwards = way.y - way.x > 0;
  const end = camera.toScreen(grid.centre(runsOutwards ? last : first));
  const reach = ((runsOutwards ? 1 : -1) * ((grid.side * camera.scale) / 2 + MARGIN / 2)) / Math.hypot(way.x, way.y);
  let x = end.x + way.x * reach;
  let y = end.y + way.y * reach;
  if (!grid.isHex && way.y === 0) x = Math.max(x, MARGIN / 2);
  if (!grid.isHex && way.x === 0) y = Math.min(y, camera.height - MARGIN / 2);
  const isOnScreen = clamp(x, MARGIN / 3, camera.width) === x && clamp(y, 0, camera.height - MARGIN / 3) === y;
  return isOnScreen ? { x, y } : undefined;
}
