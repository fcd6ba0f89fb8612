//! Whether a seat has any move, which rules ask after every turn, and so must be quick.

use std::cell::RefCell;
use std::ops::ControlFlow::{Break, Continue};

use super::moves::Moves;
use crate::base::Result;
use crate::rules::MoveRule;
use crate::script::Runtime;
use crate::state::{MOST_SEATS, Move};

/// The last legal move found for each seat. It is the first to try, as it is usually still legal.
#[derive(Default)]
pub struct Witnesses([RefCell<Option<Move>>; MOST_SEATS]);

impl Witnesses {
    /// How much work a question takes depends on them, so a bot starts with none.
    pub fn forget(&self) {
        for witness in &self.0 {
            witness.take();
        }
    }

    /// Whether the mover has a legal move among those that count.
    pub fn has_move(&self, runtime: &Runtime, counts: &dyn Fn(&MoveRule) -> bool) -> Result<bool> {
        let moves = Moves(runtime);
        runtime.judging(|| {
            let witness = &self.0[runtime.mover().index()];
            for &rule in moves.phase_rules() {
                if counts(&runtime.rules().moves[rule]) && moves.is_open(rule)? && find_one(moves, rule, witness)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }
}

/// Whether an open rule has a legal move. If so, the witness is one.
#[inline]
fn find_one(moves: Moves, rule: usize, witness: &RefCell<Option<Move>>) -> Result<bool> {
    let last = witness.borrow().clone();
    if let Some(last) = last.filter(|last| usize::from(last.rule) == rule)
        && moves.has_sound_arguments(&last)?
        && moves.passes_checks(&last)?
    {
        return Ok(true);
    }
    let search = moves.each_candidate(Move::new(rule), 1, |action| {
        if !moves.passes_checks(action)? {
            return Ok(Continue(()));
        }
        witness.replace(Some(action.clone()));
        Ok(Break(()))
    });
    Ok(search?.is_break())
}
