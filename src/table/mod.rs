//! A game with its people and bots, the commands that act on it, and who may use them.
//!
//! A [`Table`] holds the game and who controls each seat. Each person at it is a [`Client`]. A front end reads a line
//! as a [`Request`], hands it to [`Table::handle`] with the client who sent it, and gets a typed [`Reply`]. Nothing
//! here knows how wide a screen is, or whether a reply will become text or JSON.
//!
//! A table does not know whether it is hosted. What differs comes of each client's [`Presence`]. Every change goes
//! through `changes`, which keeps it on the disk, and every move of a bot through the `driver`.

mod answers;
mod bot_state;
pub mod catalogue;
pub mod changes;
mod client;
mod commands;
pub mod completion;
pub mod consent;
mod descriptions;
mod differences;
mod dispatch;
pub mod driver;
mod expect;
mod facts;
mod files;
mod flags;
pub mod guide;
mod help;
mod hints;
mod holdings;
mod inspect;
mod keeping;
mod listing;
mod looking;
pub mod offers;
mod only_move;
mod permits;
mod players;
mod playing;
pub mod recording;
mod reloading;
pub mod reply;
mod request;
mod retreat;
mod rules_report;
mod sandbox;
mod seating;
pub mod thinking;
mod travel;
mod trouble_list;
pub mod troubles;
mod waking;

pub use bot_state::Halt;
pub use client::{Client, Eyes, Presence, Role};
pub use commands::{COMMANDS, Command, CommandName};
pub use flags::Flags;
pub use reply::{Answer, Reply, Update};
pub use request::{Request, strip_comment};
pub use seating::Table;

#[cfg(test)]
mod tests;
