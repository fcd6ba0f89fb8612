//! The list of commands: how each is written, what it does, and who may use it. Help and completion come from here too.

use super::Role::{self, Owner, Player, Watcher};
use crate::base::Error;
use crate::engine::edits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CommandName {
    Play,
    List,
    Hint,
    Go,
    Bot,
    Resign,
    OfferDraw,
    Agree,
    Decline,
    Withdraw,
    Quit,
    Show,
    Pan,
    Overview,
    Moves,
    Why,
    Preview,
    Inspect,
    Holdings,
    Log,
    Rules,
    Help,
    As,
    Undo,
    Redo,
    Branches,
    Goto,
    Save,
    Load,
    Record,
    Export,
    Reload,
    With,
    Without,
    Set,
    Give,
    Put,
    Clear,
    Pile,
    Turn,
    Position,
    Rig,
    Lua,
    Expect,
    Refuse,
    Links,
    Hints,
    Again,
    Chat,
    Name,
}

pub struct Command {
    pub name: CommandName,
    /// The least role that may use it.
    pub role: Role,
    pub group: &'static str,
    /// Its word, and then its arguments.
    pub usage: &'static str,
    pub help: &'static str,
}

impl Command {
    pub fn word(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or(self.usage)
    }

    pub fn needs_argument(&self) -> bool {
        self.usage.split(' ').nth(1).is_some_and(|first| !first.starts_with('['))
    }

    /// Every word that may be typed for it.
    pub fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.word()].into_iter().chain((self.name == CommandName::Quit).then_some("exit"))
    }
}

impl CommandName {
    pub fn command(self) -> &'static Command {
        COMMANDS.iter().find(|command| command.name == self).expect("every command is in the list")
    }

    pub fn is_for_hosting(self) -> bool {
        self.command().group == HOSTING
    }

    pub fn needs_company(self) -> bool {
        self.command().group == COMPANY
    }

    /// Whether it only asks about the game, as one viewer sees it.
    pub fn only_looks(self) -> bool {
        (self.command().group == LOOKING && self != Self::As) || matches!(self, Self::Hint | Self::Expect)
    }

    /// The error that says how it is written.
    pub fn misused(self) -> Error {
        edits::usage(self.command().usage)
    }
}

const fn command(
    name: CommandName,
    role: Role,
    group: &'static str,
    usage: &'static str,
    help: &'static str,
) -> Command {
    Command { name, role, group, usage, help }
}

const PLAYING: &str = "Playing";
const LOOKING: &str = "Looking";
const KEEPING: &str = "History and files";
const CHANGING: &str = "Changing the rules and the position";
const HOSTING: &str = "Hosting";
/// These are always written with their colon, so they take no word from any game.
const COMPANY: &str = "At a hosted table";

