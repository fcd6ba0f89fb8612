//! What one cell looks like.

use unicode_width::UnicodeWidthStr;

use super::palette::{BLACK, FELT, INK};
use super::{Cue, Face, Picture, Shade};
use crate::base::text;
use crate::board::{Canvas, Cell, Direction};
use crate::state::{Data, Kind, Look, MarkKey, MarkSpec, PieceId, Rgb, Seat, SeatSet, Slot, Value};

const LONGEST_VALUE: usize = 3;
const ARROWS: [&str; 8] = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];

#[derive(Clone, PartialEq)]
pub struct Tile {
    pub symbol: String,
    /// The seat whose piece or mark this is or, on an empty cell, the seats that protect it. It is empty for a piece
    /// whose symbol is its seat's alone.
    pub seats: SeatSet,
    pub has_piece: bool,
    pub covers_mark: bool,
    pub ink: Rgb,
    pub face: Option<Face>,
    pub shade: Shade,
    /// The shade that it has when nothing protects it, and it is in sight.
    pub ground: Shade,
    pub highlight: Option<Rgb>,
    pub cue: Option<Cue>,
    /// A hidden piece that every seat has come to know.
    pub is_exposed: bool,
    /// The pieces under the top one, from the bottom.
    pub under: Vec<Layer>,
    /// The neighbouring cells that show the same large piece.
    pub joined: Vec<Cell>,
}

#[derive(Clone, PartialEq)]
pub struct Layer {
    pub owner: Option<Seat>,
    pub ink: Rgb,
    pub face: Option<Face>,
}

impl Layer {
    fn of(picture: &Picture, id: PieceId) -> Self {
        let schema = picture.schema();
        let owner = picture.state().pieces[id].owner;
        let kinds_color = || schema.kind(picture.seen().known_kind(id)?).look.color;
        let ink = owner.map(|seat| schema.seat(seat).color).or_else(kinds_color).unwrap_or(INK);
        Self { owner, ink, face: piece_face(picture, id) }
    }
}

impl Tile {
    /// The ground, and over it any mark and any piece.
    pub fn of(picture: &Picture, cell: Cell, is_ascii: bool) -> Self {
        let seen = picture.seen();
        let mut tile = Self::ground(picture, cell, is_ascii);
        let mark = seen.marks_at(cell).last();
        match (seen.piece_at(cell), mark) {
            (Some(id), _) => tile.put_piece(picture, cell, id, is_ascii),
            (None, Some(key)) => tile.lay_mark(picture, key, is_ascii),
            (None, None) => {}
        }
        tile.covers_mark = tile.has_piece && mark.is_some();
        if tile.covers_mark && !tile.is_protected() {
            tile.shade = Shade::Covered;
        }
        tile
    }

    /// The ground alone, whatever stands on it or near it.
    pub(super) fn bare(picture: &Picture, cell: Cell) -> Self {
        let tile = Self::ground(picture, cell, false);
        Self { shade: tile.ground, seats: SeatSet::NONE, highlight: None, cue: None, ..tile }
    }

    /// Something that is on no board.
    pub(super) fn loose(symbol: &str, ink: Rgb, face: Option<Face>, is_piece: bool) -> Self {
        Self {
            symbol: symbol.into(),
            seats: SeatSet::NONE,
            has_piece: is_piece,
            covers_mark: false,
            ink,
            face,
            shade: Shade::Plain,
            ground: Shade::Plain,
            highlight: None,
            cue: None,
            is_exposed: false,
            under: Vec::new(),
            joined: Vec::new(),
        }
    }

    pub fn is_protected(&self) -> bool {
        matches!(self.shade, Shade::Protected(_))
    }

    fn ground(picture: &Picture, cell: Cell, is_ascii: bool) -> Self {
        let state = picture.state();
        let terrain = state.terrain(cell);
        let look = &picture.schema().terrain(terrain).look;
        let is_in_sight = picture.seen().sees_cell(cell);
        let seats: SeatSet = picture.protectors(cell).iter().filter_map(|&id| state.pieces[id].owner).collect();
        let ground = if look.color.is_some() { Shade::Terrain(terrain) } else { bare_shade(picture, cell) };
        let shade = match ground {
            _ if !seats.is_empty() => Shade::Protected(seats.only()),
            _ if !is_in_sight => Shade::Fog,
            _ => ground,
        };
        Self {
            symbol: if shade == Shade::Fog && terrain == 0 { fog_symbol(is_ascii) } else { symbol(look, is_ascii) }
                .into(),
            seats,
            has_piece: false,
            covers_mark: false,
            // Grey is as dark as the felt, and would not show on it.
            ink: if look.color.is_none() && picture.paper == FELT { BLACK } else { INK },
            face: picture.schema().terrain(terrain).picture.as_ref().map(Face::plain),
            shade,
            ground,
            highlight: picture.cues.highlight_on(cell),
            cue: picture.cues.on(cell),
            is_exposed: false,
            under: Vec::new(),
            joined: Vec::new(),
        }
    }

