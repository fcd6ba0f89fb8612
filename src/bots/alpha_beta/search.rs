//! Principal variation search. A side may move several times running, so a score changes its sign only when the side
//! to move does.
//!
//! A result is claimed only where it is sure: a side has not lost until every one of its moves has been tried.

use smallvec::SmallVec;

use super::exchanges;
use super::ordering::{MoveId, Ordering};
use super::score::{self, INFINITY, NEARLY_LOST, Score, WIN, Window};
use super::table::{Entry, TO_THE_END, Table};
use crate::base::Result;
use crate::board::Cell;
use crate::bots::budget::Gauge;
use crate::bots::candidates::{self, Occasion};
use crate::bots::policy::shortlist::{Lister, Scored, Shortlist};
use crate::bots::value::evaluator::Evaluator;
use crate::engine::Simulator;
use crate::state::{Generator, Move, Seat, mix, transposition};

pub const DEEPEST: usize = 100;
/// A position's list has at most this many moves. One that had more is wide.
const MOST_LISTED: usize = 96;
const MOST_LISTED_IF_WIDE: usize = 24;
/// Below the root, special moves are a last resort: so many of each, for a side whose other moves score less than this.
const OF_A_SPECIAL: usize = 2;
const DESPERATE: Score = -2500;
/// A free move costs no depth, so a turn has only this many.
const MOST_FREE_MOVES: u8 = 2;
/// The search of the exchanges at one leaf has at most this many moves, and this many in one line.
const MOST_IN_EXCHANGES: u32 = 150;
const LONGEST_EXCHANGE: i32 = 10;
/// For each move that is left to search, a position may turn out this much worse than it looks.
const FUTILITY_MARGIN: Score = 550;
const DEEPEST_FUTILITY: i32 = 4;
/// A piece that may reach more cells than this goes far.
const MANY_CELLS: u32 = 12;
/// How many ways the dice are made to fall, at the root and below it.
const THROWS_AT_ROOT: u64 = 12;
const THROWS: u64 = 4;

/// Where a position is in the search.
#[derive(Clone, Copy)]
pub struct Node {
    /// How many more moves are to be searched. Below 1, only exchanges are.
    pub depth: i32,
    pub ply: usize,
    /// The last cell of the move that led here.
    pub last: Option<Cell>,
    free_moves: u8,
}

impl Node {
    pub fn root(depth: i32) -> Self {
        Self { depth, ply: 0, last: None, free_moves: 0 }
    }

    pub fn after(self, simulator: &Simulator, action: &Move) -> Self {
        let is_free = simulator.rules().rule(action).free;
        let free_moves = if is_free { self.free_moves.saturating_add(1) } else { 0 };
        let depth = if is_free && free_moves <= MOST_FREE_MOVES && self.depth > 0 { self.depth } else { self.depth - 1 };
        Self { depth, ply: self.ply + 1, last: action.cells().last(), free_moves }
    }

    fn shallower(self, by: i32) -> Self {
        Self { depth: self.depth - by, ..self }
    }
}

/// How a move is searched.
#[derive(Clone, Copy)]
pub enum Scrutiny {
    Whole,
    /// First only for whether it beats the best so far, and at so much less depth.
    Scouting(i32),
}

/// The later a quiet move comes, the less deeply it is searched at first.
pub fn reduction(depth: i32, moves_before: usize) -> i32 {
    if depth < 3 || moves_before < 2 {
        return 0;
    }
    let doublings = |number: usize| (number * number).ilog2() as f32 / 2.0;
    let reduction = tune!("LMR0", 0.5) + doublings(depth as usize) * doublings(moves_before) * tune!("LMR", 0.2);
    (reduction as i32).min(depth - 2)
}