#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    command(CommandName::Play, Owner, PLAYING, "play VARIANT [flags]", "starts a new game; the flags are --with, --set, --seed, --bot and --path"),
    command(CommandName::List, Owner, PLAYING, "list", "the variants, special moves and house rules"),
    command(CommandName::Hint, Player, PLAYING, "hint [N|LEVEL]", "the bot's choice, its rating and the next best"),
    command(CommandName::Go, Owner, PLAYING, "go", "lets the bots play on after they were stopped"),
    command(CommandName::Bot, Owner, PLAYING, "bot [SEAT KIND|none]", "gives a seat to a bot (easy, normal, hard, level:N), or back to a person"),
    command(CommandName::Resign, Player, PLAYING, "resign [SEAT]", "gives up"),
    command(CommandName::OfferDraw, Player, PLAYING, "offer-draw [SEAT]", "offers a draw, or accepts one"),
    command(CommandName::Agree, Player, PLAYING, "agree [undo|draw|again] [SEAT]", "grants an undo or another game, or accepts a draw"),
    command(CommandName::Decline, Player, PLAYING, "decline [undo|draw|again] [SEAT]", "turns that request down"),
    command(CommandName::Withdraw, Player, PLAYING, "withdraw [undo|draw|again] [SEAT]", "takes back your own request"),
    command(CommandName::Quit, Watcher, PLAYING, "quit", "leaves"),
    command(CommandName::Show, Watcher, LOOKING, "show [CELL]", "the board, centred on a cell if it is too large"),
    command(CommandName::Pan, Watcher, LOOKING, "pan DIRECTION [N]", "moves the view of a large board, by N cells or half a screen"),
    command(CommandName::Overview, Watcher, LOOKING, "overview", "the whole of a large board"),
    command(CommandName::Moves, Watcher, LOOKING, "moves [PREFIX]", "the legal moves"),
    command(CommandName::Why, Watcher, LOOKING, "why MOVE", "whether a move is legal, or which rule refuses it"),
    command(CommandName::Preview, Watcher, LOOKING, "preview MOVE", "the board as a move would leave it; nothing is played"),
    command(CommandName::Inspect, Watcher, LOOKING, "inspect CELL", "all that is known of a cell"),
    command(CommandName::Holdings, Watcher, LOOKING, "holdings", "your special moves, and whatever else only you know"),
    command(CommandName::Log, Watcher, LOOKING, "log [all]", "the game so far; once it is over, `all` has the secret moves too"),
    command(CommandName::Rules, Watcher, LOOKING, "rules [scripting]", "how to play; with `scripting`, what house rules can change"),
    command(CommandName::Help, Watcher, LOOKING, "help [WORD]", "help on a command, move, piece, card or option"),
    command(CommandName::As, Owner, LOOKING, "as SEAT|referee|mover", "whose view is shown"),
    command(CommandName::Undo, Player, KEEPING, "undo [N]", "takes back what you last played, and the bots' replies"),
    command(CommandName::Redo, Owner, KEEPING, "redo [N]", "plays an undone move again"),
    command(CommandName::Branches, Owner, KEEPING, "branches", "the lines that have been tried"),
    command(CommandName::Goto, Owner, KEEPING, "goto ID", "goes to the end of a branch"),
    command(CommandName::Save, Owner, KEEPING, "save FILE [--force]", "saves the game, with its branches and its rules"),
    command(CommandName::Load, Owner, KEEPING, "load FILE [--partial]", "opens a save or a record; `--partial` stops before a move that fails"),
    command(CommandName::Record, Owner, KEEPING, "record FILE [--force]", "writes the present line as a scenario"),
    command(CommandName::Export, Owner, KEEPING, "export FILE [--force]", "writes a picture (.svg), replay (.html), position (.toml), layout (.txt) or record (.pgn, .sgf)"),
    command(CommandName::Reload, Owner, CHANGING, "reload [here|all]", "reads the files again; `here` keeps the position, and `all` replays the game"),
    command(CommandName::With, Owner, CHANGING, "with NAME|PATH", "adds a special move or house rule from this move on"),
    command(CommandName::Without, Owner, CHANGING, "without NAME", "takes a special move or house rule out from this move on"),
    command(CommandName::Set, Owner, CHANGING, "set KEY=VALUE", "changes an option or a price from this move on"),
    command(CommandName::Give, Owner, CHANGING, edits::GIVE, "hands a seat a special move"),
    command(CommandName::Put, Owner, CHANGING, edits::PUT, "puts a piece there; `none` is no owner"),
    command(CommandName::Clear, Owner, CHANGING, edits::CLEAR, "empties cells"),
    command(CommandName::Pile, Owner, CHANGING, edits::PILE, "sets a pile's contents"),
    command(CommandName::Turn, Owner, CHANGING, edits::TURN, "starts a fresh turn for a seat"),
    command(CommandName::Position, Owner, CHANGING, edits::POSITION, "sets a position up from the game's own way of writing one, such as FEN"),
    command(CommandName::Rig, Owner, CHANGING, edits::RIG, "fixes the next chance outcomes: heads, tails or numbers"),
    command(CommandName::Lua, Owner, CHANGING, "lua [CODE]", "evaluates Lua against the game; alone, opens a console"),
    command(CommandName::Expect, Owner, CHANGING, "expect WHAT…", "asserts something of the position, as a scenario does"),
    command(CommandName::Refuse, Owner, CHANGING, "refuse MOVE [: WORDS]", "asserts that a move is refused"),
    command(CommandName::Links, Owner, HOSTING, "links", "the link for each seat, and the one for watching"),
    command(CommandName::Hints, Owner, HOSTING, "hints on|off", "whether guests may use `hint`"),
    command(CommandName::Again, Player, COMPANY, ":again", "asks for another game, with the seats moved round"),
    command(CommandName::Chat, Watcher, COMPANY, ":chat TEXT", "talks to the table"),
    command(CommandName::Name, Watcher, COMPANY, ":name [NAME]", "tells the others your name"),
];
