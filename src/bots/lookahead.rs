//! Short exact looks ahead, for the wins and losses that random playouts mostly miss.

use crate::base::Result;
use crate::engine::Simulator;
use crate::state::{Move, Seat};

/// With more moves than this in a position, looking ahead costs more than it gives.
const FEW_MOVES: usize = 16;
/// Enough to see a threat that forces a reply, and then a fork.
const HORIZON: u32 = 5;
/// Keeps the look ahead to about the cost of the search that follows.
const PLAYS_PER_SIMULATION: u64 = 20;

pub fn is_special(simulator: &Simulator, action: &Move) -> bool {
    simulator.rules().rule(action).special.is_some()
}

pub fn has_rolled(simulator: &Simulator) -> bool {
    simulator.state().dice.has_rolled()
}

fn wins_at_once(simulator: &Simulator, action: &Move) -> Result<bool> {
    let mover = simulator.state().turn().mover;
    let has_won = || simulator.state().order.verdict().is_some_and(|verdict| verdict.winners.contains(mover));
    simulator.trying(|| simulator.play(action).map(|()| !has_rolled(simulator) && has_won()))
}

/// The legal moves, or none if they may be many.
pub fn few_moves(simulator: &Simulator) -> Result<Vec<Move>> {
    if simulator.is_over() {
        return Ok(Vec::new());
    }
    let rules = simulator.playable_rules()?;
    let bounds = rules.iter().map(|&rule| simulator.candidate_bound(rule));
    if bounds.map(|bound| bound.unwrap_or(u64::MAX)).fold(0, u64::saturating_add) > FEW_MOVES as u64 {
        return Ok(Vec::new());
    }
    let mut moves = Vec::new();
    rules.iter().try_for_each(|&rule| simulator.add_legal(rule, &mut moves))?;
    Ok(moves)
}

pub fn win_in_one(simulator: &Simulator) -> Result<Option<Move>> {
    for action in few_moves(simulator)? {
        if wins_at_once(simulator, &action)? {
            return Ok(Some(action));
        }
    }
    Ok(None)
}

/// The search may never reach most ways to use a special move, so one that wins is put first in line.
pub fn hasten_winning_special(simulator: &Simulator, waiting: &mut [Move]) -> Result<()> {
    for index in 0..waiting.len() {
        if is_special(simulator, &waiting[index]) && wins_at_once(simulator, &waiting[index])? {
            waiting[index..].rotate_left(1);
            break;
        }
    }
    Ok(())
}

/// Takes out the moves that soon lose by force, unless all do. `moves` must be every legal move.
pub fn drop_blunders(simulator: &Simulator, moves: &mut Vec<Move>, simulations: u32) -> Result<()> {
    if simulator.rules().has_secrets || moves.len() > FEW_MOVES {
        return Ok(());
    }
    let (seat, mut safe) = (simulator.state().turn().mover, Vec::new());
    let mut plays_left = u64::from(simulations) * PLAYS_PER_SIMULATION;
    for action in &*moves {
        if !loses(simulator, seat, action, HORIZON, &mut plays_left)? {
            safe.push(*action);
        }
    }
    if !safe.is_empty() {
        *moves = safe;
    }
    Ok(())
}

/// Whether the seat's loss is certain within `depth` moves after this one. Chance, or an empty budget, leaves it open.
fn loses(simulator: &Simulator, seat: Seat, action: &Move, depth: u32, plays_left: &mut u64) -> Result<bool> {
    let Some(left) = plays_left.checked_sub(1) else { return Ok(false) };
    *plays_left = left;
    simulator.trying(|| {
        simulator.play(action)?;
        if has_rolled(simulator) {
            return Ok(false);
        }
        let Some(mover) = simulator.to_move().filter(|_| depth > 0) else {
            let winners = simulator.state().order.verdict().map(|verdict| verdict.winners);
            return Ok(winners.is_some_and(|winners| !winners.is_empty() && !winners.contains(seat)));
        };
        let (is_rival, replies) = (simulator.schema().are_rivals(seat, Some(mover)), simulator.legal_moves()?);
        if replies.is_empty() || replies.len() > FEW_MOVES {
            return Ok(false);
        }
        for reply in &replies {
            if loses(simulator, seat, reply, depth - 1, plays_left)? == is_rival {
                return Ok(is_rival);
            }
        }
        Ok(!is_rival)
    })
}
