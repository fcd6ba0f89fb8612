//! Seats.

use super::{READ_ONLY, no_member};
use crate::base::{Error, Result};
use crate::lua::raw::{Call, Class, Given, Out, Tag};
use crate::state::{Direction, PileId, Seat, SeatSpec, Word};

pub const SEAT: Class = Class {
    tag: Tag::Seat,
    name: "seat",
    fields: &[
        ("name", |call| call.give(spec(call).name.as_str())),
        ("title", |call| call.give(spec(call).title.as_str())),
        ("vars", |call| call.give(Out::object(Tag::SeatVars, call.this))),
        ("forward", |call| call.give(Word::from(spec(call).forward))),
        ("far_row", |call| call.give(edge_row(call, Direction::NORTH))),
        ("back_row", |call| call.give(edge_row(call, Direction::SOUTH))),
        ("next", |call| call.give(call.state().seats_after(this(call)).next().unwrap_or(this(call)))),
        ("playing", |call| call.give(call.state().in_play().contains(this(call)))),
        ("turns", |call| call.give(call.state().turn().finished[this(call).index()] as usize)),
    ],
    methods: &[&[
        ("rivals", |call| {
            call.give_list(call.state().seats_after(this(call)).filter(|&other| !spec(call).team.contains(other)))
        }),
        ("opposes", |call| call.give(call.host.schema().are_rivals(this(call), call.optional(0, Call::seat)?))),
        ("pile", |call| {
            call.give(Out::object(Tag::Pile, call.host.schema().pile_of(this(call), call.text(0)?)? as u32))
        }),
        ("cells", cells),
        ("holds", |call| {
            special(call).and_then(|(pile, word)| {
                call.give(call.state().seen_items(call.viewer(), pile).is_some_and(|items| items.contains(&word)))
            })
        }),
        ("grant", |call| special(call).and_then(|(pile, word)| call.change(|state| state.add_item(pile, word)))),
        ("spend", spend),
    ]],
    get: ("field", |call| Err(no_member(call, &SEAT, []))),
    own_metamethods: READ_ONLY,
};

fn this(call: &Call) -> Seat {
    Seat(call.this as u8)
}

fn spec<'a>(call: &Call<'a>) -> &'a SeatSpec {
    call.host.schema().seat(this(call))
}

/// The top row if the seat faces that way, the bottom row if it faces the other, and nil if it faces sideways.
fn edge_row(call: &Call, towards_top: Direction) -> Option<i32> {
    let (grid, forward) = (&call.host.schema().grid, spec(call).forward);
    (forward.offset().0 == 0).then(|| grid.first_row + if forward == towards_top { grid.height - 1 } else { 0 })
}

fn cells(call: &Call) -> Result<Given> {
    let schema = call.host.schema();
    call.give_list(schema.regions[schema.region_of(this(call), call.text(0)?)?].cells.iter())
}

/// The seat's pile of special moves, and the one that the argument names.
fn special(call: &Call) -> Result<(PileId, Word)> {
    let rules = call.host.rules();
    let word = call.host.schema().words.intern(&rules.moves[rules.find_special(call.text(0)?)?].name)?;
    Ok((rules.special_piles[this(call).index()].0, word))
}

fn spend(call: &Call) -> Result<Given> {
    let (pile, word) = special(call)?;
    let taken = call.acting()?.take_item(pile, Some(word));
    taken.map_or_else(
        || Err(Error::script(format!("{} holds no {} to spend", spec(call).name, call.text(0)?))),
        |_| Given::NOTHING,
    )
}
