---@meta
-- The Lua interface of houserules, for editors that use lua-language-server. `houserules api` prints it too.

---@alias Direction "n"|"ne"|"e"|"se"|"s"|"sw"|"w"|"nw"
---@alias Reason string|false|nil
---@alias Check fun(game: Game, ...: any): Reason, any?, any?, any?, any?
---@alias Effect fun(game: Game, ...: any)
---@alias Hook fun(game: Game)
---@alias Lines string|string[]|false|nil
---@alias Visibility "all"|"owner"|"none"
---@alias Written { [integer]: any, score?: number }

-- # Games, special moves and house rules

---Makes the file a game. It takes the keys of `rule` and `part`, and needs `seats`. A game of cards may have no `board`.
---@param keys RuleKeys
function define(keys) end

---Declares a special move, which is bought in the secret shop. It takes the keys of `rule` and `part` too.
---@param keys SpecialKeys
function special(keys) end

---Declares a house rule. It takes the keys of `part` too.
---@param keys RuleKeys
function rule(keys) end

---A share of a game or of a library: a `rule` with no name of its own.
---@param keys PartKeys
function part(keys) end

---@class SpecialKeys: RuleKeys
---@field title? string # The name as it is shown; it may be typed too.
---@field price? integer # In credits; 1 by default.
---@field limit? integer # How many one seat may buy.
---@field uses? integer # How often each copy can be played; 1 by default.
---@field cooldown? integer # After any use, that seat cannot play it again until it has had so many more turns.
---@field args? Argument[] # What is typed after the name; at most six.
---@field precheck? fun(game: Game): Reason # A check that needs no arguments, made once for all candidates.
---@field check? Check|(Check|string)[] # Gets the game and the arguments, and returns nothing or the reason to refuse. A list may name checks.
---@field ensure? Check # As `check`, but it sees the position that this special move would leave.
---@field apply? Effect # Gets the game and the arguments, and makes the move.
---@field free? boolean # It does not use up the turn.
---@field secret? boolean # It leaves nothing in other seats' logs.
---@field aliases? string[] # Other names that may be typed.
---@field answers? string[] # It is played out of turn, when another seat announces one of these moves. All are asked.

---@class RuleKeys: PartKeys
---@field name string # One word, as it is typed.
---@field help? string # One line for `list`, `help` and `rules`.
---@field rules? string # Paragraphs for `rules`. A game's first one should give the aim, and say what a turn is.

---@class PartKeys
---@field options? table<string, any> # Settings and their defaults, read as `game.options.NAME`. See `option`.
---@field vars? table<string, any> # The game's variables and their starting values; public unless wrapped in `secret`.
---@field seat_vars? table<string, any> # Each seat's variables; public unless wrapped in `private` or `secret`.
---@field piece_vars? table<string, any> # Every piece's values; as secret as its kind, unless wrapped.
---@field forbid? table<string, Check> # A further check for a move, by its name. `any` is for every move and `special` for every special one, and those get the game alone.
---@field ensure? Check # Sees the position that any move of `play` would leave, specials included, and returns nothing or the reason to refuse it.
---@field defer? fun(game: Game, written: Written): boolean? # Gets each legal move of `play` before its effect. If it returns true, it has taken the move, to perform later: the turn ends, and the other seats are not shown what the move was.
---@field after? table<string, Effect> # What follows a move, by its name. `any` is for every move and `special` for every special one, and those get the game alone.
---@field waive? string[] # Named checks that no longer apply.
---@field wrap? table<string, fun(game: Game, inner: function, ...: any): any> # Changes a verb; `inner(...)` does what it did before.
---@field on? OnKeys # What happens at events.
---@field setup? Hook # Lays out the starting position.
---@field goals? GoalsKeys # The common ways to end, which are tested before `ending`.
---@field ending? Hook # Tests the game's end, after every move and after hooks that change anything.
---@field standstill? Hook # Tests for seats that cannot move, when the rules have begun a turn of `play`.
---@field stuck? Hook # Follows `standstill` if the mover has no legal move but idle or special ones. It costs bots less than asking `can_move` there.
---@field notation? fun(game: Game, text: string): Written|false|nil, string? # Reads the start of a typed line in the players' own notation. It returns a move and the text that is left; or false and that text, for what is no move; or nil and a reason; or nothing.
---@field sight? fun(game: Game, seat: Seat): Cell[] # Brings fog: a seat sees rivals' pieces only on these cells.
---@field status? fun(game: Game, viewer: Seat?): Lines # Lines beside the board. The referee is nil.
---@field describe? fun(game: Game, cell: Cell): Lines # Lines for `inspect`.
---@field explain? fun(game: Game, kind: string): Lines # Lines about a kind of piece, for `help` and `inspect`.
---@field evaluate? fun(game: Game, seat: Seat): number # How well a seat stands, for bots. A lead of 1 is a large one.
---@field forced? fun(game: Game): any # For bots: true where the mover has only a few moves and they change much, as in an exchange. The position is then judged by the best of them.
---@field promising? fun(game: Game): Written[] # Moves for bots to try first, each as { "name", argument, ... }, with a `score` or else best first. They need not be legal.
---@field likely? fun(game: Game, piece: Piece): table<string, number>? # For bots: how many times likelier than usual a hidden piece is to be each kind.
---@field imagine? fun(game: Game, viewer: Seat) # Makes up secrets that a bot cannot deal, in a bot's copy of the viewer's view.
---@field simulations? integer # The budget of plain `search`, in place of about a second's work.
---@field seats? any # A list of names, or of { name, title, color, forward, team }; or a function of the options that gives one.
---@field board? BoardKeys|fun(options: table): BoardKeys # The board, or changes to it.
---@field needs? NeedsKeys # Where it makes sense. Elsewhere it is refused at load.
---@field replaces? boolean # Its options and variables, or the special move itself, replace earlier ones of the same names.
---@field amends? boolean # Its keys are laid over those of the earlier special move or house rule of that name.
---@field if_present? boolean # Moves, verbs and checks that the game lacks are passed over, and are no error.
---@field yields? boolean # It is left out of a game in which another script declares one of its options.
---@field only_with? string[] # It is left out of a game to which any file but these is added by `with`.

