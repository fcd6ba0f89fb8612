//! Variables, cells and seats as `[start]` writes them, and reading those again.

use crate::base::{Result, text};
use crate::board::Cell;
use crate::state::{Data, EdgeSort, KindId, PieceId, Schema, Seat, SeatSet, State, Value, placing};
use crate::variant::toml_file::{self, quoted};
use crate::variant::{Item, Node};

pub const EDGE_SORTS: [(&str, EdgeSort); 2] = [("wall", EdgeSort::Wall), ("link", EdgeSort::Link)];
const NOBODY: &str = "none";
const EVERYBODY: &str = "all";

pub fn read_cell(schema: &Schema, node: &Node) -> Result<Cell> {
    schema.grid.parse(node.text()?.trim()).map_err(|why| node.error(why))
}

/// `c3` is the top piece of that cell, and `c3:1` the lowest.
pub fn piece_on(state: &State, node: &Node) -> Result<PieceId> {
    let (name, level) = node.text()?.split_once(':').unzip();
    let cell = state.grid().parse(name.unwrap_or(node.text()?).trim()).map_err(|why| node.error(why))?;
    let stack = state.pieces.stack(cell);
    let at_level = |level: &str| stack.get(level.trim().parse::<usize>().ok()?.checked_sub(1)?);
    let missing = || match level {
        Some(_) => node.error(format!("{} has only {}", state.grid().name(cell), text::count(stack.len(), "piece"))),
        None => node.mismatch("a cell that has a piece"),
    };
    level.map_or(stack.last(), at_level).copied().ok_or_else(missing)
}

/// What [`piece_on`] reads as this piece; `None` if it has left the board.
pub fn place_of(state: &State, id: PieceId) -> Option<String> {
    let cell = state.pieces[id].cell?;
    let name = state.grid().name(cell);
    let level = state.pieces.stack(cell).iter().position(|&other| other == id)? + 1;
    Some(if state.pieces.at(cell) == Some(id) { name } else { format!("{name}:{level}") })
}

pub fn read_seat(schema: &Schema, node: &Node) -> Result<Seat> {
    schema.find_seat(node.text()?).map_err(|error| node.blame(error))
}

pub fn read_kind(schema: &Schema, node: &Node) -> Result<KindId> {
    schema.find_kind(node.text()?).map_err(|error| node.blame(error))
}

pub fn read_owner(schema: &Schema, node: &Node) -> Result<Option<Seat>> {
    if text::fold(node.text()?) == NOBODY { Ok(None) } else { read_seat(schema, node).map(Some) }
}

pub fn owner_name(schema: &Schema, owner: Option<Seat>) -> &str {
    owner.map_or(NOBODY, |seat| &schema.seat(seat).name)
}

pub fn read_seats(schema: &Schema, node: &Node) -> Result<SeatSet> {
    if node.text().is_ok_and(|word| text::fold(word) == EVERYBODY) {
        return Ok(SeatSet::ALL);
    }
    node.each().iter().map(|seat| read_seat(schema, seat)).collect()
}

pub fn write_seats(schema: &Schema, seats: SeatSet) -> String {
    if seats == SeatSet::ALL {
        return quoted(EVERYBODY);
    }
    toml_file::list(schema.all_seats().iter().filter(|&seat| seats.contains(seat)).map(|seat| &schema.seat(seat).name))
}

/// A table with one of these keys stands for something that TOML has no word for.
fn read_tagged(state: &mut State, tag: &str, node: &Node) -> Result<Option<Data>> {
    let schema = state.schema.clone();
    let value = match (tag, node.each()) {
        ("nil", _) => Value::Nil,
        ("cell", _) => Value::Cell(read_cell(&schema, node)?),
        ("seat", _) => Value::Seat(read_seat(&schema, node)?),
        ("piece", _) => Value::Piece(piece_on(state, node)?),
        ("fallen", [owner, kind]) => {
            Value::Piece(placing::add_fallen(state, read_owner(&schema, owner)?, read_kind(&schema, kind)?))
        }
        ("entries", pairs) => {
            return pairs.iter().map(|pair| read_entry(state, pair)).collect::<Result<_>>().map(Data::Table).map(Some);
        }
        _ => return Ok(None),
    };
    Ok(Some(Data::Plain(value)))
}

fn read_entry(state: &mut State, pair: &Node) -> Result<(Value, Data)> {
    let [key, item] = pair.each() else { return Err(pair.mismatch("pairs of a key and a value")) };
    match read(state, key)? {
        Data::Plain(key) if key != Value::Nil => Ok((key, read(state, item)?)),
        _ => Err(key.error("a key cannot be nil or a table")),
    }
}

/// The pieces must stand on the board already.
pub fn read(state: &mut State, node: &Node) -> Result<Data> {
    let Item::Table(list, named) = &node.item else { return node.data() };
    if let [(tag, inner)] = &named[..]
        && let Some(tagged) = read_tagged(state, tag, inner)?
    {
        return Ok(tagged);
    }
    let keys = (1..).map(Value::Int).zip(list);
    let keys = keys.chain(named.iter().map(|(key, item)| (Value::Text(key.as_str().into()), item)));
    keys.map(|(key, item)| Ok((key, read(state, item)?))).collect::<Result<_>>().map(Data::Table)
}

fn write_value(state: &State, value: &Value) -> String {
    let schema = &state.schema;
    match value {
        Value::Nil => "{ nil = true }".into(),
        Value::Int(_) | Value::Bool(_) => value.spell_plain(),
        Value::Real(_) => value.spell_plain().to_lowercase(),
        Value::Text(_) | Value::Bytes(_) => quoted(&value.spell_plain()),
        Value::Cell(cell) => format!("{{ cell = {} }}", quoted(&schema.grid.name(*cell))),
        Value::Seat(seat) => format!("{{ seat = {} }}", quoted(&schema.seat(*seat).name)),
        Value::Piece(id) => {
            let piece = &state.pieces[*id];
            match place_of(state, *id) {
                Some(place) => format!("{{ piece = {} }}", quoted(&place)),
                None => {
                    let names = [owner_name(schema, piece.owner), &schema.kind(piece.kind).name];
                    format!("{{ fallen = {} }}", toml_file::list(names))
                }
            }
        }
        Value::Table(_) => write(state, &state.vars.export(value)),
    }
}

pub fn write(state: &State, data: &Data) -> String {
    match data {
        Data::Plain(value) => write_value(state, value),
        Data::Table(entries) if Data::is_list(entries) => {
            format!("[{}]", text::join(entries.iter().map(|(_, item)| write(state, item)), ", "))
        }
        Data::Table(entries) => {
            let pair = |(key, item): &(Value, Data)| format!("[{}, {}]", write_value(state, key), write(state, item));
            format!("{{ entries = [{}] }}", text::join(entries.iter().map(pair), ", "))
        }
    }
}
