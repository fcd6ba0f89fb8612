//! Seats.

use super::common::{no_member, refuse_assignment};
use crate::base::{Error, Result};
use crate::script::calls::convert;
use crate::script::raw::{Call, Class, Given, Out, Tag};
use crate::state::{Onlookers, PileId, Seat, SeatSpec, Slot, Value, Word};

pub const SEAT: Class = Class {
    tag: Tag::Seat,
    name: "seat",
    fields: &[
        ("name", |call| call.give(spec(call).name.as_str())),
        ("title", |call| call.give(spec(call).title.as_str())),
        ("vars", |call| call.give(Out::object(Tag::SeatVars, call.this))),
        ("forward", |call| call.give(Word::from(spec(call).forward))),
        ("far_row", |call| call.give(call.runtime.schema().grid.edge_row_number(spec(call).ahead))),
        ("back_row", |call| call.give(call.runtime.schema().grid.edge_row_number(spec(call).ahead.reversed()))),
        ("next", |call| call.give(call.state().order.seats_after(this(call)).next().unwrap_or(this(call)))),
        ("playing", |call| call.give(call.state().order.in_play().contains(this(call)))),
        ("credits", credits),
        ("turns", turns),
    ],
    methods: &[&[
        ("rivals", |call| {
            let team = call.state().teams().of(this(call));
            call.give_list(call.state().order.seats_after(this(call)).filter(|&other| !team.contains(other)))
        }),
        ("opposes", |call| call.give(call.state().teams().are_rivals(this(call), call.optional(0, Call::seat)?))),
        ("pile", |call| {
            call.give(Out::object(Tag::Pile, call.runtime.schema().pile_of(this(call), call.text(0)?)? as u32))
        }),
        ("cells", cells),
        ("holds", holds),
        ("grant", |call| special(call).and_then(|(pile, word)| call.change(|state| state.piles.add(pile, word)))),
        ("spend", spend),
    ]],
    get: ("field", |call| Err(no_member(call, &SEAT, []))),
    own_metamethods: &[("__newindex", set)],
};

fn this(call: &Call) -> Seat {
    Seat(call.this as u8)
}

fn spec<'a>(call: &Call<'a>) -> &'a SeatSpec {
    call.runtime.schema().seat(this(call))
}

/// While its postponed move is made, the turn in which it chose that is not yet over.
fn turns(call: &Call) -> Result<Given> {
    let is_postponed = call.runtime.postponed.get().is_some_and(|turn| turn.seat == this(call) && !turn.is_over);
    call.give(call.state().turn().finished[this(call).index()].saturating_sub(is_postponed.into()) as usize)
}

/// The credits that the seat began with, and the variable in which the shop counts what it has paid.
fn account<'a>(call: &Call<'a>) -> Result<(&'a Value, Slot)> {
    let paid = call.runtime.rules().shop.as_ref().map(|shop| Slot::Seat(this(call), shop.paid));
    let no_shop =
        || Error::script("seats have `credits` only in a game with a shop; `require \"lib.shop\"` brings one");
    call.runtime.rules().purse(this(call)).zip(paid).ok_or_else(no_shop)
}

fn credits(call: &Call) -> Result<Given> {
    let (purse, paid) = account(call)?;
    call.stop_trial_unless(|seen| seen.sees_var(paid))?;
    call.give(purse.minus(call.seen(&call.state()).var(paid)).as_ref())
}

fn set(call: &Call) -> Result<Given> {
    if call.args.get(0).text() != Some("credits") {
        return refuse_assignment(call);
    }
    let (purse, paid) = account(call)?;
    let given = call.args.get(1);
    let no_number = || Error::script(format!("`credits` must be a number, not {}", given.type_name()));
    let left = given.whole().map_or_else(|| convert::value(call.runtime, given).ok(), |whole| Some(Value::Int(whole)));
    let sum = left.and_then(|left| purse.minus(&left)).ok_or_else(no_number)?;
    call.change(|state| state.vars.set(paid, sum))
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

fn holds(call: &Call) -> Result<Given> {
    let (pile, word) = special(call)?;
    call.stop_trial_unless(|seen| seen.sees_pile(pile))?;
    call.give(call.seen(&call.state()).items(pile).is_some_and(|items| items.contains(&word)))
}

fn spend(call: &Call) -> Result<Given> {
    let (pile, word) = special(call)?;
    call.stop_trial_unless(|seen| seen.sees_pile(pile))?;
    let taken = call.acting()?.piles.take(pile, Some(word), Onlookers::BLIND);
    taken.map_or_else(
        || Err(Error::script(format!("{} holds no {} to spend", spec(call).name, call.text(0)?))),
        |_| Given::NOTHING,
    )
}
