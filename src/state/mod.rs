//! Everything that a game's position consists of, and who may see what of it. No Lua and no I/O.
//!
//! A [`State`] is made of parts, each of which journals its own changes, so any position can be rolled back to an
//! earlier [`Checkpoint`]. A [`Perspective`] answers questions as one seat knows the answers, and a [`View`] is a copy
//! with that seat's unknowns erased.

mod action;
mod carry;
mod checkpoint;
mod copier;
mod dice;
mod digest;
mod digest_parts;
pub mod disclosure;
mod edges;
mod ending;
mod event;
mod generator;
mod ids;
mod journal;
mod marks;
mod open_cells;
mod order;
mod parcel;
mod perspective;
mod piece;
mod pieces;
mod piles;
mod position;
mod quirks;
mod schema;
mod seat;
mod snapshot;
mod stock;
mod teams;
mod trails;
mod trial;
mod turn;
mod value;
mod vars;
mod view;
mod whole_digest;
mod wording;
mod words;

pub use action::{Arg, LONGEST_PATH, MOST_ARGS, Move};
pub use carry::carry_over;
pub use checkpoint::{BoardChanges, Checkpoint};
pub use dice::{Rigged, Roll, Stream};
pub use digest::digest;
pub use edges::{Edge, EdgeSort};
pub use event::Event;
pub use generator::{Generator, mix};
pub use ids::*;
pub use marks::MarkKey;
pub use open_cells::OpenCells;
pub use order::{Question, Verdict};
pub use parcel::Parcel;
pub use perspective::Perspective;
pub use piece::Piece;
pub use piles::Wear;
pub use position::State;
pub use quirks::Quirks;
pub use schema::*;
pub use seat::{MOST_SEATS, Seat, SeatSet, Viewer};
pub use teams::Teams;
pub use trails::{Crossing, Trail};
pub use trial::Trial;
pub use turn::{Stage, Turn};
pub use value::{Bytes, Data, Real, Value};
pub use view::View;
pub use whole_digest::WholeDigest;
pub use words::{Word, Words};
