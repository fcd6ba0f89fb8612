//! `game`: the turn order, questions, the game's end, and chance.

use std::sync::Arc;

use crate::base::{Error, Result, text};
use crate::script::calls::access::Power;
use crate::script::raw::{Call, Given, Member, Out};
use crate::state::{PhaseSort, Question, Stream, change_seats, lookup};

const MOST_QUESTIONS: usize = 1000;

pub const METHODS: &[Member] = &[
    ("win", |call| {
        let seat = call.seat(0)?;
        let reason = reason(call, 1, "won")?;
        call.change(|state| state.win(seat, reason))
    }),
    ("tie", |call| reason(call, 0, "a draw").and_then(|reason| call.change(|state| state.tie(reason)))),
    ("eliminate", |call| {
        let seat = call.seat(0)?;
        let reason = reason(call, 1, "the others are out")?;
        call.change(|state| state.eliminate(seat, reason))
    }),
    ("ally", |call| {
        let seat = call.seat(0)?;
        let other = call.seat(1)?;
        call.change(|state| state.ally(seat, other))
    }),
    ("reverse", |call| call.change(|state| state.order.turn.reversed ^= true)),
    ("skip", |call| {
        call.seat(0).and_then(|seat| call.change(|state| state.order.agenda_mut().skips[seat.index()] += 1))
    }),
    ("again", |call| {
        let turns = call.optional(0, |call, index| call.whole(index, 0..=1_000_000))?.unwrap_or(1) as u32;
        call.change(|state| state.order.turn.again = state.order.turn.again.saturating_add(turns))
    }),
    ("hand_to", |call| call.seat(0).and_then(|seat| call.change(|state| state.order.turn.next = Some(seat)))),
    ("end_turn", |call| call.change(|state| state.order.end_turn())),
    ("ask", ask),
    ("cancel", cancel),
    ("change_seats", |call| {
        let one = call.seat(0)?;
        let other = call.seat(1)?;
        call.change(|state| change_seats(state, one, other))
    }),
    ("coin", coin),
    ("roll", roll),
];

fn reason(call: &Call, index: usize, usual: &str) -> Result<Arc<str>> {
    Ok(call.optional(index, Call::text)?.map_or(usual.into(), |reason| text::one_line(reason, 200).into()))
}

/// A cancelled move has used up its turn. An answer had none to use.
fn cancel(call: &Call) -> Result<Given> {
    call.change(|state| {
        let agenda = state.order.agenda_mut();
        agenda.questions.clear();
        let cancelled = agenda.held.pop().map(|held| call.runtime.rules().rule(&held.action));
        if cancelled.is_some_and(|rule| !rule.free && rule.answers.is_empty()) {
            state.order.end_turn();
        }
    })
}

fn ask(call: &Call) -> Result<Given> {
    let seat = call.seat(0)?;
    let phases = &call.runtime.schema().phases;
    let phase = lookup(phases, call.text(1)?)?;
    if phases[phase].sort != PhaseSort::Question {
        return Err(Error::script(format!(
            "`{}` is a phase of turns, and `ask` needs one that is declared for questions",
            phases[phase].name
        )));
    }
    if call.state().order.agenda().questions.len() >= MOST_QUESTIONS {
        return Err(Error::limit(format!("more than {MOST_QUESTIONS} questions are waiting")));
    }
    call.change(|state| state.order.agenda_mut().questions.push_back(Question { seat, phase: phase as u8 }))
}

/// A seat that is named, or that is making a secret move, rolls dice of its own.
fn stream(call: &Call, index: usize) -> Result<Stream> {
    let current = call.runtime.current.borrow();
    let secret_move = current.as_ref().filter(|(action, _)| call.runtime.rules().rule(action).secret);
    let roller = call.optional(index, Call::seat)?.or(secret_move.map(|(_, seat)| *seat));
    Ok(roller.map_or(Stream::Public, Stream::Secret))
}

fn advice_roll(call: &Call, sides: u64) -> Option<u64> {
    (call.runtime.access.get().power == Power::Advise).then(|| 1 + call.runtime.advice_dice.borrow_mut().below(sides))
}

fn coin(call: &Call) -> Result<Given> {
    let stream = stream(call, 0)?;
    let is_heads = advice_roll(call, 2).map_or_else(|| call.rolling()?.dice.coin(stream), |face| Ok(face == 1))?;
    call.give(if is_heads { "heads" } else { "tails" })
}

pub fn roll(call: &Call) -> Result<Given> {
    if !call.runtime.is_loaded() {
        return Err(Error::script("there are no dice while a script loads; roll in `setup` or in a move"));
    }
    let sides = call.whole(0, 1..=1 << 53)? as u64;
    let stream = stream(call, 1)?;
    call.give(Out::Int(advice_roll(call, sides).map_or_else(|| call.rolling()?.dice.roll(stream, sides), Ok)? as i64))
}
