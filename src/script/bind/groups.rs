//! What a cell can say of its group.

use crate::base::Result;
use crate::board::{Cell, CellSet};
use crate::mechanics::groups;
use crate::script::raw::{Call, Given, Member};
use crate::state::Perspective;

pub const METHODS: &[Member] = &[
    ("group", |call| give_cells(call, groups::group)),
    ("liberties", |call| give_cells(call, groups::liberties)),
    ("has_liberty", |call| call.give(groups::has_liberty(call.seen(&call.state()), call.here()))),
    ("take_surrounded", take_surrounded),
];

fn give_cells(call: &Call, find: fn(Perspective, Cell) -> CellSet) -> Result<Given> {
    call.give_list(find(call.seen(&call.state()), call.here()).iter())
}

/// It calls back into Lua only where a house rule wraps the verb, and so must be heard.
fn take_surrounded(call: &Call) -> Result<Given> {
    call.may_act()?;
    let cells = groups::surrounded(call.seen(&call.state()), call.here(), call.seat(0)?);
    for &cell in &cells {
        if call.runtime.rules().is_destroy_wrapped {
            call.runtime.use_verb("destroy", &[cell.into()])?;
        } else {
            call.acting()?.pieces.clear(cell);
        }
    }
    call.give(cells.len())
}
