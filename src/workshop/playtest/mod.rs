//! `playtest`: bots play many games, and their results are counted.

mod heat_map;
mod html;
pub mod json;
mod plan;
mod plots;
mod report;
mod tally;
mod verdict;

pub use html::REPORT;
pub use plan::{Plan, sweep};
use serde::{Deserialize, Serialize};
use tally::{Setting, Tally};

use super::lab::crew::Crew;
use super::lab::referee::Referee;
use super::lab::shards::{Coverage, Shard};
use crate::base::{Cancel, Error, Result};
use crate::bots::Bot;
use crate::engine::{Edition, Engine};

const USUAL_BOT: Bot = Bot::Search(Some(50));

/// What was played and what came of it. A shard's file has this as JSON.
#[derive(Serialize, Deserialize)]
pub struct Study {
    plan: Plan,
    /// One for each setting that is compared.
    settings: Vec<Setting>,
    tallies: Vec<Tally>,
    pub coverage: Coverage,
}

impl Study {
    /// Plays one shard, and calls `progress` after each game's number.
    pub fn run(plan: Plan, shard: Shard, jobs: usize, cancel: &Cancel, progress: &(dyn Fn() + Sync)) -> Result<Self> {
        let mut settings = Vec::new();
        let mut editions = Vec::new();
        for recipe in &plan.recipes {
            let engine = Engine::load(recipe, "".as_ref(), cancel)?;
            settings.push(Setting::of(&engine, &Referee::new(&engine, &plan.terms, USUAL_BOT)?));
            editions.push(engine.edition);
        }
        let crew = Crew::new(plan.games, shard, jobs, cancel);
        let parts = crew.run(|| work(&plan, &editions, &settings, &crew, progress))?;
        let tallies = settings.iter().map(Tally::new).collect();
        let mut study = Self { plan, settings, tallies, coverage: Coverage::of(shard, cancel.is_cancelled()) };
        for part in &parts {
            study.add(part);
        }
        for tally in &mut study.tallies {
            tally.trials.tidy();
        }
        Ok(study)
    }

    fn add(&mut self, tallies: &[Tally]) {
        for (sum, part) in self.tallies.iter_mut().zip(tallies) {
            sum.add(part);
        }
    }

    /// Whether counts that were read from a file fit their games.
    pub fn is_whole(&self) -> bool {
        [self.settings.len(), self.tallies.len(), self.plan.labels.len()] == [self.plan.recipes.len(); 3]
            && !self.settings.is_empty()
            && self.tallies.iter().zip(&self.settings).all(|(tally, setting)| tally.fits(setting))
    }

    pub fn merge(&mut self, other: Self) -> Result<()> {
        if (&self.plan, &self.settings) != (&other.plan, &other.settings) {
            return Err(Error::file("it is from another playtest: the flags, the seed or the rules differ"));
        }
        self.coverage.add(other.coverage)?;
        self.add(&other.tallies);
        Ok(())
    }
}

/// One thread's share. A game's number is counted only once it has been played in every setting.
fn work(
    plan: &Plan,
    editions: &[Edition],
    settings: &[Setting],
    crew: &Crew,
    progress: &(dyn Fn() + Sync),
) -> Result<Vec<Tally>> {
    let mut tallies: Vec<Tally> = settings.iter().map(Tally::new).collect();
    let engines =
        editions.iter().map(|edition| Engine::of_edition(edition, &crew.cancel)).collect::<Result<Vec<_>>>()?;
    let referees =
        engines.iter().map(|engine| Referee::new(engine, &plan.terms, USUAL_BOT)).collect::<Result<Vec<_>>>()?;
    while let Some(number) = crew.take() {
        let play = |(referee, setting): (&Referee, &Setting)| {
            let has_trial = number < plan.trials && !setting.specials.is_empty();
            Ok((referee.play(number)?, has_trial.then(|| referee.play_dealt(number)).transpose()?))
        };
        let played: Result<Vec<_>, _> = referees.iter().zip(settings).map(play).collect();
        let Some(played) = crew.result(number, played) else { continue };
        let baseline = played[0].0.winners();
        for ((tally, setting), (game, trial)) in tallies.iter_mut().zip(settings).zip(played) {
            tally.count(setting, &game, baseline);
            if let Some(trial) = trial {
                tally.trials.count(trial);
            }
        }
        progress();
    }
    Ok(tallies)
}