---@class OnKeys
---@field start? Hook # When the game begins, or when the rule is added to it.
---@field turn_start? Hook # When a turn of `play` begins.
---@field turn_end? Hook # When a turn of `play` ends.
---@field round_end? Hook # When a round ends; `game.round` is still that round.
---@field enter? fun(game: Game, piece: Piece, cell: Cell) # After a move, for each seat's piece that was put or moved and still stands.
---@field leave? fun(game: Game, piece: Piece, seat: Seat) # After a move, for each piece that the seat lost: off the board, or to another owner.
---@field destroyed? fun(game: Game, piece: Piece, cell: Cell) # When `game:destroy` has taken a piece off the board.
---@field finish? Hook # When the game is over.
---@field edit? Hook # After a change outside the rules, such as `put`, `give` or `turn`.

---@class GoalsKeys
---@field line? integer|string # An unbroken line of so many of a seat's pieces wins. A string is an option's name.
---@field line_of? string # Only this kind makes the line.
---@field region? string # A piece in its seat's region of this name wins.
---@field connect? string[] # A group of a seat's pieces that touches both of its regions of these two names wins.
---@field survival? boolean # A seat with no piece on the board is out.
---@field draw_when_full? boolean # With no empty cell, and no winner, it is a draw.

---@class NeedsKeys
---@field games? string[] # One of these games or variants.
---@field not_games? string[] # None of these.
---@field with? string[] # These special moves and house rules.
---@field without? string[] # None of these special moves and house rules.
---@field verbs? string[] # These verbs.
---@field checks? string[] # These named checks.
---@field piles? string[] # These piles, named without their seats.
---@field pieces? string[] # These kinds.
---@field reason? string # Said with the refusal.

---@class BoardKeys
---@field size? string # Columns by rows, such as "8x8". An option called `size` sets it too.
---@field map? string # One character for each cell, top row first: `.` land, `#` a hole, or a terrain's letter.
---@field legend? table<string, string> # Further characters for the map, each a terrain's name or "hole".
---@field first_row? integer # The bottom row's number: 1, or 0.
---@field grid? "square"|"hex" # With "hex" the cells are hexagons, and each row stands half a cell to the right of the one below.
---@field wrap? "columns"|"rows"|"both"|"none" # The last column is beside the first, or the last row, or both.
---@field chequered? boolean # Every other square is drawn paler; a1 is a dark one. Hexagons are not.
---@field gravity? boolean # Pieces fall to the bottom once a move is done.
---@field regions? table<string, any> # Named sets of cells, each such as "a1-j3 e4", or a function of (column, row, columns, rows), counted from 1, that is true for its cells. In { red = { home = ... } }, `home` is red's own.
---@field walls? string[] # Neighbours that are parted, such as "a3-a4".
---@field links? string[] # Distant cells that are one step apart, such as "f8-j8".

---An option with limits or help: `min`, `max`, `choices` and `help`. A whole-number default admits only whole numbers.
---@param default any
---@param settings { min: integer?, max: integer?, choices: any[]?, help: string? }
---@return any
function option(default, settings) end

---A starting value that every seat sees.
---@param start? any
---@return any
function public(start) end

---A starting value that only its seat, or its piece's owner, sees.
---@param start? any
---@return any
function private(start) end

---A starting value that no seat sees.
---@param start? any
---@return any
function secret(start) end

-- # Declaring things

---Declares a move.
---@param keys MoveKeys
function move(keys) end

---@class Declared
---@field name string # One word, as it is typed. Every declaration below has it.
---@field replaces? boolean # It replaces an earlier declaration of that name.
---@field amends? boolean # Its keys are laid over those of an earlier declaration of that name.

