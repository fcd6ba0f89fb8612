//! Pieces and values in the words that one viewer may be told.

use crate::base::text;
use crate::state::{Data, Perspective, PieceId, Value};

impl Perspective<'_> {
    /// `red's scout`, `blue's hidden piece`, `a wreck`.
    pub fn describe(self, id: PieceId) -> String {
        let piece = &self.state.pieces[id];
        let kind = self.known_kind(id).map_or("hidden piece", |kind| &self.schema().kind(kind).title);
        match piece.owner {
            _ if !self.sees_piece(piece) => "an unseen piece".into(),
            Some(owner) => format!("{}'s {kind}", self.schema().seat(owner).title),
            None => text::with_article(kind),
        }
    }

    /// `red's scout at a4`, for a piece on the board.
    pub fn locate(self, id: PieceId) -> Option<String> {
        let cell = self.state.pieces[id].cell?;
        Some(format!("{} at {}", self.describe(id), self.grid().name(cell)))
    }

    /// A value, with tables as Lua writes them.
    pub fn spell(self, data: &Data) -> String {
        match data {
            Data::Plain(Value::Cell(cell)) => self.grid().name(*cell),
            Data::Plain(Value::Seat(seat)) => self.schema().seat(*seat).name.clone(),
            Data::Plain(Value::Piece(id)) => self.describe(*id),
            Data::Plain(table @ Value::Table(_)) => self.spell(&self.state.vars.export(table)),
            Data::Plain(value) => value.spell_plain(),
            Data::Table(entries) if entries.is_empty() => "{}".into(),
            Data::Table(entries) if Data::is_list(entries) => {
                format!("{{ {} }}", text::join(entries.iter().map(|(_, item)| self.spell(item)), ", "))
            }
            Data::Table(entries) => {
                let entry = |(key, data): &(Value, Data)| {
                    format!("{} = {}", self.spell(&Data::Plain(key.clone())), self.spell(data))
                };
                format!("{{ {} }}", text::join(entries.iter().map(entry), ", "))
            }
        }
    }
}
