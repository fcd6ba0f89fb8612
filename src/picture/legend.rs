//! The words that go with a board: piles, the scripts' status lines, and what its symbols mean.

use super::palette::{BLACK, PAPER};
use super::{Picture, tile};
use crate::base::text;
use crate::state::{Data, EdgeSort, Rgb};

const MOST_LINKS: usize = 20;

/// One entry of the legend.
pub struct Key {
    pub symbol: String,
    pub meaning: String,
    pub ink: Rgb,
    pub paper: Rgb,
}

/// Piles, links, status lines and the phase's help, each as a label, which may be empty, and its text.
pub fn notes(picture: &Picture) -> Vec<(String, String)> {
    let (state, schema) = (picture.state(), picture.schema());
    let mover = state.to_move();
    let mut notes = Vec::new();
    for (pile, spec) in schema
        .piles
        .iter()
        .enumerate()
        .filter(|(pile, spec)| !picture.special_piles.contains(pile) || spec.owner != mover)
    {
        let label = match spec.owner.filter(|_| spec.name != spec.short_name) {
            Some(owner) => format!("{} {}: ", schema.seat(owner).title, spec.short_name),
            None => format!("{}: ", spec.name),
        };
        notes.extend(picture.pile_text(pile).filter(|items| !items.is_empty()).map(|items| (label, items)));
    }
    let link = |(a, b)| format!("{}-{}", schema.grid.name(a), schema.grid.name(b));
    let links = text::join(picture.seen().edges(EdgeSort::Link).take(MOST_LINKS).map(link), " ");
    notes.extend((!links.is_empty()).then(|| ("links: ".into(), links)));
    notes.extend(picture.status.iter().map(|line| (String::new(), line.clone())));
    let help = &schema.phase(state.turn().phase).help;
    notes.extend((mover.is_some() && !help.is_empty()).then(|| (String::new(), help.clone())));
    notes
}

/// The symbols that are on the board, or that the viewer has yet to place.
pub fn keys(picture: &Picture, is_ascii: bool) -> Vec<Key> {
    let (state, schema) = (picture.state(), picture.schema());
    let key = |symbol: &str, meaning: &str, paper: Option<Rgb>| Key {
        symbol: symbol.into(),
        meaning: meaning.into(),
        ink: BLACK,
        paper: paper.unwrap_or(PAPER),
    };
    let (mut kinds, mut hidden, mut terrains) = (0u128, [false; 2], vec![false; schema.terrains.len()]);
    for id in picture.seen().pieces(None) {
        match picture.seen().known_kind(id) {
            Some(kind) => kinds |= 1 << kind,
            None => hidden[usize::from(state.pieces[id].moved)] = true,
        }
    }
    schema.grid.cells().iter().for_each(|cell| terrains[state.terrain(cell) as usize] = true);
    let mut keys = Vec::new();
    for kind in schema.kinds_in(kinds) {
        let points =
            kind.shows.is_some_and(|index| matches!(&kind.values[index], Data::Plain(value) if value.text().is_some()));
        let symbol = if points && is_ascii { "n,ne..." } else { tile::symbol(&kind.look, is_ascii) };
        keys.push(key(symbol, &kind.title, None));
    }
    let unknown = [(false, "hidden"), (true, "hidden, has moved")]
        .into_iter()
        .filter(|(has_moved, _)| hidden[usize::from(*has_moved)]);
    keys.extend(unknown.map(|(has_moved, meaning)| key(tile::hidden_symbol(has_moved), meaning, None)));
    let marked: Vec<_> = text::tally(picture.seen().marks().map(|key| key.mark));
    keys.extend(
        marked
            .iter()
            .map(|&(mark, _)| &schema.marks[mark as usize])
            .map(|mark| key(tile::symbol(&mark.look, is_ascii), &mark.name, None)),
    );
    let in_use = schema.terrains.iter().zip(terrains).skip(1).filter(|(_, is_used)| *is_used);
    keys.extend(
        in_use.map(|(terrain, _)| key(tile::symbol(&terrain.look, is_ascii), &terrain.name, terrain.look.color)),
    );
    keys.extend(picture.seen().is_foggy().then(|| key(tile::fog_symbol(is_ascii), "out of sight", None)));
    keys
}
