//! Chance. An outcome depends only on the seed, its stream, and how many throws that stream has made.

use std::collections::VecDeque;

use super::journal::{Journal, Undo};
use crate::base::{Error, Result};
use crate::state::{Generator, MOST_SEATS, PileId, Seat, mix};

/// Streams are apart so that a secret roll or a shuffle does not shift the public rolls.
#[derive(Clone, Copy)]
pub enum Stream {
    Public,
    Secret(Seat),
    Pile(PileId),
}

impl Stream {
    fn index(self) -> usize {
        match self {
            Self::Public => 0,
            Self::Secret(seat) => 1 + seat.index(),
            Self::Pile(pile) => 1 + MOST_SEATS + pile,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub sides: u64,
    /// From 0.
    pub face: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rigged {
    Heads,
    Tails,
    Number(u64),
}

#[derive(Clone)]
enum Change {
    /// In the stream with this index.
    Throw(usize),
    Rigged(VecDeque<Rigged>),
}

#[derive(Clone)]
pub struct Dice {
    seed: u64,
    /// Throws made by each stream, without trailing zeros.
    throws: Vec<u64>,
    /// What the next coins and dice must show.
    rigged: VecDeque<Rigged>,
    journal: Journal<Change>,
    /// The outcomes of the step being made.
    rolls: Vec<Roll>,
    /// Recorded outcomes to repeat, last first.
    replay: Vec<Roll>,
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        (self.seed, &self.throws, &self.rigged) == (other.seed, &other.throws, &other.rigged)
    }
}

impl Dice {
    pub(in crate::state) fn new(seed: u64) -> Self {
        Self {
            seed,
            throws: Vec::new(),
            rigged: VecDeque::new(),
            journal: Journal::new(),
            rolls: Vec::new(),
            replay: Vec::new(),
        }
    }

    /// Dice that go on as these would, and have no past.
    pub(in crate::state) fn continued(&self) -> Self {
        Self { throws: self.throws.clone(), rigged: self.rigged.clone(), ..Self::new(self.seed) }
    }

    pub(in crate::state) fn seed(&self) -> u64 {
        self.seed
    }

    /// Gives an imagined or restarted game other dice. Rolling back does not undo this.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Has these dice fall as the others will, but for what is rigged.
    pub fn imitate(&mut self, others: &Self) {
        self.seed = others.seed;
        self.throws.clone_from(&others.throws);
    }

    pub fn rig(&mut self, outcomes: Vec<Rigged>) {
        self.journal.note(Change::Rigged(self.rigged.clone()));
        self.rigged.extend(outcomes);
    }

    /// Has the next throws repeat these outcomes, where the dice are the same.
    pub fn expect_rolls(&mut self, rolls: &[Roll]) {
        self.replay = rolls.iter().rev().copied().collect();
    }

    pub fn has_rolled(&self) -> bool {
        !self.rolls.is_empty()
    }

    /// The outcomes of the last step.
    pub fn take_rolls(&mut self) -> Vec<Roll> {
        self.replay.clear();
        std::mem::take(&mut self.rolls)
    }

    #[inline]
    pub(in crate::state) fn forget_rolls(&mut self) {
        self.rolls.clear();
    }

    /// Whether the coin came up heads.
    pub fn coin(&mut self, stream: Stream) -> Result<bool> {
        let rigged = match self.take_rigged() {
            Some(Rigged::Number(number)) => {
                return Err(Error::refused(format!("a coin is tossed, but {number} is rigged")));
            }
            side => side.map(|side| u64::from(side == Rigged::Tails)),
        };
        Ok(self.throw(stream, 2, rigged) == 0)
    }

    /// From 1 to `sides`.
    pub fn roll(&mut self, stream: Stream, sides: u64) -> Result<u64> {
        let rigged = match self.take_rigged() {
            None => None,
            Some(Rigged::Number(number)) if (1..=sides).contains(&number) => Some(number - 1),
            Some(_) => return Err(Error::refused(format!("a {sides}-sided die cannot show what is rigged"))),
        };
        Ok(self.throw(stream, sides, rigged) + 1)
    }

    pub(in crate::state) fn shuffle<T>(&mut self, stream: Stream, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.throw(stream, last as u64 + 1, None) as usize);
        }
    }

    fn take_rigged(&mut self) -> Option<Rigged> {
        if self.rigged.is_empty() {
            return None;
        }
        self.journal.note(Change::Rigged(self.rigged.clone()));
        self.rigged.pop_front()
    }

    /// The face that comes up, from 0.
    fn throw(&mut self, stream: Stream, sides: u64, rigged: Option<u64>) -> u64 {
        let index = stream.index();
        self.throws.resize(self.throws.len().max(index + 1), 0);
        self.throws[index] += 1;
        self.journal.note(Change::Throw(index));
        let natural = Generator::new(mix(&[self.seed, index as u64, self.throws[index]])).below(sides);
        let recorded = self.replay.pop().filter(|roll| roll.sides == sides).map(|roll| roll.face);
        let face = rigged.or(recorded).unwrap_or(natural);
        self.rolls.push(Roll { sides, face });
        face
    }
}

impl Undo for Dice {
    fn changes(&self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, changes: usize) {
        while let Some(change) = self.journal.take_after(changes) {
            match change {
                Change::Throw(stream) => {
                    self.throws[stream] -= 1;
                    while self.throws.last() == Some(&0) {
                        self.throws.pop();
                    }
                }
                Change::Rigged(rigged) => self.rigged = rigged,
            }
        }
    }
}
