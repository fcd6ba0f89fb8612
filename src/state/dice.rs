//! Chance. An outcome depends only on the seed, its stream, and how many draws that stream has made.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::journal::Change;
use super::{MOST_SEATS, PileId, Seat, State};
use crate::base::{Error, Result};

/// A seeded generator that gives the same numbers on every machine and in every release.
#[derive(Clone)]
pub struct Generator(SplitMix64);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn number(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Scaled here and not by `rand`, whose sampling may change between versions and would change saved games' dice.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.number()) * u128::from(bound)) >> 64) as u64
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.index(last + 1)));
    }
}

/// One seed made from several numbers.
pub fn mix(parts: &[u64]) -> u64 {
    parts.iter().fold(0, |sum, part| Generator::new(sum ^ part).number())
}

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

#[derive(Clone, PartialEq)]
pub(super) struct Dice {
    seed: u64,
    /// Draws made by each stream, without trailing zeros.
    draws: Vec<u64>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { seed, draws: Vec::new() }
    }

    pub fn undraw(&mut self, stream: usize) {
        self.draws[stream] -= 1;
        while self.draws.pop_if(|draws| *draws == 0).is_some() {}
    }
}

impl State {
    /// Gives an imagined or restarted game other dice. Rolling back does not undo this.
    pub fn reseed(&mut self, seed: u64) {
        self.now.dice.seed = seed;
    }

    /// Has the next draws repeat these outcomes, where the dice are the same.
    pub fn expect_rolls(&mut self, rolls: &[Roll]) {
        self.traces.replay = rolls.iter().rev().copied().collect();
    }

    /// The outcomes of the last step.
    pub fn take_rolls(&mut self) -> Vec<Roll> {
        self.traces.replay.clear();
        std::mem::take(&mut self.traces.rolls)
    }

    pub fn borrow_dice(&mut self, from: &Self) {
        self.now.dice = from.now.dice.clone();
    }

    /// Whether the coin came up heads.
    pub fn coin(&mut self, stream: Stream) -> Result<bool> {
        let rigged = match self.take_rigged() {
            Some(Rigged::Number(number)) => {
                return Err(Error::refused(format!("a coin is tossed, but {number} is rigged")));
            }
            side => side.map(|side| u64::from(side == Rigged::Tails)),
        };
        Ok(self.draw(stream, 2, rigged) == 0)
    }

    /// From 1 to `sides`.
    pub fn roll(&mut self, stream: Stream, sides: u64) -> Result<u64> {
        let rigged = match self.take_rigged() {
            None => None,
            Some(Rigged::Number(number)) if (1..=sides).contains(&number) => Some(number - 1),
            Some(_) => return Err(Error::refused(format!("a {sides}-sided die cannot show what is rigged"))),
        };
        Ok(self.draw(stream, sides, rigged) + 1)
    }

    fn take_rigged(&mut self) -> Option<Rigged> {
        if self.agenda().rigged.is_empty() { None } else { self.agenda_mut().rigged.pop_front() }
    }

    pub(super) fn draw(&mut self, stream: Stream, sides: u64, rigged: Option<u64>) -> u64 {
        let (index, dice) = (stream.index(), &mut self.now.dice);
        dice.draws.resize(dice.draws.len().max(index + 1), 0);
        dice.draws[index] += 1;
        self.journal.push(Change::Draw(index));
        let natural = Generator::new(mix(&[dice.seed, index as u64, dice.draws[index]])).below(sides);
        let recorded = self.traces.replay.pop().filter(|roll| roll.sides == sides).map(|roll| roll.face);
        let face = rigged.or(recorded).unwrap_or(natural);
        self.traces.rolls.push(Roll { sides, face });
        face
    }
}
