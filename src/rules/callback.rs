//! The functions that scripts hand over, and the moments at which they are called.

use crate::base::{Error, Place};
use crate::state::Move;

/// The number by which the Lua runtime keeps a function.
#[derive(Clone, Copy, PartialEq)]
pub struct FunctionId(pub i32);

#[derive(Clone)]
pub struct Callback {
    pub function: FunctionId,
    pub place: Option<Place>,
    /// What it is, for people: `nuke: check`.
    pub label: String,
    /// The game, special move or house rule that it belongs to.
    pub script: String,
}

impl Callback {
    #[cold]
    pub fn blame(&self, error: Error) -> Error {
        error.at_known(self.place.as_ref())
    }
}

/// A function that goes with a move: a check, or something that happens after it.
#[derive(Clone)]
pub struct MoveHook {
    pub callback: Callback,
    /// False for one declared for `any` move, or for any `special` one.
    pub takes_args: bool,
    /// What a refusal is credited to.
    pub credit: Option<String>,
}

impl MoveHook {
    /// The move whose arguments it is given, if it takes any.
    #[inline]
    pub fn subject<'a>(&self, action: &'a Move) -> Option<&'a Move> {
        self.takes_args.then_some(action)
    }
}

/// Each list is in the order in which its scripts were loaded.
#[derive(Default)]
pub struct Hooks {
    pub setup: Vec<Callback>,
    pub start: Vec<Callback>,
    pub turn_start: Vec<Callback>,
    pub turn_end: Vec<Callback>,
    pub round_end: Vec<Callback>,
    pub enter: Vec<Callback>,
    pub leave: Vec<Callback>,
    pub destroyed: Vec<Callback>,
    pub finish: Vec<Callback>,
    pub edit: Vec<Callback>,
    pub perform: Vec<Callback>,
    pub answered: Vec<Callback>,
    pub ending: Vec<Callback>,
    pub defer: Vec<Callback>,
    pub standstill: Vec<Callback>,
    pub hopeless: Vec<Hopeless>,
    pub stuck: Vec<Callback>,
    pub sight: Vec<Callback>,
    pub status: Vec<Callback>,
    pub highlight: Vec<Callback>,
    pub tray: Vec<Callback>,
    pub describe: Vec<Callback>,
    pub explain: Vec<Callback>,
    pub notation: Vec<Callback>,
    pub spell: Vec<Callback>,
    pub spell_after: Vec<Callback>,
    pub imagine: Vec<Callback>,
    pub likely: Vec<Callback>,
    pub evaluate: Vec<Callback>,
    pub forced: Vec<Callback>,
    pub promising: Vec<Callback>,
}

#[derive(Default)]
pub struct PhaseHooks {
    pub finish: Option<Callback>,
    pub bot: Option<Callback>,
}

/// A test that only cuts a hopeless game short.
pub struct Hopeless {
    pub test: Callback,
    /// The special moves that might yet decide such a game, by their places among the moves.
    pub threats: Vec<usize>,
}

/// How a game's players keep their games in files.
#[derive(Default)]
pub struct RecordFormat {
    pub extension: Option<String>,
    pub write: Option<Callback>,
    pub game_for: Option<Callback>,
    pub tag: Option<Callback>,
    pub read_position: Option<Callback>,
    pub write_position: Option<Callback>,
}
