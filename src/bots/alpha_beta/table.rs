//! The transposition table: what was found in positions that have been searched before.

use super::ordering::MoveId;
use super::score::{self, Score, Window};

/// At 16 bytes each.
const MOST_ENTRIES: u64 = 1 << 20;
const LEAST_ENTRIES: u64 = 1 << 8;
/// The depth of a search that came to the end of the game in every line.
pub const TO_THE_END: i32 = i8::MAX as i32;

#[derive(Clone, Copy, Default, PartialEq)]
enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    key: u64,
    pub best: Option<MoveId>,
    /// A win counts its moves from this position, and not from the root.
    score: i16,
    depth: i8,
    bound: Bound,
}

impl Entry {
    /// `window` is the one that the position was searched with, `ply` moves from the root.
    pub fn new(key: u64, best: Option<MoveId>, score: Score, depth: i32, window: Window, ply: usize) -> Self {
        let bound = match score {
            _ if score >= window.beta => Bound::AtLeast,
            _ if score <= window.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        Self { key, best, score: moved_by(score, ply as i32) as i16, depth: depth.min(TO_THE_END) as i8, bound }
    }

    /// Its score, if that makes a search to this depth needless.
    #[inline]
    pub fn settles(&self, depth: i32, window: Window, ply: usize) -> Option<Score> {
        let score = moved_by(self.score.into(), -(ply as i32));
        let is_enough = match self.bound {
            Bound::Exact => true,
            Bound::AtLeast => score >= window.beta,
            Bound::AtMost => score <= window.alpha,
        };
        (is_enough && i32::from(self.depth) >= depth).then_some(score)
    }

    pub fn has_reached_the_end(&self) -> bool {
        i32::from(self.depth) == TO_THE_END
    }
}

fn moved_by(score: Score, moves: i32) -> Score {
    if score::is_decisive(score) { score + moves * score.signum() } else { score }
}

pub struct Transpositions {
    /// In pairs: the first keeps the deeper search, and the second the later.
    entries: Vec<[Entry; 2]>,
}

impl Transpositions {
    pub fn new(positions: u64) -> Self {
        let size = positions.clamp(LEAST_ENTRIES, MOST_ENTRIES).next_power_of_two();
        Self { entries: vec![Default::default(); size as usize / 2] }
    }

    #[inline]
    pub fn find(&self, key: u64) -> Option<Entry> {
        self.entries[key as usize & (self.entries.len() - 1)].into_iter().find(|entry| entry.key == key)
    }

    #[inline]
    pub fn keep(&mut self, entry: Entry) {
        let index = entry.key as usize & (self.entries.len() - 1);
        let [deeper, later] = &mut self.entries[index];
        if deeper.key == entry.key {
            *deeper = entry;
        } else if entry.depth >= deeper.depth {
            *later = std::mem::replace(deeper, entry);
        } else {
            *later = entry;
        }
    }
}
