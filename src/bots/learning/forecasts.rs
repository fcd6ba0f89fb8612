//! Which tells the winner of a game better: a learned evaluation, or a playout.

use std::sync::Arc;

use super::self_play::{SelfPlayer, final_chances};
use crate::base::Result;
use crate::bots::model::model::Model;
use crate::bots::rewards;
use crate::bots::value::weight::chance_of;
use crate::engine::Simulator;
use crate::state::{Generator, Seat};
use crate::variant::Leaves;

/// The evaluation is not used if playouts have so many times its skill.
const USELESS: f32 = 4.0;
/// Beside an evaluation, a playout may cost this much work.
const CHEAP_PLAYOUT: u64 = 2_000_000;
/// One position in this many is examined.
const SPACING: usize = 3;

/// How forecasts of one sort have gone with the results.
#[derive(Default)]
struct Forecasts {
    count: f32,
    forecasts: f32,
    results: f32,
    products: f32,
}

impl Forecasts {
    /// Both are one seat's chance of winning.
    fn add(&mut self, forecast: f32, result: f32) {
        self.count += 1.0;
        self.forecasts += forecast;
        self.results += result;
        self.products += forecast * result;
    }

    /// Their covariance with the results. It is 0 if they say nothing, and a forecast's own luck does not lower it.
    fn skill(&self) -> f32 {
        let count = self.count.max(1.0);
        self.products / count - (self.forecasts / count) * (self.results / count)
    }
}

/// One position's forecasts for the first seat, and how its game ended.
pub struct Exam {
    by_model: f32,
    by_playout: f32,
    result: f32,
}

/// Plays games until the meter comes to `end`.
pub fn examine(simulator: &Simulator, model: &Arc<Model>, end: u64, dice: &mut Generator) -> Result<Vec<Exam>> {
    let mut exams = Vec::new();
    while simulator.work_done() < end {
        simulator.in_new_game(dice.number(), |game| {
            let mut player = SelfPlayer::new(game, model);
            let mut forecasts = Vec::new();
            while !game.is_over() && game.work_done() < end {
                let Some(opinion) = player.consider(game, dice)? else { continue };
                if dice.index(SPACING) == 0 {
                    let standing = player.evaluator().standing(game)?;
                    let by_model = chance_of(standing.advantage(Seat(0)) + standing.handicap(Seat(0)));
                    let played_out = game.trying(|| rewards::play_out(game, dice).map(|()| final_chances(game)))?;
                    forecasts.extend(played_out.map(|chances| (by_model, chances[0])));
                }
                player.make(game, opinion.moves.into_iter().next())?;
            }
            if let Some([result, ..]) = final_chances(game) {
                exams.extend(forecasts.into_iter().map(|(by_model, by_playout)| Exam { by_model, by_playout, result }));
            }
            Ok(())
        })?;
    }
    Ok(exams)
}

/// How a search should judge its leaves.
pub fn verdict(exams: impl Iterator<Item = Exam>, work_of_a_playout: u64) -> Leaves {
    let mut by_model = Forecasts::default();
    let mut by_playouts = Forecasts::default();
    for exam in exams {
        by_model.add(exam.by_model, exam.result);
        by_playouts.add(exam.by_playout, exam.result);
    }
    let learned = by_model.skill().max(0.0);
    match by_playouts.skill() {
        skill if skill > USELESS * learned => Leaves::PlayedOut,
        skill if skill > learned && work_of_a_playout <= CHEAP_PLAYOUT => Leaves::Both,
        _ => Leaves::Estimated,
    }
}
