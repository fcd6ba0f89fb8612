//! What a step shows to each seat.

use super::witnesses::Witnesses;
use super::{making, spelling, turns};
use crate::base::Result;
use crate::board::Cell;
use crate::rules::ArgSpec;
use crate::script::{MoveFinder, Runtime};
use crate::state::{Arg, Event, Move, Seat, SeatSet, Viewer};

/// One step, in the words that each reader gets.
#[derive(Clone)]
pub struct Entry {
    /// `None` for a sandbox command or a change of rules.
    pub seat: Option<Seat>,
    pub text: Event,
    pub events: Vec<Event>,
    /// The cells that a move names, each with who is shown it.
    pub cells: Vec<(Cell, SeatSet)>,
}

impl Entry {
    pub fn cells_shown_to(&self, viewer: Viewer) -> Vec<Cell> {
        self.cells.iter().filter(|(_, seats)| seats.admits(viewer)).map(|(cell, _)| *cell).collect()
    }
}

/// Runs a step, and collects what it says.
pub fn narrate(runtime: &Runtime, seat: Option<Seat>, text: Event, step: impl FnOnce() -> Result<()>) -> Result<Entry> {
    let (result, events) = runtime.output.listening(step);
    runtime.current.set(None);
    result.map(|()| Entry { seat, text, events, cells: Vec::new() })
}

/// Makes a legal move, and tells of it. A game in which the next seat cannot move at all is over.
pub fn play_aloud(runtime: &Runtime, witnesses: &Witnesses, action: &Move) -> Result<Entry> {
    let mover = runtime.state().turn().mover;
    let (text, cells) = as_shown(runtime, action, mover);
    let entry = narrate(runtime, Some(mover), text, || {
        making::play(runtime, action)?;
        let is_over = runtime.state().turn().over;
        if is_over || witnesses.has_move(runtime, &|_| true)? { Ok(()) } else { turns::end_stalemate(runtime) }
    })?;
    Ok(Entry { cells, ..entry })
}

/// A move that is about to be made, as each seat sees it; and its cells, each with who is shown it.
fn as_shown(runtime: &Runtime, action: &Move, mover: Seat) -> (Event, Vec<(Cell, SeatSet)>) {
    let (rules, schema, state) = (runtime.rules(), runtime.schema(), runtime.state());
    let (rule, own) = (rules.rule(action), SeatSet::of(Some(mover)));
    let audience = |spec: &ArgSpec, arg: Arg| {
        if rule.secret || spec.secret {
            return own;
        }
        let sees = |&seat: &Seat| arg.cell().is_none_or(|cell| state.seen_by(Some(seat)).sees_cell(cell));
        schema.all_seats().iter().filter(sees).collect::<SeatSet>().union(own)
    };
    let args = rule.args.iter().zip(action.args());
    let cells: Vec<_> =
        args.filter_map(|(declared, &arg)| Some((arg.cell()?, audience(&declared.spec, arg)))).collect();
    let may_go_unseen = state.seen_by(Some(mover)).is_foggy() && rule.special.is_none() && !cells.is_empty();
    let spelt = spelling::spell(runtime, action);
    let text = Event::for_each_viewer(schema, |viewer| {
        if own.admits(viewer) {
            Some(spelt.clone())
        } else if rule.secret {
            None
        } else if may_go_unseen && cells.iter().all(|(_, seats)| !seats.admits(viewer)) {
            Some("?".into())
        } else {
            Some(rules.spell_with(action, |index| {
                let is_shown = audience(&rule.args[index].spec, action.args()[index]).admits(viewer);
                if is_shown { spelling::spell_arg(runtime, action, index) } else { Some("?".into()) }
            }))
        }
    });
    (text, cells)
}