---@class MoveKeys: Declared
---@field title? string # The name as it is shown.
---@field help? string # One line.
---@field aliases? string[] # Other names that may be typed.
---@field phase? string|string[] # Where it is played; `play` by default. Moves of one name may have different phases.
---@field args? Argument[] # What is typed after the name; at most six.
---@field precheck? fun(game: Game): Reason # A check that needs no arguments, made once for all candidates.
---@field check? Check|(Check|string)[] # Gets the game and the arguments, and returns nothing or the reason to refuse. A list may name checks.
---@field ensure? Check # As `check`, but it sees the position that the move would leave.
---@field apply? Effect # Gets the game and the arguments, and makes the move.
---@field free? boolean # It does not end the turn, or close the question.
---@field secret? boolean # It leaves nothing in other seats' logs, and what it says only the mover hears.
---@field main? boolean # Its cells alone may be typed. Of several such moves, the cells mean the first that is legal.
---@field repeats? boolean # `name a b` is short for `name a` and `name b`, all or none.
---@field idle? boolean # It does not count for `game:can_move`, as a pass should not.
---@field listed? boolean # With false, `moves` and bots leave it out.
---@field yields? boolean # It is left out of a game in which another move or shortcut has its name, and it is typed only in full.

---Declares a kind of piece.
---@param keys PieceKeys
function piece(keys) end

---@class Drawn: Declared
---@field symbol? string|string[] # Up to three characters wide. Pieces, marks and terrain have it. A piece may have a list, with a symbol for each seat.
---@field letter? string # The symbol in ASCII.
---@field color? string # A name such as "red", or "#rrggbb".
---@field help? string # One line.

---@class PieceKeys: Drawn
---@field title? string # The name as it is shown; it may be typed too.
---@field like? string # It starts as a copy of that kind, and counts as one for `piece:is`.
---@field tags? string[] # Further names for `piece:is` and `:kind`.
---@field rank? number # Its strength.
---@field count? integer|table<string, integer> # How many each seat's army has.
---@field hidden? boolean # Only its owner knows its kind, until it is revealed.
---@field values? table<string, any> # Its own starting values, such as { hp = 3 }, to be read and assigned as `piece.hp`.
---@field shows? string # The value that is drawn with it: a direction, or a number that differs from its starting value.
---@field traits? table<string, any> # Constants of the kind, for scripts to read.
---@field moves? Pattern[] # Where it goes, for `:reached_from`.
---@field attacks? Pattern[] # What it attacks.
---@field protects? Pattern[] # What it closes to rivals, for `:unprotected`.

---Declares a mark: something that lies on a cell besides its piece.
---@param keys MarkKeys
function mark(keys) end

---@class MarkKeys: Drawn
---@field visible? Visibility # Who sees it; "all" by default.

---Declares a terrain. Every game has `land`, and `lake`, which blocks.
---@param keys TerrainKeys
function terrain(keys) end

---@class TerrainKeys: Drawn
---@field blocks? boolean # No piece enters it.

---Declares a pile: an ordered list of items off the board.
---@param keys PileKeys
function pile(keys) end

---@class PileKeys: Declared
---@field each_seat? boolean # Each seat has one, called SEAT.NAME.
---@field owner? string # The seat that a single pile belongs to.
---@field visible? Visibility # Who sees its items; "all" by default.
---@field counted? boolean # With false, those who do not see its items do not see its size either.
---@field start? string[]|"army"|fun(options: table): string[] # Its items at the start.
---@field holds? string[]|"kinds" # What else it may hold, for typing and for bots.
---@field help? table<string, string> # One line for each item, for `help`.

---Declares a phase: an opening before `play`, or a question that `game:ask` puts.
---@param keys PhaseKeys
function phase(keys) end

---@class PhaseKeys: Declared
---@field help? string # Shown beside the board while it lasts.
---@field opening? boolean|string[] # It comes before `play`, with one turn for each seat, or for each of these.
---@field first? boolean # It comes before the other openings.
---@field finish? Hook # When the opening's last turn is over.
---@field bot? fun(game: Game): Written[] # The search bot plays the first of these that is legal, and does not search.

---Declares a named check, which moves list by name and house rules can waive.
---@param keys CheckKeys
function check(keys) end

---@class CheckKeys: Declared
---@field help? string # One line.
---@field refuse? Check # Returns nothing, or the reason to refuse.
---@field ensure? Check # In place of `refuse`: as a rule's `ensure`, it binds every move of `play`, and no move need list it.
---@field most_crossings? integer|string # In place of `refuse`: a piece may cross one boundary in at most so many turns running, by the moves FROM TO that list this check. 0 is no limit, and a string is an option's name.

---Publishes a verb: a method of `game` that house rules can wrap. Every game has destroy, win, tie and eliminate.
---@param keys VerbKeys
function verb(keys) end

---@class VerbKeys: Declared
---@field help? string # One line.
---@field apply fun(game: Game, ...: any): any # What it does.

