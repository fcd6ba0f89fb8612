---@meta
-- The Lua interface of houserules, for editors that use lua-language-server. `houserules api` prints it too.

---@alias Direction "n"|"ne"|"e"|"se"|"s"|"sw"|"w"|"nw"
---@alias Reason string|false|nil
---@alias Check fun(game: Game, ...: any): Reason, any?, any?, any?, any?
---@alias Effect fun(game: Game, ...: any)
---@alias Hook fun(game: Game)
---@alias Wrapper fun(game: Game, inner: function, ...: any): any, any?
---@alias Lines string|string[]|false|nil
---@alias Visibility "all"|"owner"|"none"
---@alias Highlight { cells: Cell[], color: string|Seat, label?: string }
---@alias Written { [integer]: any, score?: number }

-- # Games, special moves and house rules

---Makes the file a game. It takes the keys of `rule` and `part`, and needs `seats`. A card game needs no `board`.
---@param keys RuleKeys
function define(keys) end

---Declares a special move, which is bought in the secret shop. It takes the keys of `rule` and `part` too.
---@param keys SpecialKeys
function special(keys) end

---Declares a house rule. It takes the keys of `part` too.
---@param keys RuleKeys
function rule(keys) end

---Declares a way for the game to end, which a house rule can waive by its name. It takes the keys of `part` too, and
---its hooks are left out when it is waived.
---@param keys EndingKeys
function ending(keys) end

---Declares part of a game or of a library. It is like a `rule`, but has no name of its own.
---@param keys PartKeys
function part(keys) end

---@class SpecialKeys: RuleKeys
---@field title? string # The name as it is shown; it may be typed too.
---@field price? integer # In credits; 1 by default.
---@field picture? string # An .svg or .png file for its card.
---@field limit? integer # How many one seat may buy.
---@field uses? integer # How often each copy can be played; 1 by default.
---@field cooldown? integer # After playing it, a seat must have this many more turns before it plays any copy again.
---@field args? Argument[] # What is typed after the name; at most six.
---@field precheck? fun(game: Game): Reason # A check that gets no arguments. It runs once, however many choices of arguments there are.
---@field check? Check|(Check|string)[] # Gets the game and the arguments, and returns nothing or the reason to refuse. It may also be a list of such functions and of the names of checks.
---@field ensure? Check # As `check`, but it sees the position that this special move would leave.
---@field apply? Effect # Gets the game and the arguments, and makes the move.
---@field area? fun(game: Game, ...: any): Cell[] # Gets the game and the arguments, and lists the cells that the move puts at risk. The page marks them in a preview, and while the move waits for an answer.
---@field free? boolean # It does not use up the turn.
---@field secret? boolean # It leaves nothing in other seats' logs.
---@field aliases? string[] # Other names that may be typed.
---@field answers? string[] # It is played out of turn, in answer to another seat's announcing one of these moves. "special" stands for every special move that is not `secret`, answers included. Seats are asked whether or not they hold it.

---@class RuleKeys: PartKeys
---@field name string # One word, as it is typed.
---@field help? string # One line for `list`, `help` and `rules`.
---@field rules? string # Paragraphs for `rules`. A game's first one should give the aim, and say what a turn is. `{OPTION}` is an option's value, and `{NAME: words}` follows what house rules do to that ending, check or verb.

---@class EndingKeys: PartKeys
---@field name string # One word, for `waive` and `game:ends_by`.
---@field help? string # One sentence, for `rules`.
---@field hopeless? fun(game: Game): Reason # Returns a reason if nobody can win any more, and the game is then drawn. It runs after `standstill`, and sees only what every seat does. It is left out while anything else might make the game winnable.

