// What passes between the page and the core in its workers. `../request.rs` reads the requests.

/** @typedef {Record<string, string>} Files The text of each file, by its path. That of a PNG is Base64. */
/** @typedef {{ variant: string, with?: string[], without?: string[], set?: string[] }} Recipe */
/** @typedef {"specials" | "rules" | "variants" | "games"} Shelf */
/** @typedef {{ kind: string, message: string, file?: string, line?: number }} Fault */
/** @typedef {{ error: Fault, told: string }} Failure */

/**
 * @typedef {object} SeatStanding
 * @property {string} name
 * @property {string} title
 * @property {string | null} bot
 * @property {boolean} has_news Whether it has been told something in private that its person has not seen.
 */

/**
 * A seat of `null` is the room.
 * @typedef {{ holder: string | null, is_due: boolean, next: string | null }} HandOver
 */

/**
 * `../standing.rs` says what each of these means.
 * @typedef {object} Standing
 * @property {number} game
 * @property {number} view
 * @property {string} variant
 * @property {Recipe} recipe
 * @property {string} summary
 * @property {boolean} has_steps
 * @property {boolean} has_moves
 * @property {SeatStanding[]} seats
 * @property {string | null} seat
 * @property {HandOver | null} hand_over
 * @property {string[]} addons
 * @property {string[]} specials
 * @property {string[]} paths
 * @property {boolean} is_stale
 * @property {number | null} errand
 * @property {string} prompt
 */

/** @typedef {{ games: number, expected: number, remark: string }} Outlook */

/**
 * A message that is no answer. It has just one of these.
 * @typedef {object} Notice
 * @property {object} [update] For the board's page.
 * @property {{ standing: Standing, save: string | null, latest: object }} [desk]
 * @property {Files} [written]
 * @property {string[]} [printed]
 * @property {Failure} [trouble]
 * @property {number} [learning] How far a bot has got, from 0 to 1.
 * @property {{ game: object, outlook: Outlook }} [played]
 * @property {string} [crash] The worker is of no more use.
 */

/** @typedef {{ name: string, about: string, source: string, family?: string }} Listing */
/** @typedef {{ variants: Listing[], specials: Listing[], rules: Listing[] }} Catalogue */
/** @typedef {{ name: string, section: string, shape: string, help: string }} Definition */

export {};
