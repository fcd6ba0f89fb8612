//! Iterative deepening: the first moves are searched to one depth after another, until the allowance is spent.
//!
//! At each depth the leaders are searched first. The lanes then share the other moves, and need only show that each is
//! no better. A move stays in one lane, whose table knows it.

use super::exchanges;
use super::node::{DEEPEST, Node};
use super::score::{self, INFINITY, Score, Window};
use super::search::{Scrutiny, Searcher};
use crate::base::Result;
use crate::bots::budget::{Allowance, Budget};
use crate::bots::choice::{Brief, Choice, Rated, RootMoves};
use crate::bots::rewards;
use crate::bots::secrets::beliefs::Beliefs;
use crate::bots::value::evaluator::Evaluator;
use crate::bots::value::weight::LOGITS_PER_LEAD;
use crate::engine::{Simulator, Workers};
use crate::state::{Generator, Move, MoveParcel};

/// With more first moves than this, only the best are searched deeply: `LEAST_BREADTH`, and more with a
/// larger budget.
pub const MOST_IF_NARROW: usize = 64;
const LEAST_BREADTH: usize = 10;
const MOVES_PER_UNIT: u64 = 32;
/// About what the cheapest move of a search costs, by the meter.
const WORK_OF_A_MOVE: u64 = 1500;
/// The next best move gets an exact score too, until this share of the allowance is spent.
const SHARE_FOR_NEXT_BEST: u64 = 12;
/// Where there is no choice to make, this share goes on the rating.
const SHARE_FOR_A_RATING: u64 = 32;
/// A depth that must be finished has no allowance to stop it, and a chain of threats may have no end.
const MOST_EXTENSIONS_WITHOUT_ALLOWANCE: u32 = 100;
/// A leader's score is first looked for this near to its last one.
const ASPIRATION: Score = 250;
/// In logits: what a hint's score can add to a move at most, and what a move that does not end the turn must gain.
const MOST_FROM_A_HINT: f32 = 0.05;
const COST_OF_A_FREE_MOVE: f32 = 0.02;

/// One of the first moves, and what is known of it.
#[derive(Clone)]
pub struct Contender {
    /// Its place among the moves that were given.
    pub index: usize,
    action: MoveParcel,
    /// Is added to any score of its that is an estimate.
    whim: Score,
    pub score: Score,
    /// Otherwise the score is an upper bound.
    is_exact: bool,
    /// Whether its search came to the end of the game in every line.
    has_reached_the_end: bool,
    lane: usize,
}

impl Contender {
    pub fn new(simulator: &Simulator, index: usize, action: &Move, whim: f32) -> Self {
        let whim = if simulator.rules().rule(action).free { -COST_OF_A_FREE_MOVE } else { whim };
        let action = MoveParcel::of(action, simulator.schema());
        Self {
            index,
            action,
            whim: score::of_logits(whim),
            score: -INFINITY,
            is_exact: false,
            has_reached_the_end: false,
            lane: 0,
        }
    }

    fn merit(&self) -> Score {
        if score::is_decisive(self.score) { self.score } else { self.score + self.whim }
    }
}

pub struct Lane {
    pub searcher: Searcher,
    /// Made on the lane's own thread, and only in a game that has secrets.
    beliefs: Option<Beliefs>,
    /// The moves to search next, each with its rank.
    errands: Vec<(usize, Contender)>,
}

/// What each lane is told about one round of its work.
#[derive(Clone)]
struct Round {
    depth: i32,
    /// How many of the best moves get exact scores.
    places: usize,
    /// The best merits at this depth so far, the best first.
    merits: Vec<Score>,
    allowance: Allowance,
    most_extensions: u32,
    seed: u64,
}

struct Report {
    /// Each with its rank. A move that has turned out not to be legal is `None`.
    searched: Vec<(usize, Option<Contender>)>,
    used: u64,
    is_stopped: bool,
}

impl Lane {
    pub fn new(searcher: Searcher) -> Self {
        Self { searcher, beliefs: None, errands: Vec::new() }
    }

    fn work(&mut self, simulator: &Simulator, round: &Round) -> Result<Report> {
        let hides_something = simulator.viewer.is_some() && simulator.rules().has_secrets;
        if hides_something && self.beliefs.is_none() {
            self.beliefs = Some(Beliefs::new(simulator)?);
        }
        round.allowance.gauging(simulator, |gauge| {
            self.searcher.begin(simulator, gauge, round.seed);
            self.searcher.extensions_left = round.most_extensions;
            simulator.trying(|| {
                if let Some(beliefs) = &self.beliefs {
                    beliefs.deal(simulator, &mut Generator::new(round.seed))?;
                }
                self.search_errands(simulator, round.clone())
            })
        })
    }

    fn search_errands(&mut self, simulator: &Simulator, mut round: Round) -> Result<Report> {
        let mut searched = Vec::new();
        for (rank, contender) in std::mem::take(&mut self.errands) {
            let found = self.search(simulator, contender, rank, &round)?;
            if self.searcher.is_stopped {
                break;
            }
            if let Some(exact) = found.as_ref().filter(|found| found.is_exact) {
                round.note(exact.merit());
            }
            searched.push((rank, found));
        }
        Ok(Report { searched, used: self.searcher.used(simulator), is_stopped: self.searcher.is_stopped })
    }

