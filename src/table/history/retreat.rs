//! A way back through a game, and the request for one that is waiting for other people's consent.

use crate::base::Result;
use crate::engine::Entry;
use crate::record::{Game, Preparation, Stamp, decisions};
use crate::state::{Event, Schema, Seat, SeatSet, Viewer};

#[derive(Clone, PartialEq)]
pub enum Retreat {
    /// Takes back the last so many decisions of this preparation.
    InPreparation {
        seat: Seat,
        preparation: Preparation,
        decisions: usize,
    },
    /// Takes back a seat's decision, with all that followed. What others have done side by side with it is not lost.
    Own {
        seat: Seat,
        steps_left: usize,
    },
    /// Takes back steps, whoever has made them.
    Back {
        steps_left: usize,
    },
    ToBranch(usize),
}

impl Retreat {
    /// How many of the recorded steps would stay.
    pub fn steps_left(&self, game: &Game) -> usize {
        match *self {
            Self::InPreparation { .. } => game.len(),
            Self::Own { steps_left, .. } | Self::Back { steps_left } => steps_left,
            Self::ToBranch(branch) => game.shared_with_branch(branch).unwrap_or(game.len()),
        }
    }

    /// Whether it takes back a move that has rolled a die, drawn a card, shown a secret or ended a game with secrets.
    pub fn is_telling(&self, game: &mut Game) -> bool {
        match self {
            Self::InPreparation { .. } => self.subject(game).is_some(),
            _ => decisions::has_told_after(game, self.steps_left(game)),
        }
    }

    /// The step that it is named by: the first that all know of or, in a preparation, the first that has shown
    /// anything.
    pub fn subject(&self, game: &mut Game) -> Option<Entry> {
        match *self {
            Self::InPreparation { seat, decisions, .. } => {
                let is_telling = |entry: &Entry| entry.has_told_any_of(SeatSet::of(Some(seat)));
                game.last_prepared(seat, decisions).into_iter().find(is_telling)
            }
            _ => decisions::open_steps_after(game, self.steps_left(game))
                .filter(|entry| entry.seat.is_some())
                .last()
                .cloned(),
        }
    }

    /// The audience is the seats that will read of a failure.
    pub fn make(&self, game: &mut Game, audience: SeatSet) -> Result<()> {
        match *self {
            Self::InPreparation { seat, decisions, .. } => game.undo_in_preparation(seat, decisions),
            Self::Own { seat, steps_left } => {
                game.rewind_into_preparations(steps_left, SeatSet::ALL.minus(SeatSet::of(Some(seat))))
            }
            Self::Back { steps_left } => game.rewind_to(steps_left),
            Self::ToBranch(branch) => game.goto(branch, audience)?,
        }
        Ok(())
    }
}

#[derive(Clone, PartialEq)]
pub struct UndoRequest {
    /// `None` for a host who has no seat.
    pub asker: Option<Seat>,
    /// The number that was typed.
    pub count: usize,
    pub retreat: Retreat,
    /// Who made the move that it is named by, and that move as each viewer knows it.
    pub subject: Option<(Seat, Event)>,
    /// The asker's seat, and those that have agreed.
    pub agreed: SeatSet,
    /// That of the last open step of a person, when it was made.
    pub stamp: Stamp,
}

impl UndoRequest {
    pub fn asker_title<'a>(&self, schema: &'a Schema) -> &'a str {
        self.asker.map_or("the host", |seat| &schema.seat(seat).title)
    }

    /// The move that would be taken back, if the viewer knows of it.
    pub fn spelt(&self, viewer: Viewer) -> Option<&str> {
        self.subject.as_ref()?.1.text(viewer)
    }

    /// The same as a part of a sentence.
    pub fn named(&self, schema: &Schema, viewer: Viewer) -> String {
        let other_seat = self.subject.as_ref().map(|(seat, _)| *seat).filter(|&seat| Some(seat) != self.asker);
        match (self.spelt(viewer), other_seat.map(|seat| &schema.seat(seat).title)) {
            (Some(spelt), None) => format!("`{spelt}`"),
            (Some(spelt), Some(title)) => format!("{title}'s `{spelt}`"),
            (None, _) => "a secret move".into(),
        }
    }
}
