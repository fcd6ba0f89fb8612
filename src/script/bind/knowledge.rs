//! What seats know of a pile's items: showing one, passing one on, and ruling some in or out.

use crate::base::{Error, Result, text};
use crate::rules::ArgSort;
use crate::script::calls::convert;
use crate::script::raw::{Call, Given, Lent, Member, Object, Tag};
use crate::state::{Arg, Data, Onlookers, PileId, SeatSet, Value, Word};

pub const METHODS: &[Member] =
    &[("show", show), ("pass", pass), ("rule_out", rule_out), ("rule_in", rule_in), ("could_hold", could_hold)];

fn this(call: &Call) -> PileId {
    call.this as PileId
}

/// Who can tell that the present move takes this from the pile. Everybody can if the move names it there openly.
pub fn onlookers(call: &Call, wanted: Option<Word>) -> Onlookers {
    let current = call.runtime.current.borrow();
    let Some((action, mover)) = &*current else { return Onlookers::BLIND };
    let rule = call.runtime.rules().rule(action);
    if rule.secret {
        return Onlookers::Unaware;
    }
    let is_of_this_pile = |sort: &ArgSort| matches!(sort, ArgSort::Item(piles) if piles[mover.index()] == this(call));
    let mut open = rule.args.iter().zip(action.args()).filter(|(arg, _)| !arg.spec.secret);
    let is_named = open.any(|(arg, &value)| is_of_this_pile(&arg.spec.sort) && Some(value) == wanted.map(Arg::Word));
    Onlookers::Shown(if is_named { SeatSet::ALL } else { SeatSet::NONE })
}

fn describe_deed(call: &Call, item: Option<Word>, to: SeatSet) {
    call.runtime.deeds.describe(|deed| deed.revealed = Some((format!("{item:?}"), to)));
}

fn show(call: &Call) -> Result<Given> {
    let wanted = call.optional(0, Call::word)?;
    let to = call.audience(1)?;
    call.stop_trial_unless(|seen| seen.sees_pile(this(call)))?;
    let item = call.acting()?.piles.show(this(call), wanted, to);
    describe_deed(call, item, to);
    call.give(item)
}

fn pass(call: &Call) -> Result<Given> {
    let Some(Object { tag: Tag::Pile, id: to }) = call.args.object(0) else { return Err(call.wrong(0, "a pile")) };
    let wanted = call.optional(1, Call::word)?;
    let shown_to = match call.args.get(2) {
        Lent::Nil | Lent::Bool(false) => SeatSet::NONE,
        Lent::Bool(true) => SeatSet::ALL,
        _ => SeatSet::of(Some(call.seat(2)?)),
    };
    let onlookers = match onlookers(call, wanted) {
        Onlookers::Shown(seats) => Onlookers::Shown(seats.union(shown_to)),
        Onlookers::Unaware if shown_to.is_empty() => Onlookers::Unaware,
        Onlookers::Unaware => Onlookers::Shown(shown_to),
    };
    call.stop_trial_unless(|seen| seen.sees_pile(this(call)))?;
    let item = call.acting()?.piles.pass(this(call), to as PileId, wanted, onlookers);
    if !shown_to.is_empty() {
        describe_deed(call, item, shown_to);
    }
    call.give(item)
}

/// One item, or a list of them.
fn items(call: &Call) -> Result<Vec<Word>> {
    if matches!(call.args.get(0), Lent::Nil | Lent::Text(_) | Lent::Int(_)) {
        return Ok(vec![call.word(0)?]);
    }
    let word = |item: &Data| match item {
        Data::Plain(value @ (Value::Text(_) | Value::Int(_))) => {
            call.runtime.schema().words.intern(&value.spell_plain())
        }
        _ => Err(call.wrong(0, "an item or a list of items")),
    };
    convert::list(call.runtime, call.args.get(0), "the items")?.iter().map(word).collect()
}

/// The items and the audience of `rule_out` or `rule_in`, which says that the pile has some of them or has none.
fn fact(call: &Call, has_some: bool) -> Result<(Vec<Word>, SeatSet)> {
    let spec = &call.runtime.schema().piles[this(call)];
    let items = items(call)?;
    let to = call.audience(1)?;
    if !spec.counted {
        return Err(Error::script(format!("`{}` needs a pile that is `counted`, and {} is not", call.name, spec.name)));
    }
    call.may_act()?;
    call.stop_trial_unless(|seen| seen.sees_pile(this(call)))?;
    // The item is not named, since the error may be read by a seat that does not see the pile.
    if call.state().piles.items(this(call)).iter().any(|item| items.contains(item)) != has_some {
        let such = if has_some { "no such item" } else { "such an item" };
        return Err(Error::script(format!("`{}` must tell the truth, and {} has {such}", call.name, spec.name)));
    }
    call.runtime.guard.charge_changes(items.len())?;
    Ok((items, to))
}

fn rule_out(call: &Call) -> Result<Given> {
    let (items, to) = fact(call, false)?;
    call.reveal(to, |_| format!("none of {items:?}"), |state| state.piles.rule_out(this(call), &items, to))
}

fn rule_in(call: &Call) -> Result<Given> {
    let (items, to) = fact(call, true)?;
    let items = text::distinct(items);
    call.reveal(to, |_| format!("some of {items:?}"), |state| state.piles.rule_in(this(call), &items, to))
}

fn could_hold(call: &Call) -> Result<Given> {
    let item = call.word(0)?;
    call.stop_trial_unless(|seen| seen.sees_pile(this(call)))?;
    call.give(call.seen(&call.state()).could_hold(this(call), item))
}
