//! What one viewer knows of a game's steps.

use crate::engine::{Entry, sentence};
use crate::state::{Schema, Seat, Viewer};

/// One step as one viewer knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub seat: Option<Seat>,
    /// `None` for what happened before the first step that the viewer knows of.
    pub text: Option<String>,
    pub events: Vec<String>,
}

impl LogLine {
    /// As lines for people: who did what, and what came of it.
    pub fn told(&self, schema: &Schema) -> Vec<String> {
        let step = self.text.as_ref().map(|text| match self.seat {
            Some(seat) => sentence(schema, seat, text),
            None => format!("({text})"),
        });
        step.into_iter().chain(self.events.iter().cloned()).collect()
    }
}

/// What a viewer knows of some steps. What a secret step set off in public goes with the step before it.
pub fn lines<'a>(entries: impl IntoIterator<Item = &'a Entry>, viewer: Viewer) -> Vec<LogLine> {
    let mut lines: Vec<LogLine> = Vec::new();
    for entry in entries {
        let events: Vec<String> =
            entry.events.iter().filter_map(|event| event.text(viewer)).map(String::from).collect();
        match (entry.text.text(viewer), lines.last_mut()) {
            (Some(text), _) => lines.push(LogLine { seat: entry.seat, text: Some(text.into()), events }),
            (None, Some(last)) => last.events.extend(events),
            (None, None) if events.is_empty() => {}
            (None, None) => lines.push(LogLine { seat: None, text: None, events }),
        }
    }
    lines
}
