//! A whole search: a look for a win, simulations shared among the best few moves, and a look for a rival's win.
//!
//! The root shares its budget by sequential halving. Every contender gets as many simulations as the others, in the
//! same deals, so that luck does not part them; and the worse half drops out at even stages, until two are left.

use super::beliefs::Beliefs;
use super::candidates::{self, Found, Hinted, is_special};
use super::evaluation::Evaluator;
use super::focus::Focus;
use super::rewards::{self, DRAW};
use super::simulation::Explorer;
use super::solver::{Solver, Wins};
use super::tree::{Edge, Tree};
use crate::base::Result;
use crate::engine::Simulator;
use crate::state::{Generator, Move, mix};

/// Without hints, the root glances at this many moves of each sort, and more with a larger budget.
const LEAST_WITHOUT_HINTS: usize = 48;
/// With hints, it glances at this many more of each ordinary sort, and of each special move.
const LEAST_BESIDE_HINTS: usize = 2;
const LEAST_SPECIALS: usize = 12;
/// With hints, one contender in this many is a move that they do not list.
const UNLISTED_SHARE: usize = 4;
/// Where the deal decides much, each move begins with this many average results, so one lucky deal cannot elect it.
const DOUBT: f32 = 2.0;

#[derive(Clone, Copy)]
pub struct Rated {
    pub action: Move,
    /// From 0 for a sure loss to 1 for a sure win; `None` for a move that was not searched.
    pub rating: Option<f32>,
    /// Whether that is the result under best play.
    pub is_proven: bool,
}

#[derive(Clone, Copy)]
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

/// The simulator's position must be the view of the seat to move.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub simulator: &'a Simulator<'a>,
    pub beliefs: &'a Beliefs,
    pub evaluator: &'a Evaluator,
    pub simulations: usize,
}

impl Search<'_> {
    pub fn run(&self, dice: &mut Generator) -> Result<Option<Choice>> {
        let Self { simulator, beliefs, simulations, .. } = *self;
        let listed = candidates::hinted(simulator, 0, dice)?;
        let (hinted, focus) = (candidates::legal_among(simulator, &listed, usize::MAX)?, candidates::focus_on(&listed, dice));
        let solver = Solver { simulator, beliefs, simulations };
        let lucky = match solver.wins(&hinted.iter().map(|hint| hint.action).collect::<Vec<_>>(), &focus, dice)? {
            Wins::Sure(action) => return Ok(Some(Choice::outright(action, Some(1.0)))),
            Wins::Possible(moves) => moves,
        };
        let mut unlisted = self.unlisted(!hinted.is_empty(), &focus, dice)?;
        unlisted.moves.extend(lucky.into_iter().filter(|action| !unlisted.moves.contains(action)).collect::<Vec<_>>());
        let Some(choice) = self.choose_among(&hinted, unlisted, dice)? else {
            return Ok(simulator.random_move(dice)?.map(|action| Choice::outright(action, None)));
        };
        let savers = if choice.next_best.is_some() { solver.savers(&choice.best.action, dice)? } else { Vec::new() };
        if savers.is_empty() {
            return Ok(Some(choice));
        }
        self.choose_among(&[], Found { moves: savers, has_left_some_out: true }, dice)
    }

    fn unlisted(&self, has_hints: bool, focus: &Focus, dice: &mut Generator) -> Result<Found> {
        let allowance = |rule| match (is_special(self.simulator, rule), has_hints) {
            (true, _) => LEAST_SPECIALS + self.simulations / 8,
            (false, true) => LEAST_BESIDE_HINTS + self.simulations / 32,
            (false, false) => LEAST_WITHOUT_HINTS + self.simulations / 4,
        };
        Found::of_each(self.simulator, focus, allowance, dice)
    }

    fn choose_among(&self, hinted: &[Hinted], unlisted: Found, dice: &mut Generator) -> Result<Option<Choice>> {
        let Self { simulator, beliefs, evaluator, simulations } = *self;
        let exchange_rate = beliefs.in_deal(simulator, dice, |_| evaluator.exchange_rate(simulator))?;
        let mut explorer = Explorer::new(simulator, evaluator, exchange_rate);
        explorer.add_hinted(Tree::ROOT, hinted);
        beliefs.in_deal(simulator, dice, |dice| explorer.add_unlisted(Tree::ROOT, unlisted, dice))?;
        let mut contest = Contest::new(&mut explorer, hinted.len(), simulations);
        let (deals, mut done) = (dice.number(), 0);
        while let Some(due) = contest.next_round(&explorer, done as f32 / simulations as f32).filter(|_| done < simulations) {
            for edge in due.into_iter().take(simulations - done) {
                simulator.check_cancelled()?;
                let mut dice = Generator::new(mix(&[deals, contest.count_simulation(edge)]));
                beliefs.in_deal(simulator, &mut dice, |dice| explorer.simulate(edge, dice))?;
                done += 1;
            }
        }
        Ok(contest.result(&explorer, done < simulations))
    }
}

/// The root's edges, as they compete for simulations.
struct Contest {
    /// The best first.
    contenders: Vec<usize>,
    /// The next to be let in, when a contender turns out to lose, is last.
    reserves: Vec<usize>,
    /// How many simulations each edge has had.
    simulations: Vec<u64>,
}

fn edges<'a>(explorer: &'a Explorer) -> &'a [Edge] {
    &explorer.tree.nodes[Tree::ROOT].edges
}

