//! `balance`: the fairest of some settings.
//!
//! The search plays `games` at a few of the `settings`, far apart. From then on it fits a `surface` to each side's
//! score, and plays wherever the `outlook` is best. The winner's own games have been lucky, or it might not have won, so
//! its `standing` is measured afresh.

pub mod balanced_variant;
mod games;
mod outlook;
mod plan;
pub mod report;
pub mod settings;
mod standing;
mod surface;

use std::collections::BTreeMap;

use games::{Games, Purpose};
use outlook::Outlook;
pub use plan::Plan;
use settings::SettingId;
use standing::{Fairness, Standing};

use super::lab::Lab;
use super::lab::sides::{GameResult, Sides};
use super::playtest::USUAL_BOT;
use crate::base::Result;
use crate::bots::Bot;

/// If the budget pays for fewer games by the bot of a playtest, the quicker one plays.
const LEAST_GAMES: u64 = 300;
const QUICKER_BOT: Bot = Bot::Search(Some(10));
const GAMES_TO_GAUGE: u64 = 2;

/// The shares of the budget that are spent by the end of each stage.
const END_OF_EXPLORING: f64 = 0.4;
const END_OF_SEARCH: f64 = 0.6;
const END_OF_FIRST_CONFIRMATION: f64 = 0.82;
/// While it explores, the search takes a setting to be better than its guess by so many standard deviations.
const HOPE_OF_EXPLORING: f64 = 1.5;
const HOPE_OF_REFINING: f64 = 0.5;
const HOPE_OF_CHOOSING: f64 = -0.5;

/// The share of the budget for the first settings together, and for each later round.
const SHARE_OF_SPREAD: f64 = 0.12;
const SHARE_OF_A_ROUND: f64 = 0.015;
const SMALLEST_ROUND: u64 = 6;
const WIDEST_SPREAD: u64 = 40;

/// What was played and what came of it.
pub struct Balancing<'a> {
    plan: &'a Plan,
    sides: Sides,
    bots: Vec<Bot>,
    searched: BTreeMap<SettingId, Vec<GameResult>>,
    /// `None` if no game was finished.
    best: Option<SettingId>,
    /// Further games at that setting, which have had no part in choosing it.
    confirmation: Vec<GameResult>,
    was_interrupted: bool,
}

impl<'a> Balancing<'a> {
    pub fn run(plan: &'a Plan, lab: Lab) -> Result<Self> {
        let original = plan.load()?;
        let sides = plan.sides(&original)?;
        original.obey(lab.cancel);
        let mut games = Games::new(plan, &original, &sides, lab, USUAL_BOT);
        let mut balancing = Self {
            plan,
            sides: sides.clone(),
            bots: Vec::new(),
            searched: BTreeMap::new(),
            best: None,
            confirmation: Vec::new(),
            was_interrupted: false,
        };
        lab.progress.remark("searching");
        balancing.choose_bot(&mut games)?;
        balancing.search(&mut games, lab)?;
        lab.progress.remark("confirming the best");
        balancing.confirm(&mut games, lab)?;
        Ok(Self { bots: games.bots, was_interrupted: lab.cancel.is_cancelled(), ..balancing })
    }

    fn outlook(&self) -> Option<Outlook<'a>> {
        Outlook::of(&self.plan.settings, &self.sides, &self.searched)
    }

    fn try_out(&mut self, games: &mut Games, setting: SettingId, count: u64) -> Result<()> {
        for result in games.play(setting, count, Purpose::Search)? {
            self.searched.entry(setting).or_default().push(result);
        }
        Ok(())
    }

    fn choose_bot(&mut self, games: &mut Games) -> Result<()> {
        let middle = self.plan.settings.middle();
        self.try_out(games, middle, GAMES_TO_GAUGE)?;
        let is_left_to_the_run = self.plan.terms.bots.is_empty() && self.plan.budget.games.is_none();
        if is_left_to_the_run && games.affordable(1.0) < LEAST_GAMES {
            games.change_bot(QUICKER_BOT);
            self.searched.clear();
            self.try_out(games, middle, GAMES_TO_GAUGE)?;
        }
        Ok(())
    }

    fn search(&mut self, games: &mut Games, lab: Lab) -> Result<()> {
        let settings = &self.plan.settings;
        let is_over = |games: &Games| games.spent >= END_OF_SEARCH || lab.cancel.is_cancelled();
        let first_games = games.affordable(SHARE_OF_SPREAD);
        let corners = 1 + 2 * settings.axes.len() as u64;
        let spread = settings.spread((first_games / SMALLEST_ROUND).min(WIDEST_SPREAD).max(corners) as usize);
        for &setting in &spread {
            if !is_over(games) {
                self.try_out(games, setting, (first_games / spread.len() as u64).max(SMALLEST_ROUND))?;
            }
        }
        // A lone setting needs only to be confirmed.
        while !is_over(games) && settings.all().len() > 1 {
            let hope = if games.spent < END_OF_EXPLORING { HOPE_OF_EXPLORING } else { HOPE_OF_REFINING };
            let Some(next) = self.outlook().and_then(|outlook| outlook.best(settings.all(), hope)) else { break };
            self.try_out(games, next, games.affordable(SHARE_OF_A_ROUND).max(SMALLEST_ROUND))?;
        }
        Ok(())
    }

    fn favourite(&self) -> Option<SettingId> {
        self.outlook()?.best(self.searched.keys().copied(), HOPE_OF_CHOOSING)
    }

    /// If fresh games show the favourite to be unfair, they join the search, and another setting may get a chance.
    fn confirm(&mut self, games: &mut Games, lab: Lab) -> Result<()> {
        self.best = self.favourite();
        let Some(favourite) = self.best else { return Ok(()) };
        let count = games.affordable(END_OF_FIRST_CONFIRMATION - games.spent).max(SMALLEST_ROUND);
        self.confirmation = games.play(favourite, count, Purpose::Confirmation)?;

        let fairness = Standing::of(&self.sides, &self.confirmation).fairness();
        if matches!(fairness, Fairness::Unfair | Fairness::Drawish) && !lab.cancel.is_cancelled() {
            self.reconsider(favourite);
        }
        let best = self.best.unwrap_or(favourite);
        let least = if self.confirmation.is_empty() { SMALLEST_ROUND } else { 0 };
        let count = games.affordable(1.0 - games.spent).max(least);
        self.confirmation.extend(games.play(best, count, Purpose::Confirmation)?);
        Ok(())
    }

    fn reconsider(&mut self, refuted: SettingId) {
        let mut all_games = self.searched.clone();
        all_games.entry(refuted).or_default().extend(self.confirmation.iter().cloned());
        let Some(outlook) = Outlook::of(&self.plan.settings, &self.sides, &all_games) else { return };
        if let Some(other) = outlook.best(outlook.possibly_fair(), 0.0).filter(|&other| other != refuted) {
            self.searched = all_games;
            self.confirmation.clear();
            self.best = Some(other);
        }
    }
}
