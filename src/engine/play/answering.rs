//! Moves that wait for answers. An answer may wait for one too, and such a chain takes effect from its end.

use super::effects;
use crate::base::Result;
use crate::rules::MoveRule;
use crate::script::Runtime;
use crate::state::{Held, Move, Question, Seat, State};

/// Keeps a move waiting while it may be answered. Every other seat is asked, so that being asked shows nothing.
pub fn hold(state: &mut State, rule: &MoveRule, action: &Move, seat: Seat) {
    let others = state.order.seats_after(seat);
    let phase = state.schema.answer_phase.expect("a move that is answered has such a phase");
    let agenda = state.order.agenda_mut();
    agenda.held.push(Held { seat, action: action.clone(), announced: rule.open_part(action) });
    // Only the end of a chain can be answered.
    agenda.questions.retain(|question| question.phase != phase);
    agenda.questions.extend(others.map(|seat| Question { seat, phase }));
}

/// Has the last of the moves that wait take effect.
pub fn perform_last(runtime: &Runtime) -> Result<()> {
    let Some(Held { seat, action, .. }) = runtime.state_mut().order.agenda_mut().held.pop() else { return Ok(()) };
    let rule = runtime.rules().rule(&action);
    if let Some(phase) = runtime.schema().answer_phase.filter(|_| !rule.answers.is_empty()) {
        let turn = &mut runtime.state_mut().order.turn;
        turn.mover = seat;
        turn.phase = phase;
    }
    // A bot may have found no secret arguments to imagine for it.
    if rule.is_whole(&action) {
        effects::carry_out(runtime, &action, seat)?;
    } else {
        effects::spend_turn(&mut runtime.state_mut(), rule);
    }
    runtime.state_mut().order.turn.close_question();
    Ok(())
}
