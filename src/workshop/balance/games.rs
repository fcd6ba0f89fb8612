//! Plays games at one setting after another, each on a seed of its own, and keeps count of the budget.
//!
//! What bots learn at one setting tilts their games at another, but to learn every setting would take longer than to
//! play it. So in the search they learn as many as there is time for, and otherwise go by the nearest of those with such
//! a board. For the confirmation they learn the setting itself, as they do in a playtest.

use std::sync::Arc;

use super::plan::Plan;
use super::settings::SettingId;
use crate::base::Result;
use crate::board::Extent;
use crate::bots::Bot;
use crate::engine::{Engine, LentModel};
use crate::workshop::lab::Lab;
use crate::workshop::lab::budget::{Expense, work_of};
use crate::workshop::lab::referee::Referee;
use crate::workshop::lab::shards::Shard;
use crate::workshop::lab::sides::{GameResult, Sides};

/// However quick a game is, no more than so many are played for each minute.
const MOST_GAMES_A_MINUTE: f64 = 8000.0;
/// The bots may learn one more setting for each so many minutes of play.
const MINUTES_FOR_A_LESSON: f64 = 0.2;

/// What the bots have learned at a setting.
struct Lesson {
    setting: SettingId,
    board: Extent,
    model: Option<Arc<LentModel>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Search,
    Confirmation,
}

pub struct Games<'a> {
    plan: &'a Plan,
    original: &'a Engine,
    sides: &'a Sides,
    lab: Lab<'a>,
    usual_bot: Bot,
    /// For each seat, once a game has been played.
    pub bots: Vec<Bot>,
    lessons: Vec<Lesson>,
    played: u64,
    expense: Expense,
    /// Of all the games so far.
    work: u64,
    /// The share of the budget that is used up.
    pub spent: f64,
}

impl<'a> Games<'a> {
    pub fn new(plan: &'a Plan, original: &'a Engine, sides: &'a Sides, lab: Lab<'a>, usual_bot: Bot) -> Self {
        let expense = Expense::default();
        Self {
            plan,
            original,
            sides,
            lab,
            usual_bot,
            bots: Vec::new(),
            lessons: Vec::new(),
            played: 0,
            expense,
            work: 0,
            spent: 0.0,
        }
    }

    /// From now on seats that have no bot of their own get this one.
    pub fn change_bot(&mut self, bot: Bot) {
        self.usual_bot = bot;
        self.expense = Expense::default();
    }

    fn share_for(&self, work: u64) -> f64 {
        let budget = self.plan.budget;
        let least = if budget.games.is_some() { 0.0 } else { 1.0 / (MOST_GAMES_A_MINUTE * budget.minutes()) };
        budget.share_for(work).max(least)
    }

    /// About how many games a share of the budget pays for.
    pub fn affordable(&self, share: f64) -> u64 {
        (share / self.share_for(self.expense.of_a_game().unwrap_or(u64::MAX))).round() as u64
    }

    /// Fewer are given if the run is interrupted.
    pub fn play(&mut self, setting: SettingId, count: u64, purpose: Purpose) -> Result<Vec<GameResult>> {
        let lab = self.lab;
        let Some((engine, lent_model)) = lab.unless_cancelled(self.prepare(setting, purpose))? else {
            return Ok(Vec::new());
        };
        let edition = engine.edition;
        let load = || {
            let mut engine = Engine::of_edition(&edition, lab.cancel)?;
            engine.lent_model.clone_from(&lent_model);
            Ok(engine)
        };
        let (terms, bot) = (&self.plan.terms, self.usual_bot);
        let play = |engine: &Engine, &number: &u64| {
            let outcome = Referee::new(engine, terms, bot)?.metering(true).play(number)?;
            Ok((outcome.as_evidence(), outcome.work))
        };
        let numbers: Vec<u64> = (self.played..self.played + count).collect();
        self.played += count;
        lab.progress.expect(self.affordable(1.0 - self.spent).max(count));

        let mut results = Vec::new();
        for (_, (result, work)) in lab.play_round(&numbers, Shard::WHOLE, load, play)? {
            self.expense.note(work);
            self.work += work;
            self.spent += self.share_for(work);
            results.push(result);
        }
        Ok(results)
    }

    /// Loads a setting, and finds the model that it is to borrow, if any.
    fn prepare(&mut self, setting: SettingId, purpose: Purpose) -> Result<(Engine, Option<Arc<LentModel>>)> {
        let engine = self.plan.amend(self.original, setting)?;
        let referee = Referee::new(&engine, &self.plan.terms, self.usual_bot)?;
        self.plan.insist_on_sides(setting, &referee.sides, self.sides)?;
        self.bots = referee.bots;
        let model = if purpose == Purpose::Search { self.model_for(setting, &engine)? } else { None };
        Ok((engine, model))
    }

    fn model_for(&mut self, setting: SettingId, engine: &Engine) -> Result<Option<Arc<LentModel>>> {
        let board = engine.schema().grid.extent();
        let distance = |lesson: &Lesson| self.plan.settings.distance(setting, lesson.setting);
        let of_such_a_board = self.lessons.iter().filter(|lesson| lesson.board == board);
        let nearest = of_such_a_board.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let has_time = self.work >= work_of(MINUTES_FOR_A_LESSON * self.lessons.len() as f64);
        if let Some(lesson) = nearest.filter(|lesson| lesson.setting == setting || !has_time) {
            return Ok(lesson.model.clone());
        }
        let learned = self.bots.iter().find_map(|bot| bot.model(engine).transpose()).transpose()?;
        let model = learned.map(|file| Arc::new(LentModel { lender: engine.fingerprint(), file }));
        self.lessons.push(Lesson { setting, board, model: model.clone() });
        Ok(model)
    }
}