---Declares a shortcut: a line that people type, and that stands for several moves.
---@param keys ShortcutKeys
function shortcut(keys) end

---@class ShortcutKeys: Declared
---@field help? string # One line.
---@field phase? string|string[] # Where it is used; `play` by default.
---@field words? string[] # What may follow its name.
---@field spare_words? string[] # As `words`, but a file of that name comes first.
---@field bot? string # One of those words. Its moves are followed by the `free` moves that the phase's `bot` would make.
---@field write? fun(game: Game): string # For `export FILE.txt`: the text of a file that would lead to what the mover has set up.
---@field arg? Argument # `arg.file(NAME)` lets a file's path follow instead.
---@field expand fun(game: Game, given: any): Written[]?, string?, integer? # Gets the word, or { name, text }. Returns moves, or nil, a complaint and the file's line.

-- # Arguments

---@class Argument
local Argument = {}

---@class CellArgument: Argument
local CellArgument = {}

---@class SeatArgument: Argument
local SeatArgument = {}

---@class Arguments
arg = {}

---A cell.
---@param name string
---@return CellArgument
function arg.cell(name) end

---A column's letters, which stand for its lowest empty cell.
---@param name string
---@return Argument
function arg.column(name) end

---One of the board's directions: eight, or six on hexagons.
---@param name string
---@return Argument
function arg.direction(name) end

---A seat that is in play.
---@param name string
---@return SeatArgument
function arg.seat(name) end

---A whole number. Either bound may be a function of the options.
---@param name string
---@param low integer|function
---@param high integer|function
---@return Argument
function arg.number(name, low, high) end

---One of some words. A function gets the game and the earlier arguments, and lists them.
---@param name string
---@param words string[]|fun(game: Game, ...: any): string[]
---@return Argument
function arg.choice(name, words) end

---An item of the mover's pile of that name.
---@param name string
---@param pile string
---@return Argument
function arg.item(name, pile) end

---A last argument of one cell or more, which the move gets as a list. `next` gets the game, the cells so far (none at
---first) and the earlier arguments. It returns the cells that may come next, and whether the path may end here. Of the
---methods below it has only `secret`.
---@param name string
---@param next fun(game: Game, path: Cell[], ...: any): Cell[]?, any?
---@return Argument
function arg.path(name, next) end

---For a shortcut: a file, which the host reads.
---@param name string
---@return Argument
function arg.file(name) end

---Keeps it out of other seats' logs.
---@return self
function Argument:secret() end

---It may be left out, and is then nil.
---@return self
function Argument:optional() end

---Supplies it when a person leaves it out, from the game and the earlier arguments.
---@param supply fun(game: Game, ...: any): any
---@return self
function Argument:default(supply) end

---Admits only what a function of the game and the earlier arguments lists.
---@param list fun(game: Game, ...: any): any[]
---@return self
function Argument:among(list) end

---The move has it just when these earlier arguments pass further filters, as in `:when(arg.cell("to"):inside("goal"))`. Otherwise it is nil.
---@param ... CellArgument
---@return self
function Argument:when(...) end

---The seat is no ally of the mover's, nor the mover.
---@return SeatArgument
function SeatArgument:rival() end

---It has no piece, and its terrain does not block.
---@return CellArgument
function CellArgument:empty() end

---It has a piece of the mover's.
---@return CellArgument
function CellArgument:mine() end

---It has a rival's piece.
---@return CellArgument
function CellArgument:enemy() end

---It has a piece.
---@return CellArgument
function CellArgument:occupied() end

---It has a piece of a kind that has `moves`. Everybody learns that.
---@return CellArgument
function CellArgument:mobile() end

---It has a piece of one of these kinds or tags. Everybody learns that.
---@param ... string
---@return CellArgument
function CellArgument:kind(...) end

---It lies in the mover's region of that name, or in the common one.
---@param region string
---@return CellArgument
function CellArgument:inside(region) end

---It has one of these terrains.
---@param ... string
---@return CellArgument
function CellArgument:terrain(...) end

---No rival protects it. This is the check named `protection`.
---@return CellArgument
function CellArgument:unprotected() end

---A run of rivals' pieces lies between it and one of the mover's.
---@return CellArgument
function CellArgument:flanking() end

---It has a piece that can make one of the hops among its `moves`.
---@return CellArgument
function CellArgument:hopping() end

---The piece on an earlier argument's cell goes there: by these patterns, or else by its own `moves`. From an empty cell the patterns go as the mover's.
---@param from string
---@param ... Pattern
---@return CellArgument
function CellArgument:reached_from(from, ...) end

---It is one orthogonal step or one link from an earlier argument's cell, with no wall between.
---@param other string
---@return CellArgument
function CellArgument:beside(other) end

---It is from 1 to so many king steps from an earlier argument's cell. A table gives the steps for each kind that may stand there.
---@param steps integer|table<string, integer>
---@param other string
---@return CellArgument
function CellArgument:within(steps, other) end