    fn search(
        &mut self,
        simulator: &Simulator,
        contender: Contender,
        rank: usize,
        round: &Round,
    ) -> Result<Option<Contender>> {
        let action = contender.action.open(simulator.schema())?;
        let child = Node::root(round.depth).after(simulator, &action);
        let guesses_before = self.searcher.guesses;
        let mut window = Window::WHOLE;
        let mut scrutiny = Scrutiny::Whole;
        if let Some(&merit) = round.merits.get(round.places - 1) {
            window.alpha = if score::is_decisive(merit) { merit } else { merit - contender.whim };
            let is_quiet = exchanges::gain(simulator, &self.searcher.evaluator, &action).is_none();
            scrutiny =
                Scrutiny::NullWindow(if is_quiet { (Node::root(round.depth).reduction(rank) - 1).max(0) } else { 0 });
        } else if round.depth > 3 && !score::is_decisive(contender.score) {
            let near = Window { alpha: contender.score - ASPIRATION, beta: contender.score + ASPIRATION };
            let score = self.searcher.try_move(simulator, &action, child, near, Scrutiny::Whole)?;
            if let Some(score) = score.filter(|&score| near.alpha < score && score < near.beta) {
                let has_reached_the_end = self.searcher.guesses == guesses_before;
                return Ok(Some(Contender { score, is_exact: true, has_reached_the_end, ..contender }));
            }
        }
        let score = self.searcher.try_move(simulator, &action, child, window, scrutiny)?;
        let has_reached_the_end = self.searcher.guesses == guesses_before;
        Ok(score.map(|score| Contender { score, is_exact: score > window.alpha, has_reached_the_end, ..contender }))
    }
}

impl Round {
    fn note(&mut self, merit: Score) {
        self.merits.insert(self.merits.partition_point(|&other| other >= merit), merit);
    }
}

pub struct Deepening<'a> {
    pub workers: &'a Workers<'a>,
    pub lanes: &'a mut Vec<Lane>,
    /// The best first.
    pub contenders: Vec<Contender>,
    pub allowance: Allowance,
    /// The search goes this deep, whatever the allowance.
    pub least_depth: i32,
    /// After the first depth only this many moves are searched, unless they all lose.
    pub breadth: usize,
    pub wants_next_best: bool,
    pub seed: u64,
}

impl Deepening<'_> {
    /// The legal contenders, the best first.
    pub fn run(mut self) -> Result<Vec<Contender>> {
        let mut used = 0;
        for depth in 1..DEEPEST as i32 {
            let mut is_whole = self.search_to(depth, &mut used)?;
            if depth == 1 {
                self.share_out();
            }
            if is_whole && self.contenders.len() > self.breadth && score::is_losing(self.contenders[0].score) {
                self.breadth = self.contenders.len();
                is_whole = self.search_to(depth, &mut used)?;
            }
            if !is_whole || (depth >= self.least_depth && self.has_done_enough(used)) {
                break;
            }
        }
        Ok(self.contenders)
    }

    /// Deals the moves to the lanes in their order, with the best of each sort among those that will be searched.
    fn share_out(&mut self) {
        if self.contenders.len() > self.breadth {
            let mut sorts = Vec::new();
            let mut place = 0;
            self.contenders.sort_by_cached_key(|contender| {
                let is_best_of_its_sort = !sorts.contains(&contender.action.rule());
                sorts.extend(is_best_of_its_sort.then(|| contender.action.rule()));
                place += 1;
                if is_best_of_its_sort { place.min(self.breadth / 2) } else { place }
            });
        }
        for (rank, contender) in self.contenders.iter_mut().enumerate() {
            contender.lane = rank % self.lanes.len();
        }
    }

    fn has_done_enough(&self, used: u64) -> bool {
        let Some((best, others)) = self.contenders.split_first() else { return true };
        let has_no_choice = others.iter().all(|other| score::is_decisive(other.score) && other.score < 0);
        used >= self.allowance.amount
            || score::is_decisive(best.score)
            || self.contenders.iter().all(|contender| contender.has_reached_the_end)
            || (has_no_choice && used >= self.allowance.amount / SHARE_FOR_A_RATING)
    }

    /// Says whether it has searched every move.
    fn search_to(&mut self, depth: i32, used: &mut u64) -> Result<bool> {
        let count = if depth == 1 { self.contenders.len() } else { self.contenders.len().min(self.breadth) };
        let places = match depth {
            1 if count > self.breadth => self.breadth,
            _ if self.wants_next_best
                && (depth <= self.least_depth || *used < self.allowance.amount / SHARE_FOR_NEXT_BEST) =>
            {
                2
            }
            _ => 1,
        };
        let must_finish = depth <= self.least_depth;
        let most_extensions = if must_finish { MOST_EXTENSIONS_WITHOUT_ALLOWANCE } else { u32::MAX };
        let mut round =
            Round { depth, places, merits: Vec::new(), allowance: self.allowance, most_extensions, seed: self.seed };
        let leaders = if self.lanes.len() > 1 { places.min(count) } else { count };
        let mut searched = Vec::new();
        let mut is_whole = true;
        for ranks in [0..leaders, leaders..count].into_iter().filter(|ranks| !ranks.is_empty()) {
            for rank in ranks {
                let contender = &self.contenders[rank];
                self.lanes[contender.lane].errands.push((rank, contender.clone()));
            }
            let busy = self.lanes.iter().filter(|lane| !lane.errands.is_empty()).count();
            let left = self.allowance.amount.saturating_sub(*used);
            round.allowance.amount = if must_finish { u64::MAX } else { left / busy as u64 };
            let told = round.clone();
            for report in self.workers.in_each(self.lanes, move |lane, simulator| lane.work(simulator, &told))? {
                *used += report.used;
                is_whole &= !report.is_stopped;
                let found = report.searched.iter().filter_map(|(_, found)| found.as_ref());
                found.filter(|found| found.is_exact).for_each(|found| round.note(found.merit()));
                searched.extend(report.searched);
            }
            if !is_whole {
                break;
            }
        }
        self.take_in(searched, depth);
        Ok(is_whole)
    }

    /// Puts those with exact scores first. A search that was stopped counts only if it had finished with the leader.
    fn take_in(&mut self, searched: Vec<(usize, Option<Contender>)>, depth: i32) {
        if searched.iter().all(|(rank, _)| *rank != 0) {
            return;
        }
        let mut ranked: Vec<(Score, Option<Contender>)> =
            self.contenders.drain(..).map(|old| (-INFINITY, Some(old))).collect();
        for (rank, found) in searched {
            let is_ranked = |found: &&Contender| found.is_exact || depth == 1;
            ranked[rank] = (found.as_ref().filter(is_ranked).map_or(-INFINITY, Contender::merit), found);
        }
        ranked.sort_by_key(|(merit, _)| -merit);
        self.contenders.extend(ranked.into_iter().filter_map(|(_, contender)| contender));
    }
}

