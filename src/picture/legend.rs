//! The words that go with a board: piles, the scripts' status lines, and what its symbols mean.

use std::collections::BTreeSet;

use super::{Cue, Picture, Shade, tile};
use crate::base::text;
use crate::board::{Cell, Wrap};
use crate::engine::StatusLine;
use crate::state::{EdgeSort, KindSet, PileId, Rgb, Seat, TerrainId};

const MOST_LINKS: usize = 20;
const MOST_COVERED: usize = 8;

/// One entry of the legend.
#[derive(PartialEq)]
pub struct Key {
    pub symbol: String,
    pub meaning: String,
    pub shade: Shade,
    /// That of a kind which has a colour of its own.
    pub ink: Option<Rgb>,
}

impl Key {
    fn plain(symbol: &str, meaning: &str) -> Self {
        Self { symbol: symbol.into(), meaning: meaning.into(), shade: Shade::Plain, ink: None }
    }
}

pub fn wrapping(wrap: Wrap) -> Option<&'static str> {
    match (wrap.columns, wrap.rows) {
        (true, true) => Some("each edge is joined to the opposite one"),
        (true, false) => Some("the left edge is joined to the right"),
        (false, true) => Some("the top edge is joined to the bottom"),
        (false, false) => None,
    }
}

/// Piles, links, marks under pieces, status lines and the like, each as a label, which may be empty, and its text.
pub fn notes(picture: &Picture) -> Vec<(String, String)> {
    notes_with_status(picture, picture.status.iter())
}

pub fn notes_with_status<'a>(picture: &Picture, status: impl Iterator<Item = &'a StatusLine>) -> Vec<(String, String)> {
    let state = picture.state();
    let schema = picture.schema();
    let mover = state.to_move();
    let mut notes = Vec::new();
    for (pile, spec) in schema.piles.iter().enumerate() {
        let is_in_headline = picture.special_piles.contains(&pile) && spec.owner == mover && picture.preview.is_none();
        notes.extend(pile_note(picture, pile).filter(|_| !is_in_headline));
    }
    let link = |(a, b)| format!("{}-{}", schema.grid.name(a), schema.grid.name(b));
    let links = text::join(picture.seen().edges(EdgeSort::Link).take(MOST_LINKS).map(link), " ");
    if !links.is_empty() && schema.grid.points().is_none() {
        notes.push(("links: ".into(), links));
    }
    notes.extend(covered_marks(picture));
    notes.extend(disguises(picture).into_iter().map(|note| (String::new(), note)));
    notes.extend(wrapping(schema.grid.shape().wrap).map(|edges| (String::new(), edges.into())));
    notes.extend(status.map(|line| (String::new(), line.text().to_owned())));
    let help = &schema.phase(state.turn().phase).help;
    if mover.is_some() && !help.is_empty() {
        notes.push((String::new(), help.clone()));
    }
    let asking = "`holdings` shows the mover's secrets";
    if mover.is_some() && picture.is_shared {
        notes.push((String::new(), asking.into()));
    }
    notes
}

pub fn pile_title(picture: &Picture, pile: PileId) -> String {
    let schema = picture.schema();
    let spec = &schema.piles[pile];
    match spec.owner.filter(|_| spec.name != spec.short_name) {
        Some(owner) => format!("{} {}", schema.seat(owner).title, spec.short_name),
        None => spec.name.clone(),
    }
}

/// A pile's label and its items, unless the viewer knows of none.
pub fn pile_note(picture: &Picture, pile: PileId) -> Option<(String, String)> {
    picture.pile_text(pile).filter(|items| !items.is_empty()).map(|items| (pile_title(picture, pile) + ": ", items))
}

/// For each sort of mark that pieces stand on, the cells where they do.
pub fn covered_marks(picture: &Picture) -> Vec<(String, String)> {
    let seen = picture.seen();
    let schema = picture.schema();
    let covered: Vec<_> = seen.marks().filter(|key| seen.piece_at(key.cell).is_some()).collect();
    let note = |((mark, owner), count): ((_, Option<Seat>), usize)| {
        let cells = covered.iter().filter(|key| (key.mark, key.owner) == (mark, owner)).take(MOST_COVERED);
        let names = text::join(cells.map(|key| schema.grid.name(key.cell)), " ");
        let owner = owner.map_or(String::new(), |seat| format!("{}'s ", schema.seat(seat).title));
        let more = if count > MOST_COVERED { " …" } else { "" };
        (format!("{owner}{} under ", schema.marks[mark as usize].name), names + more)
    };
    text::tally(covered.iter().map(|key| (key.mark, key.owner))).into_iter().map(note).collect()
}

