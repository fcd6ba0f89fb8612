// What the host sends. `docs/protocol.md` describes it, and `tests/browser/types.test.mjs` checks it.

/** @typedef {{ x: number, y: number }} Point */

/**
 * @typedef {object} Board
 * @property {number} columns
 * @property {number} rows
 * @property {number} first_row
 * @property {string} [grid] It is left out for squares.
 * @property {string} [wrap] It is left out unless edges are joined.
 * @property {Record<string, [number, number]>} [points] The X and Y of each, on a board of points.
 * @property {boolean} [stacks]
 * @property {number} [frontier]
 * @property {string[]} holes
 * @property {Record<string, string>} terrain Of the cells that are not plain land.
 * @property {[string, string][]} walls
 * @property {[string, string][]} links
 */

/**
 * @typedef {object} Piece
 * @property {string} at
 * @property {string | null} owner
 * @property {string | null} kind
 * @property {Record<string, unknown>} attrs
 * @property {string[]} [cells] If it covers more than one.
 * @property {string} [passes_for]
 */

/**
 * @typedef {object} State
 * @property {string} variant
 * @property {string} viewer
 * @property {string[]} seats
 * @property {string} phase
 * @property {number} round
 * @property {string | null} to_move
 * @property {{ winners: string[], reason: string } | null} result
 * @property {Board} board
 * @property {Piece[]} pieces Those of a stack are from the bottom.
 * @property {{ at: string, name: string, owner: string | null }[]} marks
 * @property {Record<string, (string | null)[] | null>} piles An unseen item is null, and so is a wholly secret pile.
 * @property {Record<string, string[]>} [ruled_out] Items that the viewer knows not to be in a pile.
 * @property {Record<string, string>} [began_as] For each seat whose player began in another, that seat.
 * @property {Record<string, unknown>} vars
 * @property {string[]} status
 */

/**
 * @typedef {object} Layout
 * @property {string[]} columns
 * @property {string[]} rows
 * @property {Point} origin The centre of the first column's lowest cell.
 * @property {Point} across
 * @property {Point} up
 * @property {Point[]} corners
 * @property {number} facing In eighths of a turn, clockwise from north.
 * @property {boolean} is_diagram
 * @property {string[]} [beyond] The cells among those columns and rows that are beyond the frontier.
 * @property {[string, Point][]} [points] The centre of each, on a board that has no columns and rows.
 */

/**
 * @typedef {object} Tile
 * @property {"piece" | "mark" | "ground"} sort
 * @property {string} symbol
 * @property {string} ink
 * @property {boolean} hidden
 * @property {boolean} exposed
 * @property {string[]} [under] The colours of the pieces under it, from the bottom.
 * @property {string[]} [joined] The neighbouring cells that show the same large piece.
 * @property {string} [corner] The bottom left cell of a large piece.
 */

/** @typedef {{ name: string | null, title: string, symbol: string | null, count: number, wear: string }} Card */
/** @typedef {{ title: string, owner: string | null, is_played_from: boolean, cards: Card[], clues?: string }} Pile */
/** @typedef {{ name: string, usage: string, price: number, help: string }} Ware */

/**
 * @typedef {object} Scene
 * @property {Layout} layout
 * @property {string} paper
 * @property {Record<string, string[]>} shades
 * @property {Record<string, Tile>} tiles
 * @property {[Point, Point][]} walls
 * @property {[string, string][]} links
 * @property {string[]} recent
 * @property {string[]} winning
 * @property {string[]} focus
 * @property {[string, string][]} legend
 * @property {[string, string][]} marks
 * @property {string | null} outcome
 * @property {string[]} notes
 * @property {string} phase_help
 * @property {boolean} is_play
 * @property {boolean} is_question
 * @property {string[]} offering_draw
 * @property {Pile[]} piles
 * @property {Ware[]} wares
 */

/** @typedef {{ state: State, scene: Scene }} Position */
/** @typedef {Position & { move: string, whole: boolean }} Preview */
/** @typedef {{ seat: string | null, move: string | null, notation?: string, events: string[], note?: boolean }} Entry */
/** @typedef {{ by: string | null, move: string | null, awaited: string[], text: string }} UndoRequest */
/** @typedef {{ undo_asked_by?: string[], undo_request?: UndoRequest }} Requests */
/** @typedef {Position & Requests & { log: Entry[], log_from: number, drafted?: Entry[] }} News */

/**
 * @typedef {object} Occupant
 * @property {string} name
 * @property {string} title
 * @property {string} color
 * @property {string | null} bot
 * @property {boolean} connected
 * @property {boolean} awaited
 * @property {boolean} out
 */

/** @typedef {{ seats: Occupant[], watchers: number, hints: boolean, undo_moves: number }} Company */
/** @typedef {News | { table: Company }} Update */

/**
 * @typedef {object} Choice
 * @property {string} word
 * @property {string | null} item
 * @property {string} label
 * @property {string | null} symbol
 * @property {number | null} direction
 */

/**
 * Some of a move, and the values of its next argument that lead to a legal one.
 * @typedef {object} Progress
 * @property {string} move
 * @property {boolean} whole
 * @property {string} argument
 * @property {boolean} last
 * @property {string[]} cells
 * @property {boolean} [any_cell] Whether there are too many cells to list, so that any may be tried.
 * @property {boolean} columns
 * @property {Choice[]} words
 * @property {[number, number] | null} range
 */

/**
 * @typedef {object} About
 * @property {string} name
 * @property {string} title
 * @property {string} help
 * @property {boolean} main
 * @property {boolean} special
 * @property {boolean} listed
 * @property {boolean} free
 */

/** @typedef {About & Progress} Offer */
/** @typedef {{ name: string, help: string, words: string[], takes_layout: boolean }} Shortcut */
/** @typedef {{ moves: Offer[], shortcuts: Shortcut[], failed?: string[] }} Offers */

/** @typedef {{ title: string, rows: [number, string[]][], notes: string[] }} Diagram */
/** @typedef {{ title: string, symbols: string[], about: string, lines: string[], diagrams: Diagram[] }} PieceHelp */

/**
 * @typedef {{ sort: "paragraph", text: string }
 *   | { sort: "list", title: string, entries: [string, string][] }
 *   | { sort: "pieces" }} Part
 */

/** @typedef {{ parts: Part[], pieces: Record<string, PieceHelp>, cards: Record<string, string> }} Guide */

export {};
