//! A whole course of learning, in rounds. In each, the lanes play with the weights as they are, and one thread then
//! learns from all their games, in order. So the result does not depend on how many threads there are.

use std::cell::Cell;
use std::sync::Arc;

use super::adagrad::AdaGrad;
use super::imitation::Imitator;
use super::methods::{self, Prospects};
use super::self_play::{Record, SelfPlayer};
use super::temporal_differences::{Examiner, ValueLearner};
use super::{forecasts, reinforcement, trials};
use crate::base::Result;
use crate::bots::budget::{Budget, SECOND};
use crate::bots::model::model::Model;
use crate::engine::{Simulator, Workers};
use crate::state::{Generator, mix};
use crate::variant::{Leaves, Method, ModelFile};

/// A lane's work in one round of self-play is a share of the course's, within these limits.
const ROUNDS: u64 = 50;
const SHORTEST_ROUND: u64 = SECOND / 200;
const LONGEST_ROUND: u64 = SECOND / 4;
const ROUND_OF_PLAYOUTS: u64 = SECOND / 30;
/// A game of so few moves has little to teach, and is played at most this often for each second of the course.
pub const SHORT_GAME: usize = 10;
const SHORT_GAMES_PER_SECOND: u64 = 300;
/// Self-play is given up if it would come to fewer games than this.
const LEAST_GAMES: u64 = 24;
/// A trial match has about this many games, and takes this share of the course.
const TRIAL_GAMES: u64 = 24;
const TRIAL_SHARE: u64 = 4;
/// With less work for a move than this, or than so many playouts take, a trial would say little about real play.
const LEAST_FOR_A_TRIAL_MOVE: u64 = SECOND / 500;
const LEAST_PLAYOUTS_IN_A_TRIAL: u64 = 60;
const EXAM_SHARE: u64 = 8;

pub struct Course<'a> {
    pub workers: &'a Workers<'a>,
    /// Of all the lanes together.
    pub work: u64,
    pub lanes: usize,
    pub seed: u64,
    /// The model of other rules that the first one was made from, if any.
    pub trained: Option<&'a ModelFile>,
    /// Hears how far it has got, from 0 to 1.
    pub progress: &'a dyn Fn(f32),
    pub done: Cell<u64>,
    pub games: Cell<u64>,
}

