//! Judging a leaf: by the model's value, or by playing it out.

use std::cell::RefCell;
use std::sync::Arc;

use crate::base::Result;
use crate::bots::candidates::{is_special, play_through};
use crate::bots::model::model::Model;
use crate::bots::rewards::{self, DRAW, Rewards};
use crate::bots::value::evaluator::Evaluator;
use crate::bots::value::weight::LOGITS_PER_LEAD;
use crate::engine::Simulator;
use crate::state::{Generator, MOST_SEATS, Move};
use crate::variant::{Leaves, Method};

/// A win is worth this much less for each turn that it is away, up to `LONGEST_WAIT` turns.
const HASTE: f32 = 0.001;
const LONGEST_WAIT: u32 = 40;
/// How many moves may be tried in judging one position, where the game says that they are forced.
const MOST_FORCED_MOVES: usize = 24;

pub struct Judge {
    evaluator: RefCell<Evaluator>,
    leaves: Leaves,
    first_turn: u32,
    wants_replies: bool,
}

impl Judge {
    pub fn new(simulator: &Simulator, model: Arc<Model>) -> Self {
        let leaves = match model.method {
            Method::InformationSets(leaves) => leaves,
            Method::AlphaBeta | Method::Skirmish => Leaves::Estimated,
            Method::Rave => Leaves::PlayedOut,
        };
        let survey = &model.shape.survey;
        let has_hints = !simulator.rules().hooks.promising.is_empty();
        let wants_replies = has_hints && survey.has_long_turns() && !survey.has_many_dice();
        let evaluator = RefCell::new(Evaluator::new(model, simulator.schema()));
        Self { evaluator, leaves, first_turn: simulator.state().turn().number, wants_replies }
    }

    /// Whether it can judge a position without playing on.
    pub fn is_direct(&self) -> bool {
        self.leaves != Leaves::PlayedOut
    }

    /// Whether the next turn is played by the hints before a new position is judged. Where a turn has several moves, the
    /// tree seldom grows as far as the reply by itself.
    pub fn wants_replies(&self) -> bool {
        self.wants_replies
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
        if !self.is_direct() {
            return simulator.trying(|| rewards::play_out(simulator, dice).map(|()| self.outcome(simulator)));
        }
        let standing = self.evaluator.borrow_mut().standing(simulator)?;
        Ok(rewards::for_each_seat(simulator, |seat| rewards::of_advantage(standing.advantage(seat))))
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
        self.leaves != Leaves::Estimated
    }

    /// What one unit of a hint's score adds to the mover's reward in this position.
    pub fn exchange_rate(&self, simulator: &Simulator) -> Result<f32> {
        const STEP: f32 = 0.2;
        let mover = simulator.state().turn().mover;
        let advantage =
            if self.is_direct() { self.evaluator.borrow_mut().standing(simulator)?.advantage(mover) } else { 0.0 };
        let rise = rewards::of_advantage(advantage + STEP) - rewards::of_advantage(advantage - STEP);
        Ok(LOGITS_PER_LEAD * rise / (2.0 * STEP))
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