---@class PartKeys
---@field options? table<string, any> # Settings and their defaults, read as `game.options.NAME`. See `option`.
---@field vars? table<string, any> # The game's variables and their starting values; public unless wrapped in `secret`.
---@field seat_vars? table<string, any> # Each seat's variables; public unless wrapped in `private` or `secret`.
---@field piece_vars? table<string, any> # Values that every piece has. Each is as secret as the piece's kind, unless wrapped in `public`, `private` or `secret`.
---@field forbid? table<string, Check> # Extra checks, keyed by the name of the move. The key `any` covers every move, and `special` every special move. Those two get only the game, without the arguments.
---@field ensure? Check # Checks the position that each move of `play` would leave, including special moves. It returns nothing, or the reason to refuse the move.
---@field defer? fun(game: Game, written: Written): boolean|"turn"|nil # Gets each legal move of `play` before it takes effect. Return true to postpone the move, and perform it yourself later. The turn then ends, and the other seats are not shown what the move was. Return "turn" to postpone the `turn_end` hooks too, until you call `game:end_turn_of`.
---@field after? table<string, Effect> # Effects that run after a move, keyed by the name of the move. The key `any` covers every move, and `special` every special move. Those two get only the game, without the arguments.
---@field waive? string[] # Named checks, endings and goals that no longer apply.
---@field harmless_to? string[] # Endings whose `hopeless` test stays right with this file in the game.
---@field wrap? table<string, Wrapper> # Changes a verb; `inner(...)` does what it did before.
---@field on? OnKeys # What happens at events.
---@field setup? Hook # Lays out the starting position.
---@field goals? GoalsKeys # The common ways to end, which are tested before `ending`.
---@field ending? Hook # Tests whether the game is over. It runs after every move, and after any hook that changes something.
---@field standstill? Hook # Runs when a turn of `play` has begun. Use it to test for seats that cannot move.
---@field stuck? Hook # Runs after `standstill` if the mover has no legal move except idle or special ones, and again after each `free` move that leaves it so. For bots, this is quicker than calling `can_move` in `standstill`.
---@field notation? fun(game: Game, text: string): Written|false|nil, string? # Reads one move from the start of a typed line, in the players' own notation. It returns the move and the remaining text. To skip something, return false and the remaining text. To refuse, return nil and a reason. If the text is not in this notation, return nothing.
---@field spell? fun(game: Game, written: Written): string|false|nil # Writes a move that is about to be made in the players' own notation, for the log. It sees only what every seat does.
---@field spell_after? fun(game: Game): string|false|nil # Returns what the position after the move adds to that, such as a sign for check.
---@field record? RecordKeys # The files in which the game's players keep their games.
---@field sight? fun(game: Game, seat: Seat): Cell[] # Brings fog: a seat sees rivals' pieces only on these cells.
---@field status? fun(game: Game, viewer: Seat?): Lines # Lines to show beside the board. `viewer` is nil for the referee, who sees everything.
---@field highlight? fun(game: Game): Highlight|Highlight[]|nil # Marks cells on the page and in exports, through the viewer's eyes. Each highlight is a table with `cells`, a `color`, which may be a seat, and perhaps a `label` for the legend.
---@field tray? fun(game: Game): Lines # The names of things to show beside the board on the page, such as dice. Each has its picture from `pictures`.
---@field pictures? table<string, string> # For the name of each card, an .svg or .png file.
---@field describe? fun(game: Game, cell: Cell): Lines # Lines for `inspect`.
---@field explain? fun(game: Game, kind: string): Lines # Lines about a kind of piece, for `help` and `inspect`.
---@field evaluate? fun(game: Game, seat: Seat): number # How well a seat stands, for bots, who add what they learn. A lead of 1 is a large one.
---@field forced? fun(game: Game): any # For bots: return true if the mover has only a few moves and they change a lot, as in an exchange. The bot then judges the position by the best of them.
---@field promising? fun(game: Game): Written[] # Moves for bots to try first, each as { "name", argument, ... }. Give each a `score`, or list the best first. They need not be legal.
---@field likely? fun(game: Game, piece: Piece): table<string, number>? # For bots: how many times likelier than usual a hidden piece is to be each kind.
---@field imagine? fun(game: Game, viewer: Seat) # For bots: makes up values for secrets that a bot cannot guess by itself, such as secret variables. It changes only the bot's copy of what the viewer sees.
---@field simulations? integer # How many simulations the bot `search` runs when it is given no number. Without this, it does about a second's work.
---@field seats? any # A list of names, or of { name, title, color, forward, team }; or a function of the options that gives one.
---@field board? BoardKeys|fun(options: table): BoardKeys # The board, or changes to it.
---@field needs? NeedsKeys # What it requires of the game. Any other game refuses it when it loads.
---@field shop? ShopKeys # Says which parts make up the shop. `lib.shop` declares it, so you need it only in a copy of that file.
---@field answer_phase? string # The phase in which seats answer a move. `lib.answers` declares it.
---@field replaces? boolean # Its options and variables, or the special move or ending itself, replace earlier ones of the same names.
---@field amends? boolean # It changes only the keys that it gives, in the earlier special move, house rule or ending of that name.
---@field if_present? boolean # If it names a move, verb, check or ending that the game lacks, that name is ignored instead of causing an error.
---@field yields? boolean # It is left out of a game in which another script declares one of its options.
---@field only_with? string[] # It is left out of the game if `with` adds any file that is not in this list.

---@class OnKeys
---@field start? Hook # When the game begins, or when the rule is added to it.
---@field turn_start? Hook # When a turn of `play` begins.
---@field turn_end? Hook # When a turn of `play` ends.
---@field round_end? Hook # When a round ends; `game.round` is still that round.
---@field enter? fun(game: Game, piece: Piece, cell: Cell) # After a move, for each piece that was put or moved, belongs to a seat and is still on the board.
---@field leave? fun(game: Game, piece: Piece, seat: Seat) # After a move, for each piece that the seat lost, whether it left the board or changed its owner.
---@field destroyed? fun(game: Game, piece: Piece, cell: Cell) # When `game:destroy` has taken a piece off the board.
---@field answered? Hook # When the last question that was waiting has been answered.
---@field perform? Hook # Before `game:perform` judges a move, with its seat as the mover.
---@field finish? Hook # When the game is over.
---@field edit? Hook # After a change outside the rules, such as `put`, `give` or `turn`.

---@class GoalsKeys
---@field line? integer|string|false # A seat wins with an unbroken line of this many pieces. Give a number, or the name of an option that holds one. A later script changes the line, unless it gives another `line_of` too.
---@field line_of? string # Only this kind makes the line.
---@field follow_links? boolean # A line may pass through links. It comes to one end, has the other end as its next cell, and goes on in the direction that it had.
---@field region? string|false # A seat wins when one of its pieces is in its own region of this name.
---@field connect? string[]|false # The names of two regions. A seat wins when one group of its pieces touches both of its regions of those names.
---@field survival? boolean # A seat with no piece on the board is out.
---@field draw_when_full? boolean # With no empty cell, and no winner, it is a draw.
---@field mover_wins_ties? boolean # If one move meets a goal for the mover and for a rival, the mover wins. Otherwise that is a draw.

---@class RecordKeys
---@field extension? string # That of the files which `export` has `write` fill, such as "pgn".
---@field write? fun(game: Game, record: Transcript): string?, string? # Returns the text of such a file, or nil and the reason why there can be none.
---@field game_for? fun(game: Game, text: string, tags: table<string, string>): string?, string? # For `load`. Returns what would follow `play` to start the record's game, and then the winner's name or "draw" if the record gives one. To refuse, it returns nil and a reason.
---@field tag? fun(game: Game, name: string, value: string): string?, string? # Gets each tag of a record that is read. It may return a position for `read_position`, or nil and a reason to refuse the record.
---@field read_position? fun(game: Game, text: string): Reason # Sets up the position that the text stands for, and calls `game:hand_to` for the seat to move. It returns nothing, or the reason why it cannot. The command `position` calls it too.
---@field write_position? fun(game: Game): string # Returns such a text, for the position before a record's first move.

