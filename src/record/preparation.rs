//! One seat's moves in an independent phase, before they are recorded.

use std::cmp::Ordering;
use std::rc::Rc;

/// The moves that came of one typed line.
pub type Line = Rc<[String]>;

/// Its moves are kept as text, so that it outlasts a change of rules.
#[derive(Clone, Default, PartialEq)]
pub struct Preparation {
    pub seat: String,
    pub phase: String,
    pub lines: Vec<Line>,
    /// The move that ends the seat's turn, once it has been chosen.
    pub last: Option<String>,
    /// Why some of its moves have been taken back, until the seat makes another.
    pub complaint: Option<String>,
}

impl Preparation {
    pub fn has_moves(&self) -> bool {
        !self.lines.is_empty() || self.last.is_some()
    }

    pub fn moves(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flat_map(|line| line.iter()).chain(&self.last).map(String::as_str)
    }

    /// How many times its seat can say `undo`.
    pub fn decisions(&self) -> usize {
        self.lines.len() + usize::from(self.last.is_some())
    }

    /// Whether the two are of one seat in one phase.
    pub fn has_place_of(&self, other: &Self) -> bool {
        self.seat == other.seat && self.phase == other.phase
    }

    /// A game keeps its preparations so, in whatever order they were begun.
    pub fn in_order(&self, other: &Self) -> Ordering {
        self.phase.cmp(&other.phase).then(self.seat.cmp(&other.seat))
    }

    /// How many lines are left when so many decisions have been taken back.
    pub fn lines_left_without(&self, decisions: usize) -> usize {
        self.decisions().saturating_sub(decisions)
    }
}

/// How many lines two preparations begin with alike.
pub fn shared_lines(ours: &[Line], theirs: &[Line]) -> usize {
    ours.iter().zip(theirs).take_while(|(ours, theirs)| ours == theirs).count()
}
