//! A position in the words of `expect`, for checking a scenario and for writing one.

use crate::board::Cell;
use crate::state::{Data, PieceId, PileId, View, Word};

/// What stands on a cell, as `expect` spells it, and the piece's values.
pub fn cell_facts(view: &View, cell: Cell) -> (String, Vec<String>) {
    let (state, schema) = (&view.state, &view.state.schema);
    let Some(id) = view.seen().piece_at(cell) else { return ("empty".into(), Vec::new()) };
    let owner = state.pieces[id].owner.map_or("none", |seat| &schema.seat(seat).name);
    let kind = view.seen().known_kind(id).map_or("hidden", |kind| &schema.kind(kind).name);
    (format!("{owner} {kind}"), value_facts(view, id))
}

/// A piece's values, each as `hp=3`.
pub fn value_facts(view: &View, id: PieceId) -> Vec<String> {
    view.values(id).map(|(name, value)| format!("{name}={}", view.seen().spell(&Data::Plain(value.clone())))).collect()
}

pub fn pile_facts(view: &View, pile: PileId) -> Vec<String> {
    let name = |&word: &Word| view.state.schema.words.text(word).replace(' ', "-");
    view.seen().items(pile).map_or_else(|| vec!["secret".into()], |items| items.iter().map(name).collect())
}

pub fn result_facts(view: &View) -> Vec<String> {
    match view.state.order.final_verdict() {
        None => vec!["none".into()],
        Some(verdict) if verdict.winners.is_empty() => vec!["draw".into()],
        Some(verdict) => verdict.winners.iter().map(|seat| view.state.schema.seat(seat).name.clone()).collect(),
    }
}
