//! How long a bot thinks. It never reads a clock: it counts simulations, or the work that they take.

use super::contest::Choice;
use super::search::Search;
use crate::base::Result;
use crate::rules::{Goal, Rules};
use crate::state::Generator;

pub const MOST_SIMULATIONS: u32 = 10_000_000;
/// A second's work, by the meter.
pub const SECOND: u64 = 1_000_000_000;
const FIRST_TRIAL: usize = 4;
/// Trial searches grow until one takes this fraction of the budget.
const TRIAL_FRACTION: u64 = 24;
const MOST_IN_HASTE: u32 = 5;

#[derive(Clone, Copy)]
pub enum Budget {
    Simulations(u32),
    Work(u64),
}

impl Budget {
    /// With so small a budget, a look at every move would take most of the time. Where a line wins and there are hints,
    /// the moves that matter are known well enough to do without it.
    pub fn is_hasty(self, rules: &Rules) -> bool {
        let has_lines = rules.goals.iter().any(|goal| matches!(goal, Goal::Line { .. }));
        matches!(self, Self::Simulations(..=MOST_IN_HASTE)) && has_lines && !rules.hooks.promising.is_empty()
    }
}

/// Runs the search, whatever its own number of simulations.
///
/// Counting Lua's work slows it. So a budget of work is turned into one of simulations by small trial searches.
pub fn spend(budget: Budget, search: Search, dice: &Generator) -> Result<Option<Choice>> {
    let run = |simulations: usize| Search { simulations, ..search }.run(&mut dice.clone());
    let work = match budget {
        Budget::Simulations(simulations) => return run(simulations as usize),
        Budget::Work(work) => work,
    };
    let simulator = search.simulator;
    let mut simulations = FIRST_TRIAL;
    loop {
        let before = simulator.work_done();
        let choice = simulator.metering(|| run(simulations))?;
        let taken = (simulator.work_done() - before).max(1);
        if choice.as_ref().is_none_or(|choice| choice.is_final) || 2 * taken > work {
            return Ok(choice);
        }
        if taken >= work / TRIAL_FRACTION {
            return run((simulations as u64 * work / taken).min(MOST_SIMULATIONS.into()) as usize);
        }
        simulations *= 3;
    }
}