/// After this many quiet moves the others are left out, unless all so far lose.
fn most_quiet_moves(depth: i32, is_wide: bool) -> usize {
    let depth = depth as f32;
    (if is_wide { tune!("WIDE0", 3.0) + tune!("WIDE", 2.0) * depth } else { tune!("LMP0", 4.0) + tune!("LMP", 2.0) * depth * depth }) as usize
}

/// The moves of one position, handed out as they are needed. Often the first is enough, and none need be listed.
struct Picker {
    /// From the table and from other positions, so they may not be admitted here. The best comes last.
    hunches: SmallVec<[MoveId; 3]>,
    listed: Option<Vec<(f32, MoveId)>>,
    given: SmallVec<[MoveId; 3]>,
    is_complete: bool,
is_wide: bool,
has_listed_specials: bool, }

pub struct Searcher {
    pub evaluator: Evaluator,
    pub lister: Lister,
    pub gauge: Gauge,
    /// The player whose side is one of the two.
    pub bot: Seat,
    /// For the dice.
    pub seed: u64,
    /// Whether the allowance has run out, since when no score means anything.
    pub is_stopped: bool,
    /// How often an estimate has stood for a result, or a move been left out.
    pub guesses: u64,
    table: Table,
    ordering: Ordering,
    exchanges_left: u32,
    /// Whether the last list was too long to keep whole.
    is_wide: bool,
}

impl Searcher {
    pub fn new(evaluator: Evaluator, positions: u64) -> Self {
        Self {
            evaluator,
            lister: Lister::default(),
            gauge: Gauge::EMPTY,
            bot: Seat(0),
            seed: 0,
            is_stopped: false,
            guesses: 0,
            table: Table::new(positions),
            ordering: Ordering::default(),
            exchanges_left: 0,
            is_wide: false,
        }
    }

    /// The score of a move for its mover, where `child` is what it leads to; `None` if a check refuses it.
    pub fn try_move(&mut self, simulator: &Simulator, action: &Move, child: Node, window: Window, scrutiny: Scrutiny) -> Result<Option<Score>> {
        simulator.check_cancelled()?;
        self.gauge.count_step();
        simulator.charge(6);
        let side = self.is_bots_move(simulator);
        let mut has_rolled = false;
        let score = simulator.trying(|| {
            if !simulator.try_play(action)? {
                return Ok(None);
            }
            has_rolled = simulator.state().dice.has_rolled();
            self.guesses += u64::from(has_rolled);
            if has_rolled && child.depth >= 0 {
                return Ok(None);
            }
            self.scrutinise(simulator, side, child, window, scrutiny).map(Some)
        })?;
        match score {
            None if has_rolled => self.average_over_dice(simulator, action, side, child).map(Some),
            Some(score) if has_rolled => Ok(Some(score::average(&[score]))),
            score => Ok(score),
        }
    }

    fn scrutinise(&mut self, simulator: &Simulator, side: bool, node: Node, window: Window, scrutiny: Scrutiny) -> Result<Score> {
        if let Scrutiny::Scouting(reduction) = scrutiny {
            let scout = Window::just_above(window.alpha);
            let mut score = self.score_for(simulator, side, node.shallower(reduction), scout)?;
            if score > window.alpha && reduction > 0 {
                score = self.score_for(simulator, side, node, scout)?;
            }
            if score <= window.alpha || score >= window.beta {
                return Ok(score);
            }
        }
        self.score_for(simulator, side, node, window)
    }

    /// A chance node, by sampling. All the moves of a ply get the same dice, so that luck does not part them.
    fn average_over_dice(&mut self, simulator: &Simulator, action: &Move, side: bool, child: Node) -> Result<Score> {
        let throws = if child.ply == 1 { THROWS_AT_ROOT } else { THROWS };
        let child = Node { depth: (child.depth - 1).max(0), ..child };
        let mut scores = SmallVec::<[Score; THROWS_AT_ROOT as usize]>::new();
        for throw in 0..throws {
            self.gauge.count_step();
            simulator.reseed(mix(&[self.seed, child.ply as u64, throw]));
            scores.push(simulator.trying(|| {
                simulator.try_play(action)?;
                self.score_for(simulator, side, child, Window::WHOLE)
            })?);
        }
        Ok(score::average(&scores))
    }

