//! Parts of one run, which are played on several machines and joined again.

use std::collections::BTreeSet;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, text};

const MOST_SHARDS: u64 = 1 << 20;

/// Every `count`th game, beginning with the `index`th.
#[derive(Clone, Copy, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn has(self, number: u64) -> bool {
        number % self.count == self.index - 1
    }

    /// How many of a run's games it has.
    pub fn share_of(self, games: u64) -> u64 {
        (games + self.count - self.index) / self.count
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(flag: &str) -> Result<Self, Self::Err> {
        let numbers = flag.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let shard = numbers.map(|(index, count)| Self { index, count });
        let is_valid = |shard: &Self| (1..=shard.count).contains(&shard.index) && shard.count <= MOST_SHARDS;
        shard.filter(is_valid).ok_or("it is written I/N, with I from 1 to N")
    }
}

/// Which shards have been played.
#[derive(Serialize, Deserialize)]
pub struct Coverage {
    played: BTreeSet<u64>,
    count: u64,
    pub was_interrupted: bool,
}

impl Coverage {
    pub fn of(shard: Shard, was_interrupted: bool) -> Self {
        Self { played: [shard.index].into(), count: shard.count, was_interrupted }
    }

    pub fn add(&mut self, other: Self) -> Result<()> {
        if self.count != other.count {
            return Err(Error::file(format!("it is one of {} shards, and not of {}", other.count, self.count)));
        }
        if let Some(twice) = self.played.intersection(&other.played).next() {
            return Err(Error::file(format!("shard {twice}/{} is given twice", self.count)));
        }
        self.played.extend(other.played);
        self.was_interrupted |= other.was_interrupted;
        Ok(())
    }

    pub fn insist_on_all(&self) -> Result<()> {
        let missing: Vec<_> = (1..=self.count).filter(|shard| !self.played.contains(shard)).take(20).collect();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(Error::file(format!("of {} shards these are missing: {}", self.count, text::join(missing, ", "))))
        }
    }
}