---@class ShopKeys
---@field phase string # The opening in which seats buy.
---@field buy string # The move that buys. Its one argument is the name of a special move.
---@field leave string # The move that ends a seat's shopping. It has no argument.
---@field held string # Each seat's pile of the special moves that it holds.
---@field played string # Each seat's pile of those that it has used up.
---@field paid string # The seat variable that counts what a seat has paid. `seat.credits` is the option `credits` less this.
---@field price_list? fun(game: Game, viewer: Seat?): Lines # As `status`. Where it gives a line before play, people are shown every special move with its price and help instead.

---@class NeedsKeys
---@field games? string[] # One of these games or variants.
---@field not_games? string[] # None of these.
---@field with? string[] # These special moves and house rules.
---@field without? string[] # None of these special moves and house rules.
---@field verbs? string[] # These verbs.
---@field checks? string[] # These named checks.
---@field piles? string[] # These piles, named without their seats.
---@field pieces? string[] # These kinds.
---@field seats? integer # Exactly this many seats.
---@field reason? string # The explanation that is shown when it is refused.

---@class BoardKeys
---@field size? string # Columns by rows, such as "8x8". An option called `size` sets it too.
---@field map? string # One character for each cell, top row first: `.` land, `#` a hole, or a terrain's letter.
---@field points? table<string, number[]> # In place of a size or a map: cells with names of your own, each as NAME = { X, Y }. They are drawn there, with Y going up, and are beside each other only where `links` says so.
---@field legend? table<string, string> # Further characters for the map, each a terrain's name or "hole".
---@field first_row? integer # The bottom row's number: 1, or 0.
---@field skip_i? boolean # The column after h is j, as on a board for Go.
---@field grid? "square"|"hex" # With "hex" the cells are hexagons, and each row stands half a cell to the right of the one below.
---@field wrap? "columns"|"rows"|"both"|"none" # Joins opposite edges: the last column is beside the first, or the last row is beside the first, or both.
---@field chequered? boolean # Every other square is drawn paler, and a1 is dark. It has no effect on hexagons.
---@field color? string # That of plain cells, on the page and in exports.
---@field light_color? string # That of the paler squares of a chequered board.
---@field line_color? string # That of the lines.
---@field picture? string|false # An .svg or .png file that is stretched over the board. On a board of points, it is drawn in place of the points and their links.
---@field cell_picture? string|false # A file that is drawn on every cell.
---@field crossings? boolean # On squares, the lines run through the cells, so that pieces stand on the crossings.
---@field dots? any # With `crossings`, the cells that have a dot. They are given as a region's are.
---@field spread? integer # On a board of points, so many of a stack's pieces are laid out in a row, up or down towards the middle.
---@field gravity? boolean # Pieces fall to the bottom once a move is done.
---@field stacks? boolean # A piece that is put or moved lands on top of what is there.
---@field frontier? integer|false # A move can name only cells within so many king steps of a piece, or the middle cell while there is no piece. Only that part of the board is shown.
---@field regions? table<string, any> # Named sets of cells. Each is text such as "a1-j3 e4", "top 3" or "bottom 1", or a function of (column, row, columns, rows) that returns true for its cells, counting from 1. To give a seat its own region, write { red = { home = ... } }.
---@field walls? string[] # Walls between neighbouring cells, such as "a3-a4".
---@field links? table # Distant cells that are one step apart. Give a list of chains, such as "f8-j8", "a1-d1-g1" or { "a1", "d1", "g1" }, or a table that lists each cell's neighbours.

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
---@field amends? boolean # It changes only the keys that it gives, in the earlier declaration of that name.

---@class MoveKeys: Declared
---@field title? string # The name as it is shown.
---@field help? string # One line.
---@field aliases? string[] # Other names that may be typed.
---@field phase? string|string[] # Where it is played; `play` by default. Moves of one name may have different phases.
---@field args? Argument[] # What is typed after the name; at most six.
---@field precheck? fun(game: Game): Reason # A check that gets no arguments. It runs once, however many choices of arguments there are.
---@field check? Check|(Check|string)[] # Gets the game and the arguments, and returns nothing or the reason to refuse. It may also be a list of such functions and of the names of checks.
---@field ensure? Check # As `check`, but it sees the position that the move would leave.
---@field apply? Effect # Gets the game and the arguments, and makes the move.
---@field area? fun(game: Game, ...: any): Cell[] # Gets the game and the arguments, and lists the cells that the move puts at risk. The page marks them in a preview, and while the move waits for an answer.
---@field free? boolean # It does not end the turn. If it answers a question, the question stays open.
---@field secret? boolean # It leaves nothing in other seats' logs, and only the mover hears what it says.
---@field main? boolean # It can be typed without its name, if its first argument is a cell, a column, a number, an item or a word from a fixed list. If several moves are `main`, the first that is legal is played.
---@field repeats? boolean # Typing `name a b` is short for `name a` and then `name b`. If either is refused, neither is played.
---@field idle? boolean # `game:can_move` ignores it. Use this for a move such as a pass.
---@field listed? boolean # With false, `moves` and bots leave it out.
---@field yields? boolean # It is left out if another move or shortcut has the same name. Its name cannot be abbreviated.

---Declares a kind of piece.
---@param keys PieceKeys
function piece(keys) end

---@class Drawn: Declared
---@field symbol? string|string[] # Up to three characters wide. Pieces, marks and terrain have it. A piece may have a list, with a symbol for each seat.
---@field letter? string # The symbol in ASCII.
---@field picture? string|false|table<string, string> # An .svg or .png file, which the page and exports show in place of the symbol. A piece may have a table with one for each seat by name, or "moves", "attacks" or "protects" for a picture of that pattern.
---@field color? string # "#rrggbb", or one of red, blue, green, orange, purple, yellow, black, teal, pink, brown, white, grey, navy, olive, maroon and sky.
---@field help? string # One line.

