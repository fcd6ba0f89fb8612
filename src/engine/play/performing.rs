//! Moves that a script has written: trying one for the mover, and performing one for any seat.

use super::{effects, fog, settling};
use crate::base::{Error, Result, text};
use crate::engine::legal::moves::Moves;
use crate::engine::legal::trials;
use crate::engine::recorded::showing;
use crate::mechanics::gravity;
use crate::rules::ArgSort;
use crate::script::Runtime;
use crate::script::written::Written;
use crate::state::{Arg, Move, Seat, Stage, Turn};

/// Calls `look` after a trial of the move, or gives the reason to refuse it.
pub fn try_move(runtime: &Runtime, written: &Written, look: &dyn Fn() -> Result<()>) -> Result<Option<String>> {
    let Some(rule) = find_rule(runtime, written.name) else { return Ok(Some(unknown(runtime, written.name))) };
    runtime.judging(|| {
        let action = read(runtime, written, rule)?;
        match Moves(runtime).refusal(&action)? {
            None => trials::after(runtime, &action, look).map(|()| None),
            reason => Ok(reason),
        }
    })
}

/// Makes a move for a seat, in the middle of another effect, or gives the reason to refuse it.
pub fn perform(runtime: &Runtime, seat: Seat, written: &Written) -> Result<Option<String>> {
    let Some(rule) = find_rule(runtime, written.name) else { return Ok(Some(unknown(runtime, written.name))) };
    let before = *runtime.state().turn();
    let play = runtime.schema().play;
    if before.out.contains(seat) {
        return Ok(Some(format!("{} is out of the game", runtime.schema().seat(seat).title)));
    }
    let phases = &runtime.rules().moves[rule].phases;
    let phase = if phases.contains(&play) && !phases.contains(&before.phase) { play } else { before.phase };
    // What has arrived so far is greeted by the effect that moved it.
    let outer = runtime.current.take();
    let arrivals = std::mem::take(&mut runtime.state_mut().pieces.traces.arrivals);
    runtime.state_mut().order.turn = Turn { mover: seat, phase, ..before };

    let result = runtime.judging(|| read(runtime, written, rule)).and_then(|action| attempt(runtime, &action, seat));

    runtime.current.replace(outer);
    let state = &mut *runtime.state_mut();
    state.pieces.traces.arrivals.splice(..0, arrivals);
    state.order.turn = Turn { mover: before.mover, phase: before.phase, stage: before.stage, ..*state.turn() };
    result
}

fn attempt(runtime: &Runtime, action: &Move, seat: Seat) -> Result<Option<String>> {
    runtime.run_all(&runtime.rules().hooks.perform, &[])?;
    if let Some(reason) = runtime.lending(action, || Moves(runtime).refusal(action))? {
        return Ok(Some(reason));
    }
    let may_meet_unseen = !runtime.rules().hooks.sight.is_empty() && runtime.state().blindfolded.is_empty();
    if may_meet_unseen && runtime.lending(action, || fog::meets_obstacle(runtime, action))? {
        return Ok(Some("something unseen was in the way".into()));
    }
    if runtime.output.said().is_some() {
        let news = showing::as_news(runtime, action, seat);
        runtime.output.say(|| news);
    }
    let turn = *runtime.state().turn();
    effects::take_note(
        runtime,
        action,
        seat,
        turn.seat != seat || matches!(turn.stage, Stage::Passing | Stage::Choosing),
    );
    effects::apply(runtime, action, seat)?;
    settling::greet_arrivals(runtime)?;
    Ok(None)
}

/// The move that a script has written, as if the mover typed it now.
pub fn as_typed(runtime: &Runtime, written: &Written) -> Result<Move> {
    let rule = find_rule(runtime, written.name).ok_or_else(|| Error::script(unknown(runtime, written.name)))?;
    runtime.judging(|| read(runtime, written, rule))
}

/// Of several moves with one name, that of the present phase is meant, or else that of `play`.
fn find_rule(runtime: &Runtime, name: &str) -> Option<usize> {
    let moves = &runtime.rules().moves;
    let phase = runtime.phase(&runtime.state());
    let play = runtime.schema().play;
    let namesakes = (0..moves.len()).filter(|&rule| moves[rule].name == name);
    namesakes.min_by_key(|&rule| [phase, play].map(|wanted| !moves[rule].phases.contains(&wanted)))
}

fn unknown(runtime: &Runtime, name: &str) -> String {
    text::unknown("move", name, runtime.rules().moves.iter().map(|rule| &rule.name))
}

/// As if it were typed now: a column stands for the cell that is lowest now, and defaults are filled in.
fn read(runtime: &Runtime, written: &Written, rule: usize) -> Result<Move> {
    let given = written.as_move(runtime, rule)?;
    let mut action = Move::new(rule);
    for (arg, &value) in runtime.rules().moves[rule].args.iter().zip(given.args()) {
        let state = runtime.state();
        let column = value.cell().filter(|_| matches!(arg.spec.sort, ArgSort::Column));
        let landing =
            column.and_then(|cell| gravity::landing(runtime.context(&state).seen, state.grid().spot(cell).column));
        action.push(landing.map_or(value, Arg::Cell));
    }
    action.set_path(given.path().to_vec());
    Moves(runtime).with_defaults(&action)
}
