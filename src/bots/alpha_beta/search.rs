//! Principal variation search. A side may move several times running, so a score changes its sign only when the side
//! to move does.
//!
//! A result is claimed only where it is sure: a side has not lost until every one of its moves has been tried.

use smallvec::SmallVec;

use super::exchanges;
use super::node::{DEEPEST, Node};
use super::ordering::MoveId;
use super::picker::{Picker, Sources};
use super::score::{self, INFINITY, NEARLY_LOST, Score, Window};
use super::sides::Sides;
use super::table::{Entry, TO_THE_END, Transpositions};
use crate::base::Result;
use crate::bots::budget::Gauge;
use crate::bots::candidates::is_special;
use crate::bots::value::evaluator::Evaluator;
use crate::engine::Simulator;
use crate::state::{Generator, Move, Seat, mix, transposition};

/// Within this many moves of the root, a position in which the mover's hand is forced costs no depth.
const LONGEST_EXTENDED: usize = 16;
/// For each move that is left to search, up to `DEEPEST_FUTILITY`, a position may turn out this much worse than it looks.
const FUTILITY_MARGIN: Score = 550;
const DEEPEST_FUTILITY: i32 = 4;
/// A side whose ordinary moves all score less than this tries its special moves.
const DESPERATE: Score = -2500;
/// The search of the exchanges at one leaf has at most this many moves, and this many in one line.
const MOST_IN_EXCHANGES: u32 = 150;
const LONGEST_EXCHANGE: i32 = 10;
/// How many ways the dice are made to fall after a first move. After a later one they fall a third as many ways.
const THROWS: u64 = 12;

/// How a move is searched.
#[derive(Clone, Copy)]
pub enum Scrutiny {
    Whole,
    /// First only for whether it beats the best so far, and at so much less depth.
    NullWindow(i32),
}

pub struct Searcher {
    pub evaluator: Evaluator,
    pub sources: Sources,
    pub throws: u64,
    /// How many more positions may cost no depth.
    pub extensions_left: u32,

    /// Whether the allowance has run out, since when no score means anything.
    pub is_stopped: bool,
    /// How often an estimate has stood for a result, or a move been left out.
    pub guesses: u64,
    gauge: Gauge,
    sides: Sides,
    /// For the dice.
    seed: u64,
    table: Transpositions,
    exchanges_left: u32,
}

impl Searcher {
    /// `positions` is about how many it will need to remember.
    pub fn new(evaluator: Evaluator, positions: u64) -> Self {
        Self {
            evaluator,
            sources: Sources::default(),
            throws: THROWS,
            extensions_left: 0,
            is_stopped: false,
            guesses: 0,
            gauge: Gauge::EMPTY,
            sides: Sides { bot: Seat(0) },
            seed: 0,
            table: Transpositions::new(positions),
            exchanges_left: 0,
        }
    }

    /// Gets ready to search for the player who is to move.
    pub fn begin(&mut self, simulator: &Simulator, gauge: Gauge, seed: u64) {
        self.gauge = gauge;
        self.is_stopped = false;
        self.sides = Sides { bot: simulator.player() };
        self.seed = seed;
        simulator.reseed(seed);
    }

    /// How much of its allowance it has used since then.
    pub fn used(&self, simulator: &Simulator) -> u64 {
        self.gauge.used(simulator)
    }

    /// The score of a move for its mover, where `child` is what it leads to; `None` if a check refuses it.
    pub fn try_move(
        &mut self,
        simulator: &Simulator,
        action: &Move,
        child: Node,
        window: Window,
        scrutiny: Scrutiny,
    ) -> Result<Option<Score>> {
        simulator.check_cancelled()?;
        simulator.charge(10);
        self.gauge.count_step();
        let side = self.sides.to_move(simulator);
        let mut has_rolled = false;
        let score = simulator.trying(|| {
            let is_legal = simulator.try_play(action)?;
            has_rolled = is_legal && simulator.state().dice.has_rolled();
            if !is_legal || has_rolled {
                return Ok(None);
            }
            self.scrutinise(simulator, side, child, window, scrutiny).map(Some)
        })?;
        if has_rolled { self.average_over_dice(simulator, action, side, child).map(Some) } else { Ok(score) }
    }

    fn scrutinise(
        &mut self,
        simulator: &Simulator,
        side: bool,
        node: Node,
        window: Window,
        scrutiny: Scrutiny,
    ) -> Result<Score> {
        if let Scrutiny::NullWindow(reduction) = scrutiny {
            let null_window = Window::just_above(window.alpha);
            let mut score = self.score_for(simulator, side, node.shallower(reduction), null_window)?;
            if score > window.alpha && reduction > 0 {
                score = self.score_for(simulator, side, node, null_window)?;
            }
            if score <= window.alpha || score >= window.beta {
                return Ok(score);
            }
        }
        self.score_for(simulator, side, node, window)
    }