---@class PieceKeys: Drawn
---@field title? string # The name as it is shown; it may be typed too.
---@field like? string # It starts as a copy of that kind, and counts as one for `piece:is`.
---@field tags? string[] # Further names for `piece:is` and `:kind`.
---@field rank? number # Its strength.
---@field worth? number # For bots: what it is worth to its owner, in the units of `evaluate`. Learning begins from this.
---@field size? string # Columns by rows, such as "2x2". It covers cells from `piece.cell` up and to the right, and moves and is destroyed as one.
---@field count? integer|table<string, integer> # How many each seat's army has.
---@field hidden? boolean # Only its owner knows its kind, until it is revealed.
---@field values? table<string, any> # Its own starting values, such as { hp = 3 }, to be read and assigned as `piece.hp`.
---@field shows? string # The name of a value to draw with the piece. A number is drawn once it differs from its starting value. A direction is drawn as an arrow after the symbol, or in place of a symbol that is an arrow.
---@field traits? table<string, any> # Constants of the kind, for scripts to read.
---@field moves? Pattern[] # Where it goes, for `:reached_from`.
---@field manoeuvres? table<string, Pattern|Pattern[]|false> # Further moves, each with a name for `piece:manoeuvre_to`. They stay when a later file changes `moves`, and false takes one away.
---@field attacks? Pattern[]|"moves" # What it attacks. With "moves" it attacks wherever its moves can take, and so does every kind in the game that gives no `attacks`.
---@field protects? Pattern[] # The cells that it protects, which the filter `:unprotected` refuses to rivals.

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
---@field sorted? boolean # Its items are kept in the order of `holds`, as a hand of cards is.
---@field start? string[]|"army"|fun(options: table): string[] # Its items at the start.
---@field holds? string[]|"kinds" # The items that it may hold besides those in `start`, so that people can type them and bots can guess them.
---@field help? table<string, string> # One line for each item, for `help`.

---Declares a phase. This is either an opening, which comes before `play`, or a question to put with `game:ask`.
---@param keys PhaseKeys
function phase(keys) end

---@class PhaseKeys: Declared
---@field help? string # Shown beside the board while it lasts.
---@field opening? boolean|string[] # With true, it comes before `play` and gives each seat one turn. With a list, only those seats get a turn.
---@field first? boolean # It comes before the other openings.
---@field independent? boolean # For an opening in which no seat's moves depend on another's. In a hosted game the seats then make them at the same time, and nobody sees a seat's moves until its turn is over.
---@field finish? Hook # When the opening's last turn is over.
---@field bot? fun(game: Game): Written[] # The search bot plays the first of these that is legal, and does not search.

---Declares a named check, which moves list by name and house rules can waive.
---@param keys CheckKeys
function check(keys) end

---@class CheckKeys: Declared
---@field help? string # One line.
---@field refuse? Check # Returns nothing, or the reason to refuse.
---@field ensure? Check # Use this in place of `refuse` to check the position that a move would leave. It applies to every move of `play`, even one that does not list this check.
---@field most_crossings? integer|string # Use this in place of `refuse` to stop a piece from going back and forth. It may cross the same boundary between cells in at most this many turns in a row. This applies to moves of the form FROM TO that list this check. 0 means no limit, and a string names an option.

---Publishes a verb: a method of `game` that house rules can wrap. Every game has destroy, win, tie and eliminate.
---@param keys VerbKeys
function verb(keys) end

---@class VerbKeys: Declared
---@field help? string # One line.
---@field apply fun(game: Game, ...: any): ...: any # What it does.

---Declares a shortcut: a line that people type, and that stands for several moves.
---@param keys ShortcutKeys
function shortcut(keys) end

---@class ShortcutKeys: Declared
---@field help? string # One line.
---@field phase? string|string[] # Where it is used; `play` by default.
---@field words? string[] # What may follow its name. If it also takes a file, and you have one of such a name, your file is used.
---@field bot? string # One of the shortcut's words. When it is typed, the shortcut makes its own moves, and then the `free` moves that the phase's `bot` would make.
---@field write? fun(game: Game): string # Returns the text for `export FILE.txt` to save. Given that file, the shortcut should recreate what the mover has set up.
---@field arg? Argument # `arg.file(NAME)` lets a file's path follow instead.
---@field expand fun(game: Game, given: any): Written[]?, string?, integer? # Gets the word that was typed, or { name, text } for a file. It returns the moves to make. To refuse, it returns nil, a reason and the number of the file's faulty line.

---The cells of one line of a spreadsheet's file, without their quotation marks.
---@param line string
---@param separator string
---@return string[]
function csv(line, separator) end

-- # Arguments

---@class Argument
local Argument = {}

---@class CellArgument: Argument
local CellArgument = {}

---@class SeatArgument: Argument
local SeatArgument = {}

---@class KindArgument: Argument
local KindArgument = {}

---@class Arguments
arg = {}

---A cell.
---@param name string
---@return CellArgument
function arg.cell(name) end

---A column, typed as its letters. The move gets the lowest empty cell of that column.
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

---The name of a kind of piece, including any that a variant or a house rule adds.
---@param name string
---@return KindArgument
function arg.kind(name) end

---A whole number. Either bound may be a function of the options.
---@param name string
---@param low integer|function
---@param high integer|function
---@return Argument
function arg.number(name, low, high) end

---One word from a list. In place of the list, you can give a function that gets the game and the earlier arguments, and
---returns the words.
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
---first) and the earlier arguments. It returns the cells that may come next, and whether the path may end here. A cell
---may come more than once. Of the methods below it has only `secret`.
---@param name string
---@param next fun(game: Game, path: Cell[], ...: any): Cell[]?, any?
---@return Argument
function arg.path(name, next) end

