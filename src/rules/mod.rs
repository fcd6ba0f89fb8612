//! What a game declares about its moves: arguments, filters, spelling, and the functions that go with them.
//!
//! It is all plain data, and holds no Lua: a script's function is only a [`Callback`], which names it by number.

mod arg_spec;
mod callback;
mod cell_arg;
mod change;
mod ending;
mod filter;
mod move_context;
mod move_rule;
pub mod notation;
mod rules;
mod shop;
mod spelling;

pub use arg_spec::{ArgSort, ArgSpec};
pub use callback::{Callback, FunctionId, Hooks, Hopeless, MoveHook, PhaseHooks, RecordFormat};
pub use cell_arg::{CellArg, Options};
pub use change::{Change, ChangeSort};
pub use ending::{Ending, Goal, Standing};
pub use filter::{Filter, Range};
pub use move_context::MoveContext;
pub use move_rule::{
    ArgRule, Ban, Course, DEAREST, Ensure, MoveRule, PathRule, PathStep, Shortcut, ShuttleLimit, Special,
};
pub use rules::{Baskets, CREDITS, NamedCheck, PROTECTION, Rules, ScriptInfo, ScriptSort, Setting, SpecialPiles, Test};
pub use shop::Shop;
