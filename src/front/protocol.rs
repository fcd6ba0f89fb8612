//! What passes between a table and the people at it, besides the JSON of an ordinary REPL.

use serde::{Deserialize, Serialize};

use crate::render::{Screen, json};

/// A request that is no line of the REPL. Each is written after `:`, so that no game's move can take its name.
pub enum Extra<'a> {
    /// The whole game, and from then on updates with all that a page draws.
    Follow,
    Question(Question<'a>),
    /// From now on answers and updates are [`Painted`], for the [`Display`] that is given as JSON.
    Display(&'a str),
    /// Leaves the Lua console, or a line that is unfinished.
    Escape,
}

/// One that changes nothing, not even how the asker is answered.
pub enum Question<'a> {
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
}

impl<'a> Extra<'a> {
    pub fn read(line: &'a str) -> Option<Self> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let question = match word {
            ":follow" => return Some(Self::Follow),
            ":display" => return Some(Self::Display(rest)),
            ":escape" => return Some(Self::Escape),
            ":next" => Question::Next(rest.trim()),
            ":meant" => Question::Meant(rest),
            ":picture" => Question::Picture(rest.trim()),
            ":download" => Question::Download(rest.trim()),
            ":past" => Question::Past(rest.trim()),
            ":guide" => Question::Guide,
            ":complete" => Question::Complete(rest),
            _ => return None,
        };
        Some(Self::Question(question))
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

pub fn update(fields: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Update<T> {
        update: T,
    }
    json::line(&Update { update: fields })
}
