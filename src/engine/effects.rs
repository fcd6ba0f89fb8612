//! What a move does: its `apply`, and what house rules have put `after` it.

use super::settling;
use crate::base::Result;
use crate::rules::MoveRule;
use crate::script::Runtime;
use crate::state::{Move, Seat, State};

#[inline(always)]
pub fn perform(runtime: &Runtime, action: &Move, mover: Seat) -> Result<()> {
    let rule = runtime.rules().rule(action);
    runtime.current.set(Some((*action, mover)));
    spend_turn(&mut runtime.state_mut(), rule);
    let said_before = if rule.secret { runtime.output.said() } else { None };
    if let Some(apply) = &rule.apply {
        runtime.run_with(apply, action.args())?;
    }
    for after in &rule.after {
        settling::greet_arrivals(runtime)?;
        runtime.run_with(&after.callback, after.args_of(action))?;
    }
    if let Some(said_before) = said_before {
        runtime.output.confine_to(mover, said_before);
    }
    settling::judge(runtime)
}

/// An answer costs no turn. A free move uses up only the turn's start, unless it is secret or special.
#[inline(always)]
fn spend_turn(state: &mut State, rule: &MoveRule) {
    if state.turn().is_asking() {
        return;
    }
    if !rule.free {
        state.order.end_turn();
    } else if rule.special.is_none() && !rule.secret {
        state.order.turn.acted = true;
    }
}
