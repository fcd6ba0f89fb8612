//! Lua values as the core's values and back, within bounds: a script's tables may be huge or cyclic.

use super::Host;
use super::raw::{Lent, Object, OnStack, Out, Tag};
use crate::base::{Error, Place, Result};
use crate::state::{Arg, Cell, Data, PieceId, Real, Seat, TableId, Value, Word};
use crate::variant::{Item, Node};

const DEEPEST_TABLE: usize = 32;
const LARGEST_TABLE: usize = 1_000_000;
const LARGEST_DECLARATION: usize = 100_000;

impl<'a> From<&'a Value> for Out<'a> {
    #[inline]
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Nil => Self::Nil,
            Value::Int(whole) => Self::Int(*whole),
            Value::Real(real) => Self::Real(real.0),
            Value::Text(text) => Self::Bytes(text.as_bytes()),
            Value::Bool(truth) => Self::Bool(*truth),
            Value::Cell(cell) => (*cell).into(),
            Value::Seat(seat) => (*seat).into(),
            Value::Piece(piece) => (*piece).into(),
            Value::Table(table) => Self::object(Tag::Table, table.0),
        }
    }
}

macro_rules! out_from {
    ($($value:ident: $source:ty => $out:expr;)*) => {$(
        impl<'a> From<$source> for Out<'a> {
            #[inline]
            fn from($value: $source) -> Self {
                $out
            }
        }
    )*};
}

out_from! {
    cell: Cell => Self::object(Tag::Cell, cell.0);
    seat: Seat => Self::object(Tag::Seat, seat.0.into());
    piece: PieceId => Self::object(Tag::Piece, piece.0);
    word: Word => Self::Word(word);
    truth: bool => Self::Bool(truth);
    whole: i32 => Self::Int(whole.into());
    count: usize => Self::Int(count as i64);
    text: &'a str => Self::Bytes(text.as_bytes());
    data: &'a Data => Self::Data(data);
    arg: Arg => match arg {
        Arg::Absent => Self::Nil,
        Arg::Cell(cell) => cell.into(),
        Arg::Seat(seat) => seat.into(),
        Arg::Number(number) => number.into(),
        Arg::Word(word) => word.into(),
    };
    lent: Lent<'a> => match lent {
        Lent::Nil | Lent::Other => Self::Nil,
        Lent::Bool(truth) => Self::Bool(truth),
        Lent::Int(whole) => Self::Int(whole),
        Lent::Real(real) => Self::Real(real),
        Lent::Text(bytes) => Self::Bytes(bytes),
        Lent::Object(object) => Self::Object(object),
        Lent::Table(value) | Lent::Function(value) => Self::Lent(value),
    };
}

impl<'a, T: Into<Out<'a>>> From<Option<T>> for Out<'a> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}

impl<'a> Lent<'a> {
    pub fn type_name(self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Bool(_) => "a boolean",
            Self::Int(_) | Self::Real(_) => "a number",
            Self::Text(_) => "a string",
            Self::Function(_) => "a function",
            Self::Object(Object { tag: Tag::Game, .. }) => "the game",
            Self::Object(Object { tag: Tag::Cell, .. }) => "a cell",
            Self::Object(Object { tag: Tag::Seat, .. }) => "a seat",
            Self::Object(Object { tag: Tag::Piece, .. }) => "a piece",
            Self::Object(Object { tag: Tag::Pile, .. }) => "a pile",
            Self::Object(Object { tag: Tag::GameVars | Tag::SeatVars, .. }) => "a set of variables",
            Self::Object(_) | Self::Table(_) | Self::Other => "a table",
        }
    }

    pub fn is_true(self) -> bool {
        !matches!(self, Self::Nil | Self::Bool(false))
    }

    #[inline]
    pub fn text(self) -> Option<&'a str> {
        if let Self::Text(bytes) = self { str::from_utf8(bytes).ok() } else { None }
    }

    #[inline]
    pub fn whole(self) -> Option<i64> {
        match self {
            Self::Int(whole) => Some(whole),
            Self::Real(real) if real.fract() == 0.0 && real.abs() < 9e18 => Some(real as i64),
            _ => None,
        }
    }
}

