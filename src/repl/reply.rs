//! The answer to a line, for people and for programs.

use serde_json::{Map, Value as Json};

use crate::render::Screen;

#[derive(Default)]
pub struct Reply {
    /// Each with whether it is painted already. The rest may hold anything, and is made safe when it is shown.
    parts: Vec<(String, bool)>,
    fields: Map<String, Json>,
    /// Whether a terminal should draw the board again.
    pub(super) has_changed: bool,
    pub(super) wakes_bots: bool,
    /// Whether the line must stay out of the line history.
    pub(super) is_secret: bool,
    /// Whether it tells the mover something that the next person must not see.
    pub(super) is_private: bool,
}

impl Reply {
    pub fn text(text: impl Into<String>) -> Self {
        Self::default().and(text)
    }

    pub fn and(mut self, text: impl Into<String>) -> Self {
        self.parts.push((text.into(), false));
        self
    }

    pub fn and_painted(mut self, text: String) -> Self {
        self.parts.push((text, true));
        self
    }

    pub fn field(mut self, name: &str, value: impl Into<Json>) -> Self {
        self.fields.insert(name.into(), value.into());
        self
    }

    /// Adds to the list of what has happened.
    pub(super) fn events(mut self, events: Vec<String>) -> Self {
        if let Json::Array(list) = self.fields.entry("events").or_insert_with(|| Json::Array(Vec::new())) {
            list.extend(events.iter().map(|event| Json::from(event.as_str())));
        }
        events.into_iter().fold(self, Self::and)
    }

    pub(super) fn changed(self) -> Self {
        Self { has_changed: true, ..self }
    }

    pub(super) fn waking_bots(self) -> Self {
        Self { wakes_bots: true, ..self.changed() }
    }

    pub fn shown(&self, screen: &Screen) -> String {
        let parts = self.parts.iter().filter(|(text, _)| !text.is_empty());
        crate::base::text::join(
            parts.map(|(text, is_painted)| if *is_painted { text.clone() } else { screen.spell(text) }),
            "\n",
        )
    }

    /// A reply with no fields of its own has its text as one.
    pub fn into_json(self) -> Json {
        let text = (self.fields.is_empty() && !self.parts.is_empty())
            .then(|| ("text".into(), self.shown(&Screen::UNBOUNDED).into()));
        Json::Object([("ok".into(), true.into())].into_iter().chain(self.fields).chain(text).collect())
    }
}
