//! How the moves at the root share the simulations, which is by sequential halving, and which of them is chosen.
//!
//! Every contender gets as many simulations as the others, in the same deals, so that luck does not part them. The
//! worse half drops out at even stages, until two are left. Each has a whim added to its merit, so that the seed
//! decides among moves that are about as good. A proven result has none.

use super::simulation::Explorer;
use super::tree::{Edge, Tree};
use crate::bots::rewards::{self, DRAW};
use crate::state::{Generator, Move};

/// With hints, one contender in this many is a move that they do not list.
const UNLISTED_SHARE: usize = 4;
/// Where luck decides much, each move begins with this many average results, so one lucky deal cannot elect it.
const DOUBT: f32 = 2.0;
/// When all moves but one lose, that one gets only these simulations, which are for its rating.
const FOR_A_FORCED_MOVE: u64 = 16;

/// What has been found of one of the first moves.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub rating: f32,
    /// Its rating, with what the hints and its whim add.
    pub merit: f32,
    pub simulations: u64,
    pub is_proven: bool,
}

impl Outcome {
    /// With what another lane has found of the same move.
    pub fn pooled_with(self, other: Self) -> Self {
        if self.is_proven || other.simulations == 0 {
            return self;
        }
        if other.is_proven || self.simulations == 0 {
            return other;
        }
        let simulations = self.simulations + other.simulations;
        let mean = |own: f32, others: f32| own + (others - own) * other.simulations as f32 / simulations as f32;
        Self {
            rating: mean(self.rating, other.rating),
            merit: mean(self.merit, other.merit),
            simulations,
            is_proven: false,
        }
    }
}

/// The root's edges, by their indexes, as they compete for simulations.
pub struct Contest {
    /// The best first.
    contenders: Vec<usize>,
    /// The next to be let in, when the contenders turn out badly, is last.
    reserves: Vec<usize>,
    /// How many simulations each edge has had.
    simulations: Vec<u64>,
    whims: Vec<f32>,
}

fn edges<'a>(explorer: &'a Explorer) -> &'a [Edge] {
    &explorer.tree.nodes[Tree::ROOT].edges
}

fn value(explorer: &Explorer, edge: usize) -> f32 {
    explorer.tree.value(&explorer.tree.nodes[Tree::ROOT], &edges(explorer)[edge])
}

impl Contest {
    /// How many moves contend at first.
    pub fn places(simulations: usize) -> usize {
        2 + simulations.isqrt()
    }

    /// The root's first `promising` edges are in the order of their scores, and the others have had a glance.
    pub fn new(explorer: &mut Explorer, promising: usize, simulations: usize, whim: f32, mut dice: Generator) -> Self {
        let count = edges(explorer).len();
        let whims: Vec<f32> = (0..count).map(|_| whim * (dice.fraction() - 0.5)).collect();
        let merit = |&edge: &usize| value(explorer, edge) + edges(explorer)[edge].fading_bias() + whims[edge];
        let mut unlisted: Vec<usize> = (promising..count).collect();
        unlisted.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let mut sorts = Vec::new();
        let is_first_of_sort = |&edge: &usize| {
            let rule = edges(explorer)[edge].action.rule;
            let is_first = !sorts.contains(&rule);
            sorts.extend(is_first.then_some(rule));
            is_first
        };
        // A glance often misses what a sort of move is good for. So the best of each comes before any second best, and
        // that of a special move always contends.
        let (firsts, seconds): (Vec<usize>, Vec<usize>) = unlisted.into_iter().partition(is_first_of_sort);
        let (specials, mut others): (Vec<usize>, Vec<usize>) =
            firsts.into_iter().partition(|&edge| edges(explorer)[edge].is_special);
        others.extend(seconds);

        let places = Self::places(simulations);
        let for_hinted = promising.min(places - places / UNLISTED_SHARE);
        let (first, rest) = others.split_at(others.len().min(places - for_hinted));
        explorer.forget_glances_at_root();
        Self {
            contenders: (0..for_hinted).chain(specials).chain(first.iter().copied()).collect(),
            reserves: (for_hinted..promising).chain(rest.iter().copied()).rev().collect(),
            simulations: vec![0; count],
            whims,
        }
    }

