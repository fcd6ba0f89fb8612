//! The words that go with a board: piles, the scripts' status lines, and what its symbols mean.

use std::collections::BTreeSet;

use super::palette::PAPER;
use super::{Picture, tile};
use crate::base::text;
use crate::board::{Cell, Wrap};
use crate::state::{Data, EdgeSort, KindSet, Rgb, TerrainId, Value};

const MOST_LINKS: usize = 20;

/// One entry of the legend.
#[derive(PartialEq)]
pub struct Key {
    pub symbol: String,
    pub meaning: String,
    pub paper: Rgb,
}

impl Key {
    fn plain(symbol: &str, meaning: &str) -> Self {
        Self { symbol: symbol.into(), meaning: meaning.into(), paper: PAPER }
    }
}

fn wrapping(wrap: Wrap) -> Option<&'static str> {
    match (wrap.columns, wrap.rows) {
        (true, true) => Some("each edge is joined to the opposite one"),
        (true, false) => Some("the left edge is joined to the right"),
        (false, true) => Some("the top edge is joined to the bottom"),
        (false, false) => None,
    }
}

/// Piles, links, the edges that wrap, status lines and the phase's help, each as a label, which may be empty, and its text.
pub fn notes(picture: &Picture) -> Vec<(String, String)> {
    let (state, schema) = (picture.state(), picture.schema());
    let mover = state.to_move();
    let mut notes = Vec::new();
    for (pile, spec) in schema.piles.iter().enumerate() {
        let is_in_headline = picture.special_piles.contains(&pile) && spec.owner == mover;
        if is_in_headline {
            continue;
        }
        let label = match spec.owner.filter(|_| spec.name != spec.short_name) {
            Some(owner) => format!("{} {}: ", schema.seat(owner).title, spec.short_name),
            None => format!("{}: ", spec.name),
        };
        notes.extend(picture.pile_text(pile).filter(|items| !items.is_empty()).map(|items| (label, items)));
    }
    let link = |(a, b)| format!("{}-{}", schema.grid.name(a), schema.grid.name(b));
    let links = text::join(picture.seen().edges(EdgeSort::Link).take(MOST_LINKS).map(link), " ");
    notes.extend((!links.is_empty()).then(|| ("links: ".into(), links)));
    notes.extend(wrapping(schema.grid.shape().wrap).map(|edges| (String::new(), edges.into())));
    notes.extend(picture.status.iter().map(|line| (String::new(), line.clone())));
    let help = &schema.phase(state.turn().phase).help;
    notes.extend((mover.is_some() && !help.is_empty()).then(|| (String::new(), help.clone())));
    notes
}

/// The symbols that are on the board: pieces, then marks, terrain and fog.
pub fn keys(picture: &Picture, is_ascii: bool) -> Vec<Key> {
    keys_of(picture, &picture.grid().cells().iter().collect::<Vec<_>>(), is_ascii)
}

/// Those that are on some of its cells.
pub(super) fn keys_of(picture: &Picture, cells: &[Cell], is_ascii: bool) -> Vec<Key> {
    let (seen, schema) = (picture.seen(), picture.schema());
    let mut keys = piece_keys(picture, cells, is_ascii);
    for (mark, _) in text::tally(cells.iter().flat_map(|&cell| seen.marks_at(cell)).map(|key| key.mark)) {
        let mark = &schema.marks[mark as usize];
        keys.push(Key::plain(tile::symbol(&mark.look, is_ascii), &mark.name));
    }
    let in_use: BTreeSet<TerrainId> = cells.iter().map(|&cell| picture.state().terrain(cell)).collect();
    // Plain land needs no key.
    for terrain in in_use.range(1..).map(|&terrain| schema.terrain(terrain)) {
        let key = Key::plain(tile::symbol(&terrain.look, is_ascii), &terrain.name);
        keys.push(Key { paper: terrain.look.color.unwrap_or(PAPER), ..key });
    }
    if seen.is_foggy() {
        keys.push(Key::plain(tile::fog_symbol(is_ascii), "out of sight"));
    }
    keys
}

fn piece_keys(picture: &Picture, cells: &[Cell], is_ascii: bool) -> Vec<Key> {
    let (mut kinds, mut hidden, mut keys): (KindSet, _, _) = (0, BTreeSet::new(), Vec::new());
    for id in cells.iter().filter_map(|&cell| picture.seen().piece_at(cell)) {
        match picture.seen().known_kind(id) {
            Some(kind) => kinds |= 1 << kind,
            None => _ = hidden.insert(picture.state().pieces[id].moved),
        }
    }
    for kind in picture.schema().kinds_in(kinds) {
        let points = kind.shows.is_some_and(|index| matches!(kind.values[index], Data::Plain(Value::Text(_))));
        let symbol = if points && is_ascii { "n,ne..." } else { tile::symbol(&kind.look, is_ascii) };
        keys.push(Key::plain(symbol, &kind.title));
    }
    for has_moved in hidden {
        keys.push(Key::plain(tile::hidden_symbol(has_moved), if has_moved { "hidden, has moved" } else { "hidden" }));
    }
    keys
}
