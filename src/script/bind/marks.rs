//! What lies on and between cells: marks, walls and links.

use crate::base::Result;
use crate::script::raw::{Call, Given, Member, Out};
use crate::state::{EdgeSort, MarkKey, SeatSet, State, lookup};

pub const METHODS: &[Member] = &[
    ("mark", mark),
    ("marked", |call| call.give(found(call)?.first().map(|key| key.owner.map_or(Out::Bool(true), Out::from)))),
    ("unmark", unmark),
    ("reveal_mark", reveal_mark),
    ("wall", |call| build(call, EdgeSort::Wall)),
    ("link", |call| build(call, EdgeSort::Link)),
    ("walled", |call| call.give(call.seen(&call.state()).sees_edge(EdgeSort::Wall, call.here(), call.cell(0)?))),
    ("linked", |call| call.give(call.seen(&call.state()).sees_edge(EdgeSort::Link, call.here(), call.cell(0)?))),
    ("clear_edge", |call| call.cell(0).and_then(|other| call.change(|state| state.edges.remove(call.here(), other)))),
];

fn key(call: &Call) -> Result<MarkKey> {
    let mark = lookup(&call.runtime.schema().marks, call.text(0)?)? as u8;
    Ok(MarkKey { cell: call.here(), mark, owner: call.optional(1, Call::seat)? })
}

fn is_match(wanted: MarkKey, key: &MarkKey) -> bool {
    key.mark == wanted.mark && (wanted.owner.is_none() || key.owner == wanted.owner)
}

fn found(call: &Call) -> Result<smallvec::SmallVec<[MarkKey; 2]>> {
    let wanted = key(call)?;
    Ok(call.seen(&call.state()).marks_at(wanted.cell).filter(|key| is_match(wanted, key)).collect())
}

/// `game:marked`.
pub fn marked_cells(call: &Call) -> Result<Given> {
    let wanted = key(call)?;
    let mut cells: Vec<_> =
        call.seen(&call.state()).marks().filter(|key| is_match(wanted, key)).map(|key| key.cell).collect();
    cells.dedup();
    call.give_list(cells)
}

fn mark(call: &Call) -> Result<Given> {
    key(call).and_then(|key| call.change(|state| state.mark(key, SeatSet::NONE)))
}

fn unmark(call: &Call) -> Result<Given> {
    let keys = found(call)?;
    call.change(|state| {
        for key in keys {
            state.marks.remove(key);
        }
    })
}

fn reveal_mark(call: &Call) -> Result<Given> {
    let keys = found(call)?;
    let show_all = |state: &mut State| {
        for &key in &keys {
            state.mark(key, SeatSet::ALL);
        }
    };
    call.reveal(SeatSet::ALL, |_| format!("{keys:?}"), show_all)
}

fn build(call: &Call, sort: EdgeSort) -> Result<Given> {
    let a = call.here();
    let b = call.cell(0)?;
    let seen = SeatSet::audience(call.optional(1, Call::seat)?);
    sort.check_ends(&call.runtime.schema().grid, a, b)?;
    call.change(|state| state.edges.build(a, b, sort, seen))
}
