//! Piles.

use super::{READ_ONLY, no_member};
use crate::base::Result;
use crate::lua::raw::{Call, Class, Given, Tag};
use crate::state::{PileId, SeatSet, Visibility};

pub const PILE: Class = Class {
    tag: Tag::Pile,
    name: "pile",
    fields: &[
        ("name", |call| call.give(call.host.schema().piles[this(call)].name.as_str())),
        ("open", |call| call.give(call.host.schema().piles[this(call)].visible == Visibility::All)),
        ("empty", |call| call.give(call.state().seems_exhausted(call.viewer(), this(call)))),
    ],
    methods: &[&[
        ("items", |call| {
            call.give_list(call.state().seen_items(call.viewer(), this(call)).unwrap_or_default().iter().copied())
        }),
        ("count", count),
        ("add", |call| call.word(0).and_then(|item| call.change(|state| state.add_item(this(call), item)))),
        ("take", take),
        ("clear", |call| rewrite(call).and_then(|()| call.change(|state| state.set_items(this(call), Vec::new())))),
        ("shuffle", |call| rewrite(call).and_then(|()| call.change(|state| state.shuffle(this(call))))),
        ("reveal", reveal),
        ("known_to", |call| call.give(call.state().sees_pile(Some(call.seat(0)?), this(call)))),
        ("hide", |call| rewrite(call).and_then(|()| call.change(|state| state.hide_pile(this(call))))),
    ]],
    get: ("field", |call| Err(no_member(call, &PILE, []))),
    own_metamethods: READ_ONLY,
};

fn this(call: &Call) -> PileId {
    call.this as PileId
}

/// Charges for a change that journals the whole pile.
fn rewrite(call: &Call) -> Result<()> {
    call.host.guard.charge_changes(call.state().items(this(call)).len() + 1)
}

fn count(call: &Call) -> Result<Given> {
    let (wanted, state) = (call.optional(0, Call::word)?, call.state());
    let items = state.seen_items(call.viewer(), this(call)).unwrap_or_default();
    call.give(wanted.map_or(items.len(), |wanted| items.iter().filter(|&&item| item == wanted).count()))
}

fn take(call: &Call) -> Result<Given> {
    let wanted = call.optional(0, Call::word)?;
    let taken = call.acting()?.take_item(this(call), wanted);
    call.give(taken)
}

fn reveal(call: &Call) -> Result<Given> {
    let to = SeatSet::audience(call.optional(0, Call::seat)?);
    rewrite(call)?;
    call.change(|state| state.reveal_pile(this(call), to))
}
