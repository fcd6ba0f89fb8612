//! The moves that a `promising` or `bot` hook lists, made ready to play.

use super::legality::Moves;
use crate::base::Result;
use crate::rules::Callback;
use crate::script::{Advisor, Hint, Runtime};
use crate::state::Move;

/// Fills in the arguments that were left out and have a default.
pub fn completed(runtime: &Runtime, hints: Vec<Hint>) -> Result<Vec<Hint>> {
    let filled = |hint: Hint| Ok(Hint { action: Moves(runtime).with_defaults(&hint.action)?, ..hint });
    hints.into_iter().map(filled).collect()
}

/// The first legal move that a phase's `bot` hook lists.
pub fn bots_choice(runtime: &Runtime, hook: &Callback) -> Result<Option<Move>> {
    for hint in completed(runtime, Advisor(runtime).hints(hook)?)? {
        if Moves(runtime).is_legal(&hint.action)? {
            return Ok(Some(hint.action));
        }
    }
    Ok(None)
}
