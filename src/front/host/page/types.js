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
 * @typedef {object} Face
 * @property {string} picture Its id, for `:picture`.
 * @property {boolean} is_mounted Whether it stands on a tile of its owner's colour.
 * @property {boolean} is_tall
 * @property {number | null} facing In eighths of a turn, clockwise from north, if it turns with the board.
 * @property {string} label
 */

/** @typedef {{ format: "svg" | "png", text: string }} PictureFile The text of a PNG is Base64. */

/**
 * @typedef {object} Finish
 * @property {string} lines Their colour.
 * @property {string | null} picture
 * @property {string | null} cell_picture
 * @property {boolean} has_crossings
 * @property {string[]} dots
 * @property {number | null} spread How many of a stack's pieces are laid out in a row.
 */

/**
 * @typedef {object} Tile
 * @property {"piece" | "mark" | "ground"} sort
 * @property {string} symbol
 * @property {string} ink
 * @property {Face} [face]
 * @property {boolean} hidden
 * @property {boolean} exposed
 * @property {string[]} [under] The colours of the pieces under it, from the bottom.
 * @property {(Face | null)[]} [faces_under] Theirs, where stacks are laid out in rows.
 * @property {string[]} [joined] The neighbouring cells that show the same large piece.
 * @property {string} [corner] The bottom left cell of a large piece.
 */

/**
 * @typedef {object} Card
 * @property {string | null} name
 * @property {string} title
 * @property {string | null} symbol
 * @property {Face | null} face
 * @property {number} count
 * @property {string} wear
 */

/** @typedef {{ title: string, owner: string | null, is_played_from: boolean, cards: Card[], clues?: string }} Pile */
/** @typedef {{ name: string, face: Face | null, usage: string, price: number, help: string }} Ware */

/**
 * @typedef {object} Scene
 * @property {Layout} layout
 * @property {string} paper
 * @property {Finish} finish
 * @property {Record<string, string[]>} shades In the order in which they are laid over the paper.
 * @property {Record<string, Tile>} tiles
 * @property {[Point, Point][]} walls
 * @property {[string, string][]} links
 * @property {string[]} recent
 * @property {string[]} winning
 * @property {string[]} focus
 * @property {[string, string][]} moves The seat and the last cell of each recent one, the newest first.
 * @property {{ cells: string[], color: string }[]} highlights
 * @property {[string, string][]} legend
 * @property {[string, string, Face | null][]} marks
 * @property {string | null} outcome
 * @property {string[]} notes
 * @property {string} phase_help
 * @property {string} home_phase
 * @property {boolean} is_play
 * @property {boolean} is_question
 * @property {string[]} offering_draw
 * @property {Pile[]} piles
 * @property {[string, Face | null][]} tray
 * @property {Ware[]} wares
 */

/** @typedef {{ state: State, scene: Scene }} Position */
/** @typedef {Position & { move: string, whole: boolean }} Preview */
/** @typedef {{ owner: string, kind: string | null, at: string, fell: boolean }} Fighter */

/**
 * @typedef {object} Entry
 * @property {string | null} seat
 * @property {string | null} move
 * @property {string} [notation]
 * @property {string[]} events
 * @property {[Fighter, Fighter][]} [fights]
 * @property {boolean} [public] Whether it is a move that every seat knows of.
 * @property {boolean} [note]
 */

/** @typedef {{ by: string | null, agreed: string[], awaited: string[], text: string }} AgainRequest */
/** @typedef {{ by: string | null, move: string | null, awaited: string[], text: string }} UndoRequest */
/** @typedef {{ undo_asked_by?: string[], undo_request?: UndoRequest, again_request?: AgainRequest }} Requests */
/** @typedef {{ seat: string | null, name: string | null, from: string, text: string }} Remark */
/** @typedef {{ seconds: number, running: boolean }} Reading */
/** @typedef {{ chat?: Remark, clocks?: Record<string, Reading> }} Asides */
/** @typedef {Position & Requests & Asides & { log: Entry[], log_from: number, drafted?: Entry[] }} News */

/**
 * @typedef {object} Occupant
 * @property {string} name
 * @property {string} title
 * @property {string} color
 * @property {string | null} person The name that its player has given.
 * @property {string | null} bot
 * @property {boolean} connected
 * @property {boolean} awaited
 * @property {boolean} out
 */

/**
 * @typedef {object} Company
 * @property {Occupant[]} seats
 * @property {number} watchers
 * @property {boolean} hints
 * @property {number} undo_moves
 * @property {Record<string, Reading>} [clocks]
 * @property {true} [shared] Whether several people take turns at this screen.
 */

/** @typedef {News & { table: Company, chats: Remark[] }} Following */
/** @typedef {{ name: string, text: string }} Download */
/** @typedef {News | { table: Company }} Update */

/**
 * @typedef {object} Choice
 * @property {string} word
 * @property {string | null} item
 * @property {string} label
 * @property {string | null} symbol
 * @property {Face | null} face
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
 * @property {string[]} [claims] Those of the cells that lead to a legal move only by a claim.
 * @property {string[][]} [routes] The longer ways to finish a path.
 * @property {boolean} [any_cell] Whether there are too many cells to list, so that any may be tried.
 * @property {boolean} columns
 * @property {Choice[]} words
 * @property {string} [usual] The word that stands if none is given.
 * @property {string} [implied] The only word, if it may be filled in unasked.
 * @property {[number, number] | null} range
 */

/**
 * @typedef {object} About
 * @property {string} name
 * @property {string} title
 * @property {string} help
 * @property {boolean} main
 * @property {boolean} special
 * @property {boolean} card Whether it is a special move, or has the name of a card.
 * @property {boolean} listed
 * @property {boolean} free
 * @property {boolean} idle
 * @property {boolean} plain Whether clicks on the board alone may play it.
 * @property {boolean} cell_follows Whether its first argument is a word, and its second a cell.
 */

/** @typedef {About & Progress} Offer */
/** @typedef {{ name: string, help: string, words: string[], takes_layout: boolean, example: string | null }} Shortcut */
/** @typedef {{ moves: Offer[], shortcuts: Shortcut[], failed?: string[], unplayable?: Record<string, string> }} Offers */

/** @typedef {{ title: string, rows: [number, string[]][], notes: string[] }} Diagram */
/** @typedef {{ title: string, symbols: string[], about: string, lines: string[], diagrams: Diagram[] }} PieceHelp */

/**
 * @typedef {{ sort: "paragraph", text: string }
 *   | { sort: "list", title: string, entries: [string, string][] }
 *   | { sort: "pieces" }} Part
 */

/** @typedef {{ name: string, title: string, help: string }} MoveButton */

/**
 * @typedef {object} Guide
 * @property {Part[]} parts
 * @property {Record<string, PieceHelp>} pieces
 * @property {Record<string, string>} cards
 * @property {Record<string, Record<string, { symbol: string, face: Face | null }>>} tokens By kind, and then by seat.
 * @property {Record<string, MoveButton[]>} buttons By phase.
 * @property {Record<string, string>} titles Of the moves and shortcuts.
 * @property {string[]} commands
 * @property {boolean} has_layouts
 */

export {};
