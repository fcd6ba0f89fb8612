//! What the nouns share: printing, joining and comparing them, and the errors for a wrong key.

use crate::base::{Error, Result, text};
use crate::script::calls::convert;
use crate::script::calls::show::show;
use crate::script::raw::{Call, Class, Given, Lent, Member, Object, Out, Tag};
use crate::state::{Real, Value};

pub const METAMETHODS: &[Member] = &[
    ("__tostring", |call| call.give(call.show(0).as_str())),
    ("__concat", concat),
    ("__lt", |call| comparable(call).and_then(|(left, right)| call.give(left < right))),
    ("__le", |call| comparable(call).and_then(|(left, right)| call.give(left <= right))),
];

/// For a noun that scripts cannot write to.
pub const READ_ONLY: &[Member] = &[("__newindex", refuse_assignment)];

pub fn refuse_assignment(call: &Call) -> Result<Given> {
    Err(cannot_set(call, "variables go in `game.vars`, `seat.vars` or a piece"))
}

pub fn cannot_set(call: &Call, advice: &str) -> Error {
    Error::script(format!("cannot set `{}`: {advice}", call.show(0)))
}

fn operands(call: &Call) -> Result<(Value, Value)> {
    Ok((convert::value(call.runtime, call.args.get(0))?, convert::value(call.runtime, call.args.get(1))?))
}

/// The order in which objects are visited as keys, whatever their sorts.
pub fn precedes(call: &Call) -> Result<Given> {
    operands(call).and_then(|(left, right)| call.give(left < right))
}

/// Cells, seats and pieces each have an order among themselves.
fn comparable(call: &Call) -> Result<(Value, Value)> {
    let [left, right] = [0, 1].map(|index| call.args.object(index).map(|object| object.tag));
    let has_order = left == right && matches!(left, Some(Tag::Cell | Tag::Seat | Tag::Piece));
    if has_order {
        return operands(call);
    }
    let advice = if [left, right].contains(&Some(Tag::Table)) { "; `#list` is a list's length" } else { "" };
    let [left, right] = [0, 1].map(|index| call.args.get(index).type_name());
    Err(Error::script(format!("attempt to compare {left} with {right}{advice}")))
}

fn concat(call: &Call) -> Result<Given> {
    let mut joined = Vec::new();
    for part in [call.args.get(0), call.args.get(1)] {
        match part {
            Lent::Text(bytes) => joined.extend(bytes),
            Lent::Object(Object { tag: Tag::Table | Tag::GameVars | Tag::SeatVars, .. }) => {
                return Err(Error::script("attempt to concatenate a table; `table.concat` joins a list's items"));
            }
            Lent::Int(_) | Lent::Real(_) | Lent::Object(_) => joined.extend(show(call.runtime, part).bytes()),
            other => return Err(Error::script(format!("attempt to concatenate {}", other.type_name()))),
        }
    }
    call.give(Out::Bytes(&joined))
}

/// The error for a key that a noun lacks.
pub fn no_member<'a>(call: &Call, class: &Class, others: impl IntoIterator<Item = &'a str>) -> Error {
    let key = call.show(0);
    let names = others.into_iter().map(String::from).chain(class.member_names().map(String::from));
    Error::script(format!(
        "a {} has no field or method `{}`{}",
        class.name,
        text::clip(&key, 64),
        text::suggestion(&key, names)
    ))
}

/// Whole numbers are integers, so that they print without `.0`.
pub fn number(real: f64) -> Value {
    if real.fract() == 0.0 { Value::Int(real as i64) } else { Value::Real(Real(real)) }
}

pub fn rank_value(rank: Option<f64>) -> Value {
    rank.map_or(Value::Nil, number)
}
