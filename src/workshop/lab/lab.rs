//! What a run has to work with: its threads, the token that stops it, and whoever follows its progress.

use super::crew::Crew;
use super::referee::Failure;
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
    pub cancel: &'a Cancel,
    pub progress: &'a dyn Progress,
}

impl Lab<'_> {
    pub fn crew(self, games: u64, shard: Shard) -> Crew {
        Crew::new(games, shard, self.threads, self.cancel)
    }

    /// A round is some games under one set of rules, which all end before the run decides what to play next. This plays
    /// one shard of them, and gives those that were finished, in order. `load` makes each thread's engine.
    pub fn play_round<Fixture: Sync, Played: Send>(
        self,
        fixtures: &[Fixture],
        shard: Shard,
        load: impl Fn() -> Result<Engine> + Sync,
        play: impl Fn(&Engine, &Fixture) -> Result<Played, Failure> + Sync,
    ) -> Result<Vec<(&Fixture, Played)>> {
        let crew = self.crew(fixtures.len() as u64, shard);
        let parts = crew.run(|| {
            let engine = load()?;
            let mut part = Vec::new();
            while let Some(place) = crew.take() {
                if let Some(played) = crew.result(place, play(&engine, &fixtures[place as usize])) {
                    part.push((place as usize, played));
                    self.progress.count_game();
                }
            }
            Ok(part)
        })?;
        let mut finished: Vec<_> = parts.into_iter().flatten().collect();
        finished.sort_by_key(|(place, _)| *place);
        Ok(finished.into_iter().map(|(place, played)| (&fixtures[place], played)).collect())
    }

    /// What some work between rounds gave, unless it was interrupted.
    pub fn unless_cancelled<T>(self, work: Result<T>) -> Result<Option<T>> {
        if self.cancel.is_cancelled() { Ok(None) } else { work.map(Some) }
    }
}
