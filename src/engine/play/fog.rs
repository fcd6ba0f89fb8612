//! Fog: what each seat sees, and what happens when a move meets something unseen.

use std::sync::Arc;

use crate::base::Result;
use crate::board::CellSet;
use crate::engine::legal::moves::Moves;
use crate::script::Runtime;
use crate::state::{Move, PieceId, SeatSet, State};

#[inline]
pub fn refresh_sight(runtime: &Runtime) -> Result<()> {
    if runtime.rules().hooks.sight.is_empty() { Ok(()) } else { look_around(runtime) }
}

fn look_around(runtime: &Runtime) -> Result<()> {
    let mut sight = Vec::new();
    for seat in runtime.schema().all_seats().iter() {
        let mut cells = CellSet::new(runtime.schema().grid.area());
        for hook in &runtime.rules().hooks.sight {
            runtime.sight(hook, seat, |cell| cells.set(cell, true))?;
        }
        sight.push(cells);
    }
    let mut state = runtime.state_mut();
    let has_lifted = state.turn().over;
    state.sight.set(if has_lifted { None } else { Some(Arc::from(sight)) });
    Ok(())
}

/// If something unseen stops a move that looked legal, shows it to the mover and spends the turn.
pub fn meets_obstacle(runtime: &Runtime, action: &Move) -> Result<bool> {
    let is_truly_legal = runtime.trying(|| {
        runtime.state_mut().sight.set(None);
        is_allowed(runtime, action)
    })?;
    if is_truly_legal {
        return Ok(false);
    }
    let mover = SeatSet::of(Some(runtime.state().turn().mover));
    let obstacle = runtime.trying(|| find_obstacle(runtime, action, mover))?;
    stop_at(&mut runtime.state_mut(), obstacle, mover);
    runtime.announce(|viewer| {
        let what = obstacle.and_then(|piece| runtime.state().seen_by(viewer).locate(piece));
        mover
            .admits(viewer)
            .then(|| format!("the move is stopped by {}", what.as_deref().unwrap_or("something unseen")))
    });
    Ok(true)
}

fn is_allowed(runtime: &Runtime, action: &Move) -> Result<bool> {
    let moves = Moves(runtime);
    if runtime.schema().quirks.judges_less_in_fog { moves.can_be_made(action) } else { moves.is_legal(action) }
}

fn stop_at(state: &mut State, obstacle: Option<PieceId>, mover: SeatSet) {
    if let Some(piece) = obstacle {
        state.pieces.spot(piece, mover);
    }
    if !state.turn().is_asking() && state.order.is_play() {
        state.order.end_turn();
    }
}

/// Shows the unseen pieces one by one, nearest first, until the move is refused.
fn find_obstacle(runtime: &Runtime, action: &Move, mover: SeatSet) -> Result<Option<PieceId>> {
    let unseen = unseen_by_distance(&runtime.state(), action);
    for piece in unseen {
        runtime.state_mut().pieces.spot(piece, mover);
        if !is_allowed(runtime, action)? {
            return Ok(Some(piece));
        }
    }
    Ok(None)
}

fn unseen_by_distance(state: &State, action: &Move) -> Vec<PieceId> {
    let seen = state.seen_by(Some(state.turn().mover));
    let distance = |cell| action.cells().map(|named| state.grid().distance(named, cell)).min();
    let mut unseen: Vec<_> = state.pieces.standing(None).filter(|&id| !seen.sees_piece(&state.pieces[id])).collect();
    unseen.sort_by_cached_key(|&id| state.pieces.cells(&state.pieces[id]).into_iter().map(distance).min());
    unseen
}
