//! A game with its people and bots, the commands that act on it, and who may use them.
//!
//! A [`Table`] holds the game and who controls each seat. Each person at it is a [`Client`]. A front end reads a line
//! as a [`Request`], hands it to [`Table::handle`] with the client who sent it, and gets a typed [`Reply`]. Nothing
//! here knows how wide a screen is, or whether a reply will become text or JSON.
//!
//! A table does not know whether it is hosted. What differs comes of each client's [`Presence`]. Every change goes
//! through `changes`, which keeps it on the disk, and every move of a bot through the `driver`.

mod authoring;
mod bots;
mod client;
mod commands;
mod dispatch;
mod flags;
mod history;
mod manual;
mod permits;
mod play;
mod queries;
pub mod reply;
mod request;
mod table;

pub use authoring::troubles;
pub use bots::bot_state::Halt;
pub use bots::{driver, thinking};
pub use client::{Client, Eyes, Presence, Role};
pub use commands::{COMMANDS, Command, CommandName};
pub use flags::{Flags, Play};
pub use history::{changes, downloads, recording, variants};
pub use manual::{catalogue, guide, passages, rulebook};
pub use play::{consent, players, rematch, timeout};
pub use queries::{completion, offers, reasons};
pub use reply::{Answer, Reply, Update};
pub use request::{Request, strip_comment};
pub use table::Table;
