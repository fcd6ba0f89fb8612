//! Piles.

use super::common::{READ_ONLY, no_member};
use super::knowledge;
use crate::base::Result;
use crate::script::raw::{Call, Class, Given, Object, Tag};
use crate::state::{PileId, Visibility};

pub const PILE: Class = Class {
    tag: Tag::Pile,
    name: "pile",
    fields: &[
        ("name", |call| call.give(call.runtime.schema().piles[this(call)].name.as_str())),
        ("open", |call| call.give(call.runtime.schema().piles[this(call)].visible == Visibility::All)),
        ("empty", |call| {
            call.stop_trial_unless(|seen| seen.can_tell_if_exhausted(this(call)))?;
            call.give(call.seen(&call.state()).seems_exhausted(this(call)))
        }),
    ],
    methods: &[
        knowledge::METHODS,
        &[
            ("items", |call| {
                call.stop_trial_unless(|seen| seen.sees_pile(this(call)))?;
                call.give_list(call.seen(&call.state()).items(this(call)).unwrap_or_default().iter().copied())
            }),
            ("count", count),
            ("add", add),
            ("take", take),
            ("clear", |call| {
                rewrite(call)?;
                call.change(|state| state.piles.set_items(this(call), Vec::new()))
            }),
            ("shuffle", shuffle),
            ("reveal", reveal),
            ("known_to", |call| call.give(call.state().piles.audience(this(call)).contains(call.seat(0)?))),
            ("hide", hide),
        ],
    ],
    get: ("field", |call| Err(no_member(call, &PILE, []))),
    own_metamethods: READ_ONLY,
};

fn this(call: &Call) -> PileId {
    call.this as PileId
}

/// Charges for a change to the whole pile.
fn rewrite(call: &Call) -> Result<()> {
    call.runtime.guard.charge_changes(call.state().piles.items(this(call)).len() + 1)
}

fn count(call: &Call) -> Result<Given> {
    let wanted = call.optional(0, Call::word)?;
    let state = call.state();
    let is_size_shown = wanted.is_none() && state.schema.piles[this(call)].counted;
    call.stop_trial_unless(|seen| is_size_shown || seen.sees_pile(this(call)))?;
    let items = call.seen(&state).items(this(call)).unwrap_or_default();
    call.give(wanted.map_or(items.len(), |wanted| items.iter().filter(|&&item| item == wanted).count()))
}

fn add(call: &Call) -> Result<Given> {
    let Some(Object { tag: Tag::Piece, .. }) = call.args.object(0) else {
        return call.word(0).and_then(|item| call.change(|state| state.piles.add(this(call), item)));
    };
    let piece = call.piece(0)?;
    call.stop_trial_unless(|seen| seen.knows_truth_of(piece))?;
    call.change(|state| {
        state.piles.add(this(call), state.schema.kind(state.pieces[piece].kind).word);
        state.pieces.change(piece, |piece| piece.cell = None);
    })
}

fn take(call: &Call) -> Result<Given> {
    let wanted = call.optional(0, Call::word)?;
    call.stop_trial_unless(|seen| seen.sees_pile(this(call)))?;
    let taken = call.acting()?.piles.take(this(call), wanted, knowledge::onlookers(call, wanted));
    call.give(taken)
}

fn shuffle(call: &Call) -> Result<Given> {
    rewrite(call)?;
    call.rolling()?.shuffle(this(call));
    Given::NOTHING
}

fn reveal(call: &Call) -> Result<Given> {
    let to = call.audience(0)?;
    rewrite(call)?;
    call.reveal(to, |state| format!("{:?}", state.piles.items(this(call))), |state| state.piles.reveal(this(call), to))
}

/// Makes the pile as secret as it was declared.
fn hide(call: &Call) -> Result<Given> {
    let declared = call.runtime.schema().piles[this(call)].audience();
    rewrite(call)?;
    call.change(|state| state.piles.set_audience(this(call), declared))
}
