//! What passes between a hosted table and the people at it, besides the JSON of an ordinary REPL.

use axum::extract::ws::Utf8Bytes;
use serde::{Deserialize, Serialize};

use crate::render::{Screen, json};

/// How many messages may wait for somebody to take them.
pub const LONGEST_QUEUE: usize = 256;

/// A line of JSON on its way from the table. Copies share their text.
#[derive(Clone)]
pub enum Outgoing {
    Answer(Utf8Bytes),
    Update(Utf8Bytes),
    /// The last of all, when the host quits.
    Farewell,
}

/// The reason that a socket is closed with then.
pub const HOST_HAS_QUIT: &str = "the host has quit";

/// A request that is no line of the REPL. Each is written after `:`, so that no game's move can take its name.
pub enum Extra<'a> {
    /// The whole game, and from then on updates with all that a page draws.
    Follow,
    /// What may follow the beginning of a move or, with none, how each move may begin.
    Next(&'a str),
    /// Why the move that some cells come nearest to is refused.
    Meant(&'a str),
    /// The image with this id.
    Picture(&'a str),
    Download(&'a str),
    /// The position after so many entries of the log.
    Past(&'a str),
    Guide,
    Complete(&'a str),
    /// From now on answers and updates are [`Painted`], for the [`Display`] that is given as JSON.
    Display(&'a str),
    /// Leaves the Lua console, or a line that is unfinished.
    Escape,
}

impl<'a> Extra<'a> {
    pub fn read(line: &'a str) -> Option<Self> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word {
            ":follow" => Some(Self::Follow),
            ":next" => Some(Self::Next(rest.trim())),
            ":meant" => Some(Self::Meant(rest)),
            ":picture" => Some(Self::Picture(rest.trim())),
            ":download" => Some(Self::Download(rest.trim())),
            ":past" => Some(Self::Past(rest.trim())),
            ":guide" => Some(Self::Guide),
            ":complete" => Some(Self::Complete(rest)),
            ":display" => Some(Self::Display(rest)),
            ":escape" => Some(Self::Escape),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Display {
    #[serde(flatten)]
    pub screen: Screen,
    /// A terminal is shown the board after each change, and a pipe only when it asks.
    pub is_terminal: bool,
}

/// An answer or an update as text for a screen.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Painted {
    pub screen: String,
    pub prompt: Option<String>,
    /// Whether it should be shown a page at a time.
    pub is_long: bool,
    /// Whether the line that asked for it may be kept in a history that other seats read.
    pub is_open: bool,
}

pub fn success(fields: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Success<T> {
        ok: bool,
        #[serde(flatten)]
        fields: T,
    }
    json::line(&Success { ok: true, fields })
}

pub fn update(fields: impl Serialize) -> Outgoing {
    #[derive(Serialize)]
    struct Update<T> {
        update: T,
    }
    Outgoing::Update(json::line(&Update { update: fields }).into())
}
