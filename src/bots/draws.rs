//! Whether a bot should accept a draw: only when it sees no way to win.

use std::sync::Arc;

use super::budget::{Budget, SECOND};
use super::candidates::{Occasion, play_or_end, random_move};
use super::choice::{Brief, Choice};
use super::decision;
use super::information_sets::judge::Judge;
use super::information_sets::rivals;
use super::model::model::Model;
use super::rewards::DRAW;
use super::secrets::beliefs::Beliefs;
use crate::base::Result;
use crate::engine::{Simulator, Workers};
use crate::state::{Generator, Move};
use crate::variant::Method;

/// A position that is rated below this is as good as lost, and one above `PROMISING` is worth playing on.
const HOPELESS: f32 = 0.25;
const PROMISING: f32 = 0.7;
const TRIAL_GAMES: usize = 20;
const LONGEST_TRIAL: usize = 2000;

/// `choice` is what the bot would play. Where its rating says little, the bot tries to beat rivals who move at random.
pub fn is_welcome(simulator: &Simulator, model: &Arc<Model>, choice: &Choice, dice: &mut Generator) -> Result<bool> {
    let Some(rating) = choice.best.rating.filter(|&rating| rating < PROMISING) else { return Ok(false) };
    if rating < HOPELESS || (choice.best.is_proven && rating <= DRAW) {
        return Ok(true);
    }
    let beliefs = Beliefs::new(simulator)?;
    let end = simulator.work_done() + 2 * SECOND;
    for _ in (0..TRIAL_GAMES).take_while(|_| simulator.work_done() < end) {
        if beliefs.in_deal(simulator, dice, |dice| wins_against_chance(simulator, model, end, dice))? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn wins_against_chance(simulator: &Simulator, model: &Arc<Model>, end: u64, dice: &mut Generator) -> Result<bool> {
    let judge = Judge::new(simulator, model.clone());
    for _ in (0..LONGEST_TRIAL).take_while(|_| !simulator.is_over() && simulator.work_done() < end) {
        simulator.check_cancelled()?;
        let is_bots_move = Some(simulator.player()) == simulator.viewer;
        let action = match model.method {
            _ if !is_bots_move => random_move(simulator, dice)?,
            Method::Skirmish => decide_at_once(simulator, model, dice)?,
            _ => rivals::choose(simulator, &judge, Occasion::Real, dice)?,
        };
        play_or_end(simulator, action)?;
    }
    let state = simulator.state();
    Ok(match (state.order.verdict(), simulator.viewer) {
        (Some(verdict), viewer) => {
            !verdict.winners.is_empty() && state.order.seating().players_in(verdict.winners).admits(viewer)
        }
        (None, Some(seat)) => {
            drop(state);
            judge.estimate(simulator, dice)?[seat.index()] >= PROMISING
        }
        (None, None) => false,
    })
}

fn decide_at_once(simulator: &Simulator, model: &Arc<Model>, dice: &mut Generator) -> Result<Option<Move>> {
    let choice = simulator.as_the_mover(|view| {
        decision::decide(Brief { workers: &Workers::alone(view), model, budget: Budget::Units(1), whim: 0.0 }, dice)
    })?;
    Ok(choice.map(|choice| choice.best.action))
}