---It and an earlier argument are typed in either order, and listed once: lower row first, then lower column.
---@param first string
---@return CellArgument
function CellArgument:paired_with(first) end

-- # Patterns

---@class Pattern
local Pattern = {}

---One step each way given: a direction; "orthogonal", "diagonal" or "any"; "forward", "backward", "sideways",
---"forward-diagonal" or "backward-diagonal"; { columns, rows } as the owner faces; or a value that holds a direction.
---@param ... string|integer[]
---@return Pattern
function step(...) end

---As `step`, repeated over empty cells.
---@param ... string|integer[]
---@return Pattern
function slide(...) end

---A jump of so many cells one way and so many the other, in every direction: a knight is leap(1, 2).
---@param one integer
---@param other integer
---@return Pattern
function leap(one, other) end

---As `step`, over one piece and onto the cell just beyond it. With `:range` there may be empty cells on both sides of that piece.
---@param ... string|integer[]
---@return Pattern
function hop(...) end

---A move may end on a rival's piece too. Patterns under `attacks` and `protects` end on anything.
---@return Pattern
function Pattern:capturing() end

---It must end on a rival's piece.
---@return Pattern
function Pattern:only_capturing() end

---Repeats the step at most so many times or, with two numbers, from the one to the other.
---@param first integer
---@param last? integer
---@return Pattern
function Pattern:range(first, last) end

---Passes over these obstacles. For a hop, "enemy" stands in place of "pieces", and means that it goes over no other.
---@param ... "pieces"|"enemy"|"terrain"|"walls"
---@return Pattern
function Pattern:over(...) end

---It holds only from a cell of the owner's region of that name, or of the common one.
---@param region string
---@return Pattern
function Pattern:from(region) end

---It holds only for a piece that has not moved.
---@return Pattern
function Pattern:unmoved() end

-- # Game

---@class Game
---@field mover Seat # The seat that must act now.
---@field seats Seat[] # All of them, in their declared order.
---@field round integer # From 1.
---@field turn integer # How many turns of `play` have begun.
---@field turns integer # How many turns of `play` have been finished, by all seats together.
---@field phase string # The present phase.
---@field options table<string, any> # The options; read-only.
---@field vars table<string, any> # The declared variables. A table that is assigned is copied.
---@field move Move # The move being judged or made.
---@field pending Move # The move that waits for answers, if one does.
---@field winners Seat[]? # The seats that have won, an empty list for a draw, and nil while the game goes on. Within a move it is the verdict so far.
---@field position integer # The same whenever the pieces, marks and terrain are, as far as every seat sees them. It leaves out the seat to move, `has_moved` and variables.
---@field has_fog boolean # Some rule has a `sight` hook. Then `position` leaves out the seats' pieces.
---@field lookahead Cell[]? # In `promising`: nil for a bot's real move, and for an imagined one the cells that the move before it changed.
---@field columns integer # The board's width.
---@field rows integer # The board's height.
---@field directions Direction[] # The board's directions, clockwise: eight, or six on hexagons.
local Game = {}

---The cell of that name, or of that column and row; nil if the board has none.
---@param name_or_column string|integer
---@param row? integer
---@return Cell
function Game:cell(name_or_column, row) end

---All cells or a region's, row by row from the bottom.
---@param region? string
---@return Cell[]
function Game:cells(region) end

---The seat of that name.
---@param name string
---@return Seat
function Game:seat(name) end

---The pile of that name, such as "red.hand".
---@param name string
---@return Pile
function Game:pile(name) end

---The pieces on the board in the order of their cells: all, a seat's, or those of a kind or tag.
---@param seat? Seat
---@param kind? string
---@return Piece[]
function Game:pieces(seat, kind) end

---How many pieces `game:pieces` would list.
---@param seat? Seat
---@param kind? string
---@return integer
function Game:count(seat, kind) end

---The first of those pieces that a rival's piece attacks; nil if none is attacked.
---@param seat Seat
---@param kind? string
---@return Piece?
function Game:attacked(seat, kind) end

---The cells that have that mark: anybody's, or a seat's.
---@param name string
---@param seat? Seat
---@return Cell[]
function Game:marked(name, seat) end

---What is declared of a kind, by its name or title.
---@param name string
---@return Kind
function Game:kind(name) end

---All kinds, or those with a name or tag.
---@param tag? string
---@return Kind[]
function Game:kinds(tag) end

---The special moves in this game.
---@return Special[]
function Game:specials() end

---Whether no cell is empty.
---@return boolean
function Game:is_full() end

---Puts a new piece on a cell, in place of any that is there. The seat may be nil.
---@param cell Cell|string
---@param seat Seat|string|nil
---@param kind string
---@param values? table<string, any>
---@return Piece
function Game:put(cell, seat, kind, values) end

---A verb: destroys what is on a cell, as this game understands that. By default the cell is emptied.
---@param cell Cell
function Game:destroy(cell) end

