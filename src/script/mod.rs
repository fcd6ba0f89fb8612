//! Lua and nothing else: running scripts as guests, reading what they declare, and calling their functions.
//!
//! A [`Runtime`] is one interpreter with a variant's scripts loaded. `load` runs the scripts, `declare` turns what they
//! declared into rules, and `bind` is what they can call. `raw` is the crossing between the two languages.

mod absent;
mod access;
mod advice;
pub mod api;
mod bind;
mod callbacks;
pub mod console;
mod convert;
mod declare;
mod deeds;
mod doubts;
mod failure;
mod faults;
mod files;
mod guard;
mod interface;
mod load;
mod matching;
mod meter;
mod nodes;
mod output;
mod peeks;
mod prelude;
mod raw;
mod reason;
mod runtime;
mod show;
mod timings;
mod trials;
mod upvalues;
pub mod written;

pub use advice::{Advisor, Expansion, Hint, Notated};
pub use deeds::Deed;
pub use faults::Fault;
pub use interface::Interface;
pub use load::{declarations, load};
pub use meter::cost;
pub use reason::Reason;
pub use runtime::{Runtime, Umpire};
pub use upvalues::Upvalues;
