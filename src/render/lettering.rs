//! What a cell has on it, as the letters that a terminal shows.

use unicode_width::UnicodeWidthStr;

use crate::picture::palette::INK;
use crate::picture::{Layer, Picture, Tile};
use crate::state::Rgb;

/// How many letters may follow a stack's height.
const MOST_BARS: usize = 6;

/// How a screen writes tiles.
#[derive(Clone)]
pub struct Alphabet {
    /// By which seats are told apart; `None` where colours do that.
    initials: Option<Vec<char>>,
    is_ascii: bool,
}

pub struct Lettering {
    /// The symbol, with a stack's height. It is in the tile's ink.
    pub face: String,
    /// The colours under the top of a stack that has several, downwards.
    pub bars: Vec<(char, Rgb)>,
}

impl Lettering {
    pub fn width(&self) -> usize {
        self.face.width() + self.bars.len()
    }
}

impl Alphabet {
    pub fn new(picture: &Picture, has_colors: bool, is_ascii: bool) -> Self {
        Self { initials: (!has_colors).then(|| picture.initials()), is_ascii }
    }

    pub fn write(&self, tile: &Tile) -> Lettering {
        let initials = self.initials.as_ref().filter(|_| !tile.seats.is_empty());
        let initial = initials.map(|initials| tile.seats.only().map_or('*', |seat| initials[seat.index()]));
        let mut face: String = initial.into_iter().chain(tile.symbol.chars()).collect();
        if !tile.under.is_empty() {
            if face.ends_with(|letter: char| letter.is_ascii_digit()) {
                face.push(if self.is_ascii { 'x' } else { '×' });
            }
            face += &(tile.under.len() + 1).to_string();
        }
        Lettering { face, bars: self.bars(tile) }
    }

    /// One for each piece, as far down as there is room.
    fn bars(&self, tile: &Tile) -> Vec<(char, Rgb)> {
        if tile.under.iter().all(|layer| layer.ink == tile.ink) {
            return Vec::new();
        }
        let mut bars: Vec<_> = tile.under.iter().rev().map(|layer| (self.bar(layer), layer.ink)).collect();
        if bars.len() > MOST_BARS {
            bars.truncate(MOST_BARS - 1);
            bars.push((if self.is_ascii { '>' } else { '…' }, INK));
        }
        bars
    }

    fn bar(&self, layer: &Layer) -> char {
        match &self.initials {
            Some(initials) => layer.owner.map_or('-', |seat| initials[seat.index()]),
            None if self.is_ascii => '|',
            None => '▌',
        }
    }
}