fn value(explorer: &Explorer, edge: usize) -> f32 {
    explorer.tree.value(&explorer.tree.nodes[Tree::ROOT], &edges(explorer)[edge])
}

impl Contest {
    /// The root's first `hinted` edges are in the order of their scores, and the others have had a glance.
    fn new(explorer: &mut Explorer, hinted: usize, simulations: usize) -> Self {
        let count = edges(explorer).len();
        let merit = |&edge: &usize| value(explorer, edge) + edges(explorer)[edge].bias;
        let mut unlisted: Vec<usize> = (hinted..count).collect();
        unlisted.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        // The best form of each special move comes first, since a glance often misses what it is good for.
        let mut sorts = Vec::new();
        let is_first_of_sort = |edge: &usize| {
            let Edge { action, is_special, .. } = edges(explorer)[*edge];
            let is_first = is_special && !sorts.contains(&action.rule);
            sorts.extend(is_first.then_some(action.rule));
            is_first
        };
        let (specials, others): (Vec<usize>, Vec<usize>) = unlisted.into_iter().partition(is_first_of_sort);

        let places = 2 + (crate::tune!("K", 1.0) * simulations as f32).sqrt() as usize;
        let places = if explorer.is_direct() { places } else { places.max(simulations / 2) };
        let for_hinted = hinted.min(places - places / UNLISTED_SHARE);
        let mut order: Vec<usize> = (0..for_hinted).chain(specials.iter().copied()).collect();
        let (first, rest) = others.split_at(others.len().min(places - for_hinted));
        order.extend(first);
        let contenders = order;
        let reserves = (for_hinted..hinted).chain(rest.iter().copied()).rev().collect();
        explorer.forget_glances_at_root();
        Self { contenders, reserves, simulations: vec![0; count] }
    }

    /// Gives the number of the deal that an edge is now simulated in.
    fn count_simulation(&mut self, edge: usize) -> u64 {
        self.simulations[edge] += 1;
        self.simulations[edge]
    }

    fn rank(&mut self, explorer: &Explorer) {
        let tried = || self.contenders.iter().filter(|&&edge| self.simulations[edge] > 0);
        let average = tried().map(|&edge| value(explorer, edge)).sum::<f32>() / tried().count().max(1) as f32;
        let doubt = if explorer.keeps_secrets { crate::tune!("DOUBT", DOUBT) } else { 0.0 };
        let merit = |&index: &usize| {
            let (edge, simulations) = (&edges(explorer)[index], self.simulations[index] as f32);
            match edge.is_proven {
                true => value(explorer, index),
                false if simulations == 0.0 => f32::MIN,
                false => (value(explorer, index) * simulations + average * doubt) / (simulations + doubt) + edge.fading_bias(),
            }
        };
        let mut ranked: Vec<(f32, usize)> = self.contenders.iter().map(|edge| (merit(edge), *edge)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.contenders = ranked.into_iter().map(|(_, edge)| edge).collect();
    }

    /// The edges to simulate next, when this share of the budget is spent; `None` if the choice is settled.
    fn next_round(&mut self, explorer: &Explorer, spent: f32) -> Option<Vec<usize>> {
        let is_open = |edge: &usize| !edges(explorer)[*edge].is_proven;
        let untried: Vec<usize> = self.contenders.iter().copied().filter(is_open).filter(|&edge| self.simulations[edge] == 0).collect();
        if !untried.is_empty() {
            return Some(untried);
        }
        self.rank(explorer);
        let best = *self.contenders.first()?;
        if !is_open(&best) && rewards::is_loss(1.0 - value(explorer, best)) {
            return None;
        }
        if value(explorer, best) < crate::tune!("RES", 0.15) && let Some(reserve) = self.reserves.pop() {
            self.contenders.push(reserve);
            return Some(Vec::from_iter(Some(reserve).filter(is_open)));
        }
        let is_forced = self.reserves.is_empty() && self.contenders.iter().filter(|&&edge| is_open(&edge) || !rewards::is_loss(value(explorer, edge))).count() == 1;
        if is_forced && self.simulations[best] >= 16 {
            return None;
        }
        let halvings = (spent * self.contenders.len().next_power_of_two().ilog2() as f32) as u32;
        let left = self.contenders.len().div_ceil(1 << halvings).max(2);
        let running: Vec<usize> = self.contenders.iter().copied().filter(is_open).take(left).collect();
        let fewest = running.iter().map(|&edge| self.simulations[edge]).min()?;
        Some(running.into_iter().filter(|&edge| self.simulations[edge] == fewest).collect())
    }

    /// The best of those that lasted, or that are proven.
    fn result(mut self, explorer: &Explorer, is_final: bool) -> Option<Choice> {
        self.rank(explorer);
        let is_open = |edge: usize| !edges(explorer)[edge].is_proven;
        let most = self.contenders.iter().filter(|&&edge| is_open(edge) && !rewards::is_loss(value(explorer, edge))).map(|&edge| self.simulations[edge]).max();
        self.contenders.sort_by_key(|&edge| is_open(edge) && 2 * self.simulations[edge] < most.unwrap_or(0));
        let mut rated = self.contenders.iter().map(|&edge| Rated {
            action: edges(explorer)[edge].action,
            rating: Some(if edges(explorer)[edge].visits > 0 { value(explorer, edge) } else { DRAW }),
            is_proven: edges(explorer)[edge].is_proven,
        });
        Some(Choice { best: rated.next()?, next_best: rated.next(), is_final })
    }
}
