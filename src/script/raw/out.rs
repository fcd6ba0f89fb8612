//! Values on their way to Lua.

use super::{Kept, Lent, Object, OnStack, Tag};
use crate::board::Cell;
use crate::rules::Callback;
use crate::state::{Arg, Data, PieceId, Seat, Value, Word};

#[derive(Clone, Copy)]
pub enum Out<'a> {
    Nil,
    Bool(bool),
    Int(i64),
    Real(f64),
    Bytes(&'a [u8]),
    Word(Word),
    Object(Object),
    /// `game`, with its `mover` brought up to date.
    Game,
    Kept(Kept),
    Lent(OnStack<'a>),
    /// A new table or value.
    Data(&'a Data),
    /// A new table with this metatable.
    Record(&'a Data, Kept),
    List(&'a [Out<'a>]),
    /// A new table with these names, made without the copying that `Data` needs.
    Fields(&'a [(&'a str, Out<'a>)]),
}

impl Out<'_> {
    pub const fn object(tag: Tag, id: u32) -> Self {
        Self::Object(Object { tag, id })
    }
}

impl<'a> From<&'a Value> for Out<'a> {
    #[inline]
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Nil => Self::Nil,
            Value::Int(whole) => Self::Int(*whole),
            Value::Real(real) => Self::Real(real.0),
            Value::Text(text) => Self::Bytes(text.as_bytes()),
            Value::Bytes(bytes) => Self::Bytes(&bytes.exact),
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
    callback: &Callback => Self::Kept(Kept(callback.function.0));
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
