//! What one viewer knows of a game's steps.

use crate::engine::{Entry, sentence};
use crate::state::{Event, Fighter, Schema, Seat, Viewer};

/// Who is told of a game's steps.
#[derive(Clone, Copy, PartialEq)]
pub enum Listener {
    One(Viewer),
    /// Several seats' people, who share a screen. They are told only what every seat may know.
    Room,
}

impl From<Viewer> for Listener {
    fn from(viewer: Viewer) -> Self {
        Self::One(viewer)
    }
}

impl Listener {
    /// The eyes through which a step's own move is seen. A room has those of a seat that did not make it.
    pub(super) fn viewer_of(self, entry: &Entry) -> Viewer {
        match self {
            Self::One(viewer) => viewer,
            Self::Room => Some(Seat(u8::from(entry.seat == Some(Seat(0))))),
        }
    }

    fn watches(self, event: &Event) -> Option<&[Fighter; 2]> {
        match self {
            Self::One(viewer) => event.fight_shown_to(viewer),
            Self::Room => None,
        }
    }

    pub(super) fn hears(self, event: &Event) -> Option<&str> {
        match self {
            Self::One(viewer) => event.text(viewer),
            Self::Room => event.shared_text(),
        }
    }
}

/// One step as one viewer knows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogLine {
    pub seat: Option<Seat>,
    /// `None` for what happened before the first step that the viewer knows of.
    pub text: Option<String>,
    /// The move in the game's own notation, which people are shown in place of the text.
    pub notation: Option<String>,
    redacted: Option<String>,
    pub events: Vec<String>,
    pub fights: Vec<[Fighter; 2]>,
    /// Whether it is a move of which every seat knows, so that they can all count it.
    pub is_public: bool,
}

impl LogLine {
    /// The host's `with` and `lua` are in everybody's log, but not the path or the code.
    pub fn redact(&mut self) {
        if let Some(redacted) = self.redacted.take() {
            self.text = Some(redacted);
        }
    }

    pub fn without_notation(self) -> Self {
        Self { notation: None, ..self }
    }

    /// The step as people are shown it.
    pub fn shown(&self) -> Option<&str> {
        self.notation.as_deref().or(self.text.as_deref())
    }

    /// As lines for people: who did what, and what came of it.
    pub fn told(&self, schema: &Schema) -> Vec<String> {
        let step = self.shown().map(|text| match self.seat {
            Some(seat) => sentence(schema, seat, text),
            None => format!("({text})"),
        });
        step.into_iter().chain(self.events.iter().cloned()).collect()
    }
}

/// What a listener knows of some steps. What a secret step set off in public goes with the step before it.
pub fn lines<'a>(entries: impl IntoIterator<Item = &'a Entry>, listener: Listener) -> Vec<LogLine> {
    let mut lines: Vec<LogLine> = Vec::new();
    for entry in entries {
        let events: Vec<String> =
            entry.events.iter().filter_map(|event| listener.hears(event)).map(String::from).collect();
        match (entry.text.text(listener.viewer_of(entry)), lines.last_mut()) {
            (Some(text), _) => lines.push(LogLine {
                seat: entry.seat,
                text: Some(text.into()),
                notation: entry.notation.clone(),
                redacted: entry.redacted.clone(),
                events,
                fights: entry.events.iter().filter_map(|event| listener.watches(event)).cloned().collect(),
                is_public: entry.seat.is_some() && entry.text.text(Some(Seat::WATCHER)).is_some(),
            }),
            (None, Some(last)) => last.events.extend(events),
            (None, None) if events.is_empty() => {}
            (None, None) => lines.push(LogLine { events, ..LogLine::default() }),
        }
    }
    lines
}
