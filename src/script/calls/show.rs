//! Lua values as text for people.

use super::convert;
use crate::base::text;
use crate::script::Runtime;
use crate::script::raw::{Lent, Object, Tag};
use crate::state::{Data, PieceId, Seat, State, Value, Viewer};

const LONGEST_TEXT: usize = 10_000;

/// As `tostring`. In an effect a piece is described as every seat knows it, since the text may be said to all.
pub fn show(runtime: &Runtime, value: Lent) -> String {
    let viewer = match (value, runtime.access.get().viewer) {
        (Lent::Object(Object { tag: Tag::Piece, id }), None) if !runtime.is_sandboxed.get() => {
            ignorant_seat(&runtime.state(), PieceId(id))
        }
        (_, viewer) => viewer,
    };
    show_to(runtime, viewer, value)
}

/// A seat that does not know the piece's kind, if there is one.
fn ignorant_seat(state: &State, id: PieceId) -> Option<Seat> {
    let is_ignorant = |&seat: &Seat| state.pieces.has(id) && state.seen_by(Some(seat)).known_kind(id).is_none();
    state.schema.all_seats().iter().find(is_ignorant)
}

pub fn show_to(runtime: &Runtime, viewer: Viewer, value: Lent) -> String {
    match value {
        Lent::Text(bytes) => {
            text::clip(&String::from_utf8_lossy(&bytes[..bytes.len().min(4 * LONGEST_TEXT)]), LONGEST_TEXT)
        }
        Lent::Object(Object { tag: Tag::Game, .. }) => "game".into(),
        Lent::Object(Object { tag: Tag::Pile, id }) => runtime.schema().piles[id as usize].name.clone(),
        Lent::Object(Object { tag: Tag::Cell | Tag::Seat | Tag::Piece, .. }) => convert::value(runtime, value)
            .map_or_else(
                |_| "a piece that is gone".into(),
                |value| runtime.state().seen_by(viewer).spell(&Data::Plain(value)),
            ),
        Lent::Function(_) => "function".into(),
        Lent::Table(_) | Lent::Object(_) | Lent::Other => "table".into(),
        _ => convert::value(runtime, value).as_ref().map_or_else(ToString::to_string, Value::spell_plain),
    }
}
