//! How things are shown: by a symbol on a terminal, and by pictures and colours on the page and in exports.

use std::sync::Arc;

use crate::base::Image;
use crate::board::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

#[derive(Clone)]
pub struct Look {
    pub symbol: String,
    /// The symbol in plain ASCII.
    pub letter: String,
    pub color: Option<Rgb>,
}

/// The picture of a kind of piece.
#[derive(Clone, Default)]
pub enum Portrait {
    #[default]
    None,
    Shared(Arc<Image>),
    BySeat(Vec<Option<Arc<Image>>>),
    /// For each seat, one that is drawn from the kind's patterns, and so turns with the board.
    Patterns(Vec<Arc<Image>>),
}

pub struct BoardLook {
    /// Whether every other cell is drawn paler.
    pub is_chequered: bool,
    pub color: Option<Rgb>,
    pub light_color: Option<Rgb>,
    pub line_color: Option<Rgb>,
    /// It is stretched over the whole board.
    pub picture: Option<Arc<Image>>,
    pub cell_picture: Option<Arc<Image>>,
    /// Whether lines run through the cells, and not round them.
    pub has_crossings: bool,
    pub dots: Vec<Cell>,
    /// How many of a stack's pieces are laid out in a row, towards the middle of the board.
    pub spread: Option<usize>,
}
