//! A table that people join over a network.
//!
//! Three sorts of thread share the work, and meet only through `Incoming` and `Outgoing` messages.
//!
//! - The table's own runs the `hall`, which takes one message at a time. After each change the `audience` tells each
//!   `visitor` what a feed finds new in their view.
//! - The `server` has one thread for all connections. It serves the `page`, and each `socket` passes lines to the hall.
//! - A `worker` does the bots' tasks, and another does those that visitors wait for, such as hints.
//!
//! The `evening` has what outlasts one game or is no part of it: the `chat`, names, `clocks`, and the next game.
//!
//! The host is a visitor too, whose terminal is on one more thread.

mod audience;
mod chat;
mod clocks;
mod envelope;
mod evening;
mod extras;
mod hall;
mod incoming;
mod invitation;
mod limits;
mod public_url;
mod server;
mod socket;
mod visitor;
mod worker;

pub use clocks::{Clocks, TimeControl};
pub use hall::Hall;
pub use invitation::Invitation;
pub use public_url::PublicUrl;
pub use server::listen;
