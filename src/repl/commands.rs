//! The table of commands, from which dispatch, help and completion all come.

use super::{Reply, Session};
use crate::base::Result;
use crate::game::sandbox;

pub struct Command {
    /// Its name, and then its arguments.
    pub usage: &'static str,
    pub group: &'static str,
    pub help: &'static str,
    pub run: fn(&mut Session, &str) -> Result<Reply>,
}

impl Command {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or(self.usage)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name()].into_iter().chain((self.name() == "quit").then_some("exit"))
    }
}

const fn command(
    group: &'static str,
    usage: &'static str,
    help: &'static str,
    run: fn(&mut Session, &str) -> Result<Reply>,
) -> Command {
    Command { usage, group, help, run }
}

const PLAYING: &str = "Playing";
const LOOKING: &str = "Looking";
const KEEPING: &str = "History and files";
const CHANGING: &str = "Changing the rules and the position";

#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    command(PLAYING, "play VARIANT [flags]", "starts a new game; the flags are --with, --set, --seed and --bot", Session::play),
    command(PLAYING, "list", "the variants, special moves and house rules", Session::list),
    command(PLAYING, "hint [N]", "the search bot's choice, with N simulations", Session::hint),
    command(PLAYING, "go", "lets the bots play on after they were stopped", Session::go),
    command(PLAYING, "resign", "gives up", |session, rest| session.concede("resign", rest)),
    command(PLAYING, "offer-draw", "offers a draw, or accepts one", |session, rest| session.concede("offer-draw", rest)),
    command(PLAYING, "quit", "leaves", Session::quit),
    command(LOOKING, "show [CELL]", "the board, centred on a cell if it is too large", Session::show),
    command(LOOKING, "pan DIRECTION [N]", "moves the view of a large board, by N cells or half a screen", Session::pan),
    command(LOOKING, "overview", "the whole of a large board", Session::overview),
    command(LOOKING, "moves [PREFIX]", "the legal moves", Session::moves),
    command(LOOKING, "why MOVE", "whether a move is legal, or which rule refuses it", Session::why),
    command(LOOKING, "inspect CELL", "all that is known of a cell", Session::inspect),
    command(LOOKING, "log", "the game so far", Session::log),
    command(LOOKING, "rules", "the rules in force, with prices and options", Session::rules),
    command(LOOKING, "help [WORD]", "help on a command, move or piece", Session::help),
    command(LOOKING, "as SEAT|referee|mover", "whose view is shown", Session::look_as),
    command(KEEPING, "undo [N]", "takes a move back; against bots, your last move", Session::undo),
    command(KEEPING, "redo [N]", "plays an undone move again", Session::redo),
    command(KEEPING, "branches", "the lines that have been tried", Session::branches),
    command(KEEPING, "goto ID", "goes to the end of a branch", Session::goto),
    command(KEEPING, "save FILE", "saves the game, with its branches and its rules", Session::save),
    command(KEEPING, "load FILE", "opens a saved game", Session::load),
    command(KEEPING, "record FILE", "writes the present line as a scenario", Session::record),
    command(KEEPING, "export FILE", "writes a picture (.svg) or a replay (.html) of your view", Session::export),
    command(CHANGING, "reload [here]", "reads the files again and replays the game; `here` keeps the position", Session::reload),
    command(CHANGING, "with NAME|PATH", "adds a special move or house rule from this move on", Session::with),
    command(CHANGING, sandbox::GIVE, "hands a seat a special move", |session, rest| session.edit("give", rest)),
    command(CHANGING, sandbox::PUT, "puts a piece there; `none` is no owner", |session, rest| session.edit("put", rest)),
    command(CHANGING, sandbox::CLEAR, "empties cells", |session, rest| session.edit("clear", rest)),
    command(CHANGING, sandbox::PILE, "sets a pile's contents", |session, rest| session.edit("pile", rest)),
    command(CHANGING, sandbox::TURN, "starts a fresh turn for a seat", |session, rest| session.edit("turn", rest)),
    command(CHANGING, sandbox::RIG, "fixes the next chance outcomes: heads, tails or numbers", |session, rest| session.edit("rig", rest)),
    command(CHANGING, "lua [CODE]", "evaluates Lua against the game; alone, opens a console", Session::lua),
    command(CHANGING, "expect WHAT…", "asserts something of the position, as a scenario does", Session::expect),
    command(CHANGING, "refuse MOVE [: WORDS]", "asserts that a move is refused", Session::refuse),
];