---A verb: the seat and its allies win once the move is done. If every seat wins, it is a draw.
---@param seat Seat
---@param reason? string
function Game:win(seat, reason) end

---A verb: the game is drawn, unless a seat wins in the same move.
---@param reason? string
function Game:tie(reason) end

---A verb: takes a seat out of the game. The last team left wins, for that reason.
---@param seat Seat
---@param reason? string
function Game:eliminate(seat, reason) end

---Puts the two seats, and the allies of each, on one team from now on.
---@param seat Seat
---@param other Seat
function Game:ally(seat, other) end

---Makes the mover's move in a trial, calls `look`, takes the move back, and returns what `look` did (true, without one).
---For an illegal move it returns nil and the reason. It may be used anywhere, even in checks and hints.
---@param written Written
---@param look? fun(game: Game): ...
---@return any, any
function Game:try(written, look) end

---Within an effect, makes a move for a seat, with its checks, effect and `after`s. It ends no turn, and a special move
---need not be held and is not spent. It returns nothing, or the reason why the move was refused.
---@param seat Seat
---@param written Written
---@return string?
function Game:perform(seat, written) end

---Reverses the order of play.
function Game:reverse() end

---The seat misses its next turn. Skips add up.
---@param seat Seat
function Game:skip(seat) end

---The seat whose turn it is gets so many more; 1 by default.
---@param turns? integer
function Game:again(turns) end

---That seat has the next turn of `play`, and the order goes on from there.
---@param seat Seat
function Game:hand_to(seat) end

---Ends the turn, although the move is `free`.
function Game:end_turn() end

---Once this effect is done, the seat must answer with a move of that phase. Questions wait their turn.
---@param seat Seat
---@param phase string
function Game:ask(seat, phase) end

---For a special that `answers`: the pending move is spent and does nothing, and nobody else is asked.
function Game:cancel() end

---Tosses a coin. With a seat it is a secret toss, which does not shift the public ones.
---@param seat? Seat
---@return "heads"|"tails"
function Game:coin(seat) end

---Rolls a die. With a seat it is a secret roll.
---@param sides integer
---@param seat? Seat
---@return integer
function Game:roll(sides, seat) end

---Says something to all, as `string.format` would. A piece is described as each reader knows it.
---@param format string
---@param ... any
function Game:say(format, ...) end

---As `say`, and tells `houserules check` that what this effect makes public is given away on purpose.
---@param format string
---@param ... any
function Game:announce(format, ...) end

---Says something to one seat.
---@param seat Seat
---@param format string
---@param ... any
function Game:tell(seat, format, ...) end

---Whether the seat would have a legal move were its turn starting: one of those named, or any but idle and special ones.
---@param seat Seat
---@param ... string
---@return boolean
function Game:can_move(seat, ...) end

---Whether `can_move` holds for every seat that is still in.
---@param ... string
---@return boolean
function Game:all_can_move(...) end

---The mover's legal moves of those names, or all but idle and special ones, each as { "name", argument, ... }.
---@param ... string
---@return Written[]
function Game:moves(...) end

---The reason that a named check gives for these arguments; nil if it has none, or is waived.
---@param check string
---@param ... any
---@return string?
function Game:refuses(check, ...) end

---The fullest few lines that the seat could still complete with that kind: each one's empty cells, and its others.
---@param seat Seat
---@param length integer
---@param kind string
---@param most integer
---@return { gaps: Cell[], taken: Cell[] }[]
function Game:open_lines(seat, length, kind, most) end

---The cells within so many king steps of any of these, each once.
---@param cells Cell[]
---@param radius integer
---@return Cell[]
function Game:around(cells, radius) end

---For each cell, the orthogonal steps to the nearest target, over empty cells and these pieces; nil where there is no way.
---@param targets Cell[]
---@param through? Piece[]
---@return table<Cell, integer>
function Game:distances(targets, through) end

---How many of each kind, and of each card, a seat has that the viewer has not seen.
---@param seat Seat
---@return table<string, integer>
function Game:unseen(seat) end

---The kinds that a piece could be, for all that the viewer knows, each with its chance.
---@param piece Piece
---@return table<string, number>
function Game:could_be(piece) end

-- # Cell

---@class Cell
---@field name string # Such as "e4".
---@field column integer # From 1.
---@field row integer # As in its name.
---@field terrain string # It can be assigned.
---@field piece Piece # Nil if there is none.
---@field owner Seat # The owner of its piece, or nil.
---@field empty boolean # It has no piece, and its terrain does not block.
---@field blocked boolean # Its terrain blocks.
local Cell = {}

---The next cell that way; nil off the board.
---@param direction Direction
---@return Cell?
function Cell:step(direction) end

---The cells that way, as far as an edge or a hole, without this one. Over an edge that wraps, it stops before it is back here.
---@param direction Direction
---@return Cell[]
function Cell:ray(direction) end

---The cells within so many king steps, with this one.
---@param radius integer
---@return Cell[]
function Cell:area(radius) end

