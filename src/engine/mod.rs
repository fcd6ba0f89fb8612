//! Playing by the rules: finding legal moves, choosing one at random, making it, and running the turn order on.
//!
//! An [`Engine`] is a loaded variant with one position and no history. It hands out a small type for each job:
//! `Moves` says what is legal, `Sampler` picks at random, `MoveReader` reads what was typed, and `Steps` makes moves
//! for a game's record. Bots get only a [`Simulator`]. The Lua runtime underneath is out of everybody else's reach.

mod choices;
mod edition;
pub mod edits;
mod effects;
mod fog;
mod goals;
mod hints;
mod journeys;
mod legality;
mod listing;
mod loaded;
mod making;
mod narration;
mod paths;
mod performing;
mod playouts;
mod reading;
mod refusals;
mod remarks;
mod sampling;
mod settling;
mod shopper;
mod shortcuts;
mod showing;
mod simulator;
mod specials;
mod spelling;
mod steps;
mod transcripts;
mod trials;
mod turns;
mod umpire;
mod witnesses;

pub use crate::script::{Deed, Fault, Interface};
pub use choices::Next;
pub use edition::Edition;
pub use loaded::Engine;
pub use narration::Entry;
pub use reading::Playable;
pub use remarks::StatusLine;
pub use shortcuts::Files;
pub use showing::sentence;
pub use simulator::Simulator;
pub use steps::MadeStep;
pub use transcripts::Transcript;
