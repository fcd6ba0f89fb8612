//! Lua values as the core's values, within bounds: a script's tables may be huge or cyclic.

use std::borrow::Cow;
use std::sync::Arc;

use super::access::Power;
use crate::base::{Error, Result};
use crate::board::Cell;
use crate::script::errors::doubts::Doubt;
use crate::script::raw::{Lent, Object, Tag};
use crate::script::{Runtime, cost};
use crate::state::{Bytes, Data, PieceId, Real, Seat, TableId, Value};

pub const DEEPEST_TABLE: usize = 32;
const LARGEST_TABLE: usize = 1_000_000;

pub fn too_deep() -> Error {
    Error::limit(format!("a table is nested more than {DEEPEST_TABLE} deep, or contains itself"))
}

/// Counts one more entry against the room left.
pub fn make_room(room: &mut usize) -> Result<()> {
    *room = room.checked_sub(1).ok_or_else(|| Error::limit("a table has too many entries"))?;
    Ok(())
}

/// A piece or table from before an undo may be gone.
pub fn stale() -> Error {
    Error::script("this value is from another moment of the game; keep state in `game.vars`, not in a local")
}

/// Anything but a plain table.
#[inline]
pub fn value(runtime: &Runtime, lent: Lent) -> Result<Value> {
    Ok(match lent {
        Lent::Nil => Value::Nil,
        Lent::Bool(truth) => Value::Bool(truth),
        Lent::Int(whole) => Value::Int(whole),
        Lent::Real(real) => Value::Real(Real(real)),
        Lent::Text(bytes) => string(runtime, bytes)?,
        Lent::Object(Object { tag: Tag::Cell, id }) => Value::Cell(Cell(id)),
        Lent::Object(Object { tag: Tag::Seat, id }) => Value::Seat(Seat(id as u8)),
        Lent::Object(Object { tag: Tag::Piece, id }) if runtime.state().pieces.has(PieceId(id)) => {
            Value::Piece(PieceId(id))
        }
        Lent::Object(Object { tag: Tag::Table, id }) if runtime.state().vars.has_table(TableId(id)) => {
            Value::Table(TableId(id))
        }
        Lent::Object(Object { tag: Tag::Piece | Tag::Table, .. }) => return Err(stale()),
        other => {
            let kept = "numbers, strings, booleans, cells, seats, pieces and tables of them";
            return Err(Error::script(format!("a variable cannot hold {}, only {kept}", other.type_name())));
        }
    })
}

fn string(runtime: &Runtime, bytes: &[u8]) -> Result<Value> {
    runtime.guard.charge(bytes.len())?;
    Ok(match String::from_utf8_lossy(bytes) {
        Cow::Borrowed(text) => {
            // A string that is known already is shared, which keeps such things as directions in the cache.
            let words = (text.len() <= 16 && runtime.is_loaded()).then(|| &runtime.schema().words);
            Value::Text(words.and_then(|words| Some(words.text(words.find(text)?))).unwrap_or_else(|| text.into()))
        }
        Cow::Owned(legible) if runtime.quirks.replaces_bytes => Value::Text(legible.into()),
        Cow::Owned(legible) => Value::Bytes(Arc::new(Bytes { exact: bytes.into(), legible })),
    })
}

pub fn key(runtime: &Runtime, lent: Lent) -> Result<Value> {
    match (lent.whole(), lent) {
        (Some(whole), _) => Ok(Value::Int(whole)),
        (_, Lent::Nil | Lent::Table(_) | Lent::Object(Object { tag: Tag::Table, .. })) => {
            Err(Error::script(format!("{} cannot be a key in a variable's table", lent.type_name())))
        }
        (_, Lent::Real(real)) if real.is_nan() => Err(Error::script("NaN cannot be a key")),
        _ => value(runtime, lent),
    }
}

/// A copy of a plain table, with its keys in order; any other value as it is.
#[inline]
pub fn data(runtime: &Runtime, lent: Lent) -> Result<Data> {
    if let Lent::Table(_) = lent {
        let mut room = LARGEST_TABLE;
        data_within(runtime, lent, DEEPEST_TABLE, &mut room)
    } else {
        value(runtime, lent).map(Data::Plain)
    }
}

fn data_within(runtime: &Runtime, lent: Lent, depth: usize, room: &mut usize) -> Result<Data> {
    let Lent::Table(table) = lent else { return value(runtime, lent).map(Data::Plain) };
    if table.has_own_metatable()? && runtime.access.get().power == Power::Act {
        runtime.doubts.note(Doubt::MetatableDropped, runtime.running_place().as_ref());
    }
    let depth = depth.checked_sub(1).ok_or_else(too_deep)?;
    let mut entries = Vec::new();
    table.each_entry(|name, item| {
        make_room(room)?;
        entries.push((key(runtime, name)?, data_within(runtime, item, depth, room)?));
        Ok(())
    })?;
    runtime.guard.charge_changes(entries.len() + 1)?;
    runtime.meter.add((1 + entries.len()) * cost::ENTRY);
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(Data::Table(entries))
}

/// As `data`, with a variable's table spelt out too.
pub fn exported(runtime: &Runtime, lent: Lent) -> Result<Data> {
    Ok(match data(runtime, lent)? {
        Data::Plain(table @ Value::Table(_)) => runtime.state().vars.export(&table),
        other => other,
    })
}

/// The items of a list, whether it is a plain table or a variable's. Nil is an empty list.
pub fn list(runtime: &Runtime, lent: Lent, what: &str) -> Result<Vec<Data>> {
    let data = exported(runtime, lent)?;
    match data {
        Data::Plain(Value::Nil) => Ok(Vec::new()),
        Data::Table(entries) if Data::is_list(&entries) => Ok(entries.into_iter().map(|(_, item)| item).collect()),
        _ => Err(Error::script(format!(
            "{what} must be a list, not {}",
            if let Data::Table(_) = data { "a table with named keys or gaps" } else { lent.type_name() }
        ))),
    }
}

/// A cell, or its name; `None` for any other value.
pub fn cell(runtime: &Runtime, value: &Value) -> Result<Option<Cell>> {
    match value {
        Value::Cell(cell) => Ok(Some(*cell)),
        Value::Text(name) => runtime.schema().grid.parse(name).map(Some).map_err(Error::script),
        _ => Ok(None),
    }
}

/// The cells that a table holds, by their indexes. It may have gaps, as where `cell:step` has left the board.
pub fn cells(runtime: &Runtime, lent: Lent, what: &str) -> Result<Vec<Cell>> {
    let cell =
        |value: &Value| cell(runtime, value)?.ok_or_else(|| Error::script(format!("{what} must be a list of cells")));
    let Lent::Table(table) = lent else {
        let plain = |item: &Data| cell(if let Data::Plain(value) = item { value } else { &Value::Nil });
        return list(runtime, lent, what)?.iter().map(plain).collect();
    };
    let mut cells = Vec::new();
    table.each_entry(|index, item| {
        let item = value(runtime, item).unwrap_or(Value::Nil);
        cells.push((index.whole(), cell(&item)?));
        Ok(())
    })?;
    runtime.meter.add(cells.len() * cost::ITEM);
    // Lua visits a table in an order that depends on how it was filled.
    cells.sort_unstable();
    Ok(cells.into_iter().map(|(_, cell)| cell).collect())
}