---A path of the hops that the piece on the earlier cell `from` makes, one after another. It goes over no piece twice,
---and must go on while it can. `stops` gets the game, a cell from which it could go on, and the earlier arguments, and
---says whether it ends there instead. Of the methods below it has only `secret`.
---@param name string
---@param from string
---@param stops? fun(game: Game, cell: Cell, ...: any): any
---@return Argument
function arg.hops(name, from, stops) end

---The path of a file, for a shortcut. The core reads the file, and passes its name and text to `expand`.
---@param name string
---@return Argument
function arg.file(name) end

---Keeps it out of other seats' logs.
---@return self
function Argument:secret() end

---It may be left out, and is then nil.
---@return self
function Argument:optional() end

---If a person leaves the argument out, this function supplies it. It gets the game and the earlier arguments.
---@param supply fun(game: Game, ...: any): any
---@return self
function Argument:default(supply) end

---Allows only the values that this function lists. It gets the game and the earlier arguments.
---@param list fun(game: Game, ...: any): any[]
---@return self
function Argument:among(list) end

---The move takes this argument only when earlier arguments pass these extra filters. Otherwise it is nil. For example,
---with `:when(arg.cell("to"):inside("goal"))` it is needed only when `to` is in the goal.
---@param ... CellArgument
---@return self
function Argument:when(...) end

---The seat is neither the mover nor one of the mover's allies.
---@return SeatArgument
function SeatArgument:rival() end

---The kind has `moves`.
---@return KindArgument
function KindArgument:mobile() end

---The kind is none of these, and has none of them as a tag.
---@param ... string
---@return KindArgument
function KindArgument:except(...) end

---It has no piece, and its terrain does not block.
---@return CellArgument
function CellArgument:empty() end

---A new piece of that kind would fit there, on empty cells. This matters for a kind that has a `size`.
---@param kind string
---@return CellArgument
function CellArgument:room_for(kind) end

---It has a piece of the mover's.
---@return CellArgument
function CellArgument:mine() end

---It has a rival's piece.
---@return CellArgument
function CellArgument:enemy() end

---It has a piece.
---@return CellArgument
function CellArgument:occupied() end

---It has a piece whose kind has `moves`. Making the move tells everybody that the piece can move.
---@return CellArgument
function CellArgument:mobile() end

---It has a piece of one of these kinds or tags. Making the move tells everybody that the piece is one of them.
---@param ... string
---@return CellArgument
function CellArgument:kind(...) end

---It lies in the mover's region of that name, or in the shared region of that name.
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

---An unbroken line of rivals' pieces lies between it and one of the mover's pieces, as in Othello.
---@return CellArgument
function CellArgument:flanking() end

---It has a piece that can make one of the hops among its `moves`.
---@return CellArgument
function CellArgument:hopping() end

---The piece on the cell of the argument `from` can reach it. The piece uses these patterns, or its own `moves` if you
---give none. If `from` is empty, the patterns are followed as if for a piece of the mover's.
---@param from string
---@param ... Pattern
---@return CellArgument
function CellArgument:reached_from(from, ...) end

---It is one orthogonal step or one link from an earlier argument's cell, with no wall between.
---@param other string
---@return CellArgument
function CellArgument:beside(other) end

---It is from 1 to `steps` king steps away from the cell of the argument `other`. If the range depends on the piece that
---stands on `other`, give a table of steps for each kind.
---@param steps integer|table<string, integer>
---@param other string
---@return CellArgument
function CellArgument:within(steps, other) end

---It forms a pair with the earlier argument `first`, and the two may be typed in either order. Each pair is listed
---once, starting with the cell in the lower row or, within a row, in the lower column.
---@param first string
---@return CellArgument
function CellArgument:paired_with(first) end

-- # Patterns

---@class Pattern
local Pattern = {}

---One step in any of the ways that you give. A way is a direction such as "ne", or one of "orthogonal", "diagonal",
---"any", "forward", "backward", "sideways", "forward-diagonal" and "backward-diagonal". It may also be an offset {
---columns, rows } as seen by the owner, or the name of one of the piece's values that holds a direction.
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

---As `step`, but it jumps over one piece and lands just beyond it. With `:range`, there may be empty cells before and
---after that piece.
---@param ... string|integer[]
---@return Pattern
function hop(...) end

---The move may also end on a rival's piece. Patterns in `attacks` and `protects` do not need this, because they can end
---on anything.
---@return Pattern
function Pattern:capturing() end

---It must end on a rival's piece.
---@return Pattern
function Pattern:only_capturing() end

---It must end on a piece that is not a rival's. The move's `apply` says what becomes of that.
---@return Pattern
function Pattern:onto_friend() end

---Limits how often the step is repeated: `:range(3)` allows up to three steps, and `:range(2, 3)` two or three.
---@param first integer
---@param last? integer
---@return Pattern
function Pattern:range(first, last) end

---Passes over these obstacles. For a hop, write "enemy" in place of "pieces" to make it jump only over rivals' pieces.
---@param ... "pieces"|"enemy"|"terrain"|"walls"
---@return Pattern
function Pattern:over(...) end

---The pattern applies only when the piece starts in its owner's region of that name, or in the shared one.
---@param region string
---@return Pattern
function Pattern:from(region) end

