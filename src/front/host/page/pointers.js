// Arrows at the edge of the board, towards the others' last moves that are off the screen.

/** @import { Company, Point, Scene } from "./types.js" */
/** @import { Camera } from "./camera.js" */

import { clamp } from "./camera.js";
import { button, byId, fill } from "./dom.js";

// From the edge of the canvas to an arrow's centre, in pixels.
const INSET = 18;

/** What the arrows were last made for. They stay, or a press could land on one that is being replaced. */
let shown = "";

/**
 * @param {Camera} camera
 * @param {Scene} scene
 * @param {{ seat: string | null, company: Company }} table
 * @param {(cell: string) => void} goTo
 */
export function showPointers(camera, scene, { seat, company }, goTo) {
  const arrows = company.seats.flatMap(({ name, title, color }) => {
    const cell = scene.moves.find(([mover]) => mover === name && mover !== seat)?.[1];
    const point = cell && camera.toScreen(camera.geometry.centreOf(cell));
    return cell && point && !camera.shows(point) ? [{ name, title, color, cell, point }] : [];
  });
  const key = JSON.stringify([arrows, camera.width, camera.height]);
  if (key === shown) return;
  shown = key;
  const elements = arrows.map(({ name, title, color, cell, point }) => {
    const element = button(`pointer ${name}`, () => goTo(cell));
    element.title = `Go to ${title}'s last move, at ${cell}`;
    element.style.background = color;
    placeTowards(element, point, camera);
    return element;
  });
  fill(byId("pointers"), ...elements);
}

/**
 * @param {HTMLElement} element
 * @param {Point} point
 * @param {Camera} camera
 */
function placeTowards(element, point, { width, height }) {
  const x = clamp(point.x, INSET, width - INSET);
  const y = clamp(point.y, INSET, height - INSET);
  element.style.left = `${x}px`;
  element.style.top = `${y}px`;
  element.style.rotate = `${Math.atan2(point.y - y, point.x - x)}rad`;
}