/// What the pieces that the viewer sees through pass for.
pub fn disguises(picture: &Picture) -> Vec<String> {
    let seen = picture.seen();
    let note = |id| {
        let guise = picture.state().pieces[id].guise?;
        Some(format!("{} passes for {}", seen.locate(id)?, text::with_article(&picture.schema().kind(guise).title)))
    };
    seen.pieces(None).filter_map(note).take(MOST_COVERED).collect()
}

/// The shades that have no symbol of their own, each with what it means. Protection is always there, to be learnt.
pub fn shades(picture: &Picture) -> Vec<(Shade, String)> {
    let seen = picture.seen();
    let cues = &picture.cues;
    let title = |seat: Option<Seat>| seat.map_or("several", |seat| &picture.schema().seat(seat).title);
    let meaning = |shade| match shade {
        Shade::Cue(Cue::Recent) if cues.recent.is_empty() => None,
        Shade::Cue(Cue::Recent) if picture.preview.is_some() => Some("would change".into()),
        Shade::Cue(Cue::Recent) => Some(if cues.moves.len() > 1 { "last moves" } else { "last move" }.into()),
        Shade::Cue(Cue::Winning) => (!cues.winning.is_empty()).then(|| "winning line".into()),
        Shade::Protected(seat @ Some(Seat(0))) => Some(format!("protected by {}", title(seat))),
        Shade::Protected(seat) => Some(format!("by {}", title(seat))),
        Shade::Shore(None) => Some("shared corner".into()),
        Shade::Shore(seat) => Some(format!("{}'s side", title(seat))),
        Shade::Covered => seen.marks().any(|key| seen.piece_at(key.cell).is_some()).then(|| "on a mark".into()),
        Shade::Plain | Shade::Light | Shade::Terrain(_) | Shade::Fog => None,
    };
    Shade::all_of(picture).into_iter().filter_map(|shade| Some((shade, meaning(shade)?))).collect()
}

/// The symbols that are on the board: marks, terrain and fog, and then the pieces.
pub fn keys(picture: &Picture, is_ascii: bool) -> Vec<Key> {
    keys_of(picture, &picture.shown.cells.iter().collect::<Vec<_>>(), is_ascii)
}

/// Those that are on some of its cells.
pub(super) fn keys_of(picture: &Picture, cells: &[Cell], is_ascii: bool) -> Vec<Key> {
    let seen = picture.seen();
    let schema = picture.schema();
    let mut keys = Vec::new();
    for mark in text::distinct(cells.iter().flat_map(|&cell| seen.marks_at(cell)).map(|key| key.mark)) {
        let mark = &schema.marks[mark as usize];
        keys.push(Key::plain(tile::symbol(&mark.look, is_ascii), &mark.name));
    }
    let in_use: BTreeSet<TerrainId> = cells.iter().map(|&cell| picture.state().terrain(cell)).collect();
    // Plain land needs no key.
    for (id, terrain) in in_use.range(1..).map(|&id| (id, schema.terrain(id))) {
        let key = Key::plain(tile::symbol(&terrain.look, is_ascii), &terrain.name);
        keys.push(Key { shade: Shade::Terrain(id), ..key });
    }
    if seen.is_foggy() {
        keys.push(Key { shade: Shade::Fog, ..Key::plain(tile::fog_symbol(is_ascii), "out of sight") });
    }
    keys.extend(piece_keys(picture, cells, is_ascii));
    keys
}

fn piece_keys(picture: &Picture, cells: &[Cell], is_ascii: bool) -> Vec<Key> {
    let mut kinds: KindSet = 0;
    let mut hidden = BTreeSet::new();
    let mut keys = Vec::new();
    for id in cells.iter().filter_map(|&cell| picture.seen().piece_at(cell)) {
        match picture.seen().known_kind(id) {
            Some(kind) => kinds |= 1 << kind,
            None => _ = hidden.insert(picture.state().pieces[id].moved),
        }
    }
    for kind in picture.schema().kinds_in(kinds) {
        let points = kind.shows.is_some() && tile::is_arrow(kind);
        if kind.seat_looks.is_empty() {
            let symbol = if points && is_ascii { "n,ne..." } else { tile::symbol(&kind.look, is_ascii) };
            keys.push(Key { ink: kind.look.color, ..Key::plain(symbol, &kind.title) });
        }
        for (look, seat) in kind.seat_looks.iter().cycle().zip(&picture.schema().seats) {
            keys.push(Key::plain(tile::symbol(look, is_ascii), &format!("{}'s {}", seat.title, kind.title)));
        }
    }
    for has_moved in hidden {
        keys.push(Key::plain(tile::hidden_symbol(has_moved), if has_moved { "hidden, has moved" } else { "hidden" }));
    }
    keys
}