---The pattern applies only to a piece that has not moved.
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
---@field pending Move # The move that waits for answers, if one does. In a chain of answers it is the last. A seat sees its arguments only up to the first secret one.
---@field winners Seat[]? # The seats that have won. It is an empty list for a draw, and nil while the game goes on. During a move, it is the result so far.
---@field position integer # A number that is the same whenever the pieces, marks and terrain are the same. It ignores hidden kinds and marks, the seat to move, `has_moved` and variables. Under fog, an effect gets the number of the true position, which no seat is shown.
---@field occupancy integer # As `position`, but it goes only by whose piece is on top of each cell.
---@field changed Cell[] # The cells whose piece has come, gone or changed so far in this move.
---@field questions integer # How many questions are waiting to be put.
---@field is_provisional boolean # True in a check that may be asked about this move again, when more is known: under fog, or while a `defer` hook may postpone the move.
---@field has_fog boolean # True if some rule has a `sight` hook.  To a seat's eyes, `position` then ignores every piece that has an owner.
---@field lookahead Cell[]? # For use in `promising`. In a position that a bot imagines, it lists the cells that the last move changed. It is nil when the bot chooses its real move.
---@field frontier Cell[]? # The cells that a move may name, on a board that has a `frontier`.
---@field columns integer # The board's width.
---@field rows integer # The board's height.
---@field directions Direction[] # The board's directions, clockwise: eight, or six on hexagons.
local Game = {}

---The cell of that name, or of that column and row; nil if the board has none. A point is found by its name, which may
---be a number, or by its X and Y.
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

---The pieces on the board in the order of their cells: all, a seat's, or those of a kind or tag. Each is listed once,
---and so are those that lie under others.
---@param seat? Seat
---@param kind? string
---@return Piece[]
function Game:pieces(seat, kind) end

---How many pieces `game:pieces` would list.
---@param seat? Seat
---@param kind? string
---@return integer
function Game:count(seat, kind) end

---The first of the seat's pieces that a rival's piece attacks, or nil. With a kind or tag, only those pieces count.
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

---Puts a new piece on a cell, in place of any that is there or, on a board with `stacks`, on top. The seat may be nil.
---@param cell Cell|string
---@param seat Seat|string|nil
---@param kind string
---@param values? table<string, any>
---@return Piece
function Game:put(cell, seat, kind, values) end

---A verb: destroys what is on a cell. By default it removes `cell.piece`, but a game or house rule may change that.
---@param cell Cell
function Game:destroy(cell) end

---A verb: the seat and its allies win once the move is done. If every seat wins, it is a draw.
---@param seat Seat
---@param reason? string
function Game:win(seat, reason) end

---A verb: the game is drawn, unless a seat wins in the same move.
---@param reason? string
function Game:tie(reason) end

---A verb: takes a seat out of the game. If only one team is left, it wins, and `reason` is given as the reason.
---@param seat Seat
---@param reason? string
function Game:eliminate(seat, reason) end

---Puts the two seats, and the allies of each, on one team from now on.
---@param seat Seat
---@param other Seat
function Game:ally(seat, other) end

---Makes the players in two seats change places, whether they are people or bots. The pieces, the piles and the turn stay
---with the seats. Each player remembers what they knew, so both seats then know it.
---@param seat Seat
---@param other Seat
function Game:change_seats(seat, other) end

---Makes one of the mover's moves as a trial, calls `look`, and takes the move back. It returns what `look` returned, or
---true if you give no `look`. For an illegal move it returns nil and the reason. It may be used anywhere, even in
---checks and hints.
---@param written Written
---@param look? fun(game: Game): ...
---@return any, any
function Game:try(written, look) end

---Makes a move for a seat from within an effect, running its checks, its `apply` and its `after` hooks. It ends no
---turn. The seat need not hold a special move to perform it, and does not spend one. It returns nothing, or the reason
---why the move was refused. For a postponed move, give the `game.turns` of when it was chosen: `game.turn`,
---`game.turns` and the seat's `turns` then read as they did in that turn.
---@param seat Seat
---@param written Written
---@param turns? integer
---@return string?
function Game:perform(seat, written, turns) end

---Runs the `turn_end` hooks that a `defer` hook has postponed, for the seat's turn that began when `game.turns` was this.
---@param seat Seat
---@param turns integer
function Game:end_turn_of(seat, turns) end

---Reverses the order of play.
function Game:reverse() end

---The seat misses its next turn. Skips add up.
---@param seat Seat
function Game:skip(seat) end

---Gives extra turns to the seat whose turn it is; 1 by default.
---@param turns? integer
function Game:again(turns) end

---That seat has the next turn of `play`, and the order goes on from there.
---@param seat Seat
function Game:hand_to(seat) end

---Ends the turn, although the move is `free`.
function Game:end_turn() end

---Once this effect is done, the seat must answer with a move of that phase. Several questions are asked in order.
---A seat that is out of the game is not asked.
---@param seat Seat
---@param phase string
function Game:ask(seat, phase) end

---Cancels the pending move, from a special move that `answers` it. The pending move is used up but has no effect, and
---no other seat is asked to answer it. If it was itself an answer, the move that it answered takes effect.
function Game:cancel() end

---Tosses a coin. If you give a seat, the toss is secret, and does not affect how later public tosses fall.
---@param seat? Seat
---@return "heads"|"tails"
function Game:coin(seat) end

---Rolls a die. With a seat it is a secret roll.
---@param sides integer
---@param seat? Seat
---@return integer
function Game:roll(sides, seat) end

---Says something to all, as `string.format` would. A piece is described as each reader knows it. The move fails if this
---says the `kind`, `title` or `rank` of a piece that stays hidden.
---@param format string
---@param ... any
function Game:say(format, ...) end

---As `say`, but it also says that this effect gives secrets away on purpose.
---@param format string
---@param ... any
function Game:announce(format, ...) end

---Says something to one seat.
---@param seat Seat
---@param format string
---@param ... any
function Game:tell(seat, format, ...) end

---Whether the seat would have a legal move if its turn began now. If you name moves, only those count. Otherwise every
---move counts except idle and special ones.
---@param seat Seat
---@param ... string
---@return boolean
function Game:can_move(seat, ...) end

---Whether `can_move` holds for every seat that is still in.
---@param ... string
---@return boolean
function Game:all_can_move(...) end

