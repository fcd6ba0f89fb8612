//! How long a bot thinks. It never reads a clock: it counts its steps, or the work that they take.

use crate::engine::Simulator;

pub const MOST_UNITS: u32 = 10_000_000;
/// A second's work, by the meter.
pub const SECOND: u64 = 1_000_000_000;
/// What a unit is taken to cost, where a search sizes its lists by its budget.
const WORK_OF_A_UNIT: u64 = SECOND / 500;
/// A search is divided into a lane for each so much of its budget, up to `MOST_LANES`.
const WORK_PER_LANE: u64 = SECOND * 3 / 4;
const UNITS_PER_LANE: u32 = 5000;
const MOST_LANES: usize = 4;

#[derive(Clone, Copy)]
pub enum Budget {
    /// Each search has its own number of steps to a unit.
    Units(u32),
    Work(u64),
}

impl Budget {
    pub fn units(self) -> usize {
        match self {
            Self::Units(units) => units as usize,
            Self::Work(work) => (work / WORK_OF_A_UNIT).max(1) as usize,
        }
    }

    pub fn lanes(self) -> usize {
        let lanes = match self {
            Self::Units(units) => (units / UNITS_PER_LANE) as usize,
            Self::Work(work) => (work / WORK_PER_LANE) as usize,
        };
        1 << lanes.clamp(1, MOST_LANES).ilog2()
    }

    pub fn allowance(self, steps_per_unit: u64) -> Allowance {
        match self {
            Self::Units(units) => Allowance { amount: u64::from(units) * steps_per_unit, is_work: false },
            Self::Work(work) => Allowance { amount: work, is_work: true },
        }
    }
}

/// So many steps of a search, or so much work.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub amount: u64,
    pub is_work: bool,
}

impl Allowance {
    pub fn of_steps(amount: u64) -> Self {
        Self { amount, is_work: false }
    }

    pub fn shared_by(self, lanes: usize) -> Self {
        Self { amount: self.amount / lanes as u64, ..self }
    }

    /// Runs `work` with a gauge. Counting Lua's instructions slows them, so that is done only where it is needed.
    pub fn gauging<T>(self, simulator: &Simulator, work: impl FnOnce(Gauge) -> T) -> T {
        let gauge = Gauge { allowance: self, steps: 0, work_before: simulator.work_done() };
        if self.is_work { simulator.metering(|| work(gauge)) } else { work(gauge) }
    }
}

/// Tells how much of an allowance one lane has used.
pub struct Gauge {
    allowance: Allowance,
    steps: u64,
    work_before: u64,
}

impl Gauge {
    /// One that is spent already.
    pub const EMPTY: Self = Self { allowance: Allowance { amount: 0, is_work: false }, steps: 0, work_before: 0 };

    #[inline]
    pub fn count_step(&mut self) {
        self.steps += 1;
    }

    #[inline]
    pub fn used(&self, simulator: &Simulator) -> u64 {
        if self.allowance.is_work { simulator.work_done() - self.work_before } else { self.steps }
    }

    #[inline]
    pub fn is_spent(&self, simulator: &Simulator) -> bool {
        self.used(simulator) >= self.allowance.amount
    }

    pub fn share_used(&self, simulator: &Simulator) -> f32 {
        self.used(simulator) as f32 / self.allowance.amount.max(1) as f32
    }
}
