//! Fog: what each seat sees, and what happens when a move meets something unseen.

use std::rc::Rc;

use super::Engine;
use crate::base::Result;
use crate::state::{CellSet, Move, PieceId, SeatSet};

impl Engine {
    #[inline]
    pub(super) fn refresh_sight(&self) -> Result<()> {
        if self.rules().hooks.sight.is_empty() { Ok(()) } else { self.look_around() }
    }

    fn look_around(&self) -> Result<()> {
        let mut sight = Vec::new();
        for seat in self.schema().all_seats().iter() {
            let mut cells = CellSet::new(self.schema().grid.area());
            self.rules()
                .hooks
                .sight
                .iter()
                .try_for_each(|hook| self.sight(hook, seat, |cell| cells.set(cell, true)))?;
            sight.push(cells);
        }
        let sight = (!self.is_over()).then(|| Rc::from(sight));
        self.state_mut().set_sight(sight);
        Ok(())
    }

    /// If something unseen stops a move that looked legal, shows it to the mover and spends the turn.
    pub(super) fn meets_obstacle(&self, action: &Move) -> Result<bool> {
        let is_truly_legal = self.trying(|| {
            self.state_mut().set_sight(None);
            self.is_legal(action)
        })?;
        if is_truly_legal {
            return Ok(false);
        }
        let mover = self.state().turn().mover;
        let obstacle = self.trying(|| self.find_obstacle(action))?;
        let mut state = self.state_mut();
        obstacle.into_iter().for_each(|piece| state.spot(piece, SeatSet::of(Some(mover))));
        if !state.turn().is_asking() && state.turn().home == state.schema.play {
            state.end_turn();
        }
        drop(state);
        self.announce(|viewer| {
            let state = self.state();
            let located =
                |id| Some(format!("{} at {}", state.describe(viewer, id), state.grid().name(state.piece(id).cell?)));
            let what = obstacle.and_then(located).unwrap_or_else(|| "something unseen".into());
            SeatSet::of(Some(mover)).admits(viewer).then(|| format!("the move is stopped by {what}"))
        });
        Ok(true)
    }

    /// Shows the unseen pieces one by one, nearest first, until the move is refused.
    fn find_obstacle(&self, action: &Move) -> Result<Option<PieceId>> {
        let (mover, unseen) = {
            let state = self.state();
            let viewer = Some(state.turn().mover);
            let mut unseen: Vec<_> =
                state.occupied_cells().iter().filter(|&cell| state.seen_at(viewer, cell).is_none()).collect();
            unseen.sort_by_cached_key(|&cell| action.cells().map(|named| state.grid().distance(named, cell)).min());
            (viewer, unseen.into_iter().filter_map(|cell| state.piece_at(cell)).collect::<Vec<_>>())
        };
        for piece in unseen {
            self.state_mut().spot(piece, SeatSet::of(mover));
            if !self.is_legal(action)? {
                return Ok(Some(piece));
            }
        }
        Ok(None)
    }
}
