//! The moves that a `promising` or `bot` hook lists, made ready to play.

use super::legal::moves::Moves;
use crate::base::Result;
use crate::rules::Callback;
use crate::script::{Advisor, PromisingMove, Runtime};
use crate::state::Move;

/// Fills in the arguments that were left out and have a default.
pub fn completed(runtime: &Runtime, moves: Vec<PromisingMove>) -> Result<Vec<PromisingMove>> {
    let filled =
        |listed: PromisingMove| Ok(PromisingMove { action: Moves(runtime).with_defaults(&listed.action)?, ..listed });
    moves.into_iter().map(filled).collect()
}

/// The first legal move that a phase's `bot` hook lists.
pub fn bots_choice(runtime: &Runtime, hook: &Callback) -> Result<Option<Move>> {
    for listed in completed(runtime, Advisor(runtime).promising_moves(hook)?)? {
        if Moves(runtime).is_legal(&listed.action)? {
            return Ok(Some(listed.action));
        }
    }
    Ok(None)
}