fn too_deep() -> Error {
    Error::limit(format!("a table is nested more than {DEEPEST_TABLE} deep, or contains itself"))
}

/// Counts one more entry against the room left.
fn make_room(room: &mut usize) -> Result<()> {
    *room = room.checked_sub(1).ok_or_else(|| Error::limit("a table has too many entries"))?;
    Ok(())
}

impl Host {
    /// A piece or table from before an undo may be gone.
    pub(super) fn stale() -> Error {
        Error::script("this value is from another moment of the game; keep state in `game.vars`, not in a local")
    }

    /// Anything but a plain table.
    #[inline]
    pub(super) fn value(&self, lent: Lent) -> Result<Value> {
        Ok(match lent {
            Lent::Nil => Value::Nil,
            Lent::Bool(truth) => Value::Bool(truth),
            Lent::Int(whole) => Value::Int(whole),
            Lent::Real(real) => Value::Real(Real(real)),
            Lent::Text(bytes) => {
                self.guard.charge(bytes.len())?;
                // A string that is known already is shared, which keeps such things as directions in the cache.
                let words = (bytes.len() <= 16 && self.is_loaded()).then(|| &self.schema().words);
                let known = words.and_then(|words| Some(words.text(words.find(lent.text()?)?)));
                Value::Text(known.unwrap_or_else(|| String::from_utf8_lossy(bytes).into()))
            }
            Lent::Object(Object { tag: Tag::Cell, id }) => Value::Cell(Cell(id)),
            Lent::Object(Object { tag: Tag::Seat, id }) => Value::Seat(Seat(id as u8)),
            Lent::Object(Object { tag: Tag::Piece, id }) if self.state().has_piece(PieceId(id)) => {
                Value::Piece(PieceId(id))
            }
            Lent::Object(Object { tag: Tag::Table, id }) if self.state().has_table(TableId(id)) => {
                Value::Table(TableId(id))
            }
            Lent::Object(Object { tag: Tag::Piece | Tag::Table, .. }) => return Err(Self::stale()),
            other => {
                let kept = "numbers, strings, booleans, cells, seats, pieces and tables of them";
                return Err(Error::script(format!("a variable cannot hold {}, only {kept}", other.type_name())));
            }
        })
    }

    pub(super) fn key(&self, lent: Lent) -> Result<Value> {
        match (lent.whole(), lent) {
            (Some(whole), _) => Ok(Value::Int(whole)),
            (_, Lent::Nil | Lent::Table(_) | Lent::Object(Object { tag: Tag::Table, .. })) => {
                Err(Error::script(format!("{} cannot be a key in a variable's table", lent.type_name())))
            }
            (_, Lent::Real(real)) if real.is_nan() => Err(Error::script("NaN cannot be a key")),
            _ => self.value(lent),
        }
    }

    /// A copy of a plain table, with its keys in order; any other value as it is.
    #[inline]
    pub(super) fn data(&self, lent: Lent) -> Result<Data> {
        if let Lent::Table(_) = lent {
            self.data_within(lent, DEEPEST_TABLE, &mut { LARGEST_TABLE })
        } else {
            self.value(lent).map(Data::Plain)
        }
    }

    fn data_within(&self, lent: Lent, depth: usize, room: &mut usize) -> Result<Data> {
        let Lent::Table(table) = lent else { return self.value(lent).map(Data::Plain) };
        let (depth, mut entries) = (depth.checked_sub(1).ok_or_else(too_deep)?, Vec::new());
        table.each_entry(|key, value| {
            make_room(room)?;
            entries.push((self.key(key)?, self.data_within(value, depth, room)?));
            Ok(())
        })?;
        self.guard.charge_changes(entries.len() + 1)?;
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(Data::Table(entries))
    }

