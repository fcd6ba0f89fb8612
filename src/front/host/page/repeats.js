// Tells the second half of a double click or a double tap from a click of its own. Whatever has come to be under the
// pointer by then was not aimed at.

const DOUBLE_CLICK_TIME = 350;
const SAME_SPOT = 14;

/** @type {{ x: number, y: number, time: number } | undefined} */
let last;

/**
 * Every click that acts on the game must be put to this, once.
 * @param {MouseEvent} event
 */
export function isRepeat({ type, detail, clientX: x, clientY: y, timeStamp: time }) {
  const isByKeyboard = type === "click" && detail === 0;
  if (isByKeyboard) return false;
  const before = last;
  last = { x, y, time };
  if (type === "click" && detail > 1) return true;
  return (
    before !== undefined && time - before.time < DOUBLE_CLICK_TIME && Math.hypot(x - before.x, y - before.y) < SAME_SPOT
  );
}
