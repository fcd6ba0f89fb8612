//! Seats.

use super::common::{READ_ONLY, no_member};
use crate::base::{Error, Result};
use crate::script::raw::{Call, Class, Given, Out, Tag};
use crate::state::{PileId, Seat, SeatSpec, Word};

pub const SEAT: Class = Class {
    tag: Tag::Seat,
    name: "seat",
    fields: &[
        ("name", |call| call.give(spec(call).name.as_str())),
        ("title", |call| call.give(spec(call).title.as_str())),
        ("vars", |call| call.give(Out::object(Tag::SeatVars, call.this))),
        ("forward", |call| call.give(Word::from(spec(call).forward))),
        ("far_row", |call| call.give(call.runtime.schema().grid.edge_row_number(spec(call).forward))),
        ("back_row", |call| call.give(call.runtime.schema().grid.edge_row_number(spec(call).forward.reversed()))),
        ("next", |call| call.give(call.state().order.seats_after(this(call)).next().unwrap_or(this(call)))),
        ("playing", |call| call.give(call.state().order.in_play().contains(this(call)))),
        ("turns", |call| call.give(call.state().turn().finished[this(call).index()] as usize)),
    ],
    methods: &[&[
        ("rivals", |call| {
            call.give_list(call.state().order.seats_after(this(call)).filter(|&other| !spec(call).team.contains(other)))
        }),
        ("opposes", |call| call.give(call.runtime.schema().are_rivals(this(call), call.optional(0, Call::seat)?))),
        ("pile", |call| {
            call.give(Out::object(Tag::Pile, call.runtime.schema().pile_of(this(call), call.text(0)?)? as u32))
        }),
        ("cells", cells),
        ("holds", |call| {
            special(call).and_then(|(pile, word)| {
                call.give(call.seen(&call.state()).items(pile).is_some_and(|items| items.contains(&word)))
            })
        }),
        ("grant", |call| special(call).and_then(|(pile, word)| call.change(|state| state.piles.add(pile, word)))),
        ("spend", spend),
    ]],
    get: ("field", |call| Err(no_member(call, &SEAT, []))),
    own_metamethods: READ_ONLY,
};

fn this(call: &Call) -> Seat {
    Seat(call.this as u8)
}

fn spec<'a>(call: &Call<'a>) -> &'a SeatSpec {
    call.runtime.schema().seat(this(call))
}

fn cells(call: &Call) -> Result<Given> {
    let schema = call.runtime.schema();
    call.give_list(schema.regions[schema.region_of(this(call), call.text(0)?)?].cells.iter())
}

/// The seat's pile of special moves, and the one that the argument names.
fn special(call: &Call) -> Result<(PileId, Word)> {
    let rules = call.runtime.rules();
    let word = call.runtime.schema().words.intern(&rules.moves[rules.find_special(call.text(0)?)?].name)?;
    Ok((rules.special_piles[this(call).index()].held, word))
}

fn spend(call: &Call) -> Result<Given> {
    let (pile, word) = special(call)?;
    let taken = call.acting()?.piles.take(pile, Some(word));
    taken.map_or_else(
        || Err(Error::script(format!("{} holds no {} to spend", spec(call).name, call.text(0)?))),
        |_| Given::NOTHING,
    )
}