    /// As `data`, with a variable's table spelt out too.
    pub(super) fn exported(&self, lent: Lent) -> Result<Data> {
        Ok(match self.data(lent)? {
            Data::Plain(table @ Value::Table(_)) => self.state().export(&table),
            other => other,
        })
    }

    /// The items of a list, whether it is a plain table or a variable's. Nil is an empty list.
    pub(super) fn list(&self, lent: Lent, what: &str) -> Result<Vec<Data>> {
        let data = self.exported(lent)?;
        match data {
            Data::Plain(Value::Nil) => Ok(Vec::new()),
            Data::Table(entries) if Data::is_list(&entries) => Ok(entries.into_iter().map(|(_, item)| item).collect()),
            _ => Err(Error::script(format!(
                "{what} must be a list, not {}",
                if let Data::Table(_) = data { "a table with named keys or gaps" } else { lent.type_name() }
            ))),
        }
    }

    /// A declaration's table as nodes, each on the line where its key seems to be.
    pub(super) fn node(&self, lent: Lent, key: &str, place: Option<Place>) -> Result<Node> {
        let text = place.as_ref().map(|place| place.text.clone()).unwrap_or_default();
        let reader = &mut NodeReader { host: self, lines: text.lines().collect(), room: LARGEST_DECLARATION };
        reader.read(lent, key, place, 0)
    }
}

struct NodeReader<'a> {
    host: &'a Host,
    lines: Vec<&'a str>,
    room: usize,
}

impl NodeReader<'_> {
    fn read(&mut self, lent: Lent, key: &str, place: Option<Place>, depth: usize) -> Result<Node> {
        make_room(&mut self.room)?;
        let item = match lent {
            Lent::Function(function) => Item::Function(function.keep()?.0),
            Lent::Table(_) if depth >= DEEPEST_TABLE => return Err(too_deep()),
            Lent::Table(table) => self.read_table(table, key, place.as_ref(), depth)?,
            _ => Item::Plain(self.host.value(lent)?),
        };
        Ok(Node { item, key: key.into(), place })
    }

    fn read_table(&mut self, table: OnStack, own_key: &str, place: Option<&Place>, depth: usize) -> Result<Item> {
        let (mut list, mut named) = (Vec::new(), Vec::new());
        table.each_entry(|key, value| {
            match (key, key.text()) {
                (Lent::Int(index), _) => list.push((index, self.read(value, own_key, place.cloned(), depth + 1)?)),
                (_, Some(key)) => {
                    let place = place.map(|place| {
                        if depth < 2 && named.len() < 100 { self.line_of(key, place) } else { place.clone() }
                    });
                    self.host.guard.charge(key.len())?;
                    named.push((key.to_owned(), self.read(value, key, place, depth + 1)?));
                }
                _ => return Err(Error::script(format!("`{own_key}` has {} for a key", key.type_name()))),
            }
            Ok(())
        })?;
        list.sort_by_key(|(index, _)| *index);
        if !list.iter().map(|(index, _)| *index).eq(1..=list.len() as i64) {
            return Err(Error::script(format!("the list `{own_key}` has a gap; is one of its items nil?")));
        }
        named.sort_by_cached_key(|(key, node): &(String, Node)| {
            (node.place.as_ref().map(|place| place.line), key.clone())
        });
        Ok(Item::Table(list.into_iter().map(|(_, node)| node).collect(), named))
    }

    /// The first line from `start` on that assigns to the key.
    fn line_of(&self, key: &str, start: &Place) -> Place {
        let assigns = |line: &&str| {
            line.match_indices(key).take(8).any(|(at, _)| {
                let after = line[at + key.len()..].trim_start_matches(['"', ']', ' ', '\t']);
                !line[..at].ends_with(|letter: char| letter.is_alphanumeric() || "_.".contains(letter))
                    && after.starts_with('=')
                    && !after.starts_with("==")
            })
        };
        let nearby = self.lines.iter().skip(start.line.saturating_sub(1)).take(200).copied();
        start.at_line(
            start.line + nearby.take_while(|line| line.len() < 1000).position(|line| assigns(&line)).unwrap_or(0),
        )
    }
}
