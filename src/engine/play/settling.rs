//! What follows a change to the board: pieces fall, hooks hear of them, and the game's end is tested.

use super::goals;
use crate::base::{Error, Result};
use crate::mechanics::gravity;
use crate::rules::Callback;
use crate::script::Runtime;

/// Past this, hooks that skip turns or move pieces are taken to be setting each other off for ever.
pub const MOST_STEPS: usize = 20_000;

pub fn endless(what: &str, hooks: &[&[Callback]]) -> Error {
    let error = Error::limit(format!(
        "{what} more than {MOST_STEPS} times in one move; do the rules set each other off for ever?"
    ));
    hooks.iter().copied().flatten().rev().fold(error, |error, hook| hook.blame(error))
}

/// Lets the board settle, and tests the game's end.
#[inline(always)]
pub fn judge(runtime: &Runtime) -> Result<()> {
    test_goals(runtime)?;
    hear_endings(runtime)
}

/// The part of `judge` that a trial leaves out.
#[inline(always)]
pub fn hear_endings(runtime: &Runtime) -> Result<()> {
    runtime.run_all(&runtime.rules().hooks.ending, &[])?;
    runtime.state_mut().order.turn.unjudged = false;
    Ok(())
}

/// As `judge`, but without the `ending` hooks.
#[inline(always)]
pub fn test_goals(runtime: &Runtime) -> Result<()> {
    let hooks = &runtime.rules().hooks;
    if hooks.enter.is_empty() && (hooks.leave.is_empty() || runtime.state().pieces.traces.departures.is_empty()) {
        gravity::let_fall(&mut runtime.state_mut());
    } else {
        settle(runtime)?;
    }
    goals::test(runtime)
}

#[inline(never)]
fn settle(runtime: &Runtime) -> Result<()> {
    for _ in 0..MOST_STEPS {
        greet_arrivals(runtime)?;
        see_off_departures(runtime)?;
        gravity::let_fall(&mut runtime.state_mut());
        if runtime.state().pieces.traces.arrivals.is_empty() {
            return Ok(());
        }
    }
    let hooks = &runtime.rules().hooks;
    Err(endless("pieces moved", &[&hooks.enter, &hooks.leave]))
}

/// Fires `enter` for each piece that has arrived and is still there.
pub fn greet_arrivals(runtime: &Runtime) -> Result<()> {
    let hooks = &runtime.rules().hooks.enter;
    if !hooks.is_empty() {
        // The hooks may move further pieces, so the list can grow as it is read.
        let arrival = |index: usize| runtime.state().pieces.traces.arrivals.get(index).copied();
        let mut greeted = 0;
        while let Some((piece, cell)) = arrival(greeted) {
            if greeted > most_in_one_move(runtime) {
                return Err(endless("pieces entered cells", &[hooks]));
            }
            for hook in hooks {
                if runtime.state().pieces[piece].cell != Some(cell) {
                    break;
                }
                runtime.run(hook, &[piece.into(), cell.into()])?;
            }
            greeted += 1;
        }
    }
    runtime.state_mut().pieces.traces.arrivals.clear();
    Ok(())
}

/// Fires `leave` for each piece that a seat has lost.
fn see_off_departures(runtime: &Runtime) -> Result<()> {
    let hooks = &runtime.rules().hooks.leave;
    let departure = |index: usize| runtime.state().pieces.traces.departures.get(index).copied();
    let mut seen_off = 0;
    while let Some((piece, seat)) = departure(seen_off) {
        if seen_off > most_in_one_move(runtime) {
            return Err(endless("pieces left", &[hooks]));
        }
        runtime.run_all(hooks, &[piece.into(), seat.into()])?;
        seen_off += 1;
    }
    runtime.state_mut().pieces.traces.departures.clear();
    Ok(())
}

/// A move may fairly fill or clear the whole board.
fn most_in_one_move(runtime: &Runtime) -> usize {
    MOST_STEPS + runtime.schema().grid.area()
}