    /// Gives the number of the deal that an edge is now simulated in.
    pub fn count_simulation(&mut self, edge: usize) -> u64 {
        self.simulations[edge] += 1;
        self.simulations[edge]
    }

    /// Puts the best first, and gives each contender's merit with it.
    fn rank(&mut self, explorer: &Explorer) -> Vec<(f32, usize)> {
        let tried = || self.contenders.iter().filter(|&&edge| self.simulations[edge] > 0);
        let average = tried().map(|&edge| value(explorer, edge)).sum::<f32>() / tried().count().max(1) as f32;
        let doubt = if explorer.is_noisy() { DOUBT } else { 0.0 };
        let merit = |index: usize| {
            let edge = &edges(explorer)[index];
            let simulations = self.simulations[index] as f32;
            if edge.is_proven {
                value(explorer, index)
            } else if simulations == 0.0 {
                f32::MIN
            } else {
                let estimate = (value(explorer, index) * simulations + average * doubt) / (simulations + doubt);
                estimate + edge.fading_bias() + self.whims[index]
            }
        };
        let mut ranked: Vec<(f32, usize)> = self.contenders.iter().map(|&edge| (merit(edge), edge)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.contenders = ranked.iter().map(|&(_, edge)| edge).collect();
        ranked
    }

    /// The contenders whose results are not proven.
    fn open(&self, explorer: &Explorer) -> Vec<usize> {
        self.contenders.iter().copied().filter(|&edge| !edges(explorer)[edge].is_proven).collect()
    }

    /// The edges to simulate next, when this share of the budget is spent; `None` if the choice is settled.
    pub fn next_round(&mut self, explorer: &Explorer, spent: f32) -> Option<Vec<usize>> {
        let mut untried = self.open(explorer);
        untried.retain(|&edge| self.simulations[edge] == 0);
        if !untried.is_empty() {
            return Some(untried);
        }
        self.rank(explorer);
        let best = *self.contenders.first()?;
        if edges(explorer)[best].is_proven && rewards::is_win(value(explorer, best)) {
            return None;
        }
        if value(explorer, best) < rewards::DESPERATE
            && let Some(reserve) = self.reserves.pop()
        {
            self.contenders.push(reserve);
            return Some(Vec::new());
        }
        let is_lost = |&edge: &usize| edges(explorer)[edge].is_proven && rewards::is_loss(value(explorer, edge));
        let is_forced = self.reserves.is_empty() && self.contenders.iter().filter(|edge| !is_lost(edge)).count() == 1;
        if is_forced && self.simulations[best] >= FOR_A_FORCED_MOVE {
            return None;
        }
        let halvings = (spent * self.contenders.len().next_power_of_two().ilog2() as f32) as u32;
        let mut running = self.open(explorer);
        running.truncate(self.contenders.len().div_ceil(1 << halvings).max(2));
        let fewest = running.iter().map(|&edge| self.simulations[edge]).min()?;
        running.retain(|&edge| self.simulations[edge] == fewest);
        Some(running)
    }

    /// The best first, with those that dropped out after those that lasted or are proven.
    pub fn outcomes<'a>(mut self, explorer: &'a Explorer) -> Vec<(&'a Move, Outcome)> {
        let mut ranked = self.rank(explorer);
        let hopeful = self.open(explorer).into_iter().filter(|&edge| !rewards::is_loss(value(explorer, edge)));
        let most = hopeful.map(|edge| self.simulations[edge]).max().unwrap_or(0);
        ranked.sort_by_key(|&(_, edge)| !edges(explorer)[edge].is_proven && 2 * self.simulations[edge] < most);
        let outcome = |(merit, index): (f32, usize)| {
            let edge = &edges(explorer)[index];
            let rating = if edge.visits > 0 { value(explorer, index) } else { DRAW };
            (&edge.action, Outcome { rating, merit, simulations: self.simulations[index], is_proven: edge.is_proven })
        };
        ranked.into_iter().map(outcome).collect()
    }
}
