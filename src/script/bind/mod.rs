//! What scripts can do with a game: one file for each noun.

mod call;
mod cell;
mod common;
mod game;
mod groups;
mod loading;
mod marks;
mod piece;
mod pile;
mod playing;
mod queries;
mod seat;
mod strings;
mod turns;
mod vars;
mod words;

pub use game::{GAME, KIND_FIELDS, MOVE_FIELDS, SPECIAL_FIELDS};
pub use loading::{CORE, chunk};
pub use piece::PIECE;

use super::Runtime;
use super::raw::{self, Class, Kept};
use crate::base::Result;

pub const CLASSES: [&Class; 8] =
    [&GAME, &cell::CELL, &seat::SEAT, &PIECE, &pile::PILE, &vars::GAME_VARS, &vars::SEAT_VARS, &vars::TABLE];

/// Installs every noun, and returns the table of the game's methods, to which verbs are added.
pub fn install(runtime: &Runtime) -> Result<Kept> {
    let install = |class| raw::install(&runtime.vm, &runtime.classes, class, common::METAMETHODS);
    let methods = CLASSES.into_iter().map(install).collect::<Result<Vec<_>>>()?;
    Ok(methods[0])
}
