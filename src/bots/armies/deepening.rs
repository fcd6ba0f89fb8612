//! Iterative deepening over the first moves, each of which is a chance node. The lanes share them.

use std::sync::Arc;

use super::field::Side;
use super::intelligence::Intelligence;
use super::outcomes::{Outcome, Sequel};
use super::skirmish::{Bounds, DISCOUNT, Memory, Skirmish};
use crate::base::Result;
use crate::bots::choice::Brief;

const STEPS_PER_UNIT: u64 = 200;
/// What one position costs, by the meter.
const WORK_OF_A_STEP: u64 = 900;
const DEEPEST: i32 = 24;
/// From this depth on, a search that has hardly grown has seen all that there is.
const DEPTH_OF_ALL_HUNTS: i32 = 9;

pub struct Contender {
    /// Its place among the moves that were given.
    pub index: usize,
    /// What is added to its score, whatever the search finds.
    pub bonus: f32,
    pub outcomes: Vec<Outcome>,
    /// For each of those, the score of what follows, or an upper bound of that.
    sequels: Vec<f32>,
    depth: i32,
}

impl Contender {
    pub fn new(index: usize, bonus: f32, outcomes: Vec<Outcome>) -> Self {
        Self { index, bonus, sequels: vec![0.0; outcomes.len()], outcomes, depth: -1 }
    }

    pub fn score(&self) -> f32 {
        self.score_with(&self.sequels)
    }

    fn score_with(&self, sequels: &[f32]) -> f32 {
        self.outcomes.iter().zip(sequels).map(|(outcome, sequel)| outcome.chance * (outcome.gain + sequel)).sum()
    }

    fn merit(&self) -> f32 {
        self.score() + self.bonus
    }

    /// Unless it beats `best`, it gets only an upper bound. For that, each outcome is first asked to do no better than
    /// it did before, by the margin that the move lacks.
    fn search(&mut self, intelligence: &Intelligence, memory: &mut Memory, depth: i32, best: f32) {
        let margin = best - self.merit();
        let mut sequels = self.sequels.clone();
        let mut is_bound = vec![false; sequels.len()];
        for (place, outcome) in self.outcomes.iter_mut().enumerate() {
            let alpha = sequels[place] + margin;
            sequels[place] = score_of(outcome, intelligence, memory, depth, Bounds { alpha, ..Bounds::WHOLE });
            is_bound[place] = sequels[place] <= alpha;
        }
        if is_bound.contains(&false) && self.score_with(&sequels) + self.bonus > best {
            for (place, outcome) in self.outcomes.iter_mut().enumerate().filter(|(place, _)| is_bound[*place]) {
                sequels[place] = score_of(outcome, intelligence, memory, depth, Bounds::WHOLE);
            }
        }
        if memory.steps_left >= 0 {
            self.sequels = sequels;
            self.depth = depth;
        }
    }
}

/// What the bot gains after an outcome.
fn score_of(
    outcome: &mut Outcome,
    intelligence: &Intelligence,
    memory: &mut Memory,
    depth: i32,
    bounds: Bounds,
) -> f32 {
    let Some(Sequel { field, to_move, engagements }) = &mut outcome.sequel else { return 0.0 };
    let mut skirmish = Skirmish { field, engagements, intelligence, memory };
    match to_move {
        Side::Own => skirmish.search(Side::Own, depth, bounds, false),
        Side::Rivals => -DISCOUNT * skirmish.search(Side::Rivals, depth, bounds.after(0.0), false),
    }
}

/// One lane's share of the first moves.
#[derive(Default)]
struct Portion {
    /// The best first.
    contenders: Vec<Contender>,
    memory: Memory,
}

impl Portion {
    /// Gives the steps that it has taken.
    fn search(&mut self, intelligence: &Intelligence, depth: i32, steps: i64) -> i64 {
        self.memory.steps_left = steps;
        let mut best = f32::NEG_INFINITY;
        let mut leader = 0;
        for (place, contender) in self.contenders.iter_mut().enumerate() {
            contender.search(intelligence, &mut self.memory, depth, best);
            // A bound may come out a hair above the best, by rounding.
            if contender.depth == depth && contender.merit() > best + 1e-5 {
                best = contender.merit();
                leader = place;
            }
        }
        if let Some(first) = self.contenders.get_mut(..=leader) {
            first.rotate_right(1);
        }
        steps - self.memory.steps_left.max(0)
    }

    fn has_finished(&self, depth: i32) -> bool {
        self.contenders.iter().all(|contender| contender.depth == depth)
    }
}

/// The contenders, with the best first.
pub fn run(brief: Brief, intelligence: Arc<Intelligence>, contenders: Vec<Contender>) -> Result<Vec<Contender>> {
    let allowance = brief.budget.allowance(STEPS_PER_UNIT);
    let mut steps_left = (allowance.amount / if allowance.is_work { WORK_OF_A_STEP } else { 1 }) as i64;
    let mut lanes: Vec<Portion> = std::iter::repeat_with(Portion::default).take(brief.budget.lanes()).collect();
    for (place, contender) in contenders.into_iter().enumerate() {
        let lane = place % lanes.len();
        lanes[lane].contenders.push(contender);
    }
    let mut last_steps = 0;
    for depth in 0..DEEPEST {
        let share = if depth == 0 { i64::MAX } else { steps_left / lanes.len() as i64 };
        let intelligence = intelligence.clone();
        let reports = brief.workers.in_each(&mut lanes, move |lane, simulator| {
            simulator.check_cancelled()?;
            Ok(lane.search(&intelligence, depth, share))
        })?;
        let steps: i64 = reports.into_iter().sum();
        steps_left -= steps;
        let has_seen_all = depth >= DEPTH_OF_ALL_HUNTS && steps <= last_steps + last_steps / 16;
        if steps_left <= 0 || has_seen_all || !lanes.iter().all(|lane| lane.has_finished(depth)) {
            break;
        }
        last_steps = steps;
    }
    Ok(ranked(lanes))
}

/// Only a lane's leader has an exact score, so the leaders come first.
fn ranked(lanes: Vec<Portion>) -> Vec<Contender> {
    let mut leaders = Vec::new();
    let mut others = Vec::new();
    for lane in lanes {
        let mut contenders = lane.contenders.into_iter();
        leaders.extend(contenders.next());
        others.extend(contenders);
    }
    leaders.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    let runners_up = leaders.split_off(leaders.len().min(1));
    others.extend(runners_up);
    others.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    leaders.extend(others);
    leaders
}
