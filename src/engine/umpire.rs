//! The engine's answers to what scripts ask of it.

use super::legal::moves::Moves;
use super::legal::witnesses::Witnesses;
use super::play::performing;
use crate::base::Result;
use crate::rules::MoveRule;
use crate::script::written::Written;
use crate::script::{Runtime, Umpire};
use crate::state::{Data, Move, Seat};

/// The witnesses are all that the engine keeps for this.
impl Umpire for Witnesses {
    fn has_move(&self, runtime: &Runtime, counts: &dyn Fn(&MoveRule) -> bool) -> Result<bool> {
        Witnesses::has_move(self, runtime, counts)
    }

    fn legal_moves(&self, runtime: &Runtime, counts: &dyn Fn(&MoveRule) -> bool) -> Result<Vec<Move>> {
        let moves = Moves(runtime);
        let mut found = Vec::new();
        for rule in moves.playable_rules()?.into_iter().filter(|&rule| counts(&runtime.rules().moves[rule])) {
            moves.add_legal(rule, &mut found)?;
        }
        Ok(found)
    }

    fn try_move(&self, runtime: &Runtime, written: &Data, look: &dyn Fn() -> Result<()>) -> Result<Option<String>> {
        performing::try_move(runtime, &Written::new(written)?, look)
    }

    fn perform(&self, runtime: &Runtime, seat: Seat, written: &Data) -> Result<Option<String>> {
        performing::perform(runtime, seat, &Written::new(written)?)
    }
}
