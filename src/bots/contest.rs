//! How the moves at the root share the simulations, which is by sequential halving, and which of them is chosen.
//!
//! Every contender gets as many simulations as the others, in the same deals, so that luck does not part them. The
//! worse half drops out at even stages, until two are left. Each has a whim added to its merit, so that the seed
//! decides among moves that are about as good. A proven result has none.

use super::rewards::{self, DRAW};
use super::simulation::Explorer;
use super::tree::{Edge, Tree};
use crate::state::{Generator, Move};

/// With hints, one contender in this many is a move that they do not list.
const UNLISTED_SHARE: usize = 4;
/// Where luck decides much, each move begins with this many average results, so one lucky deal cannot elect it.
const DOUBT: f32 = 2.0;
/// When all moves but one lose, that one gets only these simulations, which are for its rating.
const FOR_A_FORCED_MOVE: u64 = 16;

pub struct Rated {
    pub action: Move,
    /// From 0 for a sure loss to 1 for a sure win; `None` for a move that was not searched.
    pub rating: Option<f32>,
    /// Whether that is the result under best play.
    pub is_proven: bool,
}

impl Rated {
    /// A proven result is exactly 0, 50 or 100, however far off it is.
    pub fn out_of_a_hundred(&self) -> Option<u8> {
        let rating = if self.is_proven { (2.0 * self.rating?).round() / 2.0 } else { self.rating? };
        Some((100.0 * rating).round() as u8)
    }
}

pub struct Choice {
    pub best: Rated,
    pub next_best: Option<Rated>,
    /// Whether more simulations could change nothing.
    pub is_final: bool,
}

impl Choice {
    pub fn outright(action: Move, rating: Option<f32>) -> Self {
        Self { best: Rated { action, rating, is_proven: rating.is_some() }, next_best: None, is_final: true }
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

    fn rank(&mut self, explorer: &Explorer) {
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
        self.contenders = ranked.into_iter().map(|(_, edge)| edge).collect();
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

    /// The best of those that lasted, or that are proven.
    pub fn result(mut self, explorer: &Explorer, is_final: bool) -> Option<Choice> {
        self.rank(explorer);
        let hopeful = self.open(explorer).into_iter().filter(|&edge| !rewards::is_loss(value(explorer, edge)));
        let most = hopeful.map(|edge| self.simulations[edge]).max().unwrap_or(0);
        let has_dropped_out = |&edge: &usize| !edges(explorer)[edge].is_proven && 2 * self.simulations[edge] < most;
        self.contenders.sort_by_key(has_dropped_out);
        let mut rated = self.contenders.iter().map(|&index| {
            let edge = &edges(explorer)[index];
            let rating = Some(if edge.visits > 0 { value(explorer, index) } else { DRAW });
            Rated { action: edge.action.clone(), rating, is_proven: edge.is_proven }
        });
        Some(Choice { best: rated.next()?, next_best: rated.next(), is_final })
    }
}
