//! Lua values as text for people.

use super::Host;
use super::raw::{Lent, Object, Tag};
use crate::base::text;
use crate::state::{Data, PieceId, Value, Viewer};

const LONGEST_TEXT: usize = 10_000;

impl Host {
    /// As `tostring`. In an effect a piece is described as every seat knows it, since the text may be said to all.
    pub(super) fn show(&self, value: Lent) -> String {
        let viewer = match (value, self.stance.get().viewer) {
            (Lent::Object(Object { tag: Tag::Piece, id }), None)
                if !self.is_sandboxed.get() && self.state().has_piece(PieceId(id)) =>
            {
                self.schema()
                    .all_seats()
                    .iter()
                    .find(|&seat| self.state().known_kind(Some(seat), PieceId(id)).is_none())
            }
            (_, viewer) => viewer,
        };
        self.show_to(viewer, value)
    }

    pub(super) fn show_to(&self, viewer: Viewer, value: Lent) -> String {
        match value {
            Lent::Text(bytes) => {
                text::clip(&String::from_utf8_lossy(&bytes[..bytes.len().min(4 * LONGEST_TEXT)]), LONGEST_TEXT)
            }
            Lent::Object(Object { tag: Tag::Game, .. }) => "game".into(),
            Lent::Object(Object { tag: Tag::Pile, id }) => self.schema().piles[id as usize].name.clone(),
            Lent::Object(Object { tag: Tag::Cell | Tag::Seat | Tag::Piece, .. }) => self.value(value).map_or_else(
                |_| "a piece that is gone".into(),
                |value| self.state().spell(viewer, &Data::Plain(value)),
            ),
            Lent::Function(_) => "function".into(),
            Lent::Table(_) | Lent::Object(_) | Lent::Other => "table".into(),
            _ => self.value(value).as_ref().map_or_else(ToString::to_string, Value::spell_plain),
        }
    }
}
