//! What scripts can do with a game: one file for each noun.

mod call;
mod cell;
mod game;
mod marks;
mod piece;
mod pile;
mod queries;
mod seat;
mod turns;
mod vars;
mod words;

pub use game::GAME;
pub use piece::PIECE;
pub use turns::roll;
pub use vars::next_entry;

use super::Host;
use super::raw::{Call, Class, Given, Kept, Lent, Member};
use crate::base::{Error, Result, text};

pub const CLASSES: [&Class; 8] =
    [&GAME, &cell::CELL, &seat::SEAT, &PIECE, &pile::PILE, &vars::GAME_VARS, &vars::SEAT_VARS, &vars::TABLE];

const COMMON: &[Member] = &[
    ("__tostring", |call| call.give(call.host.show(call.args.get(0)).as_str())),
    ("__concat", concat),
    ("__lt", |call| call.give(call.host.value(call.args.get(0))? < call.host.value(call.args.get(1))?)),
    ("__le", |call| call.give(call.host.value(call.args.get(0))? <= call.host.value(call.args.get(1))?)),
];

/// For a noun that scripts cannot write to.
const READ_ONLY: &[Member] =
    &[("__newindex", |call| Err(cannot_set(call, "variables go in `game.vars`, `seat.vars` or a piece")))];

fn cannot_set(call: &Call, advice: &str) -> Error {
    Error::script(format!("cannot set `{}`: {advice}", call.host.show(call.args.get(0))))
}

fn concat(call: &Call) -> Result<Given> {
    let mut joined = Vec::new();
    for part in [call.args.get(0), call.args.get(1)] {
        match part {
            Lent::Text(bytes) => joined.extend(bytes),
            Lent::Int(_) | Lent::Real(_) | Lent::Object(_) => joined.extend(call.host.show(part).bytes()),
            other => return Err(Error::script(format!("attempt to concatenate {}", other.type_name()))),
        }
    }
    call.give(super::Out::Bytes(&joined))
}

/// The error for a key that a noun lacks.
fn no_member<'a>(call: &Call, class: &Class, others: impl IntoIterator<Item = &'a str>) -> Error {
    let (key, mut names) = (call.host.show(call.args.get(0)), others.into_iter().collect::<Vec<_>>());
    class.member_names().for_each(|name| names.push(name));
    Error::script(format!(
        "a {} has no field or method `{}`{}",
        class.name,
        text::clip(&key, 64),
        text::suggestion(&key, names)
    ))
}

/// Installs every noun, and returns the table of the game's methods, to which verbs are added.
pub(super) fn install(host: &Host) -> Result<Kept> {
    let methods = CLASSES.iter().map(|class| host.vm.install(class, COMMON)).collect::<Result<Vec<_>>>()?;
    Ok(methods[0])
}

/// The metatables of the plain tables that bindings return, which object to a misspelt field.
pub struct Records {
    action: Kept,
    kind: Kept,
    special: Kept,
}

impl Records {
    pub fn new(record: impl Fn(&str, &[&str]) -> Result<Kept>) -> Result<Self> {
        Ok(Self {
            action: record("field of a move called", &["name", "seat", "args"])?,
            kind: record(
                "field of a kind called",
                &["name", "title", "symbol", "letter", "rank", "mobile", "traits", "counts"],
            )?,
            special: record("field of a special move called", &["name", "title", "price", "limit"])?,
        })
    }
}
