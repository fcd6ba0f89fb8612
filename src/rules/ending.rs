//! The ways in which a game can end.

use crate::state::KindId;

/// One of the common ways, which the core tests without calling a script.
pub enum Goal {
    Line {
        length: usize,
        kind: Option<KindId>,
    },
    /// The region for each seat.
    Region(Vec<usize>),
    /// The two regions for each seat.
    Connection(Vec<[usize; 2]>),
    Survival,
    FullBoard,
}

impl Goal {
    /// Its key in `goals`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Line { .. } => "line",
            Self::Region(_) => "region",
            Self::Connection(_) => "connect",
            Self::Survival => "survival",
            Self::FullBoard => "draw_when_full",
        }
    }

    pub fn help(&self) -> &'static str {
        match self {
            Self::Line { .. } => "A seat that makes a line wins.",
            Self::Region(_) => "A seat that brings a piece to its goal wins.",
            Self::Connection(_) => "A seat that joins its two sides wins.",
            Self::Survival => "A seat with no piece on the board is out.",
            Self::FullBoard => "A full board is a draw.",
        }
    }
}

/// A goal or a declared `ending`, as `waive` and `rules` know it.
pub struct Ending {
    pub name: String,
    pub help: String,
    pub standing: Standing,
}

impl Ending {
    pub fn is_in_force(&self) -> bool {
        matches!(self.standing, Standing::InForce)
    }
}

pub enum Standing {
    InForce,
    Waived,
    /// It only cuts a hopeless game short, and the file of this name may give hope.
    StoodDown(String),
}