/// For a root of one move. That would get only a small share of the budget, and here gets about as much as a leader.
pub fn rate(brief: Brief, root: &RootMoves, dice: &mut Generator) -> Result<Option<Choice>> {
    let factor = SHARE_FOR_A_RATING / 4;
    let budget = match brief.budget {
        Budget::Units(units) => Budget::Units(units * factor as u32),
        Budget::Work(work) => Budget::Work(work * factor),
    };
    choose(Brief { budget, ..brief }, root, 2, dice)
}

/// `least_depth` is 2 where nothing else looks for a rival's win in one.
pub fn choose(brief: Brief, root: &RootMoves, least_depth: i32, dice: &mut Generator) -> Result<Option<Choice>> {
    let simulator = brief.workers.simulator;
    let allowance = brief.budget.allowance(MOVES_PER_UNIT);
    let positions = allowance.amount / if allowance.is_work { WORK_OF_A_MOVE } else { 1 };
    let lane = || Lane::new(Searcher::new(Evaluator::new(brief.model.clone(), simulator.schema()), positions / 2));
    let moves: Vec<&Move> = root.moves().collect();
    let mut contenders = Vec::new();
    for (index, action) in moves.iter().enumerate() {
        let advice = root.promising.get(index).map_or(0.0, |hint| LOGITS_PER_LEAD * hint.score);
        let whim = brief.whim * (dice.fraction() - 0.5) + advice.clamp(-MOST_FROM_A_HINT, MOST_FROM_A_HINT);
        contenders.push(Contender::new(simulator, index, action, whim));
    }
    let is_complete = !root.unlisted.has_left_some_out && moves.len() <= MOST_IF_NARROW;
    let ranked = Deepening {
        workers: brief.workers,
        lanes: &mut std::iter::repeat_with(lane).take(brief.budget.lanes()).collect(),
        contenders,
        allowance,
        least_depth,
        breadth: if is_complete { moves.len() } else { LEAST_BREADTH + brief.budget.units().isqrt() },
        wants_next_best: true,
        seed: dice.number(),
    }
    .run()?;

    let can_prove = rewards::is_solvable(simulator);
    let is_settled = |contender: &Contender| contender.has_reached_the_end || score::is_decisive(contender.score);
    let are_all_settled = !root.unlisted.has_left_some_out && ranked.iter().all(is_settled);
    let best = ranked.first().map_or(0, |best| best.score);
    let rate = |(rank, contender): (usize, &Contender)| {
        let score = contender.score.min(best);
        let is_known = if score::is_decisive(score) {
            contender.is_exact || score < 0
        } else {
            contender.is_exact && contender.has_reached_the_end
        };
        // Unless it wins, the best move's result is the position's only if no other could turn out better.
        let is_proven = can_prove && is_known && score == contender.score && (rank > 0 || score > 0 || are_all_settled);
        let rating =
            if is_proven { (score.signum() + 1) as f32 / 2.0 } else { rewards::of_advantage(score::in_logits(score)) };
        Rated { action: moves[contender.index].clone(), rating: Some(rating), is_proven }
    };
    Ok(Choice::among(ranked.iter().enumerate().map(rate)))
}
