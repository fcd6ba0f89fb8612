//! Short exact looks ahead, for the wins and losses that random playouts mostly miss.

use crate::base::Result;
use crate::game::Engine;
use crate::state::{Move, Seat};

/// With more moves than this in a position, looking ahead costs more than it gives.
const FEW_MOVES: usize = 16;
/// Enough to see a threat that forces a reply, and then a fork.
const HORIZON: u32 = 5;
/// Keeps the look ahead to about the cost of the search that follows.
const PLAYS_PER_SIMULATION: u64 = 20;

pub fn is_special(engine: &Engine, action: &Move) -> bool {
    engine.rules().rule(action).special.is_some()
}

pub fn has_rolled(engine: &Engine) -> bool {
    !engine.state().traces.rolls.is_empty()
}

fn wins_at_once(engine: &Engine, action: &Move) -> Result<bool> {
    let mover = engine.state().turn().mover;
    let has_won = || engine.state().verdict().is_some_and(|verdict| verdict.winners.contains(mover));
    engine.trying(|| engine.play(action).map(|()| !has_rolled(engine) && has_won()))
}

/// The legal moves, or none if they may be many.
pub fn few_moves(engine: &Engine) -> Result<Vec<Move>> {
    if engine.is_over() {
        return Ok(Vec::new());
    }
    let rules = engine.playable_rules()?;
    let bounds = rules.iter().map(|&rule| engine.judging(|| engine.candidate_bound(&engine.rules().moves[rule])));
    if bounds.map(|bound| bound.unwrap_or(u64::MAX)).fold(0, u64::saturating_add) > FEW_MOVES as u64 {
        return Ok(Vec::new());
    }
    let mut moves = Vec::new();
    rules.iter().try_for_each(|&rule| engine.add_legal(rule, &mut moves))?;
    Ok(moves)
}

pub fn win_in_one(engine: &Engine) -> Result<Option<Move>> {
    for action in few_moves(engine)? {
        if wins_at_once(engine, &action)? {
            return Ok(Some(action));
        }
    }
    Ok(None)
}

/// The search may never reach most ways to use a special move, so one that wins is put first in line.
pub fn hasten_winning_special(engine: &Engine, waiting: &mut [Move]) -> Result<()> {
    for index in 0..waiting.len() {
        if is_special(engine, &waiting[index]) && wins_at_once(engine, &waiting[index])? {
            waiting[index..].rotate_left(1);
            break;
        }
    }
    Ok(())
}

/// Takes out the moves that soon lose by force, unless all do. `moves` must be every legal move.
pub fn drop_blunders(engine: &Engine, moves: &mut Vec<Move>, simulations: u32) -> Result<()> {
    if engine.rules().has_secrets || moves.len() > FEW_MOVES {
        return Ok(());
    }
    let (seat, mut safe) = (engine.state().turn().mover, Vec::new());
    let mut plays_left = u64::from(simulations) * PLAYS_PER_SIMULATION;
    for action in &*moves {
        if !loses(engine, seat, action, HORIZON, &mut plays_left)? {
            safe.push(*action);
        }
    }
    if !safe.is_empty() {
        *moves = safe;
    }
    Ok(())
}

/// Whether the seat's loss is certain within `depth` moves after this one. Chance, or an empty budget, leaves it open.
fn loses(engine: &Engine, seat: Seat, action: &Move, depth: u32, plays_left: &mut u64) -> Result<bool> {
    let Some(left) = plays_left.checked_sub(1) else { return Ok(false) };
    *plays_left = left;
    engine.trying(|| {
        engine.play(action)?;
        if has_rolled(engine) {
            return Ok(false);
        }
        let Some(mover) = engine.to_move().filter(|_| depth > 0) else {
            let winners = engine.state().verdict().map(|verdict| verdict.winners);
            return Ok(winners.is_some_and(|winners| !winners.is_empty() && !winners.contains(seat)));
        };
        let (is_rival, replies) = (engine.schema().are_rivals(seat, Some(mover)), engine.legal_moves()?);
        if replies.is_empty() || replies.len() > FEW_MOVES {
            return Ok(false);
        }
        for reply in &replies {
            if loses(engine, seat, reply, depth - 1, plays_left)? == is_rival {
                return Ok(is_rival);
            }
        }
        Ok(!is_rival)
    })
}
