//! `playtest`: bots play many games, and their results are counted.
//!
//! A game depends only on the seed and its number, and every count is a whole number. So the report is the same
//! however the games are shared among threads or machines.

mod heat;
mod html;
pub mod json;
mod plan;
mod plots;
mod referee;
mod report;
mod statistics;
mod tally;

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

pub use html::REPORT;
pub use plan::{Plan, sweep};
use referee::Referee;
use serde::{Deserialize, Serialize};
use tally::{Setting, Tally};

use crate::base::{Cancel, Error, Result, text};
use crate::engine::{Edition, Engine};

/// Scripts may nest deeply, and a new thread's usual stack is small.
const STACK: usize = 8 << 20;
const SHARD_FORMAT: u32 = 1;

/// What was played and what came of it. A shard's file is this as JSON.
#[derive(Serialize, Deserialize)]
pub struct Study {
    plan: Plan,
    /// One for each setting that is compared.
    settings: Vec<Setting>,
    tallies: Vec<Tally>,
    /// Which parts have been played, of how many.
    shards: BTreeSet<u64>,
    shard_count: u64,
    pub was_interrupted: bool,
}

#[derive(Serialize)]
pub struct Shard<'a> {
    format: u32,
    study: &'a Study,
}

/// Hands out games' numbers, and remembers the earliest failure so that it is the same for any number of threads.
struct Queue {
    next: AtomicU64,
    stride: u64,
    end: AtomicU64,
    failure: Mutex<Option<(u64, usize, referee::Failure)>>,
}

impl Study {
    /// Plays shard `shard` of `shard_count`, and calls `progress` after each game's number.
    pub fn run(
        plan: Plan,
        (shard, shard_count): (u64, u64),
        jobs: usize,
        cancel: &Cancel,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Self> {
        let engines =
            plan.recipes.iter().map(|recipe| Engine::load(recipe, "".as_ref(), cancel)).collect::<Result<Vec<_>>>()?;
        let settings = engines
            .iter()
            .map(|engine| Referee::new(engine, &plan).map(|referee| referee.setting()))
            .collect::<Result<Vec<_>>>()?;
        let editions: Vec<Edition> = engines.into_iter().map(|engine| engine.edition).collect();
        let queue = Queue {
            next: AtomicU64::new(shard - 1),
            stride: shard_count,
            end: AtomicU64::new(plan.games),
            failure: Mutex::new(None),
        };
        let work = || work(&plan, &editions, &settings, &queue, cancel, progress);
        let parts = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..jobs.min(plan.games as usize))
                .map(|_| std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work))
                .collect();
            let started = |worker: std::io::Result<_>| {
                worker.map_err(|cause| Error::limit(format!("cannot start a thread: {cause}")))
            };
            workers
                .into_iter()
                .map(|worker| {
                    std::thread::ScopedJoinHandle::join(started(worker)?)
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect::<Result<Vec<_>>>()
        })?;
        if let Some((_, setting, failure)) = queue.failure.into_inner().ok().flatten() {
            return Err(failure.report(&editions[setting]));
        }
        let tallies = settings.iter().map(Tally::new).collect();
        let mut study = Self {
            plan,
            settings,
            tallies,
            shards: [shard].into(),
            shard_count,
            was_interrupted: cancel.is_cancelled(),
        };
        parts.iter().for_each(|part| study.add(part));
        Ok(study)
    }

    fn add(&mut self, tallies: &[Tally]) {
        self.tallies.iter_mut().zip(tallies).for_each(|(sum, part)| sum.add(part));
    }

    pub fn to_shard(&self) -> Shard<'_> {
        Shard { format: SHARD_FORMAT, study: self }
    }

    pub fn from_shard(text: &str) -> Result<Self> {
        let file: serde_json::Value =
            serde_json::from_str(text).map_err(|cause| Error::file(format!("this is not a shard's JSON: {cause}")))?;
        let shard = Some(&file["shard"])
            .filter(|shard| shard["format"] == SHARD_FORMAT)
            .ok_or_else(|| Error::file("this is not what `playtest --shard` of this release prints"))?;
        let study = Self::deserialize(&shard["study"])
            .map_err(|cause| Error::file(format!("the shard is damaged: {cause}")))?;
        let sizes = [study.settings.len(), study.tallies.len()];
        let is_whole = sizes == [study.plan.recipes.len().max(1); 2]
            && study.tallies.iter().zip(&study.settings).all(|(tally, setting)| tally.fits(setting));
        if is_whole { Ok(study) } else { Err(Error::file("the shard is damaged: its counts do not fit its game")) }
    }

    pub fn merge(&mut self, other: Self) -> Result<()> {
        if (&self.plan, &self.settings, self.shard_count) != (&other.plan, &other.settings, other.shard_count) {
            return Err(Error::file("it is from another playtest: the flags, the seed or the rules differ"));
        }
        if let Some(twice) = self.shards.intersection(&other.shards).next() {
            return Err(Error::file(format!("shard {twice}/{} is given twice", self.shard_count)));
        }
        self.add(&other.tallies);
        self.shards.extend(other.shards);
        self.was_interrupted |= other.was_interrupted;
        Ok(())
    }

    pub fn insist_on_all_shards(&self) -> Result<()> {
        let missing: Vec<_> = (1..=self.shard_count).filter(|shard| !self.shards.contains(shard)).take(20).collect();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(Error::file(format!("of {} shards these are missing: {}", self.shard_count, text::join(missing, ", "))))
        }
    }
}

/// One thread's share. A game's number is counted only once it has been played in every setting.
fn work(
    plan: &Plan,
    editions: &[Edition],
    settings: &[Setting],
    queue: &Queue,
    cancel: &Cancel,
    progress: &(dyn Fn() + Sync),
) -> Result<Vec<Tally>> {
    let mut tallies: Vec<Tally> = settings.iter().map(Tally::new).collect();
    let engines = match editions.iter().map(|edition| Engine::of_edition(edition, cancel)).collect::<Result<Vec<_>>>() {
        Err(_) if cancel.is_cancelled() => return Ok(tallies),
        engines => engines?,
    };
    let referees = engines.iter().map(|engine| Referee::new(engine, plan)).collect::<Result<Vec<_>>>()?;
    loop {
        let number = queue.next.fetch_add(queue.stride, Ordering::Relaxed);
        if number >= queue.end.load(Ordering::Relaxed) {
            return Ok(tallies);
        }
        let played = referees
            .iter()
            .enumerate()
            .map(|(setting, referee)| referee.play(number).map_err(|failure| (setting, failure)));
        match played.collect::<Result<Vec<_>, _>>() {
            _ if cancel.is_cancelled() => return Ok(tallies),
            Ok(played) => tallies.iter_mut().zip(&played).for_each(|(tally, games)| tally.count(games, &played[0])),
            Err((setting, failure)) => {
                queue.end.fetch_min(number, Ordering::Relaxed);
                if let Some(mut first) = queue
                    .failure
                    .lock()
                    .ok()
                    .filter(|first| first.as_ref().is_none_or(|(earlier, ..)| number < *earlier))
                {
                    *first = Some((number, setting, failure));
                }
            }
        }
        progress();
    }
}