    /// A chance node, by sampling. All the moves of a ply get the same dice, so that luck does not part them.
    fn average_over_dice(&mut self, simulator: &Simulator, action: &Move, side: bool, child: Node) -> Result<Score> {
        let throws = match child.ply {
            1 => self.throws,
            _ if child.depth < 0 => 1,
            _ => self.throws.div_ceil(3),
        };
        let child = child.shallower(i32::from(child.depth > 0));
        let mut scores = SmallVec::<[Score; THROWS as usize]>::new();
        for throw in 0..throws {
            self.gauge.count_step();
            simulator.reseed(mix(&[self.seed, child.ply as u64, throw]));
            scores.push(simulator.trying(|| {
                simulator.try_play(action)?;
                self.score_for(simulator, side, child, Window::WHOLE)
            })?);
        }
        Ok(self.guess(score::average(&scores)))
    }

    /// The position's score for one side, whoever is to move.
    fn score_for(&mut self, simulator: &Simulator, side: bool, node: Node, window: Window) -> Result<Score> {
        if let Some(result) = self.sides.result(simulator, node.ply) {
            return Ok(if side { result } else { -result });
        }
        if self.sides.to_move(simulator) == side {
            self.search(simulator, node, window)
        } else {
            Ok(-self.search(simulator, node, window.for_the_other_side())?)
        }
    }

    /// For the side to move.
    fn estimate(&mut self, simulator: &Simulator) -> Result<Score> {
        let advantage = self.evaluator.standing(simulator)?.advantage(self.sides.bots_seat(simulator));
        Ok(score::of_logits(if self.sides.to_move(simulator) { advantage } else { -advantage }))
    }

    fn guess(&mut self, score: Score) -> Score {
        self.guesses += 1;
        score
    }

    fn key(&mut self, simulator: &Simulator) -> u64 {
        self.evaluator.follow(simulator);
        simulator.charge(8);
        let rest = transposition::of_the_rest(&simulator.state());
        self.evaluator.mirror.key ^ rest.wrapping_add(self.sides.bot.0.into())
    }

    fn search(&mut self, simulator: &Simulator, node: Node, window: Window) -> Result<Score> {
        self.is_stopped |= self.gauge.is_spent(simulator);
        if self.is_stopped {
            return Ok(0);
        }
        if node.depth <= 0 || node.ply >= DEEPEST {
            return self.search_exchanges(simulator, node, window);
        }
        let key = self.key(simulator);
        let entry = self.table.find(key);
        if let Some(entry) = entry
            && let Some(score) = entry.settles(node.depth, window, node.ply)
        {
            return Ok(if entry.has_reached_the_end() { score } else { self.guess(score) });
        }
        let is_forced = exchanges::is_forced(simulator, &mut self.evaluator)?;
        let may_prune = !is_forced && node.ply > 1;
        if may_prune && let Some(score) = self.bound_without_moving(simulator, node, window)? {
            return Ok(self.guess(score));
        }

        let guesses_before = self.guesses;
        let hunch = entry.and_then(|entry| entry.best);
        let is_extended = is_forced && node.ply < LONGEST_EXTENDED && self.extensions_left > 0;
        self.extensions_left -= u32::from(is_extended);
        let extended = node.shallower(-i32::from(is_extended));
        let (score, best) = self.search_moves(simulator, extended, window, hunch, may_prune)?;
        if !self.is_stopped {
            let depth = if self.guesses == guesses_before { TO_THE_END } else { node.depth };
            self.table.keep(Entry::new(key, best.or(hunch), score, depth, window, node.ply));
        }
        Ok(score)
    }

    /// Reverse futility and null-move pruning: a score at or above the window, if the mover is so far ahead that its
    /// moves need no search.
    fn bound_without_moving(&mut self, simulator: &Simulator, node: Node, window: Window) -> Result<Option<Score>> {
        if !window.is_null() || score::is_decisive(window.beta) {
            return Ok(None);
        }
        let estimate = self.estimate(simulator)?;
        if node.depth <= DEEPEST_FUTILITY && estimate - FUTILITY_MARGIN * node.depth >= window.beta {
            return Ok(Some(estimate));
        }
        let may_pass = estimate >= window.beta && node.depth >= 2 && node.last.is_some();
        let mover = simulator.state().turn().mover;
        let next = simulator.state().order.seats_after(mover).next();
        let Some(next) = next.filter(|_| may_pass && exchanges::has_moves_to_spare(simulator, &self.evaluator)) else {
            return Ok(None);
        };
        let side = self.sides.to_move(simulator);
        let after_passing = simulator.trying(|| {
            simulator.skip_to(next)?;
            self.score_for(simulator, side, node.after_no_move(2 + node.depth / 4), window)
        });
        match after_passing {
            Ok(score) => Ok((score >= window.beta).then_some(window.beta)),
            Err(error) if error.is_interruption() => Err(error),
            // To skip a move can make a position that the rules never would, so an error there proves nothing.
            Err(_) => Ok(None),
        }
    }

