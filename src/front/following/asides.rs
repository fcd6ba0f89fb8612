//! Remarks and the readings of clocks, as they are sent.

use indexmap::IndexMap;
use serde::Serialize;

use crate::base::text;

#[derive(Clone, Serialize)]
pub struct Remark {
    /// `None` for a watcher, and for a host who has no seat.
    pub seat: Option<String>,
    pub name: Option<String>,
    /// Who has spoken, for people. Whatever name they have given, it ends in their true place.
    pub from: String,
    pub text: String,
    /// A watcher may have seen something that a player has not, and so is not heard by players during a game.
    #[serde(skip)]
    pub is_for_watchers: bool,
}

/// One seat's clock, at the moment when it is sent.
#[derive(Clone, Serialize)]
pub struct Reading {
    pub seconds: f64,
    pub running: bool,
}

/// Every seat's clock, by the seat's name. It is empty in a game without clocks.
#[derive(Clone, Default, Serialize)]
pub struct Readings(pub IndexMap<String, Reading>);

impl Readings {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `clocks: white 4:58, black 5:00`.
    pub fn as_line(&self) -> Option<String> {
        let shown = |(seat, reading): (&String, &Reading)| {
            let seconds = reading.seconds.ceil() as u64;
            format!("{seat} {}:{:02}", seconds / 60, seconds % 60)
        };
        (!self.is_empty()).then(|| format!("clocks: {}", text::join(self.0.iter().map(shown), ", ")))
    }
}
