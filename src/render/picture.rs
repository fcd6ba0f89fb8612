//! A position as one viewer sees it, and what each cell of it looks like.

use crate::base::{Result, text};
use crate::game::Engine;
use crate::moves::{Reaches, Scene};
use crate::state::{Cell, Data, Direction, Look, PieceId, Rgb, Schema, Seat, SeatSet, Slot, State, View, Viewer, Word};

pub const PAPER: Rgb = Rgb(215, 215, 175);
pub const INK: Rgb = Rgb(80, 80, 80);
/// The shade of a cell that several seats protect.
pub const CONTESTED: Rgb = Rgb(215, 135, 0);
const FOG: Rgb = Rgb(135, 135, 135);
const HIGHLIGHT: Rgb = Rgb(255, 255, 95);
/// What pale pieces stand on, since they would not show on the paper.
const FELT: Rgb = Rgb(0, 135, 95);
const ARROWS: [&str; 8] = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];

pub struct Picture<'a> {
    pub view: View,
    pub variant: &'a str,
    pub last: Vec<Cell>,
    /// What the view of a large board follows.
    pub focus: Option<Cell>,
    /// What the scripts' `status` hooks say.
    pub status: Vec<String>,
    pub outcome: Option<String>,
    /// The special moves that the seat to move holds, if the viewer knows.
    pub holdings: Option<String>,
    pub(super) special_piles: Vec<usize>,
    pub(super) paper: Rgb,
    reaches: &'a Reaches,
}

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

