// What moves on the board for a moment after a change: pieces that slide, and a fight.

/** @import { Point, Scene, Tile } from "./types.js" */
/** @import { Geometry } from "./camera.js" */

import { piecesOf, spreadOut } from "./stacks.js";

/** @typedef {{ tile: Tile, from: string, to: string, taken?: Tile }} Journey `taken` stood where it ends. */
/** @typedef {Journey & { at: Point }} Flight */
/** @typedef {{ at: string, fighters: { tile: Tile, fell: boolean }[] }} Fight */
/** @typedef {Fight & { opacity: number }} ShownFight */

const SLIDE_TIME = 220;
const FIGHT_TIME = 2200;
const FADING_TIME = 300;

export class Motion {
  /** @type {Journey[]} */
  journeys = [];
  #slideBegan = 0;
  /** @type {{ fight: Fight, ends: number }[]} */
  fights = [];

  /**
   * @param {Scene} before
   * @param {Scene} after
   */
  slide(before, after) {
    this.journeys = matchMedia("(prefers-reduced-motion)").matches ? [] : journeysBetween(before, after);
    this.#slideBegan = performance.now();
  }

  /**
   * It is shown after the last one, but no later, so that quick bots leave no backlog.
   * @param {Fight} fight
   */
  addFight(fight) {
    const [showing] = this.fights.filter(({ ends }) => ends > performance.now());
    const ends = (showing?.ends ?? performance.now()) + FIGHT_TIME;
    this.fights = showing ? [showing, { fight, ends }] : [{ fight, ends }];
  }

  stop() {
    this.journeys = [];
    this.fights = [];
  }

  /**
   * What is in motion now.
   * @param {Geometry} geometry
   * @param {Scene} scene
   */
  frame(geometry, scene) {
    const now = performance.now();
    const elapsed = (now - this.#slideBegan) / SLIDE_TIME;
    const share = elapsed * (2 - elapsed);
    /** @type {(cell: string, more: number) => Point} */
    const top = (cell, more) =>
      spreadOut(geometry, scene, cell, piecesOf(scene.tiles[cell]).length + more)?.at(-1) ?? geometry.centreOf(cell);
    /** @type {(journey: Journey) => Flight} */
    const flight = (journey) => {
      const from = top(journey.from, 1);
      const to = top(journey.to, 0);
      return { ...journey, at: { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share } };
    };
    const shown = this.fights.find(({ ends }) => ends > now);
    return {
      flights: elapsed < 1 ? this.journeys.map(flight) : [],
      fight: shown && { ...shown.fight, opacity: Math.min((shown.ends - now) / FADING_TIME, 1) },
    };
  }
}

/**
 * Among the cells of the latest moves, each that has lost a piece is paired with one that has gained a piece of that
 * colour.
 * @param {Scene} before
 * @param {Scene} after
 */
function journeysBetween(before, after) {
  /** @type {(scene: Scene, cell: string, ink?: string) => number} */
  const count = (scene, cell, ink) => piecesOf(scene.tiles[cell]).filter((piece) => !ink || piece.ink === ink).length;
  const origins = new Set(after.recent.filter((cell) => count(after, cell) < count(before, cell)));
  /** @type {Journey[]} */
  const journeys = [];
  for (const to of after.recent) {
    const tile = piecesOf(after.tiles[to]).at(-1);
    if (!tile || tile.joined || count(after, to, tile.ink) <= count(before, to, tile.ink)) continue;
    const from = [...origins].find((cell) => count(after, cell, tile.ink) < count(before, cell, tile.ink));
    if (!from) continue;
    origins.delete(from);
    journeys.push({ tile, from, to, taken: before.tiles[to] });
  }
  return journeys;
}