---In king steps. A king steps to any neighbour, so on hexagons it has six ways to go.
---@param other Cell
---@return integer
function Cell:distance(other) end

---The way to a cell in a straight line; nil for any other. Of several ways round the board it is the shortest.
---@param other Cell
---@return Direction?
function Cell:direction(other) end

---The cells between this and one in a straight line, that way; nil for any other.
---@param other Cell
---@return Cell[]?
function Cell:between(other) end

---The cells one orthogonal step or one link away, and behind no wall.
---@return Cell[]
function Cell:beside() end

---The cells that are joined to this one, each `beside` the next, and have the same owner or are all empty. It has this one too.
---@return Cell[]
function Cell:group() end

---The empty cells beside its group.
---@return Cell[]
function Cell:liberties() end

---Whether `cell:liberties` would list any. This is far quicker.
---@return boolean
function Cell:has_liberty() end

---Destroys each group beside it that belongs to a rival of the seat's and has no liberty, and says how many cells that was.
---@param seat Seat
---@return integer
function Cell:take_surrounded(seat) end

---Where the hops among a piece's `moves` would land, were it on this cell.
---@param piece Piece
---@return Cell[]
function Cell:hops(piece) end

---The first piece that way, over empty cells.
---@param direction Direction
---@return Piece?
function Cell:first_piece(direction) end

---Whether it lies in a region: a common one, or a seat's.
---@param region string
---@param seat? Seat
---@return boolean
function Cell:inside(region, seat) end

---Whether a path of at most so many king steps leads to a cell, over cells that the function accepts.
---@param to Cell
---@param steps integer
---@param is_passable fun(cell: Cell): any
---@return boolean
function Cell:has_path(to, steps, is_passable) end

---The cells of the rivals' pieces that lie in unbroken runs between this cell and the seat's pieces.
---@param seat Seat
---@return Cell[]
function Cell:flanked(seat) end

---Gives the seat the pieces that `cell:flanked` lists.
---@param seat Seat
function Cell:convert_flanked(seat) end

---The pieces that protect it.
---@return Piece[]
function Cell:protectors() end

---Whether a piece of the seat's protects it.
---@param seat Seat
---@return boolean
function Cell:protected_by(seat) end

---Whether a piece of the seat's attacks it.
---@param seat Seat
---@return boolean
function Cell:attacked_by(seat) end

---The pieces that attack it.
---@return Piece[]
function Cell:attackers() end

---Lays a mark, which is a seat's or nobody's. A cell can hold a piece and each seat's marks.
---@param name string
---@param seat? Seat
function Cell:mark(name, seat) end

---The seat whose mark lies here, true for nobody's, or nil.
---@param name string
---@param seat? Seat
---@return any
function Cell:marked(name, seat) end

---Takes away everybody's mark of that name, or a seat's.
---@param name string
---@param seat? Seat
function Cell:unmark(name, seat) end

---Shows to all everybody's mark of that name, or a seat's.
---@param name string
---@param seat? Seat
function Cell:reveal_mark(name, seat) end

---Builds a wall towards a neighbour, seen by all or by one seat. Building it again shows it to more.
---@param other Cell
---@param seen_by? Seat
function Cell:wall(other, seen_by) end

---Makes a distant cell one step away, seen by all or by one seat.
---@param other Cell
---@param seen_by? Seat
function Cell:link(other, seen_by) end

---Whether a wall parts the two.
---@param other Cell
---@return boolean
function Cell:walled(other) end

---Whether a link joins the two.
---@param other Cell
---@return boolean
function Cell:linked(other) end

---Takes away the wall or link between the two.
---@param other Cell
function Cell:clear_edge(other) end

-- # Piece

---@class Piece
---@field kind string # Nil in a check, if the mover does not know it. So are title, rank, traits and mobile.
---@field owner Seat # Nil for nobody's. It can be assigned.
---@field cell Cell # Nil once it has left the board.
---@field title string # Its kind as it is shown.
---@field rank number # Nil if its kind has none.
---@field traits table<string, any> # Its kind's constants.
---@field mobile boolean # Its kind has `moves`.
---@field has_moved boolean # It has been seen to move.
---@field [string] any
local Piece = {}

---Whether it is of one of these kinds, has one of them as a tag, or is `like` one.
---@param ... string
---@return boolean
function Piece:is(...) end

---Moves it, removing any piece that is there.
---@param cell Cell
function Piece:move(cell) end

---Makes two pieces change places.
---@param other Piece
function Piece:swap(other) end

---Takes it off the board, without the verb `destroy`.
function Piece:remove() end

---Shows its kind from now on: to all, or to one seat.
---@param seat? Seat
function Piece:reveal(seat) end

---Whether every seat knows its kind, or that seat does.
---@param seat? Seat
---@return boolean
function Piece:known_to(seat) end

---Everybody learns that it is none of these kinds or tags.
---@param ... string
function Piece:rule_out(...) end

---Everybody learns that it is one of these kinds or tags.
---@param ... string
function Piece:narrow_to(...) end

