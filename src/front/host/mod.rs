//! A table that people join over a network.
//!
//! Three sorts of thread share the work, and meet only through [`event::Event`]s and queues of messages.
//!
//! - The table's own runs the `hall`, which takes one event at a time. It has each change written by the `keeper`,
//!   and then the `audience` tells each `visitor` what its `feed` finds new in their view.
//! - The `server` has one thread for all connections. It serves the `page`, and each `socket` passes lines to the hall.
//! - Bots and hints are worked out by `thinkers`.
//!
//! The host is a visitor too, whose terminal is on one more thread.

mod audience;
mod event;
mod extras;
mod feed;
mod hall;
mod invitation;
mod keeper;
mod limits;
mod server;
mod socket;
mod thinkers;
mod visitor;

pub use hall::Hall;
pub use invitation::Invitation;
pub use server::listen;
