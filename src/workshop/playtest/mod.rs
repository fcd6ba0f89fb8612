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

use super::lab::album::KeptGame;
use super::lab::crew::Crew;
use super::lab::exhibits::{self, Exhibit, GamesFolder};
use super::lab::referee::Referee;
use super::lab::shards::{Coverage, Shard};
use super::lab::{Lab, Progress};
use crate::base::{Error, Result};
use crate::bots::Bot;
use crate::engine::{Edition, Engine};

pub const USUAL_BOT: Bot = Bot::Search(Some(50));

/// What was played and what came of it. A shard's file has this as JSON.
#[derive(Serialize, Deserialize)]
pub struct Study {
    pub plan: Plan,
    /// One for each setting that is compared.
    settings: Vec<Setting>,
    tallies: Vec<Tally>,
    pub coverage: Coverage,
    /// Each setting's rules, unless it has been read from a file.
    #[serde(skip)]
    editions: Vec<Edition>,
}

impl Study {
    /// Plays one shard.
    pub fn run(plan: Plan, shard: Shard, lab: Lab) -> Result<Self> {
        let mut settings = Vec::new();
        let mut editions = Vec::new();
        for recipe in &plan.recipes {
            let engine = Engine::load(recipe, "".as_ref(), lab.cancel)?;
            settings.push(Setting::of(&engine, &Referee::new(&engine, &plan.terms, USUAL_BOT)?));
            editions.push(engine.edition);
        }
        lab.progress.expect(shard.share_of(plan.games));
        let crew = lab.crew(plan.games, shard);
        let parts = crew.run(|| work(&plan, &editions, &settings, &crew, lab.progress))?;
        let tallies = settings.iter().map(Tally::new).collect();
        let coverage = Coverage::of(shard, lab.cancel.is_cancelled());
        let mut study = Self { plan, settings, tallies, coverage, editions };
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

    /// Writes each setting's games to look at.
    pub fn write_games(&self, folder: &GamesFolder) -> Result<()> {
        for (index, (setting, tally)) in self.settings.iter().zip(&self.tallies).enumerate() {
            let mut games = Exhibit::usual(&tally.album, tally.percentile(50) as usize, &setting.sides);
            for game in &mut games {
                game.name = self.plan.name_of_game(index, &game.name);
            }
            match self.editions.get(index) {
                Some(edition) => folder.write(&games, edition)?,
                None => {
                    folder.write(&games, &exhibits::rules_of_shards(&self.plan.recipes[index], &setting.digest)?)?
                }
            }
        }
        Ok(())
    }
}

/// One thread's share. A game's number is counted only once it has been played in every setting.
fn work(
    plan: &Plan,
    editions: &[Edition],
    settings: &[Setting],
    crew: &Crew,
    progress: &dyn Progress,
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
        for (index, (game, trial)) in played.into_iter().enumerate() {
            let tally = &mut tallies[index];
            tally.count(&settings[index], &game, baseline);
            if tally.album.wants(&game) {
                tally.album.offer(&KeptGame::of(&engines[index], &game));
            }
            if let Some(trial) = trial {
                tally.trials.count(trial);
            }
        }
        progress.count_game();
    }
    Ok(tallies)
}