impl Course<'_> {
    /// Improves a model. After an error, that holds whatever had been learned by then.
    pub fn teach(&self, model: &mut Arc<Model>) -> Result<()> {
        let simulator = self.workers.simulator;
        let shape = model.shape.clone();
        let survey = &shape.survey;
        let prospects = Prospects::of(simulator, survey);
        let trial_work = self.work / TRIAL_SHARE;
        let work_for_a_move = trial_work / (TRIAL_GAMES * survey.moves_per_game.max(1) as u64);
        let needs_playouts = [Some(prospects.favourite), prospects.challenger].contains(&Some(Method::Rave));
        let least =
            LEAST_FOR_A_TRIAL_MOVE.max(u64::from(needs_playouts) * LEAST_PLAYOUTS_IN_A_TRIAL * survey.work_per_game);
        let challenger = prospects.challenger.filter(|_| self.trained.is_none() && work_for_a_move >= least);
        let Some(challenger) = challenger else { return self.teach_for_its_search(model, self.work) };

        let mut other = Model::new(shape.clone(), challenger).into();
        if needs_playouts {
            self.teach_for_its_search(model, self.work / 2)?;
            self.teach_for_its_search(&mut other, self.work / 2 - trial_work)?;
        } else {
            self.teach_for_its_search(model, self.work - trial_work)?;
            other = Model { method: challenger, ..Model::clone(model) }.into();
        }
        let players = [model.clone(), other.clone()];
        let play = move |simulator: &Simulator, work, dice: &mut Generator| {
            trials::play(simulator, &players, Budget::Work(work_for_a_move), simulator.work_done() + work, dice)
        };
        let mut score = trials::Score::default();
        self.round(trial_work / self.lanes as u64, play)?.iter().for_each(|own| score.add(own));
        if score.favours_challenger() {
            *model = other;
        }
        Ok(())
    }

    fn teach_for_its_search(&self, model: &mut Arc<Model>, work: u64) -> Result<()> {
        let has_choice_of_leaves = self.workers.simulator.rules().hooks.evaluate.is_empty();
        match model.method {
            Method::Rave => self.teach_playouts(model, work),
            Method::Skirmish => Ok(()),
            Method::InformationSets(_) if has_choice_of_leaves => {
                self.teach_by_self_play(model, work - work / EXAM_SHARE)?;
                let leaves = self.best_leaves(model, work / EXAM_SHARE)?;
                Arc::make_mut(model).method = Method::InformationSets(leaves);
                Ok(())
            }
            Method::AlphaBeta | Method::InformationSets(_) => self.teach_by_self_play(model, work),
        }
    }

    /// Gives each lane so much work, with the meter running and with dice of its own.
    fn round<T: Send + 'static>(
        &self,
        work: u64,
        job: impl Fn(&Simulator, u64, &mut Generator) -> Result<T> + Send + Sync + 'static,
    ) -> Result<Vec<T>> {
        let dice = |lane| Generator::new(mix(&[self.seed, self.done.get(), lane as u64]));
        let reports = self.workers.in_each(&mut (0..self.lanes).map(dice).collect(), move |dice, simulator| {
            let before = simulator.work_done();
            let found = simulator.metering(|| job(simulator, work, dice))?;
            Ok((found, simulator.work_done() - before))
        })?;
        let (found, used): (Vec<T>, Vec<u64>) = reports.into_iter().unzip();
        // The lanes wait for each other, so each counts as the slowest.
        self.done.set(self.done.get() + used.into_iter().max().unwrap_or(0).max(1) * self.lanes as u64);
        (self.progress)((self.done.get() as f32 / self.work as f32).min(0.999));
        Ok(found)
    }

    fn teach_by_self_play(&self, model: &mut Arc<Model>, work: u64) -> Result<()> {
        let start = self.done.get();
        let untaught = model.clone();
        let mut value = ValueLearner::new(model, self.trained.map(|file| &file.value));
        let mut policy = Imitator::new(model.policy.len());
        let is_short = model.shape.survey.moves_per_game <= SHORT_GAME;
        let most_games = if is_short { SHORT_GAMES_PER_SECOND * work / SECOND } else { u64::MAX };
        let per_round = (work / ROUNDS / self.lanes as u64).clamp(SHORTEST_ROUND, LONGEST_ROUND);
        let mut games = 0;
        let mut decided = 0;
        while self.done.get() - start < work && games < most_games {
            let players = model.clone();
            let longest = (work / LEAST_GAMES).min(work - (self.done.get() - start)).max(per_round);
            let play = move |simulator: &Simulator, work, dice: &mut Generator| {
                play_games(simulator, &players, work, longest, dice)
            };
            let records: Vec<Record> =
                self.round(if games == 0 { SHORTEST_ROUND } else { per_round }, play)?.into_iter().flatten().collect();
            let pupil = Arc::make_mut(model);
            for record in records {
                record.examples.iter().for_each(|example| value.learn(pupil, example));
                record.decisions.iter().for_each(|decision| policy.learn(&mut pupil.policy, decision));
                games += 1;
                decided += u64::from(record.is_decided);
                self.games.set(self.games.get() + 1);
            }
            let is_in_vain = decided == 0 && (self.done.get() - start) * 6 >= work;
            if is_in_vain {
                break;
            }
        }
        // With no result to go by, the value has only chased its own tail.
        if decided == 0 {
            Arc::make_mut(model).value.clone_from(&untaught.value);
        }
        Ok(())
    }

    fn teach_playouts(&self, model: &mut Arc<Model>, work: u64) -> Result<()> {
        let end = self.done.get() + work;
        let mut steps = AdaGrad::new(model.policy.len(), reinforcement::RATE, reinforcement::CAUTION);
        while self.done.get() < end {
            let players = model.clone();
            let practise = move |simulator: &Simulator, work, dice: &mut Generator| {
                reinforcement::practise(simulator, &players, work, dice)
            };
            for (gradient, games) in self.round(ROUND_OF_PLAYOUTS, practise)? {
                let policy = &mut Arc::make_mut(model).policy;
                gradient.into_iter().enumerate().for_each(|(index, slope)| steps.step(policy, index, slope));
                self.games.set(self.games.get() + games as u64);
            }
        }
        Ok(())
    }

    fn best_leaves(&self, model: &Arc<Model>, work: u64) -> Result<Leaves> {
        let survey = &model.shape.survey;
        if !methods::are_playouts_possible(survey) {
            return Ok(Leaves::Estimated);
        }
        let players = model.clone();
        let examine = move |simulator: &Simulator, work, dice: &mut Generator| {
            forecasts::examine(simulator, &players, simulator.work_done() + work, dice)
        };
        let exams = self.round(work.min(4 * SECOND) / self.lanes as u64, examine)?;
        Ok(forecasts::verdict(exams.into_iter().flatten(), survey.work_per_game))
    }
}

/// Begins new games for so much work. None takes more than `longest`.
fn play_games(
    simulator: &Simulator,
    model: &Arc<Model>,
    work: u64,
    longest: u64,
    dice: &mut Generator,
) -> Result<Vec<Record>> {
    let end = simulator.work_done() + work;
    let mut examiner = Examiner::new(model);
    let mut records = Vec::new();
    while simulator.work_done() < end {
        let game_end = simulator.work_done() + longest;
        match simulator
            .in_new_game(dice.number(), |game| SelfPlayer::new(game, model).play(game, &mut examiner, game_end, dice))
        {
            Ok(record) => records.push(record),
            Err(error) if error.is_interruption() || error.is_runaway() => return Err(error),
            // A fault in some other game is no reason to stop this one. If it can happen here, the search will meet it.
            Err(_) => examiner = Examiner::new(model),
        }
    }
    Ok(records)
}
