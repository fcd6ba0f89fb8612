//! A run that is shared by workers who have no memory in common, and hear nothing while they are busy.
//!
//! A run depends only on its games, so each worker makes the whole run, with the games that anybody has finished. At the
//! first round that lacks some, it plays its share of those, and gives up. It begins again when it has heard more.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::crew::Crew;
use super::referee::Failure;
use super::shards::Shard;
use crate::base::{Cancel, Error, Result};
use crate::engine::Engine;
use crate::render::json;

/// A worker plays for so many times as long as it took to get to the round, and then asks what the others have found.
const PLAY_FOR_A_REPLAY: u32 = 10;
const SHORTEST_STINT: Duration = Duration::from_secs(1);

#[derive(Clone, Serialize, Deserialize)]
pub struct FinishedGame {
    pub round: usize,
    pub number: u64,
    pub json: String,
}

/// Each by its round and its number.
pub type FinishedGames = BTreeMap<(usize, u64), String>;

pub struct Relay<'a> {
    finished: &'a FinishedGames,
    /// `None` once the run is to stop, with what is known.
    share: Option<Shard>,
    tell: &'a dyn Fn(FinishedGame),
    pub cancel: Cancel,
    begun: Instant,
    rounds: Cell<usize>,
    has_given_up: Cell<bool>,
}

impl<'a> Relay<'a> {
    pub fn new(finished: &'a FinishedGames, share: Option<Shard>, tell: &'a dyn Fn(FinishedGame)) -> Self {
        let cancel = Cancel::default();
        Self {
            finished,
            share,
            tell,
            cancel,
            begun: Instant::now(),
            rounds: Cell::new(0),
            has_given_up: Cell::new(false),
        }
    }

    /// What the run has come to; `None` if it must begin again.
    pub fn outcome<T>(&self, run: Result<T>) -> Result<Option<T>> {
        if self.has_given_up.get() { Ok(None) } else { run.map(Some) }
    }

    pub(super) fn play_round<Played: Serialize + DeserializeOwned>(
        &self,
        crew: &Crew,
        load: impl Fn() -> Result<Engine>,
        play: impl Fn(&Engine, u64) -> Result<Played, Failure>,
        hear: impl Fn(u64, Played),
    ) -> Result<()> {
        let round = self.rounds.replace(self.rounds.get() + 1);
        for (&(_, number), json) in self.finished.range((round, 0)..(round + 1, 0)) {
            if crew.is_before_end(number) {
                hear(number, serde_json::from_str(json).map_err(|cause| Error::file(cause.to_string()))?);
            }
        }
        let numbers = std::iter::from_fn(|| crew.take());
        let mut missing = numbers.filter(|&number| !self.finished.contains_key(&(round, number))).peekable();
        if missing.peek().is_none() {
            return Ok(());
        }
        let Some(share) = self.share else {
            self.cancel.cancel();
            return Ok(());
        };

        let engine = load()?;
        let end = Instant::now() + SHORTEST_STINT.max(PLAY_FOR_A_REPLAY * self.begun.elapsed());
        for number in missing.filter(|&number| share.has(number)) {
            let played = play(&engine, number).map_err(Failure::report)?;
            (self.tell)(FinishedGame { round, number, json: json::line(&played) });
            if Instant::now() > end {
                break;
            }
        }
        self.has_given_up.set(true);
        Err(Error::interruption())
    }
}
