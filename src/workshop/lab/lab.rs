//! What a run has to work with: its threads, the token that stops it, and whoever follows its progress.

use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::crew::Crew;
use super::referee::Failure;
use super::relay::Relay;
use super::shards::Shard;
use crate::base::{Cancel, Result};
use crate::engine::Engine;

/// Hears how far a run has got.
pub trait Progress: Sync {
    /// About so many more games will be played.
    fn expect(&self, games: u64);

    fn count_game(&self);

    /// A few words on where the run stands.
    fn remark(&self, words: &str);
}

#[derive(Clone, Copy)]
pub struct Lab<'a> {
    pub threads: usize,
    /// Takes the threads' place where there are none.
    pub relay: Option<&'a Relay<'a>>,
    pub cancel: &'a Cancel,
    pub progress: &'a dyn Progress,
}

impl Lab<'_> {
    pub fn crew(self, games: u64, shard: Shard) -> Crew {
        Crew::new(games, shard, self.threads, self.cancel)
    }

    /// Plays a crew's games, and lets `hear` know of each as it is finished. `load` makes each thread's engine.
    pub fn play_each<Played: Serialize + DeserializeOwned>(
        self,
        crew: &Crew,
        load: impl Fn() -> Result<Engine> + Sync,
        play: impl Fn(&Engine, u64) -> Result<Played, Failure> + Sync,
        hear: impl Fn(u64, Played) + Sync,
    ) -> Result<()> {
        let progress = self.progress;
        let count = |number, played| {
            progress.count_game();
            hear(number, played);
        };
        if let Some(relay) = self.relay {
            return relay.play_round(crew, load, play, count);
        }
        let work = || {
            let engine = load()?;
            while let Some(number) = crew.take() {
                if let Some(played) = crew.result(number, play(&engine, number)) {
                    count(number, played);
                }
            }
            Ok(())
        };
        crew.run(work).map(drop)
    }

    /// A round is some games under one set of rules, which all end before the run decides what to play next. This plays
    /// one shard of them, and gives those that were finished, in order.
    pub fn play_round<Fixture: Sync, Played: Send + Serialize + DeserializeOwned>(
        self,
        fixtures: &[Fixture],
        shard: Shard,
        load: impl Fn() -> Result<Engine> + Sync,
        play: impl Fn(&Engine, &Fixture) -> Result<Played, Failure> + Sync,
    ) -> Result<Vec<(&Fixture, Played)>> {
        let finished = Mutex::new(Vec::new());
        self.play_each(
            &self.crew(fixtures.len() as u64, shard),
            load,
            |engine, place| play(engine, &fixtures[place as usize]),
            |place, played| finished.lock().unwrap_or_else(PoisonError::into_inner).push((place as usize, played)),
        )?;
        let mut finished = finished.into_inner().unwrap_or_else(PoisonError::into_inner);
        finished.sort_by_key(|(place, _)| *place);
        Ok(finished.into_iter().map(|(place, played)| (&fixtures[place], played)).collect())
    }

    /// What some work between rounds gave, unless it was interrupted.
    pub fn unless_cancelled<T>(self, work: Result<T>) -> Result<Option<T>> {
        if self.cancel.is_cancelled() { Ok(None) } else { work.map(Some) }
    }
}
