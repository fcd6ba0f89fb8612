//! What lies on and between cells: marks, walls and links.

use super::cell::here;
use crate::base::Result;
use crate::lua::raw::{Call, Given, Member, Out};
use crate::state::{Edge, EdgeSort, MarkKey, SeatSet, lookup};

pub const METHODS: &[Member] = &[
    ("mark", mark),
    ("marked", |call| call.give(found(call)?.first().map(|key| key.owner.map_or(Out::Bool(true), Out::from)))),
    ("unmark", |call| {
        found(call).and_then(|keys| call.change(|state| keys.into_iter().for_each(|key| state.unmark(key))))
    }),
    ("reveal_mark", |call| {
        found(call).and_then(|keys| call.change(|state| keys.into_iter().for_each(|key| state.mark(key, SeatSet::ALL))))
    }),
    ("wall", |call| build(call, EdgeSort::Wall)),
    ("link", |call| build(call, EdgeSort::Link)),
    ("walled", |call| call.give(call.state().sees_edge(call.viewer(), EdgeSort::Wall, here(call), call.cell(0)?))),
    ("linked", |call| call.give(call.state().sees_edge(call.viewer(), EdgeSort::Link, here(call), call.cell(0)?))),
    ("clear_edge", |call| call.cell(0).and_then(|other| call.change(|state| state.set_edge(here(call), other, None)))),
];

fn key(call: &Call) -> Result<MarkKey> {
    let mark = lookup(&call.host.schema().marks, call.text(0)?)? as u8;
    Ok(MarkKey { cell: here(call), mark, owner: call.optional(1, Call::seat)? })
}

fn is_match(wanted: MarkKey, key: &MarkKey) -> bool {
    key.mark == wanted.mark && (wanted.owner.is_none() || key.owner == wanted.owner)
}

fn found(call: &Call) -> Result<smallvec::SmallVec<[MarkKey; 2]>> {
    let wanted = key(call)?;
    Ok(call.state().marks_at(call.viewer(), wanted.cell).filter(|key| is_match(wanted, key)).collect())
}

/// `game:marked`.
pub fn marked_cells(call: &Call) -> Result<Given> {
    let wanted = key(call)?;
    let mut cells: Vec<_> =
        call.state().marks(call.viewer()).filter(|key| is_match(wanted, key)).map(|key| key.cell).collect();
    cells.dedup();
    call.give_list(cells)
}

fn mark(call: &Call) -> Result<Given> {
    key(call).and_then(|key| call.change(|state| state.mark(key, SeatSet::NONE)))
}

/// Building again what is there shows it to more seats.
fn build(call: &Call, sort: EdgeSort) -> Result<Given> {
    let (a, b, seen) = (here(call), call.cell(0)?, SeatSet::audience(call.optional(1, Call::seat)?));
    sort.check_ends(&call.host.schema().grid, a, b)?;
    call.change(|state| {
        state.set_edge(a, b, Some(Edge { sort, seen: state.edge(a, b).map_or(seen, |edge| edge.seen.union(seen)) }))
    })
}
