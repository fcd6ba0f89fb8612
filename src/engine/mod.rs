//! Playing by the rules: finding legal moves, choosing one at random, making it, and running the turn order on.
//!
//! An [`Engine`] is a loaded variant with one position and no history. It hands out a small type for each job:
//! `Moves` says what is legal, `Sampler` picks at random, `MoveReader` reads what was typed, and `Steps` makes moves
//! for a game's record. Bots get only a [`Simulator`]. The Lua runtime underneath is out of everybody else's reach.

mod edition;
mod engine;
mod legal;
mod notation;
mod play;
mod promising;
mod random;
mod recorded;
mod remarks;
mod shopper;
mod simulator;
mod start;
mod umpire;
mod workers;

pub use crate::script::{ChangedLocal, Deed, Fault, Highlight, Interface};
pub use edition::Edition;
pub use engine::{Engine, LentModel};
pub use legal::chooser::Next;
pub use notation::asides::opening_tags;
pub use notation::move_reader::Playable;
pub use notation::shortcuts::LayoutAccess;
pub use notation::transcripts::{Transcript, TranscriptStep};
pub use recorded::edits;
pub use recorded::entry::Entry;
pub use recorded::showing::sentence;
pub use recorded::steps::MadeStep;
pub use remarks::StatusLine;
pub use simulator::Simulator;
pub use workers::Workers;