    fn bots_seat(&self, simulator: &Simulator) -> Seat {
        simulator.state().order.seating().seat_of(self.bot)
    }

    #[inline]
    fn is_bots_move(&self, simulator: &Simulator) -> bool {
        let state = simulator.state();
        state.teams().of(self.bots_seat(simulator)).contains(state.turn().mover)
    }

    /// The position's score for one side, whoever is to move.
    fn score_for(&mut self, simulator: &Simulator, side: bool, node: Node, window: Window) -> Result<Score> {
        if let Some(result) = self.result(simulator, node.ply) {
            return Ok(if side { result } else { -result });
        }
        if self.is_bots_move(simulator) == side {
            self.search(simulator, node, window)
        } else {
            Ok(-self.search(simulator, node, window.for_the_other_side())?)
        }
    }

    /// For the bot's side, if the game is over for it.
    #[inline]
    fn result(&self, simulator: &Simulator, ply: usize) -> Option<Score> {
        let seat = self.bots_seat(simulator);
        let state = simulator.state();
        let win = WIN - ply as Score;
        match state.order.final_verdict() {
            Some(verdict) if verdict.winners.is_empty() => Some(0),
            Some(verdict) => Some(if verdict.winners.contains(seat) { win } else { -win }),
            None => state.turn().out.covers(state.teams().of(seat)).then_some(-win),
        }
    }

    /// For the side to move.
    fn estimate(&mut self, simulator: &Simulator) -> Result<Score> {
        let advantage = self.evaluator.standing(simulator)?.advantage(self.bots_seat(simulator));
        Ok(score::of_logits(if self.is_bots_move(simulator) { advantage } else { -advantage }))
    }

    fn guess(&mut self, score: Score) -> Result<Score> {
        self.guesses += 1;
        Ok(score)
    }

    fn key(&mut self, simulator: &Simulator) -> u64 {
        self.evaluator.follow(simulator);
        simulator.charge(6);
        self.evaluator.mirror.key ^ transposition::of_the_rest(&simulator.state()).wrapping_add(self.bot.0.into())
    }

    fn search(&mut self, simulator: &Simulator, mut node: Node, window: Window) -> Result<Score> {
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
            return if entry.has_reached_the_end() { Ok(score) } else { self.guess(score) };
        }
        let depth = node.depth;
        let is_forced = exchanges::is_forced(simulator, &mut self.evaluator)?;
        if is_forced && node.ply < tune!("EXT", 16.0) as usize {
            node.depth += 1;
        }
        let may_prune = !is_forced && node.ply > 1;
        if may_prune && window.is_null() && !score::is_decisive(window.beta) {
            let estimate = self.estimate(simulator)?;
            if depth <= DEEPEST_FUTILITY && estimate - tune!("RFP", FUTILITY_MARGIN as f32) as Score * depth >= window.beta {
                return self.guess(estimate);
            }
            if estimate >= window.beta && self.can_afford_to_pass(simulator, node, window)? {
                return self.guess(window.beta);
            }
        }