---The mover's legal moves, each as { "name", argument, ... }. If you name moves, only those are listed. Otherwise all
---are listed except idle and special ones.
---@param ... string
---@return Written[]
function Game:moves(...) end

---The mover's legal `free` moves, including idle and special ones.
---@return Written[]
function Game:free_moves() end

---Whether the ending of that name is in force. Ask this where an ending is decided outside its own hooks.
---@param ending string
---@return boolean
function Game:ends_by(ending) end

---Whether the game has a house rule or special move of that name.
---@param name string
---@return boolean
function Game:has_rule(name) end

---Runs a named check on these arguments, and returns its reason to refuse. It is nil if the check passes or is waived.
---@param check string
---@param ... any
---@return string?
function Game:refuses(check, ...) end

---The lines of `length` cells that the seat has begun and could still complete with that kind. It returns up to `most`
---of them, the fullest first. In each, `gaps` lists the empty cells and `taken` lists the filled ones.
---@param seat Seat
---@param length integer
---@param kind string
---@param most integer
---@param even_if_closed? boolean # With true it lists the straight lines whose gaps a rival protects too.
---@return { gaps: Cell[], taken: Cell[] }[]
function Game:open_lines(seat, length, kind, most, even_if_closed) end

---The cells within so many king steps of any of these, each once.
---@param cells Cell[]
---@param radius integer
---@return Cell[]
function Game:around(cells, radius) end

---A table that gives each cell's distance from the nearest target, in orthogonal steps. A route may cross empty cells
---and the pieces in `through`. A cell with no route has no entry.
---@param targets Cell[]
---@param through? Piece[]
---@return table<Cell, integer>
function Game:distances(targets, through) end

---Counts the seat's pieces and cards that the viewer has not seen, by kind or by the card's name. With no seat, it counts
---what is unseen of the piles that belong to nobody, such as a common deck.
---@param seat? Seat
---@return table<string, integer>
function Game:unseen(seat) end

---The kinds that a piece could be, given what the viewer knows, each with its chance.
---@param piece Piece
---@return table<string, number>
function Game:could_be(piece) end

-- # Cell

---@class Cell
---@field name string # Such as "e4".
---@field column integer # From 1. A point has its X here.
---@field row integer # As in its name. A point has its Y here.
---@field terrain string # It can be assigned.
---@field piece Piece # Nil if there is none. In a stack it is the top one.
---@field stack Piece[] # Its pieces, from the bottom. It is a new list each time, so changing it changes nothing.
---@field height integer # How many pieces it has.
---@field owner Seat # The owner of its piece, or nil.
---@field empty boolean # It has no piece, and its terrain does not block.
---@field blocked boolean # Its terrain blocks.
local Cell = {}

---The next cell that way; nil off the board.
---@param direction Direction
---@return Cell?
function Cell:step(direction) end

---The cells in that direction, up to an edge or a hole. This cell is not included. On a board that wraps, the list
---stops before it comes back to this cell.
---@param direction Direction
---@return Cell[]
function Cell:ray(direction) end

---The cells within so many king steps, with this one.
---@param radius integer
---@return Cell[]
function Cell:area(radius) end

---The cells that a piece of that kind would cover if it were put here; nil if it would not lie wholly on the board.
---@param kind string
---@return Cell[]?
function Cell:footprint(kind) end

---The distance in king steps. A king step goes to any neighbour: one of eight on squares, or one of six on hexagons.
---On points it follows one of the board's own links, and the distance is nil if there is no route.
---@param other Cell
---@return integer
function Cell:distance(other) end

---The direction of another cell, or nil if the two are not in a straight line. On a board that wraps, it is the
---direction of the shortest way.
---@param other Cell
---@return Direction?
function Cell:direction(other) end

---The cells between this cell and another, or nil if the two are not in a straight line. On a board that wraps, it
---takes the shortest way.
---@param other Cell
---@return Cell[]?
function Cell:between(other) end

---The cells one orthogonal step or one link away, and behind no wall.
---@return Cell[]
function Cell:beside() end

---This cell and all the cells that are connected to it, each `beside` the next. Their pieces all have the same owner
---or, if this cell is empty, they are all empty.
---@return Cell[]
function Cell:group() end

---The empty cells beside its group.
---@return Cell[]
function Cell:liberties() end

---Whether `cell:liberties` would list any. This is far quicker.
---@return boolean
function Cell:has_liberty() end

---Destroys each group of the seat's rivals that is beside this cell and has no liberty, as in Go. It returns the number
---of cells in those groups.
---@param seat Seat
---@return integer
function Cell:take_surrounded(seat) end

---The cells where the piece could land if it stood on this cell and made one of the hops among its `moves`.
---@param piece Piece
---@return Cell[]
function Cell:hops(piece) end

---The cells that this cell's piece would go over, in order, if it hopped to each cell of a path in turn.
---@param path Cell[]
---@return Cell[]
function Cell:hurdles(path) end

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

---Looks for a mark of that name here, or only for the seat's if you give one. It returns the mark's owner, true if the
---mark has no owner, or nil if there is no such mark.
---@param name string
---@param seat? Seat
---@return any
function Cell:marked(name, seat) end

---Removes the marks of that name from this cell. If you give a seat, it removes only that seat's mark.
---@param name string
---@param seat? Seat
function Cell:unmark(name, seat) end

---Shows everybody the marks of that name on this cell. If you give a seat, it shows only that seat's mark.
---@param name string
---@param seat? Seat
function Cell:reveal_mark(name, seat) end

