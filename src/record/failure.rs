//! A step that fails when it is made again, in words that give no secret away.

use super::tree::Step;
use crate::base::{Error, ErrorKind};
use crate::engine::{Engine, Entry, Playable};
use crate::rules::notation::Match;
use crate::state::SeatSet;

pub struct ReplayFailure {
    pub step: usize,
    pub error: Error,
}

/// Why a step that is still legal does not replay.
pub fn divergence() -> Error {
    Error::file("it leads to another position than it did when it was played")
}

/// What some seats may be told of a step.
pub enum Known<'a> {
    All(&'a str),
    /// The reason for refusing another seat's move may name that seat's secrets.
    Text(&'a str),
    Nothing,
}

impl<'a> Known<'a> {
    /// Of a step that has been made, and so has told each seat what it may know.
    pub fn of_entry(entry: &'a Entry, audience: SeatSet) -> Self {
        match (text_for_all(entry, audience), entry.seat) {
            (Some(text), Some(mover)) if SeatSet::of(Some(mover)).covers(audience) => Self::All(text),
            (Some(text), _) => Self::Text(text),
            (None, _) => Self::Nothing,
        }
    }

    /// Of a step that this engine was to make next.
    pub fn of_step(step: &'a Step, engine: &Engine) -> Self {
        let reader = engine.reader();
        let rules = engine.rules();
        let is_open = match reader.match_name(&step.text, &reader.names(true)) {
            Match::One(Playable::Move(rule), _) => !rules.moves[rule].has_secret() && !rules.may_hide_any_move(),
            _ => step.edition.is_some(),
        };
        if is_open { Self::Text(step.title()) } else { Self::Nothing }
    }
}

/// A step's text, if each of these seats was shown the same.
fn text_for_all(entry: &Entry, audience: SeatSet) -> Option<&str> {
    let text = entry.text.text(audience.iter().next());
    text.filter(|_| audience.iter().all(|seat| entry.text.text(Some(seat)) == text))
}

impl ReplayFailure {
    /// `earlier` are the steps before it. The audience is the seats that will read this; none for the referee.
    pub fn told<'a>(self, known: Known, earlier: impl Iterator<Item = &'a Entry>, audience: SeatSet) -> Error {
        let is_seen = |entry: &&Entry| audience.iter().all(|seat| entry.text.text(Some(seat)).is_some());
        let seen = earlier.filter(is_seen).count();
        let error = self.error;
        let about = |text| format!("move {} (`{text}`) does not replay", seen + 1);
        let withheld = |what: String| Error::refused(format!("{what}; only the referee's view is told why"));
        match known {
            _ if error.is_interruption() => error,
            Known::All(text) => error.context(about(text)),
            Known::Text(text) if !error.is_refusal() => error.context(about(text)),
            Known::Text(text) => withheld(about(text)),
            Known::Nothing if seen == 0 => withheld("a secret move at the start does not replay".into()),
            Known::Nothing => withheld(format!("a secret move after move {seen} does not replay")),
        }
    }

    pub fn is_scripts_error(&self) -> bool {
        matches!(self.error.kind(), ErrorKind::Script | ErrorKind::Limit)
    }
}
