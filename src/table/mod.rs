//! A game with its people and bots, the commands that act on it, and who may use them.
//!
//! A [`Table`] holds the game and who controls each seat. Each person at it is a [`Client`]. A front end reads a line
//! as a [`Request`], hands it to [`Table::handle`] with the client who sent it, and gets a typed [`Reply`]. Nothing
//! here knows how wide a screen is, or whether a reply will become text or JSON.

pub mod catalogue;
mod client;
mod commands;
pub mod completion;
pub mod consent;
mod descriptions;
mod dispatch;
pub mod distant_bots;
mod expect;
mod facts;
mod files;
mod flags;
pub mod guide;
mod help;
mod holdings;
mod inspect;
mod looking;
pub mod offers;
mod only_move;
mod permits;
mod players;
mod playing;
pub mod recording;
pub mod reply;
mod request;
mod rules_report;
mod sandbox;
mod seating;
pub mod thinking;
mod travel;

pub use client::{Client, Eyes, Role};
pub use commands::{COMMANDS, Command, CommandName};
pub use flags::Flags;
pub use reply::{Answer, Reply, Update};
pub use request::{Request, strip_comment};
pub use seating::{BotsStopped, MOST_BOT_MOVES, Settings, Table, bots_paused};

#[cfg(test)]
mod tests;
