//! `game.vars`, `seat.vars`, and the tables inside variables, whose every write is journalled.

use crate::base::{Error, Result, text};
use crate::script::calls::convert;
use crate::script::raw::{Call, Class, Given, Lent, Object, Out, Tag};
use crate::state::{Seat, Slot, TableId, Value, VarSpec};

pub const GAME_VARS: Class = Class {
    tag: Tag::GameVars,
    name: "vars",
    fields: &[],
    methods: &[],
    get: ("vars", |call| read(call, game_slot(call)?)),
    own_metamethods: &[("__newindex", |call| write(call, game_slot(call)?))],
};

pub const SEAT_VARS: Class = Class {
    tag: Tag::SeatVars,
    get: ("vars", |call| read(call, seat_slot(call)?)),
    own_metamethods: &[("__newindex", |call| write(call, seat_slot(call)?))],
    ..GAME_VARS
};

pub const TABLE: Class = Class {
    tag: Tag::Table,
    name: "table",
    get: ("table", get_entry),
    own_metamethods: &[
        ("__newindex", set_entry),
        ("__len", |call| call.give(Out::Int(call.state().vars.table_len(table(call, call.this)?)))),
    ],
    ..GAME_VARS
};

/// Which of these variables the call's key names.
#[inline]
pub fn index_of(call: &Call, vars: &[VarSpec]) -> Option<usize> {
    let key = call.args.bytes(0)?;
    vars.iter().position(|var| var.name.as_bytes() == key)
}

#[inline]
fn declared(call: &Call, vars: &[VarSpec], declaration: &str) -> Result<usize> {
    index_of(call, vars).ok_or_else(|| {
        let name = text::clip(&call.show(0), 64);
        let suggestion = text::suggestion(&name, vars.iter().map(|var| &var.name));
        Error::script(format!(
            "there is no variable `{name}`{}",
            if suggestion.is_empty() { format!("; declare it in `{declaration} = {{ … }}`") } else { suggestion }
        ))
    })
}

fn game_slot(call: &Call) -> Result<Slot> {
    declared(call, &call.runtime.schema().vars, "vars").map(Slot::Game)
}

fn seat_slot(call: &Call) -> Result<Slot> {
    declared(call, &call.runtime.schema().seat_vars, "seat_vars").map(|index| Slot::Seat(Seat(call.this as u8), index))
}

#[inline]
pub fn read(call: &Call, slot: Slot) -> Result<Given> {
    call.stop_trial_unless(|seen| seen.sees_var(slot))?;
    call.give(call.seen(&call.state()).var(slot))
}

#[inline]
pub fn write(call: &Call, slot: Slot) -> Result<Given> {
    let data = convert::data(call.runtime, call.args.get(1))?;
    call.change(|state| state.vars.assign(slot, &data))
}

fn table(call: &Call, id: u32) -> Result<TableId> {
    Some(TableId(id)).filter(|&table| call.state().vars.has_table(table)).ok_or_else(convert::stale)
}

fn get_entry(call: &Call) -> Result<Given> {
    if call.args.is_nil(0) {
        return call.give(Out::Nil);
    }
    let table = table(call, call.this)?;
    let key = convert::key(call.runtime, call.args.get(0))?;
    call.give(call.state().vars.entry(table, &key))
}

fn set_entry(call: &Call) -> Result<Given> {
    let table = table(call, call.this)?;
    let key = convert::key(call.runtime, call.args.get(0))?;
    let data = convert::data(call.runtime, call.args.get(1))?;
    call.runtime.guard.charge_changes(2)?;
    call.change(|state| state.vars.assign_entry(table, key, &data))
}

/// `next` for a variable's table or a set of variables.
pub fn next_entry(call: &Call) -> Result<Given> {
    let state = call.state();
    let after = call.optional(1, |call, index| convert::key(call.runtime, call.args.get(index)))?.unwrap_or(Value::Nil);
    let (vars, slot): (_, &dyn Fn(usize) -> Slot) = match call.args.get(0) {
        Lent::Object(Object { tag: Tag::Table, id }) => {
            return state
                .vars
                .entry_after(table(call, id)?, &after)
                .map_or_else(|| call.give(Out::Nil), |(key, value)| call.give_all(&[key.into(), value.into()]));
        }
        Lent::Object(Object { tag: Tag::GameVars, .. }) => (&state.schema.vars, &Slot::Game),
        Lent::Object(Object { tag: Tag::SeatVars, id }) => {
            (&state.schema.seat_vars, &move |index| Slot::Seat(Seat(id as u8), index))
        }
        other => return Err(Error::script(format!("{} has no entries to visit", other.type_name()))),
    };
    call.stop_trial_unless(|seen| (0..vars.len()).all(|index| seen.sees_var(slot(index))))?;
    let entries = vars.iter().enumerate().map(|(index, var)| (var.name.as_str(), call.seen(&state).var(slot(index))));
    let next = entries
        .filter(|(name, value)| Some(*name) > after.text() && **value != Value::Nil)
        .min_by_key(|(name, _)| *name);
    next.map_or_else(|| call.give(Out::Nil), |(name, value)| call.give_all(&[name.into(), value.into()]))
}
