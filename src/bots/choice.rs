//! What a search is asked, and what it answers.

use std::sync::Arc;

use super::budget::Budget;
use super::candidates::{Found, Promising};
use super::model::model::Model;
use crate::engine::Workers;
use crate::state::Move;

/// The workers' position must be the view of the seat to move.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub workers: &'a Workers<'a>,
    pub model: &'a Arc<Model>,
    pub budget: Budget,
    /// In logits: how far apart chance may put moves that are as good as each other, so that games differ.
    pub whim: f32,
}

/// The moves to choose among.
pub struct RootMoves {
    /// Those that the game's hints list, with the best first.
    pub promising: Vec<Promising>,
    pub unlisted: Found,
}

impl RootMoves {
    pub fn moves(&self) -> impl Iterator<Item = &Move> {
        self.promising.iter().map(|hint| &hint.action).chain(&self.unlisted.moves)
    }
}

pub struct Rated {
    pub action: Move,
    /// From 0 for a sure loss to 1 for a sure win; `None` for a move that was not searched.
    pub rating: Option<f32>,
    /// Whether that is the result under best play.
    pub is_proven: bool,
}

impl Rated {
    /// A proven result is exactly 0, 50 or 100, however far off it is.
    pub fn out_of_a_hundred(&self) -> Option<u8> {
        let rating = if self.is_proven { (2.0 * self.rating?).round() / 2.0 } else { self.rating? };
        Some((100.0 * rating).round() as u8)
    }
}

pub struct Choice {
    pub best: Rated,
    pub next_best: Option<Rated>,
}

impl Choice {
    pub fn outright(action: Move, rating: Option<f32>) -> Self {
        Self { best: Rated { action, rating, is_proven: rating.is_some() }, next_best: None }
    }

    /// Of some moves with the best first.
    pub fn among(mut rated: impl Iterator<Item = Rated>) -> Option<Self> {
        Some(Self { best: rated.next()?, next_best: rated.next() })
    }
}
