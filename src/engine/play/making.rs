//! Making one move, from its first consequence to the next seat's turn.

use super::turns::StuckTest;
use super::{answering, effects, fog, settling, specials, turns};
use crate::base::Result;
use crate::engine::legal::moves::Moves;
use crate::script::{Deferral, Runtime, cost, written};
use crate::state::{Move, SeatSet, Turn};

/// What became of a move.
#[derive(Clone, Copy, PartialEq)]
pub enum Made {
    AtOnce,
    /// A house rule has taken it, to perform later.
    Deferred,
    /// Something in the fog was in its way.
    Stopped,
}

/// Makes a legal move. After an error the caller must roll the position back.
#[inline]
pub fn play(runtime: &Runtime, action: &Move) -> Result<Made> {
    play_with(runtime, action, StuckTest::Now)
}

#[inline(never)]
pub fn play_with(runtime: &Runtime, action: &Move, test: StuckTest) -> Result<Made> {
    turns::begin_step(runtime);
    runtime.meter.add(cost::MOVE);
    let is_deferred = !runtime.rules().hooks.defer.is_empty() && offer_to_defer(runtime, action)?;
    let made = if is_deferred { Made::Deferred } else { make_at_once(runtime, action)? };
    turns::advance_with(runtime, test)?;
    Ok(made)
}

/// Goes on from a trial that was kept.
#[inline]
pub fn finish_kept(runtime: &Runtime, test: StuckTest) -> Result<()> {
    decline_draw(&mut runtime.state_mut().order.turn, false);
    settling::hear_endings(runtime)?;
    turns::advance_with(runtime, test)
}

#[inline(always)]
fn make_at_once(runtime: &Runtime, action: &Move) -> Result<Made> {
    let rule = runtime.rules().rule(action);
    let (mover, is_answer) = {
        let turn = &mut runtime.state_mut().order.turn;
        decline_draw(turn, rule.secret);
        (turn.mover, turn.is_asking())
    };
    if !runtime.rules().hooks.sight.is_empty() && fog::meets_obstacle(runtime, action)? {
        return Ok(Made::Stopped);
    }
    effects::take_note(runtime, action, mover, false);
    specials::spend(runtime, rule, mover, rule.secret);
    let is_held = rule.is_answered && (!is_answer || !rule.answers.is_empty());
    if is_held {
        answering::hold(&mut runtime.state_mut(), rule, action, mover);
    } else {
        effects::carry_out(runtime, action, mover)?;
    }
    match (is_answer, rule.free) {
        (true, is_free) if is_held || !is_free => turns::close_question(runtime)?,
        (false, true) => turns::test_stuck_again(runtime)?,
        _ => {}
    }
    Ok(Made::AtOnce)
}

/// Asks each `defer` hook, until one takes the move. Nothing that the other seats see may then depend on what it was.
#[inline(never)]
fn offer_to_defer(runtime: &Runtime, action: &Move) -> Result<bool> {
    let Turn { mover, phase, .. } = *runtime.state().turn();
    if phase != runtime.schema().play {
        return Ok(false);
    }
    runtime.current.replace(Some((action.clone(), mover)));
    let written = written::of(runtime, action);
    for hook in &runtime.rules().hooks.defer {
        if let Some(deferral) = runtime.defers(hook, &written)? {
            decline_draw(&mut runtime.state_mut().order.turn, false);
            specials::spend(runtime, runtime.rules().rule(action), mover, true);
            runtime.state_mut().order.end_turn();
            settling::judge(runtime)?;
            if deferral == Deferral::Turn {
                runtime.state_mut().order.turn.finish();
            }
            return Ok(true);
        }
    }
    Ok(false)
}

/// Refuses the first of these moves that would not be legal in its turn. It plays nothing.
pub fn insist_on_all(runtime: &Runtime, moves: &[Move]) -> Result<()> {
    let Some((last, earlier)) = moves.split_last() else { return Ok(()) };
    // The reason speaks of a position that will never be.
    let insist_after = |made: usize, action: &Move| match Moves(runtime).insist_on(action) {
        Err(error) if made > 0 && error.is_refusal() => {
            Err(error.context(format!("none of these {} moves is made, since after the first {made}", moves.len())))
        }
        verdict => verdict,
    };
    runtime.trying(|| {
        for (made, action) in earlier.iter().enumerate() {
            insist_after(made, action)?;
            play(runtime, action)?;
        }
        insist_after(earlier.len(), last)
    })
}

/// An offer of a draw stands until a seat that has not joined it makes an open move in its own turn.
#[inline(always)]
fn decline_draw(turn: &mut Turn, is_secret: bool) {
    if !turn.offering_draw.is_empty() && !turn.offering_draw.contains(turn.mover) && !turn.is_asking() && !is_secret {
        turn.offering_draw = SeatSet::NONE;
    }
}
