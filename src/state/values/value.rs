//! What a variable can hold.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::board::Cell;
use crate::state::{PieceId, Seat, TableId};

/// A float with a total order, so that it can be a table's key.
#[derive(Clone, Copy, Debug)]
pub struct Real(pub f64);

impl Ord for Real {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Real {}

/// A Lua string that is not UTF-8. Scripts get it back as it was.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes {
    pub exact: Box<[u8]>,
    /// For people.
    pub legible: String,
}

/// The order of the variants is the order in which `pairs` visits keys.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Nil,
    Int(i64),
    Real(Real),
    Text(Arc<str>),
    Bytes(Arc<Bytes>),
    Bool(bool),
    Cell(Cell),
    Seat(Seat),
    Piece(PieceId),
    Table(TableId),
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Bytes(bytes) => Some(&bytes.legible),
            _ => None,
        }
    }

    pub fn whole(&self) -> Option<i64> {
        if let Self::Int(whole) = self { Some(*whole) } else { None }
    }

    /// As Lua's `-`; `None` unless both are numbers.
    pub fn minus(&self, other: &Self) -> Option<Self> {
        let real = |value: &Self| if let Self::Real(real) = value { Some(real.0) } else { Some(value.whole()? as f64) };
        Some(match self.whole().zip(other.whole()) {
            Some((ours, theirs)) => Self::Int(ours.wrapping_sub(theirs)),
            None => Self::Real(Real(real(self)? - real(other)?)),
        })
    }

    /// A number, string or truth value as Lua prints it.
    pub fn spell_plain(&self) -> String {
        match self {
            Self::Int(whole) => whole.to_string(),
            Self::Real(real) => format!("{:?}", real.0),
            Self::Text(text) => text.to_string(),
            Self::Bytes(bytes) => bytes.legible.clone(),
            Self::Bool(truth) => truth.to_string(),
            _ => "nil".into(),
        }
    }

    /// Reads what was typed after `KEY=`.
    pub fn parse(typed: &str) -> Self {
        match (typed, typed.parse(), typed.parse::<f64>()) {
            ("true", ..) => Self::Bool(true),
            ("false", ..) => Self::Bool(false),
            (_, Ok(whole), _) => Self::Int(whole),
            (_, _, Ok(real)) if real.is_finite() => Self::Real(Real(real)),
            _ => Self::Text(typed.into()),
        }
    }
}

/// A value whose tables are spelt out rather than kept in a position.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Plain(Value),
    Table(Vec<(Value, Data)>),
}

impl Data {
    pub const NIL: Self = Self::Plain(Value::Nil);

    pub fn text(text: &str) -> Self {
        Self::Plain(Value::Text(text.into()))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Table((1..).map(Value::Int).zip(items).collect())
    }

    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Table(fields.into_iter().map(|(name, data)| (Value::Text(name.into()), data)).collect())
    }

    /// Whether a table's keys are just 1, 2, 3 and so on.
    pub fn is_list(entries: &[(Value, Self)]) -> bool {
        entries.iter().zip(1..).all(|((key, _), index)| *key == Value::Int(index))
    }
}