    /// The best score, and its move unless none was above the window's lower end.
    fn search_moves(
        &mut self,
        simulator: &Simulator,
        node: Node,
        mut window: Window,
        hunch: Option<MoveId>,
        may_prune: bool,
    ) -> Result<(Score, Option<MoveId>)> {
        let side = self.sides.to_move(simulator);
        let mut picker = Picker::new(&self.sources, node, side, hunch);
        let mut best_score = -INFINITY;
        let mut best_move = None;
        let mut tried = 0;
        let mut quiet_moves = SmallVec::<[MoveId; 16]>::new();
        while let Some(id) = picker.next(simulator, &mut self.sources, &mut self.evaluator, best_score < DESPERATE)? {
            let action = self.sources.ordering.action(id);
            let is_quiet = exchanges::gain(simulator, &self.evaluator, &action).is_none();
            let may_stop = picker.is_wide || (may_prune && !score::is_losing(best_score));
            if is_quiet
                && may_stop
                && quiet_moves.len() >= node.most_quiet_moves(picker.is_wide)
                && picker.skip_ordinary()
            {
                continue;
            }
            let scrutiny = match tried {
                0 => Scrutiny::Whole,
                _ if is_quiet => Scrutiny::NullWindow(node.reduction(tried)),
                _ => Scrutiny::NullWindow(0),
            };
            let child = node.after(simulator, &action);
            let Some(score) = self.try_move(simulator, &action, child, window, scrutiny)? else { continue };
            if self.is_stopped {
                return Ok((0, None));
            }
            tried += 1;
            best_score = best_score.max(score);
            if score >= window.beta {
                if is_quiet && !is_special(simulator, action.rule) {
                    self.sources.ordering.note_cutoff(id, &quiet_moves, side, node);
                }
                return Ok((score, Some(id)));
            }
            if score > window.alpha {
                window.alpha = score;
                best_move = Some(id);
            }
            quiet_moves.extend(is_quiet.then_some(id));
        }
        if tried == 0 {
            best_score = self.search_without_listed_moves(simulator, node, window, picker.is_complete)?;
        } else if !picker.is_complete {
            best_score = self.guess(best_score.max(NEARLY_LOST + node.ply as Score));
        }
        Ok((best_score, best_move))
    }

    /// For a mover none of whose listed moves is legal. Unless the list was complete, it may have another.
    fn search_without_listed_moves(
        &mut self,
        simulator: &Simulator,
        node: Node,
        window: Window,
        was_complete: bool,
    ) -> Result<Score> {
        if !was_complete && let Some(action) = simulator.random_move(&mut Generator::new(self.seed))? {
            let score = self.try_move(simulator, &action, node.after(simulator, &action), window, Scrutiny::Whole)?;
            return Ok(self.guess(score.unwrap_or(0).max(NEARLY_LOST + node.ply as Score)));
        }
        let side = self.sides.to_move(simulator);
        simulator.trying(|| {
            simulator.do_without_a_move()?;
            self.score_for(simulator, side, node.after_no_move(0), window)
        })
    }

    /// Quiescence search: the mover may take the estimate, or capture. Where its hand is forced, it must move.
    fn search_exchanges(&mut self, simulator: &Simulator, node: Node, mut window: Window) -> Result<Score> {
        if node.depth == 0 {
            self.exchanges_left = MOST_IN_EXCHANGES;
        }
        self.exchanges_left = self.exchanges_left.saturating_sub(1);
        let may_go_on = self.exchanges_left > 0 && node.depth > -LONGEST_EXCHANGE && node.ply < DEEPEST;
        let is_asking = simulator.state().turn().is_asking();
        if may_go_on && (is_asking || exchanges::is_forced(simulator, &mut self.evaluator)?) {
            return Ok(self.search_moves(simulator, node, window, None, true)?.0);
        }
        let estimate = self.estimate(simulator)?;
        let mut best = self.guess(estimate);
        if !may_go_on || estimate >= window.beta {
            return Ok(estimate);
        }
        for capture in exchanges::list(simulator, &self.evaluator)? {
            window.alpha = window.alpha.max(best);
            if estimate + capture.most_gained() <= window.alpha {
                continue;
            }
            let child = node.after(simulator, &capture.action);
            best = best.max(self.try_move(simulator, &capture.action, child, window, Scrutiny::Whole)?.unwrap_or(best));
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }
}
