//! Whether a bot should accept a draw: only when it sees no way to win.

use super::budget::SECOND;
use super::candidates::{Occasion, play_or_end, random_move};
use super::choice::Choice;
use super::information_sets::judge::Judge;
use super::information_sets::rivals;
use super::rewards::DRAW;
use super::secrets::beliefs::Beliefs;
use crate::base::Result;
use crate::engine::Simulator;
use crate::state::Generator;

/// A position that is rated below this is as good as lost, and one above `PROMISING` is worth playing on.
const HOPELESS: f32 = 0.25;
const PROMISING: f32 = 0.7;
const TRIAL_GAMES: usize = 20;
const LONGEST_TRIAL: usize = 2000;

/// `choice` is what the bot would play. Where its rating says little, the bot tries to beat rivals who move at random.
pub fn is_welcome(
    simulator: &Simulator,
    beliefs: &Beliefs,
    judge: &Judge,
    choice: &Choice,
    dice: &mut Generator,
) -> Result<bool> {
    let Some(rating) = choice.best.rating.filter(|&rating| rating < PROMISING) else { return Ok(false) };
    if rating < HOPELESS || (choice.best.is_proven && rating <= DRAW) {
        return Ok(true);
    }
    let end = simulator.work_done() + 2 * SECOND;
    for _ in (0..TRIAL_GAMES).take_while(|_| simulator.work_done() < end) {
        if beliefs.in_deal(simulator, dice, |dice| wins_against_chance(simulator, judge, end, dice))? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn wins_against_chance(simulator: &Simulator, judge: &Judge, end: u64, dice: &mut Generator) -> Result<bool> {
    for _ in (0..LONGEST_TRIAL).take_while(|_| !simulator.is_over() && simulator.work_done() < end) {
        simulator.check_cancelled()?;
        let is_bots_move = Some(simulator.player()) == simulator.viewer;
        let action = if is_bots_move {
            rivals::choose(simulator, judge, Occasion::Real, dice)?
        } else {
            random_move(simulator, dice)?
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
