//! Trial matches between two models, at equal work.

use std::sync::Arc;

use crate::base::Result;
use crate::bots::budget::Budget;
use crate::bots::candidates;
use crate::bots::choice::Brief;
use crate::bots::decision;
use crate::bots::model::model::Model;
use crate::engine::{Simulator, Workers};
use crate::state::{Generator, Seat};

const LONGEST_GAME: usize = 400;
const WHIM: f32 = 0.2;
/// A challenger wins a match if it is this many standard errors ahead of its fair share.
const CLEAR_LEAD: f32 = 1.3;

#[derive(Default)]
pub struct Score {
    /// The challenger's wins, less its fair share of them.
    lead: f32,
    variance: f32,
}

impl Score {
    pub fn add(&mut self, other: &Self) {
        self.lead += other.lead;
        self.variance += other.variance;
    }

    pub fn favours_challenger(&self) -> bool {
        self.lead > CLEAR_LEAD * self.variance.sqrt()
    }
}

/// The challenger takes each side in turn, until the meter comes to `end`.
pub fn play(
    simulator: &Simulator,
    [holder, challenger]: &[Arc<Model>; 2],
    budget: Budget,
    end: u64,
    dice: &mut Generator,
) -> Result<Score> {
    let seats = simulator.schema().seats.len();
    let mut score = Score::default();
    for number in (dice.index(seats)..).take_while(|_| simulator.work_done() < end) {
        simulator.in_new_game(dice.number(), |game| {
            let side = game.state().teams().of(Seat((number % seats) as u8));
            for _ in (0..LONGEST_GAME).take_while(|_| !game.is_over() && game.work_done() < end) {
                if let Some(action) = candidates::without_thought(game, dice)? {
                    game.play(&action)?;
                    continue;
                }
                let model = if side.contains(game.player()) { challenger } else { holder };
                let choice = game.as_the_mover(|view| {
                    decision::decide(Brief { workers: &Workers::alone(view), model, budget, whim: WHIM }, dice)
                })?;
                candidates::play_or_end(game, choice.map(|choice| choice.best.action))?;
            }
            let order = &game.state().order;
            if let Some(verdict) = order.verdict().filter(|verdict| !verdict.winners.is_empty()) {
                let fair_share = side.len() as f32 / seats as f32;
                score.lead += f32::from(order.seating().players_in(verdict.winners).covers(side)) - fair_share;
                score.variance += fair_share * (1.0 - fair_share);
            }
            Ok(())
        })?;
    }
    Ok(score)
}
