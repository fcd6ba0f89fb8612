//! Lua and nothing else: running scripts as guests, reading what they declare, and calling their functions.
//!
//! A [`Runtime`] is one interpreter with a variant's scripts loaded. `load` runs the scripts, `declare` turns what they
//! declared into rules, and `bind` is what they can call. `calls` goes the other way, and `raw` is the crossing between
//! the two languages.

pub mod api;
mod bind;
mod calls;
pub mod console;
mod declare;
mod errors;
mod interface;
mod limits;
mod load;
mod observers;
mod prelude;
mod raw;
mod runtime;

pub use calls::advisor::{Advisor, Expansion, Notated, PromisingMove};
pub use calls::callbacks::Deferral;
pub use calls::highlights::{self, Highlight};
pub use calls::reason::Reason;
pub use calls::records::Records;
pub use calls::written;
pub use declare::Start;
pub use errors::faults::Fault;
pub use interface::Interface;
pub use limits::meter::cost;
pub use load::{declarations, load};
pub use observers::deeds::Deed;
pub use observers::locals::{ChangedLocal, Locals};
pub use runtime::{Runtime, Umpire};