        let guesses_before = self.guesses;
        let hunch = entry.and_then(|entry| entry.best);
        let (score, best) = self.search_moves(simulator, node, window, hunch, may_prune)?;
        if !self.is_stopped {
            let depth = if self.guesses == guesses_before { TO_THE_END } else { depth };
            self.table.keep(Entry::new(key, best.or(hunch), score, depth, window, node.ply));
        }
        Ok(score)
    }

    /// Null-move pruning: whether the mover would still be ahead after doing nothing.
    fn can_afford_to_pass(&mut self, simulator: &Simulator, node: Node, window: Window) -> Result<bool> {
        let may_pass = tune!("NULL", 1.0) > 0.0 && node.depth >= 2 && node.last.is_some() && self.has_moves_to_spare(simulator);
        let mover = simulator.state().turn().mover;
        let next = simulator.state().order.seats_after(mover).next();
        let Some(next) = next.filter(|_| may_pass) else { return Ok(false) };
        let side = self.is_bots_move(simulator);
        let child = Node { depth: (node.depth - 3 - node.depth / 4).max(0), ply: node.ply + 1, last: None, free_moves: 0 };
        let score = simulator.trying(|| {
            simulator.skip_to(next)?;
            self.score_for(simulator, side, child, window)
        });
        // To skip a move can make a position that the rules never would, so an error there proves nothing.
        score.map(|score| score >= window.beta).or_else(|error| if error.is_interruption() { Err(error) } else { Ok(false) })
    }

    /// Whether the mover has a piece that goes far, and so is unlikely to be harmed by having to move.
fn has_moves_to_spare(&self, simulator: &Simulator) -> bool {
    let state = simulator.state();
    let goes_far = |kind| simulator.rules().reaches.moves.of_kind(kind).slots() > MANY_CELLS && self.evaluator.worth(kind) > 0.0;
    let mut own = state.pieces.standing(Some(state.turn().mover));
    !state.turn().is_asking() && self.evaluator.model.shape.survey.has_captures() && own.any(|id| goes_far(state.pieces[id].kind))
}