    fn lay_mark(&mut self, picture: &Picture, key: MarkKey, is_ascii: bool) {
        let MarkSpec { look, picture: image, .. } = &picture.schema().marks[key.mark as usize];
        self.face = image.as_ref().map(Face::plain);
        self.symbol = symbol(look, is_ascii).into();
        self.seats = SeatSet::of(key.owner);
        self.ink = look.color.or(key.owner.map(|seat| picture.schema().seat(seat).color)).unwrap_or(INK);
    }

    fn put_piece(&mut self, picture: &Picture, cell: Cell, id: PieceId, is_ascii: bool) {
        let schema = picture.schema();
        let piece = &picture.state().pieces[id];
        let kind = picture.seen().known_kind(id).map(|kind| schema.kind(kind));

        let shows_owner = kind.is_some_and(|kind| kind.tells_seats_apart(schema.seats.len()));
        self.symbol = piece_symbol(picture, id, is_ascii);
        self.seats = SeatSet::of(piece.owner.filter(|_| !shows_owner));
        self.has_piece = true;
        Layer { ink: self.ink, face: self.face, .. } = Layer::of(picture, id);
        self.under = picture
            .seen()
            .stack(cell)
            .take_while(|&other| other != id)
            .map(|other| Layer::of(picture, other))
            .collect();
        if piece.is_large() {
            let is_joined =
                |&next: &Cell| picture.seen().piece_at(next) == Some(id) && Canvas(picture.grid()).do_touch(cell, next);
            self.joined = picture.grid().neighbours(cell).filter(is_joined).collect();
        }
        self.is_exposed = kind.is_some_and(|kind| kind.hidden) && piece.known.covers(schema.all_seats());
    }
}

/// The shade of ground whose terrain has no colour.
fn bare_shade(picture: &Picture, cell: Cell) -> Shade {
    let schema = picture.schema();
    let shores = picture.shores.iter().filter(|(_, region)| schema.regions[*region].cells.contains(cell));
    match shores.map(|(seat, _)| *seat).collect::<SeatSet>() {
        seats if !seats.is_empty() => Shade::Shore(seats.only()),
        _ if schema.look.is_chequered && !schema.grid.is_dark(cell) => Shade::Light,
        _ => Shade::Plain,
    }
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

/// Such a symbol turns with its piece. Any other has an arrow after it.
pub fn is_arrow(kind: &Kind) -> bool {
    ARROWS.contains(&kind.look.symbol.as_str())
}

/// The value that a piece's kind `shows`: a direction always, and any other once it has changed.
fn shown_value<'a>(picture: &'a Picture, kind: &Kind, id: PieceId) -> Option<&'a Value> {
    let seen = picture.seen();
    let index = kind.shows.filter(|&index| seen.sees_var(Slot::Piece(id, index)))?;
    let value = seen.var(Slot::Piece(id, index));
    (as_direction(value).is_some() || Data::Plain(value.clone()) != kind.values[index]).then_some(value)
}

fn as_direction(value: &Value) -> Option<Direction> {
    value.text().and_then(Direction::parse)
}

fn in_short(value: &Value) -> String {
    text::one_line(&value.spell_plain(), LONGEST_VALUE)
}

fn piece_symbol(picture: &Picture, id: PieceId, is_ascii: bool) -> String {
    let Some(kind) = picture.seen().known_kind(id).map(|kind| picture.schema().kind(kind)) else {
        return hidden_symbol(picture.state().pieces[id].moved).into();
    };
    let plain = symbol(kind.look_for(picture.state().pieces[id].owner), is_ascii);
    let Some(value) = shown_value(picture, kind, id) else { return plain.into() };
    match as_direction(value) {
        Some(way) => {
            let arrow = if is_ascii { Direction::NAMES[way.index()] } else { ARROWS[way.index()] };
            if is_arrow(kind) { arrow.into() } else { format!("{plain}{arrow}") }
        }
        None => format!("{plain}{}", in_short(value)),
    }
}

/// A direction turns the picture, and any other value is written on it.
fn piece_face(picture: &Picture, id: PieceId) -> Option<Face> {
    let kind = picture.schema().kind(picture.seen().known_kind(id)?);
    let mut face = Face::of_kind(kind, picture.state().pieces[id].owner)?;
    if let Some(value) = shown_value(picture, kind, id) {
        match as_direction(value) {
            Some(way) => face.facing = Some(way.index()),
            None => face.label += &in_short(value),
        }
    }
    Some(face)
}

/// How wide a kind's symbol is, and how wide it is likely to get with the value that it `shows`.
pub fn widths(kind: &Kind, is_ascii: bool) -> (usize, usize) {
    let looks = kind.seat_looks.iter().chain([&kind.look]);
    let bare = looks.map(|look| symbol(look, is_ascii).width()).max().unwrap_or(1);
    let Some(Data::Plain(start)) = kind.shows.map(|index| &kind.values[index]) else { return (bare, bare) };
    if start.text().and_then(Direction::parse).is_some() {
        let before = if is_arrow(kind) { 0 } else { bare };
        return (before + 1, before + 1 + usize::from(is_ascii));
    }
    // The starting value itself is not shown, and a number most often counts down from it.
    let next = start.whole().map_or(1, |start| (start.max(1) - 1).to_string().len());
    (bare, bare + next.min(LONGEST_VALUE))
}
