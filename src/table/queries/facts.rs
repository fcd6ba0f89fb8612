//! A position in the words of `expect`, for checking a scenario and for writing one.

use crate::base::text;
use crate::board::Cell;
use crate::state::{Data, Perspective, PieceId, PileId, Slot, State, Value, Word};

/// What stands on a cell, as `expect` spells it, and the piece's values.
pub fn cell_facts(seen: Perspective, cell: Cell) -> (String, Vec<String>) {
    (occupant(seen, cell), seen.piece_at(cell).map_or(Vec::new(), |id| value_facts(seen, id, |_| true)))
}

pub fn occupant(seen: Perspective, cell: Cell) -> String {
    seen.piece_at(cell).map_or("empty".into(), |id| owner_and_kind(seen, id))
}

/// A cell's pieces from the bottom, as `expect stack` spells them.
pub fn stack_facts(seen: Perspective, cell: Cell) -> String {
    text::join(seen.stack(cell).map(|id| owner_and_kind(seen, id)), ", ")
}

fn owner_and_kind(seen: Perspective, id: PieceId) -> String {
    let owner = seen.state.pieces[id].owner.map_or("none", |seat| &seen.schema().seat(seat).name);
    format!("{owner} {}", seen.known_kind(id).map_or("hidden", |kind| &seen.schema().kind(kind).name))
}

/// Those of a piece's values that are wanted, each as `hp=3`.
pub fn value_facts(seen: Perspective, id: PieceId, is_wanted: impl Fn(&Value) -> bool) -> Vec<String> {
    let values =
        seen.schema().piece_vars.iter().enumerate().map(|(index, var)| (var, seen.var(Slot::Piece(id, index))));
    let wanted = values.filter(|(_, value)| **value != Value::Nil && is_wanted(value));
    wanted.map(|(var, value)| format!("{}={}", var.name, seen.spell(&Data::Plain(value.clone())))).collect()
}

pub fn pile_facts(seen: Perspective, pile: PileId) -> Vec<String> {
    let name = |&word: &Word| seen.schema().words.text(word).replace(' ', "-");
    seen.items(pile).map_or_else(|| vec!["secret".into()], |items| items.iter().map(name).collect())
}

pub fn result_facts(state: &State) -> Vec<String> {
    match state.order.final_verdict() {
        None => vec!["none".into()],
        Some(verdict) if verdict.winners.is_empty() => vec!["draw".into()],
        Some(verdict) => verdict.winners.iter().map(|seat| state.schema.seat(seat).name.clone()).collect(),
    }
}
