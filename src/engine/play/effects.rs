//! What a move does: its `apply`, what house rules have put `after` it, and what the core notes of it.

use smallvec::SmallVec;

use super::settling;
use crate::base::Result;
use crate::mechanics::{conduct, shuttling};
use crate::rules::{ArgSort, MoveRule};
use crate::script::Runtime;
use crate::state::{Move, Seat, State};

/// Has a move take its share of the turn and its effect, and tests the game's end.
#[inline(always)]
pub fn carry_out(runtime: &Runtime, action: &Move, mover: Seat) -> Result<()> {
    spend_turn(&mut runtime.state_mut(), runtime.rules().rule(action));
    apply(runtime, action, mover)?;
    settling::judge(runtime)
}

/// Runs a move's `apply`, and each `after`.
#[inline(always)]
pub fn apply(runtime: &Runtime, action: &Move, mover: Seat) -> Result<()> {
    let rule = runtime.rules().rule(action);
    runtime.current.replace(Some((action.clone(), mover)));
    let said_before = if rule.secret { runtime.output.said() } else { None };
    if let Some(apply) = &rule.apply {
        runtime.run_with(apply, Some(action))?;
    }
    for after in &rule.after {
        settling::greet_arrivals(runtime)?;
        runtime.run_with(&after.callback, after.subject(action))?;
    }
    if let Some(said_before) = said_before {
        runtime.output.confine_to(mover, said_before);
    }
    Ok(())
}

/// An answer costs no turn. A free move uses up only the turn's start, unless it is secret or special.
#[inline(always)]
pub fn spend_turn(state: &mut State, rule: &MoveRule) {
    if state.turn().is_asking() {
        return;
    }
    if !rule.free {
        state.order.end_turn();
    } else if rule.special.is_none() && !rule.secret {
        state.order.turn.acted = true;
    }
}

/// Notes what a move that is about to be made shows of its pieces, and where it takes one.
///
/// With `is_late`, it belongs to a turn that its seat has finished already.
#[inline(always)]
pub fn take_note(runtime: &Runtime, action: &Move, mover: Seat, is_late: bool) {
    let rules = runtime.rules();
    let rule = rules.rule(action);
    if rules.has_hidden_pieces && !rule.secret && rules.hooks.sight.is_empty() {
        learn_from(runtime, rule, action);
    }
    if let Some((limit, ends)) = rule.shuttle_limit.as_ref().zip(action.ends()) {
        let turn = runtime.state().turn().finished[mover.index()] + u32::from(!is_late);
        shuttling::note_move(&mut runtime.state_mut(), mover, turn.max(1), ends, limit.turns);
    }
}

/// Everybody learns from a move what its pieces cannot be, as far as its first secret argument, and sees how they behave.
#[inline(never)]
fn learn_from(runtime: &Runtime, rule: &MoveRule, action: &Move) {
    for (index, (arg, value)) in rule.args.iter().zip(action.args()).enumerate() {
        if arg.spec.secret {
            break;
        }
        let (ArgSort::Cell(filters), Some(cell)) = (&arg.spec.sort, value.cell()) else { continue };
        let lessons: SmallVec<[_; 2]> =
            filters.lessons(&runtime.context(&runtime.state()), &action.args()[..index], cell).collect();
        for (piece, kinds) in lessons {
            runtime.state_mut().pieces.narrow(piece, kinds);
        }
    }
    if let Some(ends) = action.ends().filter(|_| !rule.has_secret() && runtime.state().order.is_play()) {
        conduct::note_move(&mut runtime.state_mut(), ends);
    }
}
