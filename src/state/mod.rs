//! Everything that a game's position consists of, and who may see what of it. No Lua and no I/O.
//!
//! A [`State`] is made of `parts`, each of which journals its own changes, so any position can be rolled back to an
//! earlier [`Checkpoint`]. A [`Perspective`] answers questions as one seat knows the answers, and a [`View`] is a copy
//! with that seat's unknowns erased.

mod carry_over;
mod checkpoint;
mod digests;
mod ending;
mod looks;
mod parts;
pub mod placing;
mod quirks;
mod schema;
mod secrecy;
mod snapshot;
mod state;
pub mod transposition;
mod values;

pub use carry_over::carry_over;
pub use checkpoint::{BoardChanges, Checkpoint};
pub use digests::digest::digest;
pub use digests::occupancy::occupancy;
pub use digests::whole_digest::WholeDigest;
pub use looks::{BoardLook, Look, Portrait, Rgb};
pub use parts::dice::{Rigged, Roll, Stream};
pub use parts::edges::{Edge, EdgeSort};
pub use parts::marks::MarkKey;
pub use parts::open_cells::OpenCells;
pub use parts::order::{Held, Question, Verdict};
pub use parts::pile_knowledge::Onlookers;
pub use parts::piles::Wear;
pub use parts::seating::Seating;
pub use parts::teams::Teams;
pub use parts::touches::Watcher;
pub use parts::trails::{Crossing, Trail};
pub use parts::turn::{Stage, Turn};
pub use quirks::Quirks;
pub use schema::*;
pub use secrecy::changing_seats::change_seats;
pub use secrecy::disclosure;
pub use secrecy::parcel::{MoveParcel, Parcel};
pub use secrecy::perspective::Perspective;
pub use secrecy::trial::Trial;
pub use secrecy::veiling::{own_veil, veiled};
pub use secrecy::view::View;
pub use state::State;
pub use values::clue::Clue;
pub use values::event::Event;
pub use values::fight::{Fight, Fighter};
pub use values::generator::{Generator, mix};
pub use values::ids::*;
pub use values::r#move::{Arg, LONGEST_PATH, MOST_ARGS, Move};
pub use values::notion::{Clump, Depth, Notion};
pub use values::piece::{Conduct, Piece};
pub use values::seat::{MOST_SEATS, Seat, SeatSet, Viewer};
pub use values::value::{Bytes, Data, Real, Value};
pub use values::words::{Word, Words};
