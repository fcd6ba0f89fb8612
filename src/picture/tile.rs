//! What one cell looks like.

use super::Picture;
use super::palette::{BLACK, CONTESTED, FELT, FOG, HIGHLIGHT, INK, PAPER, WHITE, blend};
use crate::base::text;
use crate::board::{Cell, Direction};
use crate::state::{Data, Look, MarkKey, PieceId, Rgb, SeatSet, Slot};

const ARROWS: [&str; 8] = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];

#[derive(Clone, PartialEq)]
pub struct Tile {
    pub symbol: String,
    /// The seat whose piece or mark this is or, on an empty cell, the seats that protect it.
    pub seats: SeatSet,
    pub has_piece: bool,
    pub ink: Rgb,
    pub paper: Rgb,
    /// A hidden piece that every seat has come to know.
    pub is_exposed: bool,
}

impl Tile {
    /// The ground, and over it in turn any fog, mark, piece and highlight.
    pub fn of(picture: &Picture, cell: Cell, is_ascii: bool) -> Self {
        let (seen, mut tile) = (picture.seen(), Self::ground(picture, cell, is_ascii));
        if !seen.sees_cell(cell) {
            tile.paper = blend(tile.paper, FOG, 70);
            if picture.state().terrain(cell) == 0 && tile.seats.is_empty() {
                tile.symbol = fog_symbol(is_ascii).into();
            }
        }
        if let Some(key) = seen.marks_at(cell).last() {
            tile.lay_mark(picture, key, is_ascii);
        }
        if let Some(id) = seen.piece_at(cell) {
            tile.put_piece(picture, id, is_ascii);
        }
        if picture.last.contains(&cell) {
            tile.paper = blend(tile.paper, HIGHLIGHT, if picture.paper == PAPER { 70 } else { 30 });
        }
        tile
    }

    /// The terrain, shaded for whoever protects the cell.
    fn ground(picture: &Picture, cell: Cell, is_ascii: bool) -> Self {
        let (state, schema) = (picture.state(), picture.schema());
        let terrain = &schema.terrain(state.terrain(cell)).look;
        let seats: SeatSet = picture.protectors(cell).iter().filter_map(|&id| state.pieces[id].owner).collect();
        let plain = terrain.color.unwrap_or_else(|| bare_paper(picture, cell));
        let paper = match seats.iter().next() {
            None => plain,
            Some(only) if seats.len() == 1 => blend(plain, schema.seat(only).color, 30),
            Some(_) => blend(plain, CONTESTED, 30),
        };
        // Grey is as dark as the felt, and would not show on it.
        let ink = if terrain.color.is_none() && picture.paper == FELT { BLACK } else { INK };
        Self { symbol: symbol(terrain, is_ascii).into(), seats, has_piece: false, ink, paper, is_exposed: false }
    }

    fn lay_mark(&mut self, picture: &Picture, key: MarkKey, is_ascii: bool) {
        let look = &picture.schema().marks[key.mark as usize].look;
        self.symbol = symbol(look, is_ascii).into();
        self.seats = SeatSet::of(key.owner);
        self.ink = look.color.or(key.owner.map(|seat| picture.schema().seat(seat).color)).unwrap_or(INK);
        self.paper = blend(self.paper, self.ink, 20);
    }

    fn put_piece(&mut self, picture: &Picture, id: PieceId, is_ascii: bool) {
        let (schema, piece) = (picture.schema(), &picture.state().pieces[id]);
        let kind = picture.seen().known_kind(id).map(|kind| schema.kind(kind));
        let owners_color = piece.owner.map(|seat| schema.seat(seat).color);
        self.symbol = piece_symbol(picture, id, is_ascii);
        self.seats = SeatSet::of(piece.owner);
        self.has_piece = true;
        self.ink = owners_color.or(kind.and_then(|kind| kind.look.color)).unwrap_or(INK);
        self.is_exposed = kind.is_some_and(|kind| kind.hidden) && piece.known.covers(schema.all_seats());
    }
}

/// The colour of plain ground: paler on a chequered board's light cells, and tinted on a side that a seat must reach.
fn bare_paper(picture: &Picture, cell: Cell) -> Rgb {
    let schema = picture.schema();
    let is_light = schema.is_chequered && !schema.grid.is_dark(cell);
    let paper = if is_light {
        blend(picture.paper, WHITE, if picture.paper == PAPER { 70 } else { 25 })
    } else {
        picture.paper
    };
    let shores = picture.shores.iter().filter(|(_, region)| schema.regions[*region].cells.contains(cell));
    shores.fold(paper, |paper, &(seat, _)| blend(paper, schema.seat(seat).color, 45))
}

pub fn symbol(look: &Look, is_ascii: bool) -> &str {
    if is_ascii { &look.letter } else { &look.symbol }
}

pub fn hidden_symbol(has_moved: bool) -> &'static str {
    if has_moved { "!" } else { "?" }
}

pub fn fog_symbol(is_ascii: bool) -> &'static str {
    if is_ascii { "%" } else { "░" }
}

/// A kind's symbol, with the value that it `shows` once that has changed; an arrow if that value is a direction.
fn piece_symbol(picture: &Picture, id: PieceId, is_ascii: bool) -> String {
    let seen = picture.seen();
    let Some(kind) = seen.known_kind(id).map(|kind| picture.schema().kind(kind)) else {
        return hidden_symbol(picture.state().pieces[id].moved).into();
    };
    let plain = symbol(&kind.look, is_ascii);
    let Some(index) = kind.shows.filter(|&index| seen.sees_var(Slot::Piece(id, index))) else { return plain.into() };
    let value = seen.var(Slot::Piece(id, index));
    match value.text().and_then(Direction::parse) {
        Some(way) if is_ascii => Direction::NAMES[way.index()].into(),
        Some(way) => ARROWS[way.index()].into(),
        None if Data::Plain(value.clone()) == kind.values[index] => plain.into(),
        None => format!("{plain}{}", text::one_line(&value.spell_plain(), 3)),
    }
}