---The cells that its `moves` reach or, given a cell, whether they reach that one.
---@param cell? Cell
---@return any
function Piece:moves(cell) end

---As `piece:moves`, for its `attacks`.
---@param cell? Cell
---@return any
function Piece:attacks(cell) end

---As `piece:moves`, for its `protects`.
---@param cell? Cell
---@return any
function Piece:protects(cell) end

-- # Seat

---@class Seat
---@field name string # As it is declared.
---@field title string # As it is shown.
---@field vars table<string, any> # Its declared variables.
---@field forward Direction # By default north for the first seat, south for the second, and so on. On hexagons those are ne and sw.
---@field far_row integer # The row that it faces; nil if it faces east or west.
---@field back_row integer # The row behind it; nil if it faces east or west.
---@field next Seat # The seat in play that comes after it.
---@field playing boolean # It has not been eliminated.
---@field credits integer # What it has left, in a game with a shop. It is private, and can be assigned.
---@field turns integer # How many turns of `play` it has finished.
local Seat = {}

---The seats in play that are not on its team, in the order in which they come after it.
---@return Seat[]
function Seat:rivals() end

---Whether that is a seat of another team.
---@param other Seat?
---@return boolean
function Seat:opposes(other) end

---Its pile of that name.
---@param name string
---@return Pile
function Seat:pile(name) end

---The cells of its region of that name.
---@param region string
---@return Cell[]
function Seat:cells(region) end

---Whether it holds that special move. In a check, another seat seems to hold none.
---@param special string
---@return boolean
function Seat:holds(special) end

---Hands it a new copy of a special move.
---@param special string
function Seat:grant(special) end

---Takes a copy of a special move from it: one that is partly used, if it has one.
---@param special string
function Seat:spend(special) end

-- # Pile

---@class Pile
---@field name string # Such as "red.hand".
---@field open boolean # It is declared visible to all.
---@field empty boolean # It has no items. A seat can tell this of its own pile, even a secret one.
local Pile = {}

---Its items, first first. In a check, one that the mover cannot see is "hidden".
---@return string[]
function Pile:items() end

---How many items it has, or how many of that one.
---@param item? string
---@return integer
function Pile:count(item) end

---Adds an item at the end. Given a piece, it takes that back off the board, which is no loss and fires no `leave`.
---@param item string|Piece
function Pile:add(item) end

---Takes out the first item, or the first of that name; nil if there is none.
---@param item? string
---@return string
function Pile:take(item) end

---Empties it.
function Pile:clear() end

---Shuffles it.
function Pile:shuffle() end

---Shows it from now on: to all, or to one seat.
---@param seat? Seat
function Pile:reveal(seat) end

---Makes it as secret as it was declared.
function Pile:hide() end

---Whether that seat sees its items.
---@param seat Seat
---@return boolean
function Pile:known_to(seat) end

-- # The shop

---What `require "lib.shop"` returns.
---@class Shop
local Shop = {}

---The names of the special moves, the dearest first. These functions come from `local shop = require "lib.shop"`.
---@param game Game
---@return string[]
function Shop.names(game) end

---The special move of that name; nil if the game has none.
---@param game Game
---@param name string?
---@return Special?
function Shop.find(game, name) end

---Why the seat cannot buy that special move, at its own price or at this one; nil if it can.
---@param game Game
---@param seat Seat
---@param name string
---@param price? integer
---@return Reason
function Shop.objection(game, seat, name, price) end

---Hands the seat that special move, and takes its own price or this one, whatever the objection.
---@param game Game
---@param seat Seat
---@param name string
---@param price? integer
function Shop.sell(game, seat, name, price) end

---Lets seats `buy` in their turns of `play` too. Call it at the top level of a file.
function Shop.stay_open() end

---Leaves the phase `shop` out. The prices and credits are shown in this phase instead. Call it at the top level too.
---@param phase? string
function Shop.close(phase) end

-- # Records

---@class Move
---@field name string # The move's name.
---@field seat Seat # Who makes it.
---@field args any[] # Its arguments, with a path as one list.
---@field path Cell[]? # Its path, if it has one.
---@field written Written # The move as { "name", argument, ... }, which a variable can keep, and `game:perform` takes.
---@field special boolean # It is a special move.
---@field free boolean # It is declared `free`.
---@field secret boolean # It is declared `secret`.

---@class Kind
---@field name string # As it is declared.
---@field title string # As it is shown.
---@field symbol string # As it is drawn.
---@field letter string # As it is drawn in ASCII.
---@field rank number # Nil if it has none.
---@field mobile boolean # It has `moves`.
---@field traits table<string, any> # Its constants.
---@field counts table<Seat, integer> # How many each seat's army has.

---@class Special
---@field name string # As it is declared.
---@field title string # As it is shown.
---@field price integer # In this variant.
---@field limit integer? # How many one seat may buy.
---@field uses integer # How often each copy can be played.
---@field cooldown integer # In turns.
