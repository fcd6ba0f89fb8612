//! Scores, in thousandths of a logit, for the side that is to move.

use crate::bots::value::weight::{chance_of, logit_of};

pub type Score = i32;

const LOGIT: f32 = 1000.0;
pub const INFINITY: Score = 32_500;
/// That of a game that is won now. A later win scores 1 less for each move.
pub const WIN: Score = 32_000;
/// Any score beyond this is a result that has been found, and no estimate.
const DECISIVE: Score = 31_000;
/// For a side that loses by every move that was tried, though it has others.
pub const NEARLY_LOST: Score = -30_000;
const LARGEST_ESTIMATE: Score = 28_000;

#[inline]
pub fn of_logits(logits: f32) -> Score {
    ((logits * LOGIT) as Score).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
}

pub fn in_logits(score: Score) -> f32 {
    score as f32 / LOGIT
}

#[inline]
pub fn is_decisive(score: Score) -> bool {
    score.abs() > DECISIVE
}

/// Whether the side to move loses, or nearly.
#[inline]
pub fn is_losing(score: Score) -> bool {
    score < -LARGEST_ESTIMATE
}

/// The score of an even chance of each of these.
pub fn average(scores: &[Score]) -> Score {
    let chance = scores.iter().map(|&score| chance_of(in_logits(score))).sum::<f32>() / scores.len() as f32;
    of_logits(logit_of(chance))
}

/// Only scores between `alpha` and `beta` need be exact. For any other, a bound will do.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const WHOLE: Self = Self { alpha: -INFINITY, beta: INFINITY };

    /// One that only tells whether a score is above this.
    pub fn just_above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    pub fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }

    pub fn for_the_other_side(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
