//! Making one move, from its first consequence to the next seat's turn.

use smallvec::SmallVec;

use super::legality::Moves;
use super::{effects, fog, turns};
use crate::base::Result;
use crate::mechanics::shuttling;
use crate::rules::{ArgSort, MoveRule, SpecialPiles};
use crate::script::{Runtime, cost};
use crate::state::{Move, Purpose, Question, Seat, SeatSet, State, Turn, Word};

/// Makes a legal move. After an error the caller must roll the position back.
#[inline(never)]
pub fn play(runtime: &Runtime, action: &Move) -> Result<()> {
    turns::begin_step(runtime);
    runtime.meter.add(cost::MOVE);
    let (rules, rule) = (runtime.rules(), runtime.rules().rule(action));
    let (mover, is_answer) = {
        let turn = &mut runtime.state_mut().order.turn;
        decline_draw(turn, rule);
        (turn.mover, turn.is_asking())
    };
    let has_fog = !rules.hooks.sight.is_empty();
    if has_fog && fog::meets_obstacle(runtime, action)? {
        return turns::advance(runtime);
    }
    if rules.has_hidden_pieces && !rule.secret && !has_fog {
        learn_from(runtime, rule, action);
    }
    if let Some((limit, path)) = rule.shuttle_limit.as_ref().zip(action.path()) {
        shuttling::note_move(&mut runtime.state_mut(), mover, path, limit.turns);
    }
    if let Some(special) = &rule.special {
        use_up(&mut runtime.state_mut(), &rules.special_piles[mover.index()], special.word, rule.secret);
    }
    if rule.is_answered && !is_answer {
        hold(&mut runtime.state_mut(), action, mover);
    } else {
        effects::perform(runtime, action, mover)?;
    }
    if is_answer && !rule.free {
        runtime.state_mut().order.turn.close_question();
    }
    turns::advance(runtime)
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
fn decline_draw(turn: &mut Turn, rule: &MoveRule) {
    if !turn.offering_draw.is_empty() && !turn.offering_draw.contains(turn.mover) && !turn.is_asking() && !rule.secret {
        turn.offering_draw = SeatSet::NONE;
    }
}

/// Everybody learns from a move what its pieces cannot be, as far as its first secret argument.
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
}

fn use_up(state: &mut State, piles: &SpecialPiles, special: Word, is_secret: bool) {
    state.piles.take(piles.held, Some(special));
    if !is_secret {
        state.piles.add(piles.spent, special);
    }
}

/// Keeps a move waiting while it may be answered. Every other seat is asked, so that being asked shows nothing.
fn hold(state: &mut State, action: &Move, mover: Seat) {
    let (others, phase) = (state.order.seats_after(mover), state.schema.phase_for(Purpose::Answering).unwrap_or(0));
    let agenda = state.order.agenda_mut();
    agenda.held = Some(*action);
    agenda.questions.extend(others.map(|seat| Question { seat, phase }));
}
