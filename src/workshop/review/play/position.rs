//! What a review asks of the present position. A move with too many forms to list is taken to have plenty.

use std::ops::ControlFlow::{Break, Continue};

use crate::base::Result;
use crate::engine::Engine;
use crate::state::{Generator, Move};

const TRIES_FOR_A_SAMPLE: usize = 8;
pub const MOST_COUNTED: usize = 2000;

/// Whether a bot would think here. In the shop it draws lots, and a phase may have a `bot` hook that chooses for it.
pub fn calls_for_thought(engine: &Engine) -> bool {
    let phase = usize::from(engine.state().turn().phase);
    !engine.shopper().is_shopping() && engine.rules().phases[phase].bot.is_none()
}

/// A legal move of a playable sort, by lot, if it has any.
pub fn some_move(engine: &Engine, rule: usize, dice: &mut Generator) -> Result<Option<Move>> {
    match engine.sampler().finish(Move::new(rule), TRIES_FOR_A_SAMPLE, dice)? {
        None if engine.moves().is_quick_to_list(rule) => Ok(engine.moves().first_legal(Move::new(rule), 1)?.pop()),
        sampled => Ok(sampled),
    }
}

/// The sorts that have a legal move.
pub fn legal_sorts(engine: &Engine, dice: &mut Generator) -> Result<Vec<usize>> {
    let mut sorts = Vec::new();
    for rule in engine.moves().playable_rules()? {
        sorts.extend(some_move(engine, rule, dice)?.map(|_| rule));
    }
    Ok(sorts)
}

/// All the legal moves, unless there are as many as `MOST_COUNTED`.
pub fn legal_moves(engine: &Engine) -> Result<Option<Vec<Move>>> {
    let mut moves = Vec::new();
    for rule in engine.moves().playable_rules()? {
        let add = |action: &Move| {
            moves.push(action.clone());
            if moves.len() < MOST_COUNTED { Continue(()) } else { Break(()) }
        };
        if !engine.moves().is_quick_to_list(rule) || engine.moves().each_legal(Move::new(rule), add)?.is_break() {
            return Ok(None);
        }
    }
    Ok(Some(moves))
}

/// The move that is spelt so, if it is legal now.
pub fn read_if_legal(engine: &Engine, step: &str) -> Result<Option<Move>> {
    match engine.reader().read_move(step) {
        Ok(action) => Ok(engine.moves().is_legal(&action)?.then_some(action)),
        Err(error) if error.is_scripts_fault() || error.is_interruption() => Err(error),
        Err(_) => Ok(None),
    }
}