pub fn blend(under: Rgb, over: Rgb, percent: u32) -> Rgb {
    let mix = |under: u8, over: u8| ((u32::from(under) * (100 - percent) + u32::from(over) * percent) / 100) as u8;
    Rgb(mix(under.0, over.0), mix(under.1, over.1), mix(under.2, over.2))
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

impl<'a> Picture<'a> {
    pub fn new(engine: &'a Engine, viewer: Viewer, last: Vec<Cell>) -> Result<Self> {
        let (view, rules) = (engine.state().view(viewer), engine.rules());
        let status = engine.lines(&rules.hooks.status, viewer, &[viewer.into()])?;
        let is_pale = |Rgb(red, green, _): Rgb| red > 220 && green > 200;
        let paper = if engine.schema().seats.iter().any(|seat| is_pale(seat.color)) { FELT } else { PAPER };
        let special_piles = rules.special_piles.iter().map(|piles| piles.0).collect();
        let mut picture = Self {
            view,
            variant: &engine.variant.name,
            focus: last.last().copied(),
            last,
            status,
            outcome: engine.outcome(),
            holdings: None,
            special_piles,
            paper,
            reaches: &rules.reaches,
        };
        let held = engine.to_move().and_then(|seat| picture.special_piles.get(seat.index()));
        picture.holdings = held.and_then(|&pile| picture.pile_text(pile)).filter(|held| !held.is_empty());
        Ok(picture)
    }

    pub fn state(&self) -> &State {
        &self.view.state
    }

    pub fn schema(&self) -> &Schema {
        &self.view.state.schema
    }

    /// A pile's items, counted; `None` if the viewer knows nothing of it.
    pub fn pile_text(&self, pile: usize) -> Option<String> {
        let (schema, items) = (self.schema(), self.state().seen_items(self.view.viewer, pile)?);
        let name = |word| {
            schema
                .kind_of_word(word)
                .filter(|_| !self.special_piles.contains(&pile))
                .map_or_else(|| schema.words.text(word).to_string(), |kind| schema.kind(kind).title.clone())
        };
        let counted = |(word, count): (Word, usize)| match count {
            _ if word == Word::HIDDEN => format!("{count} hidden"),
            1 => name(word),
            _ => format!("{}×{count}", name(word)),
        };
        Some(text::join(text::tally(items.iter().copied()).into_iter().map(counted), ", "))
    }

    pub fn protectors(&self, cell: Cell) -> Vec<PieceId> {
        let scene = Scene { state: self.state(), reaches: self.reaches, mover: Seat(0), viewer: self.view.viewer };
        self.reaches.protects.covering(&scene, cell)
    }

    pub fn has_protection(&self) -> bool {
        self.reaches.protects.kinds != 0
    }

    fn piece_symbol(&self, id: PieceId, is_ascii: bool) -> String {
        let (state, viewer) = (self.state(), self.view.viewer);
        let Some(kind) = state.known_kind(viewer, id).map(|kind| self.schema().kind(kind)) else {
            return hidden_symbol(state.piece(id).moved).into();
        };
        let (plain, Some(index)) = (symbol(&kind.look, is_ascii), kind.shows) else {
            return symbol(&kind.look, is_ascii).into();
        };
        let value = state.seen_var(viewer, Slot::Piece(id, index));
        match value.text().and_then(Direction::parse) {
            Some(way) => (if is_ascii { Direction::NAMES } else { ARROWS })[way.index()].into(),
            None if Data::Plain(value.clone()) == kind.values[index]
                || !state.sees_var(viewer, Slot::Piece(id, index)) =>
            {
                plain.into()
            }
            None => format!("{plain}{}", text::one_line(&value.spell_plain(), 3)),
        }
    }

    pub fn tile(&self, cell: Cell, is_ascii: bool) -> Tile {
        let (state, schema, viewer) = (self.state(), self.schema(), self.view.viewer);
        let terrain = &schema.terrains[state.terrain(cell) as usize].look;
        let (paper, seats) = (
            terrain.color.unwrap_or(self.paper),
            self.protectors(cell).iter().filter_map(|&id| state.piece(id).owner).collect(),
        );
        let mut tile = Tile {
            symbol: symbol(terrain, is_ascii).into(),
            seats,
            has_piece: false,
            ink: INK,
            paper,
            is_exposed: false,
        };
        if !seats.is_empty() {
            let shade =
                seats.iter().next().filter(|_| seats.len() == 1).map_or(CONTESTED, |seat| schema.seat(seat).color);
            tile.paper = blend(paper, shade, 30);
        }
        if !state.sees_cell(viewer, cell) {
            tile.paper = blend(tile.paper, FOG, 70);
            if state.terrain(cell) == 0 && seats.is_empty() {
                tile.symbol = fog_symbol(is_ascii).into();
            }
        }
        let color =
            |owner: Option<Seat>, look: &Look| look.color.or(owner.map(|seat| schema.seat(seat).color)).unwrap_or(INK);
        if let Some(key) = state.marks_at(viewer, cell).last() {
            let look = &schema.marks[key.mark as usize].look;
            (tile.symbol, tile.seats, tile.ink) =
                (symbol(look, is_ascii).into(), SeatSet::of(key.owner), color(key.owner, look));
            tile.paper = blend(tile.paper, tile.ink, 20);
        }
        if let Some(id) = state.seen_at(viewer, cell) {
            let (piece, kind) = (state.piece(id), state.known_kind(viewer, id).map(|kind| schema.kind(kind)));
            (tile.symbol, tile.seats, tile.has_piece) =
                (self.piece_symbol(id, is_ascii), SeatSet::of(piece.owner), true);
            tile.ink = piece
                .owner
                .map(|seat| schema.seat(seat).color)
                .or(kind.and_then(|kind| kind.look.color))
                .unwrap_or(INK);
            tile.is_exposed = kind.is_some_and(|kind| kind.hidden) && piece.known.covers(schema.all_seats());
        }
        if self.last.contains(&cell) {
            tile.paper = blend(tile.paper, HIGHLIGHT, if self.paper == PAPER { 70 } else { 30 });
        }
        tile
    }

    /// Who is to move and what they hold, or how the game ended.
    pub fn headline(&self) -> String {
        let (schema, turn) = (self.schema(), self.state().turn());
        if let Some(outcome) = &self.outcome {
            return outcome.clone();
        }
        let phase = schema.phase(turn.phase);
        let mut parts =
            vec![format!("{} to {}", schema.seat(turn.mover).title, if turn.is_asking() { "answer" } else { "move" })];
        parts.push(if turn.phase == schema.play {
            format!("round {}", turn.round)
        } else {
            format!("phase {}", phase.name)
        });
        parts.extend(self.holdings.as_ref().map(|held| format!("holds {held}")));
        parts.extend(turn.reversed.then(|| "order reversed".into()));
        parts.extend((turn.again > 0).then(|| format!("{} to follow", text::count(turn.again as usize, "extra turn"))));
        parts.extend(turn.offering_draw.iter().map(|seat| format!("{} offers a draw", schema.seat(seat).title)));
        parts.join(" · ")
    }

    /// A letter for each seat, to tell their pieces apart without colour.
    pub fn initials(&self) -> Vec<char> {
        let mut initials: Vec<char> = Vec::new();
        for seat in &self.schema().seats {
            let letters = seat.name.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase());
            initials.push(letters.chain('a'..='z').find(|letter| !initials.contains(letter)).unwrap_or('z'));
        }
        initials
    }
}
