//! One thing that might be wrong with a game, and what each game says of it.

use super::kind::Kind;
use crate::bots::Bot;
use crate::workshop::lab::lead::EARLY_STAGE;
use crate::workshop::lab::sides::Sides;
use crate::workshop::review::condition::{Condition, DeclaredMove, Habit};
use crate::workshop::review::dossier::{Record, Subject};

/// In a game with fewer rated moves, no time is long before the end.
pub const SHORTEST_LONG_GAME: usize = 9;

#[derive(Clone, PartialEq)]
pub enum Question {
    /// Of a side.
    Ahead(usize),
    Behind(usize),
    Draws,
    /// Whether this bot does nearly as well as the review's own.
    Luck(Bot),
    Opening(String),
    DecidedEarly,
    /// Of a move or a piece, by the words that name it.
    Unused(String),
    Dominant(DeclaredMove),
    Habit {
        habit: Habit,
        side: Option<usize>,
    },
}

impl Question {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Ahead(_) | Self::Behind(_) => Kind::Seat,
            Self::Draws => Kind::Draws,
            Self::Luck(_) => Kind::Luck,
            Self::Opening(_) => Kind::Opening,
            Self::DecidedEarly => Kind::DecidedEarly,
            Self::Unused(_) => Kind::Unused,
            Self::Dominant(_) => Kind::Dominant,
            Self::Habit { .. } => Kind::SimpleStrategy,
        }
    }

    /// That of the match which answers it. A slip would itself turn a draw into a win.
    pub fn condition(&self, subject: &Subject) -> Condition {
        match self.clone() {
            Self::Ahead(_) | Self::Behind(_) | Self::DecidedEarly | Self::Unused(_) => subject.usual_condition(),
            Self::Draws => Condition::SelfPlay,
            Self::Luck(bot) => Condition::Rival(bot),
            Self::Opening(step) => Condition::Opening(step),
            Self::Dominant(denied) => Condition::Denial(denied),
            Self::Habit { habit, side } => Condition::Habit { habit, side },
        }
    }

    /// That of a match which might explain a flaw away.
    pub fn cross_check(&self, subject: &Subject) -> Option<Condition> {
        match self {
            Self::Luck(_) => subject.expert().map(Condition::Rival),
            Self::Unused(name) => Some(Condition::Nudge(name.clone())),
            Self::Dominant(denied) if !denied.is_special => Some(Condition::Abolition(denied.clone())),
            _ => None,
        }
    }

    /// From 0 to 1, unless the game has no bearing on it.
    pub fn score(&self, record: &Record, sides: &Sides) -> Option<f64> {
        let result = &record.result;
        match self {
            Self::Ahead(side) | Self::Behind(side) => Some(sides.score(result, *side)),
            Self::Draws => Some(sides.is_undecided(result).into()),
            // A weak bot that only ever draws has not done as well as one that wins.
            Self::Luck(_) if sides.is_undecided(result) => None,
            Self::Luck(_) if sides.count() > 1 && result.winners.len() == sides.count() => None,
            Self::Luck(_) | Self::Opening(_) | Self::Dominant(_) | Self::Habit { .. } => {
                Some(sides.score(result, record.notes.side))
            }
            Self::DecidedEarly => {
                leaders_win(record, sides, EARLY_STAGE).filter(|_| record.lead.length >= SHORTEST_LONG_GAME)
            }
            Self::Unused(name) => record.notes.usage.get(name).map(|usage| usage.share()),
        }
    }
}

/// Whether the side that led after a stage has won, in a game that had a winner. With no leader it is anybody's guess.
pub fn leaders_win(record: &Record, sides: &Sides, stage: usize) -> Option<f64> {
    let result = &record.result;
    let is_right = record.lead.leader_after(stage).map_or(sides.fair_share(), |leader| result.is_won_by(leader).into());
    (!result.winners.is_empty()).then_some(is_right)
}
