//! Judging a position: by the game's own `evaluate`, by what was learned in self-play, or by playing it out.

use std::sync::Arc;

use super::candidates::{is_special, play_through};
use super::learning::Model;
use super::rewards::{self, DRAW, Rewards};
use crate::base::Result;
use crate::engine::Simulator;
use crate::state::{Generator, MOST_SEATS, Move, Seat};

/// A win is worth this much less for each turn that it is away, up to `LONGEST_WAIT` turns.
const HASTE: f32 = 0.001;
const LONGEST_WAIT: u32 = 40;
/// How many moves may be tried in judging one position, where the game says that they are forced.
const MOST_FORCED_MOVES: usize = 24;
/// How far apart two moves may be, and still be about as good: in the units of `evaluate`, and as a learned reward.
const WHIM_OF_HOOKS: f32 = 0.01;
const WHIM_OF_A_MODEL: f32 = 0.06;
/// The second of those has halved after so many turns. Early whims part games, and late ones lose them.
const TURNS_TO_HALVE: f32 = 8.0;

#[derive(Clone)]
pub enum Method {
    Hooks,
    Learned(Arc<Model>),
    Playouts,
}

pub struct Evaluator {
    method: Method,
    first_turn: u32,
}

impl Evaluator {
    pub fn new(simulator: &Simulator, method: Method) -> Self {
        Self { method, first_turn: simulator.state().turn().number }
    }

    /// Whether it can judge a position without playing on.
    pub fn is_direct(&self) -> bool {
        !matches!(self.method, Method::Playouts)
    }

    pub fn estimate(&self, simulator: &Simulator, dice: &mut Generator) -> Result<Rewards> {
        self.estimate_within(simulator, &mut { MOST_FORCED_MOVES }, dice)
    }

    /// `allowance` is how many forced moves it may still try.
    fn estimate_within(&self, simulator: &Simulator, allowance: &mut usize, dice: &mut Generator) -> Result<Rewards> {
        if let Some(result) = self.result(simulator) {
            return Ok(result);
        }
        if self.is_direct()
            && simulator.is_forced()?
            && let Some(best) = self.after_best_move(simulator, allowance, dice)?
        {
            return Ok(best);
        }
        match &self.method {
            Method::Hooks => {
                let leads = leads(simulator)?;
                Ok(rewards::for_each_seat(simulator, |seat| rewards::of_lead(leads[seat.index()])))
            }
            Method::Learned(model) => Ok(model.rewards(simulator)),
            Method::Playouts => {
                simulator.trying(|| rewards::play_out(simulator, dice).map(|_| self.outcome(simulator)))
            }
        }
    }

    /// The estimate after the mover's best ordinary move; `None` if it has none, or more than the allowance.
    fn after_best_move(
        &self,
        simulator: &Simulator,
        allowance: &mut usize,
        dice: &mut Generator,
    ) -> Result<Option<Rewards>> {
        let mover = simulator.player().index();
        let mut moves = Vec::new();
        for rule in simulator.playable_rules()?.into_iter().filter(|&rule| !is_special(simulator, rule)) {
            let Some(all) = simulator.few_legal(rule, *allowance - moves.len())? else { return Ok(None) };
            moves.extend(all);
        }
        *allowance -= moves.len();
        let mut best: Option<Rewards> = None;
        for action in &moves {
            let rewards = simulator.trying(|| {
                play_through(simulator, action, dice).and_then(|_| self.estimate_within(simulator, allowance, dice))
            })?;
            best = best.filter(|best| best[mover] >= rewards[mover]).or(Some(rewards));
        }
        Ok(best)
    }

    /// The estimate after one move.
    pub fn glance(&self, simulator: &Simulator, action: &Move, dice: &mut Generator) -> Result<Rewards> {
        simulator.trying(|| play_through(simulator, action, dice).and_then(|_| self.estimate(simulator, dice)))
    }

    /// Whether each simulation is played out. A playout catches some of what a learned estimate misses.
    pub fn wants_playouts(&self) -> bool {
        match &self.method {
            Method::Hooks => false,
            Method::Learned(model) => model.wants_playouts,
            Method::Playouts => true,
        }
    }

    /// What one unit of a hint's score adds to the mover's reward in this position.
    pub fn exchange_rate(&self, simulator: &Simulator) -> Result<f32> {
        const STEP: f32 = 0.1;
        let mover = simulator.state().turn().mover;
        let lead = if matches!(self.method, Method::Hooks) { leads(simulator)?[mover.index()] } else { 0.0 };
        Ok((rewards::of_lead(lead + STEP) - rewards::of_lead(lead - STEP)) / (2.0 * STEP))
    }

    /// How far apart chance may put the rewards of equal moves, so that games differ. Playouts have luck enough.
    pub fn whim(&self, exchange_rate: f32) -> f32 {
        match self.method {
            _ if self.wants_playouts() => 0.0,
            Method::Hooks => WHIM_OF_HOOKS * exchange_rate,
            _ => WHIM_OF_A_MODEL / (1.0 + self.first_turn as f32 / TURNS_TO_HALVE),
        }
    }

    /// The rewards at the end of a playout. One that was cut off is a draw.
    pub fn outcome(&self, simulator: &Simulator) -> Rewards {
        self.result(simulator).unwrap_or([DRAW; MOST_SEATS])
    }

    fn result(&self, simulator: &Simulator) -> Option<Rewards> {
        let turns = simulator.state().turn().number.saturating_sub(self.first_turn);
        rewards::of_result(simulator, HASTE * turns.min(LONGEST_WAIT) as f32)
    }
}

/// For each seat, how far the `evaluate` hooks put its team ahead of the best of its rivals.
fn leads(simulator: &Simulator) -> Result<[f32; MOST_SEATS]> {
    let teams = *simulator.state().teams();
    let playing = simulator.state().order.in_play();
    let mut worth = [0.0; MOST_SEATS];
    let mut leads = [0.0; MOST_SEATS];
    for seat in playing.iter() {
        worth[seat.index()] = simulator.evaluate(seat)?.clamp(-1e9, 1e9);
    }
    let team = |seat: Seat| teams.of(seat).iter().map(|ally| worth[ally.index()]).sum::<f64>();
    for seat in simulator.schema().all_seats().iter() {
        let rivals = playing.iter().filter(|&other| teams.are_rivals(seat, Some(other)));
        leads[seat.index()] = (team(seat) - rivals.map(team).reduce(f64::max).unwrap_or(0.0)) as f32;
    }
    Ok(leads)
}
