//! Whether a seat has any move, which rules ask after every turn, and so must be quick.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

use super::legality::Moves;
use crate::base::Result;
use crate::rules::MoveRule;
use crate::script::{MoveFinder, Runtime};
use crate::state::{MOST_SEATS, Move};

/// The last legal move found for each seat. It is the first to try, as it is usually still legal.
#[derive(Default)]
pub struct Witnesses([Cell<Option<Move>>; MOST_SEATS]);

impl Witnesses {
    /// How much work a question takes depends on them, so a bot starts with none.
    pub fn forget(&self) {
        self.0.iter().for_each(|witness| witness.set(None));
    }
}

impl MoveFinder for Witnesses {
    fn has_move(&self, runtime: &Runtime, counts: &dyn Fn(&MoveRule) -> bool) -> Result<bool> {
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

    fn legal_moves(&self, runtime: &Runtime, counts: &dyn Fn(&MoveRule) -> bool) -> Result<Vec<Move>> {
        let (moves, mut found) = (Moves(runtime), Vec::new());
        for rule in moves.playable_rules()?.into_iter().filter(|&rule| counts(&runtime.rules().moves[rule])) {
            moves.add_legal(rule, &mut found)?;
        }
        Ok(found)
    }
}

/// Whether an open rule has a legal move. If so, the witness is one.
#[inline]
fn find_one(moves: Moves, rule: usize, witness: &Cell<Option<Move>>) -> Result<bool> {
    if let Some(last) = witness.get().filter(|last| usize::from(last.rule) == rule)
        && moves.first_inadmissible(&last)?.is_none()
        && moves.passes_checks(&last)?
    {
        return Ok(true);
    }
    let search = moves.each_candidate(Move::new(rule), 1, |action| {
        if !moves.passes_checks(action)? {
            return Ok(Continue(()));
        }
        witness.set(Some(*action));
        Ok(Break(()))
    });
    Ok(search?.is_break())
}
