//! `game`: the numbers that stand for a position, and the cells that have just changed.

use crate::base::Result;
use crate::script::cost;
use crate::script::raw::{Call, Given, Out};
use crate::state::{self, State, digest, veiled};

pub fn position(call: &Call) -> Result<Given> {
    let state = call.state();
    call.runtime.meter.add(state.pieces.occupied().len() * cost::ITEM + state.grid().area());
    drop(state);
    give_number(call, digest)
}

pub fn occupancy(call: &Call) -> Result<Given> {
    give_number(call, state::occupancy)
}

/// Under fog an effect gets the number of the true position, and so does a check that is asked again about that.
/// Whatever looks through a seat's eyes gets one that ignores every seat's pieces, and so does the console.
fn give_number(call: &Call, number_of: fn(&State) -> i64) -> Result<Given> {
    let runtime = call.runtime;
    runtime.check_deadline()?;
    if runtime.rules().hooks.sight.is_empty() {
        return call.give(Out::Int(number_of(&call.state())));
    }
    let sees_all = call.state().sight.get().is_none() || call.viewer().is_none();
    if !sees_all || runtime.is_sandboxed.get() || runtime.quirks.judges_less_in_fog {
        return call.give(Out::Int(digest(&call.state())));
    }
    let of_truth = runtime.trying(|| {
        runtime.state_mut().sight.set(None);
        number_of(&call.state())
    });
    call.give(Out::Int(veiled(runtime.veil(), of_truth)))
}

pub fn changed(call: &Call) -> Result<Given> {
    let state = call.state();
    let mut cells: Vec<_> = state.pieces.traces.changed.clone();
    cells.retain(|&cell| call.seen(&state).sees_cell(cell));
    cells.sort_unstable();
    cells.dedup();
    call.give_list(cells)
}

pub fn lookahead(call: &Call) -> Result<Given> {
    if call.runtime.is_looking_ahead.get() { changed(call) } else { call.give(Out::Nil) }
}