---Builds a wall between this cell and a neighbour. Everybody sees it, unless you give `seen_by`. To show it to another
---seat, build it again.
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
---@field kind string # In a check, it is nil if the mover does not know it. The same goes for `title`, `rank`, `traits` and `mobile`.
---@field owner Seat # Nil for nobody's. It can be assigned.
---@field cell Cell # Nil once it has left the board. For a large piece it is the bottom left one.
---@field cells Cell[] # All the cells that it covers.
---@field title string # Its kind as it is shown.
---@field rank number # Nil if its kind has none.
---@field traits table<string, any> # Its kind's constants.
---@field mobile boolean # Its kind has `moves`.
---@field has_moved boolean # It has been seen to move. It can be assigned.
---@field [string] any
local Piece = {}

---Whether it is of one of these kinds, has one of them as a tag, or is `like` one.
---@param ... string
---@return boolean
function Piece:is(...) end

---Moves it, removing any piece that is there. On a board with `stacks` it goes alone, from any depth, and lands on top.
---@param cell Cell
function Piece:move(cell) end

---As `piece:move`, but it takes along the pieces that lie on it. So `cell.stack[1]:carry(to)` moves a whole stack. It
---needs a board with `stacks`, as `move_under` does.
---@param cell Cell
function Piece:carry(cell) end

---Moves it alone to the bottom of the cell's stack.
---@param cell Cell
function Piece:move_under(cell) end

---Whether it would lie on the board if it moved there, and on no other piece or terrain that blocks.
---@param cell Cell
---@return boolean
function Piece:fits(cell) end

---Makes two pieces of one size change places.
---@param other Piece
function Piece:swap(other) end

---Takes it off the board, without the verb `destroy`.
function Piece:remove() end

---Shows its kind from now on: to all, or to one seat.
---@param seat? Seat
function Piece:reveal(seat) end

---Has a `hidden` piece pass for another kind to the seats that do not know it, until it is revealed. With no kind, it is
---just a hidden piece again.
---@param kind? string
function Piece:disguise(kind) end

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

---The name of the manoeuvre that takes it to the cell; nil if none does, or if one of its `moves` does too.
---@param cell Cell
---@return string?
function Piece:manoeuvre_to(cell) end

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
---@field forward Direction # The direction that it faces. By default this is north for the first seat, south for the second, and so on. On hexagons those two are ne and sw.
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

---Whether `other` is a seat on a different team.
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

---Takes one copy of a special move from the seat. If it has a partly used copy, that one is taken.
---@param special string
function Seat:spend(special) end

-- # Pile

---@class Pile
---@field name string # Such as "red.hand".
---@field open boolean # It is declared visible to all.
---@field empty boolean # It has no items. A seat can tell this of its own pile, even a secret one.
local Pile = {}

---Its items, in order. In a check, an item that the mover does not know reads as "hidden".
---@return string[]
function Pile:items() end

---How many items it has, or how many of that one.
---@param item? string
---@return integer
function Pile:count(item) end

---Adds an item at the end. If you give a piece, it leaves the board and its kind is added. That does not count as
---losing the piece, so `on.leave` does not run.
---@param item string|Piece
function Pile:add(item) end

---Takes out the first item, or the first of that name; nil if there is none.
---@param item? string
---@return string
function Pile:take(item) end

---Moves the first item, or the first of that name, to the end of another pile, and returns it; nil if there is none.
---Whatever a seat knows of the item goes with it. Give `shown_to` to show it to that seat as it goes, or true for all.
---@param to Pile
---@param item? string
---@param shown_to? Seat|boolean
---@return string
function Pile:pass(to, item, shown_to) end

---Shows the first item, or the first of that name, to all or to one seat. It returns the item; nil if there is none.
---@param item? string
---@param seat? Seat
---@return string
function Pile:show(item, seat) end

---Everybody learns, or one seat does, that it has none of these items now. It is an error if that is untrue.
---@param items string|string[]
---@param seat? Seat
function Pile:rule_out(items, seat) end

---Everybody learns, or one seat does, that it has at least one of these items now. It is an error if that is untrue.
---@param items string|string[]
---@param seat? Seat
function Pile:rule_in(items, seat) end

---Whether it may have that item, for all that the viewer knows. An effect gets the truth.
---@param item string
---@return boolean
function Pile:could_hold(item) end

---Empties it.
function Pile:clear() end

---Shuffles it.
function Pile:shuffle() end

---Shows it from now on: to all, or to one seat.
---@param seat? Seat
function Pile:reveal(seat) end

---Undoes `reveal`, so that the pile is visible only as it was declared to be.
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

---Why the seat cannot buy that special move, or nil if it can. Give `price` to replace the move's usual price.
---@param game Game
---@param seat Seat
---@param name string
---@param price? integer
---@return Reason
function Shop.objection(game, seat, name, price) end

---Gives the seat that special move, and charges `price` or else the usual price. It does not check that the seat may
---buy it, so call `objection` first.
---@param game Game
---@param seat Seat
---@param name string
---@param price? integer
function Shop.sell(game, seat, name, price) end

---Lets seats `buy` in their turns of `play` too. Call it at the top level of a file.
function Shop.stay_open() end

---Leaves the phase `shop` out of the game. If you name a phase, the prices and credits are shown in that phase instead.
---Call it at the top level of a file.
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
---@field worth number # To a bot. Nil if none is declared.
---@field mobile boolean # It has `moves`.
---@field traits table<string, any> # Its constants.
---@field counts table<Seat, integer> # How many each seat's army has.

---@class Special
---@field name string # As it is declared.
---@field title string # As it is shown.
---@field price integer # In this variant.
---@field worth number? # As `houserules price` has measured it, if the variant says.
---@field limit integer? # How many one seat may buy.
---@field uses integer # How often each copy can be played.
---@field cooldown integer # In turns.
---@field free boolean # It does not use up the turn.

---@class Transcript
---@field play string # What would follow `play`, to start this game again.
---@field position string # What `write_position` gave before the first move.
---@field moves { seat: Seat, written: Written, spelt: string? }[] # The moves, each with what `spell` made of it.
---@field resigned boolean # The game ended when a seat resigned.
