//! What the bot would see of a move and its outcome, as one number that keys the tree's children.

use std::hash::{Hash, Hasher};

use crate::base::KeyHasher;
use crate::engine::Simulator;
use crate::state::{Move, Value};

/// The move must be the last that was made. With `may_vary`, the move alone does not tell what happened.
pub fn observe(simulator: &Simulator, action: &Move, may_vary: bool) -> u64 {
    let state = simulator.state();
    let rule = simulator.rules().rule(action);
    let mut key = KeyHasher::default();
    // Secret arguments are left out whoever gave them, since the next mover does not learn them.
    if !rule.secret {
        action.rule.hash(&mut key);
        action
            .args()
            .iter()
            .zip(&rule.args)
            .filter(|(_, arg)| !arg.spec.secret)
            .for_each(|(value, _)| value.hash(&mut key));
        action.path().iter().filter(|_| !rule.has_secret_path()).for_each(|cell| cell.hash(&mut key));
    }
    (state.turn().mover.0, state.turn().phase).hash(&mut key);
    if !may_vary {
        return key.finish();
    }
    if let Some(verdict) = state.order.verdict() {
        verdict.winners.iter().for_each(|seat| seat.0.hash(&mut key));
    }
    let seen = state.seen_by(simulator.viewer);
    let schema = simulator.schema();
    for &cell in state.pieces.traces.changed.iter().filter(|&&cell| seen.sees_cell(cell)) {
        (cell, seen.owner_at(cell).map(|owner| owner.0), seen.piece_at(cell).map(|id| seen.known_kind(id)))
            .hash(&mut key);
    }
    for pile in (0..schema.piles.len()).filter(|&pile| seen.sees_pile(pile)) {
        state.piles.items(pile).hash(&mut key);
    }
    for notion in (0..schema.piles.len()).filter_map(|pile| seen.notion(pile)) {
        notion.items().hash(&mut key);
    }
    for (slot, _) in schema.var_slots() {
        match seen.var(slot) {
            Value::Int(whole) => whole.hash(&mut key),
            Value::Text(text) => text.hash(&mut key),
            Value::Bool(truth) => truth.hash(&mut key),
            _ => {}
        }
    }
    key.finish()
}
