//! What a game declares about its moves: arguments, filters, spelling, and the functions that go with them.
//!
//! It is all plain data, and holds no Lua: a script's function is only a [`Callback`], which names it by number.

mod argument;
mod callback;
mod cell_arg;
mod context;
mod filter;
mod move_rule;
pub mod notation;
mod rulebook;
mod shop;
mod spelling;

pub use argument::{ArgSort, ArgSpec};
pub use callback::{Callback, FunctionId, Hooks, MoveHook, PhaseHooks};
pub use cell_arg::{CellArg, Options};
pub use context::MoveContext;
pub use filter::{Filter, Range};
pub use move_rule::{ArgRule, DEAREST, Ensure, MoveRule, PathRule, PathStep, Shortcut, ShuttleLimit, Special};
pub use rulebook::{
    Baskets, CREDITS, Goal, NamedCheck, PROTECTION, Rules, ScriptInfo, ScriptSort, Setting, SpecialPiles, Test,
};
pub use shop::Shop;