/// The best score, and its move unless none was better than the window's lower end.
    fn search_moves(&mut self, simulator: &Simulator, node: Node, mut window: Window, hunch: Option<MoveId>, may_prune: bool) -> Result<(Score, Option<MoveId>)> {
        let side = self.is_bots_move(simulator);
        let killers = self.ordering.killers(node.ply).into_iter().rev().filter(|_| self.is_wide);
        let mut picker = Picker { hunches: killers.chain([hunch]).flatten().collect(), listed: None, given: SmallVec::new(), is_complete: true, is_wide: false, has_listed_specials: false };
        let mut best_score = -INFINITY;
        let mut best_move = None;
        let mut tried = 0;
        let mut quiet_moves = SmallVec::<[MoveId; 16]>::new();
        while let Some(id) = self.pick(simulator, &mut picker, node, side, best_score)? {
            let action = self.ordering.action(id);
            let is_quiet = exchanges::gain(simulator, &self.evaluator, &action).is_none();
            let has_tried_enough = quiet_moves.len() >= most_quiet_moves(node.depth.max(0), picker.is_wide);
let may_stop = picker.is_wide || (may_prune && !score::is_losing(best_score));
if is_quiet && has_tried_enough && may_stop && tried > 0 && !picker.has_listed_specials { picker.listed = Some(Vec::new()); picker.is_complete = false; continue; }
            let scrutiny = match tried {
                0 => Scrutiny::Whole,
                _ if is_quiet => Scrutiny::Scouting(reduction(node.depth, tried)),
                _ => Scrutiny::Scouting(0),
            };
            let Some(score) = self.try_move(simulator, &action, node.after(simulator, &action), window, scrutiny)? else { continue };
            if self.is_stopped {
                return Ok((0, None));
            }
            tried += 1;
            best_score = best_score.max(score);
            if score >= window.beta {
                if is_quiet && !candidates::is_special(simulator, action.rule) { self.ordering.note_cutoff(id, &quiet_moves, side, node.ply, node.depth);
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
            return Ok((self.search_without_listed_moves(simulator, node, window, picker.is_complete)?, None));
        }
        if !picker.is_complete {
            best_score = self.guess(best_score.max(NEARLY_LOST + node.ply as Score))?;
        }
        Ok((best_score, best_move))
    }

    fn pick(&mut self, simulator: &Simulator, picker: &mut Picker, node: Node, side: bool, best_score: Score) -> Result<Option<MoveId>> {
        while let Some(id) = picker.hunches.pop() {
            if !picker.given.contains(&id) && simulator.is_admitted(&self.ordering.action(id))? {
                picker.given.push(id);
                return Ok(Some(id));
            }
        }
        if picker.listed.is_none() {
            let Shortlist { moves, is_complete } = self.list(simulator, node)?;
            let gain = |action: &Move| exchanges::gain(simulator, &self.evaluator, action);
            simulator.charge(2 * moves.len());
            picker.listed.insert(self.ordering.sort(&moves, side, node.ply, gain)).retain(|(_, id)| !picker.given.contains(id));
            picker.is_complete = is_complete; picker.is_wide = self.is_wide; }
let has_run_out = picker.listed.as_ref().is_some_and(Vec::is_empty);
if has_run_out && !picker.has_listed_specials && best_score < tune!("DESP", DESPERATE as f32) as Score {
    let specials = self.lister.list_specials(simulator, &mut self.evaluator, node.last, OF_A_SPECIAL)?;
    picker.listed = Some(self.ordering.sort(&specials.moves, side, node.ply, |_| None));
    picker.is_complete &= specials.moves.is_empty();
    picker.has_listed_specials = true;
}
        Ok(picker.listed.as_mut().and_then(Vec::pop).map(|(_, id)| id))
    }

    fn list(&mut self, simulator: &Simulator, node: Node) -> Result<Shortlist> {
        let dice = &mut Generator::new(self.seed);
        if let Some(action) = candidates::prescribed(simulator, dice)? {
            return Ok(Shortlist { moves: vec![Scored { action, score: 0.0 }], is_complete: false });
        }
        let mut list = self.lister.list(simulator, &mut self.evaluator, node.last, MOST_LISTED)?;
        self.is_wide = !list.is_complete;
        if self.is_wide {
            list.keep_best(MOST_LISTED_IF_WIDE);
            let promising = candidates::promising(simulator, Occasion::Imagined, dice)?;
            list.put_first(candidates::legal_among(simulator, &promising, MOST_LISTED_IF_WIDE / 2)?.into_iter().map(|hint| hint.action));
        }
        if node.free_moves >= MOST_FREE_MOVES {
            let count = list.moves.len();
            list.moves.retain(|scored| !simulator.rules().rule(&scored.action).free);
            list.is_complete &= list.moves.len() == count;
        }
        Ok(list)
    }

    /// For a mover none of whose listed moves is legal. It may have one that was not listed, such as a special move.
    fn search_without_listed_moves(&mut self, simulator: &Simulator, node: Node, window: Window, is_complete: bool) -> Result<Score> {
        let may_have_others = !is_complete || simulator.rules().specials().next().is_some();
        if may_have_others && let Some(action) = simulator.random_move(&mut Generator::new(self.seed))? {
            let score = self.try_move(simulator, &action, node.after(simulator, &action), window, Scrutiny::Whole)?;
            return self.guess(score.unwrap_or(0).max(NEARLY_LOST + node.ply as Score));
        }
        let side = self.is_bots_move(simulator);
        simulator.trying(|| {
            simulator.do_without_a_move()?;
            self.score_for(simulator, side, Node { ply: node.ply + 1, ..node.shallower(1) }, window)
        })
    }

    /// Quiescence search: the mover may take the estimate, or capture. Where it is forced to move, it must.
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
        self.guesses += 1;
        if !may_go_on || estimate >= window.beta || !self.evaluator.model.shape.survey.has_captures() || tune!("QS", 1.0) == 0.0 {
            return Ok(estimate);
        }
        let mut best = estimate;
        for capture in exchanges::list(simulator, &self.evaluator)? {
            window.alpha = window.alpha.max(best);
            let most = capture.prize.map_or(INFINITY, |prize| score::of_logits(tune!("DELTA1", 1.5) * prize) + tune!("DELTA", 800.0) as Score);
            if estimate + most <= window.alpha {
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
