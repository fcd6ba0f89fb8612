//! The common ways for a game to end, which scripts declare and the core tests without calling them.

use crate::base::Result;
use crate::mechanics::{groups, lines, linked_lines};
use crate::rules::Goal;
use crate::script::Runtime;
use crate::state::{Seat, SeatSet, State};

#[inline]
pub fn test(runtime: &Runtime) -> Result<()> {
    for goal in &runtime.rules().goals {
        let mut seats = meeting(goal, &runtime.state());
        if runtime.rules().do_lines_follow_links {
            seats = seats.union(meeting_by_links(goal, &runtime.state())?);
        }
        if !seats.is_empty() {
            reach(runtime, goal, seats)?;
        }
    }
    Ok(())
}

/// The seats that a goal makes win or lose.
#[inline]
fn meeting(goal: &Goal, state: &State) -> SeatSet {
    let playing = || state.order.in_play().iter();
    match goal {
        Goal::Line { length, kind } => lines::newly_made(state, *length, *kind),
        Goal::Region(regions) => {
            let region = |seat: Seat| &state.schema.regions[regions[seat.index()]].cells;
            playing().filter(|&seat| region(seat).meets(state.pieces.cells_of(seat))).collect()
        }
        Goal::Connection(regions) => groups::newly_connected(state, |seat| {
            regions[seat.index()].map(|region| &state.schema.regions[region].cells)
        }),
        Goal::Survival => {
            let has_none =
                |seat| state.pieces.cells_of(seat).len() == 0 && state.pieces.standing(Some(seat)).next().is_none();
            // A trial has only the pieces that its seat sees, and fog may hide others.
            let may_be_unseen = |seat| {
                state.sight.get().is_some()
                    && state.blindfolded.iter().any(|own| state.teams().are_rivals(own, Some(seat)))
            };
            playing().filter(|&seat| has_none(seat) && !may_be_unseen(seat)).collect()
        }
        Goal::FullBoard if state.pieces.free().len() == 0 => SeatSet::ALL,
        Goal::FullBoard => SeatSet::NONE,
    }
}

/// A new link can finish a line that no piece has just joined, so every link is looked at.
#[inline(never)]
fn meeting_by_links(goal: &Goal, state: &State) -> Result<SeatSet> {
    let Goal::Line { length, kind } = *goal else { return Ok(SeatSet::NONE) };
    let seen = state.seen_by(state.blindfolded.only());
    let mut seats = SeatSet::NONE;
    for seat in state.order.in_play().iter() {
        if linked_lines::finished(seen, seat, length, kind)?.is_some() {
            seats = seats.with(seat);
        }
    }
    Ok(seats)
}

/// Goes through the verbs, so that house rules that wrap them are heard.
#[cold]
fn reach(runtime: &Runtime, goal: &Goal, seats: SeatSet) -> Result<()> {
    let is_play = runtime.state().order.is_play();
    let playing = runtime.state().order.in_play();
    let (verb, reason) = match goal {
        Goal::FullBoard => return runtime.use_verb("tie", &["the board is full".into()]),
        // Before play a seat may have nothing on the board yet.
        Goal::Survival if !is_play => return Ok(()),
        Goal::Survival => ("eliminate", "the last piece is taken".into()),
        Goal::Line { length, .. } => ("win", format!("{length} in a line")),
        Goal::Connection(_) => ("win", "a group joins both sides".into()),
        Goal::Region(_) => ("win", "a piece has reached its goal".into()),
    };
    let mover = runtime.state().turn().mover;
    let is_movers_alone = verb == "win" && runtime.rules().does_mover_win_ties && seats.contains(mover);
    let seats = if is_movers_alone { SeatSet::of(Some(mover)) } else { seats };
    for seat in seats.iter().filter(|&seat| playing.contains(seat)) {
        runtime.use_verb(verb, &[seat.into(), reason.as_str().into()])?;
    }
    Ok(())
}
