//! How long a bot thinks. It never reads a clock: it counts simulations, or the work that they take.

use super::contest::Choice;
use super::search::Search;
use crate::base::Result;
use crate::state::Generator;

pub const MOST_SIMULATIONS: u32 = 10_000_000;
/// A second's work, by the meter.
pub const SECOND: u64 = 1_000_000_000;
const FIRST_TRIAL: usize = 4;
/// Trial searches grow until one takes this fraction of the budget.
const TRIAL_FRACTION: u64 = 24;

#[derive(Clone, Copy)]
pub enum Budget {
    Simulations(u32),
    Work(u64),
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
    let (simulator, mut simulations) = (search.simulator, FIRST_TRIAL);
    loop {
        let before = simulator.work_done();
        let choice = simulator.metering(|| run(simulations))?;
        let taken = (simulator.work_done() - before).max(1);
        if choice.is_none_or(|choice| choice.is_final) || 2 * taken > work {
            return Ok(choice);
        }
        if taken >= work / TRIAL_FRACTION {
            return run((simulations as u64 * work / taken).min(MOST_SIMULATIONS.into()) as usize);
        }
        simulations *= 3;
    }
}
