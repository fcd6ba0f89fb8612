//! What scripts can do with a game: one file for each noun.

mod call;
mod cell;
mod common;
mod game;
mod groups;
mod knowledge;
mod loading;
mod marks;
mod piece;
mod pile;
mod placing;
mod playing;
mod position;
mod queries;
mod seat;
mod strings;
mod turns;
mod vars;
mod words;

pub use game::{GAME, KIND_FIELDS, MOVE_FIELDS, SPECIAL_FIELDS};
pub use loading::{CORE, chunk};
pub use piece::{PIECE, YIELDING};

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::raw::{self, Class, Kept};
use super::{Runtime, api};
use crate::base::Result;

pub const CLASSES: [&Class; 8] =
    [&GAME, &cell::CELL, &seat::SEAT, &PIECE, &pile::PILE, &vars::GAME_VARS, &vars::SEAT_VARS, &vars::TABLE];

/// How many arguments a method may be given, as the reference has it; `None` for any number.
pub fn most_arguments(runtime: &Runtime, class: &str, method: &str) -> Option<usize> {
    static BY_NAME: LazyLock<FxHashMap<String, usize>> = LazyLock::new(|| {
        api::entries().into_iter().filter_map(|entry| Some((entry.name, entry.most_arguments?))).collect()
    });
    BY_NAME.get(&format!("{class}:{method}")).copied().filter(|_| !runtime.quirks.overlooks_mistakes)
}

/// Installs every noun, and returns the table of the game's methods, to which verbs are added.
pub fn install(runtime: &Runtime) -> Result<Kept> {
    let install = |class: &'static Class| {
        let most_arguments = |method: &str| most_arguments(runtime, class.name, method);
        raw::install(&runtime.vm, &runtime.classes, class, common::METAMETHODS, &most_arguments)
    };
    let methods = CLASSES.into_iter().map(install).collect::<Result<Vec<_>>>()?;
    Ok(methods[0])
}
