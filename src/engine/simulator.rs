//! All that a bot has of a game.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::legal::journeys::{self, Bound};
use super::legal::moves::{Moves, RuleList};
use super::play::making::Made;
use super::play::{making, turns};
use super::promising;
use super::random::playouts::{self, Savings};
use super::random::sampler::Sampler;
use super::shopper::Shopper;
use super::start::starting;
use crate::base::{Error, Result};
use crate::board::Cell;
use crate::rules::{ArgSort, Baskets, Callback, Options, Rules};
use crate::script::{Advisor, Fault, PromisingMove, Runtime, cost};
use crate::state::{
    Arg, Generator, Held, LONGEST_PATH, Move, PieceId, Schema, Seat, Seating, State, View, Viewer, Watcher,
};

/// Few enough that a path which may go on for ever does not reach its limit.
const MOST_PATHS_LISTED: usize = LONGEST_PATH / 2;

const GUESSES: usize = 20;

/// A position that a bot may play on from. It starts as one seat's view, so it holds none of the others' secrets.
pub struct Simulator<'a> {
    runtime: &'a Runtime,
    pub viewer: Viewer,
    pub baskets: Baskets,
    failed_moves: Rc<RefCell<FailedMoves>>,
    sampler: Sampler<'a>,
    savings: Savings,
}

/// The sorts of move whose scripts have failed when a bot tried them.
#[derive(Default)]
struct FailedMoves {
    latest: Option<usize>,
    avoided: RuleList,
}

impl<'a> Simulator<'a> {
    pub(super) fn new(runtime: &'a Runtime, viewer: Viewer, baskets: Baskets) -> Self {
        let sampler = Sampler::of_legal_moves(runtime);
        let savings = Savings::under(runtime.rules());
        Self { runtime, viewer, baskets, failed_moves: Rc::default(), sampler, savings }
    }

    pub fn schema(&self) -> &'a Schema {
        self.runtime.schema()
    }

    pub fn rules(&self) -> &'a Rules {
        self.runtime.rules()
    }

    /// Never hold this while a move is made.
    pub fn state(&self) -> Ref<'_, State> {
        self.runtime.state()
    }

    pub fn shopper(&self) -> Shopper<'a> {
        Shopper(self.runtime)
    }

    pub fn is_over(&self) -> bool {
        self.state().turn().over
    }

    pub fn to_move(&self) -> Option<Seat> {
        self.state().to_move()
    }

    /// Fills in what the view hides: first as `deal` does, and then as the game's `imagine` hooks do.
    pub fn imagine(&self, deal: impl FnOnce(&mut State)) -> Result<()> {
        deal(&mut self.runtime.state_mut());
        self.runtime.begin_work();
        self.viewer.map_or(Ok(()), |seat| self.runtime.run_all(&self.rules().hooks.imagine, &[seat.into()]))
    }

    /// Changes the position outside the rules. Rolling back undoes that.
    pub fn edit<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        change(&mut self.runtime.state_mut())
    }

    /// Guesses the secret arguments of the moves that wait for answers.
    pub fn imagine_held(&self, dice: &mut Generator) -> Result<()> {
        let held = self.state().order.agenda().held.clone();
        for (index, Held { seat, action, .. }) in held.into_iter().enumerate() {
            if self.rules().rule(&action).is_whole(&action) {
                continue;
            }
            let guess = self.trying(|| {
                self.runtime.state_mut().order.turn.mover = seat;
                self.sampler.finish(action, GUESSES, dice)
            })?;
            if let Some(guess) = guess {
                self.runtime.state_mut().order.agenda_mut().held[index].action = guess;
            }
        }
        Ok(())
    }

    /// The player who must act now, known by the seat that they were in when the bot began to think.
    pub fn player(&self) -> Seat {
        self.state().order.player()
    }

    /// Lets `work` play on from what another seat would know of this position.
    pub fn as_seen_by<T>(&self, seat: Seat, work: impl FnOnce(&Simulator) -> T) -> T {
        let view = View::of(&self.state(), Some(seat));
        self.charge(self.schema().grid.area() + 10 * view.state.pieces.count());
        self.instead(view.state, || {
            work(&Simulator { viewer: Some(seat), failed_moves: self.failed_moves.clone(), ..*self })
        })
    }

    /// Lets `work` think as the mover's own bot would, which knows each player by the seat that they are in now.
    pub fn as_the_mover<T>(&self, work: impl FnOnce(&Simulator) -> T) -> T {
        let mover = self.state().turn().mover;
        self.as_seen_by(mover, |view| {
            self.runtime.state_mut().order.agenda_mut().seating = Seating::default();
            work(view)
        })
    }

    /// Lets `work` play a new game, in which it sees everything. Its faults would puzzle those who play the real one.
    pub fn in_new_game<T>(&self, seed: u64, work: impl FnOnce(&Simulator) -> Result<T>) -> Result<T> {
        self.charge(self.schema().grid.area());
        let play = || {
            starting::set_up(self.runtime)?;
            if self.baskets == Baskets::Dealt {
                self.shopper().deal(&mut Generator::new(seed));
                self.shopper().pass_through()?;
            }
            work(&Simulator::new(self.runtime, None, self.baskets))
        };
        let start = State::new(self.runtime.schema().clone(), seed);
        self.runtime.faults.overlooking(|| self.instead(start, play))
    }

    fn instead<T>(&self, position: State, work: impl FnOnce() -> T) -> T {
        let present = std::mem::replace(&mut *self.runtime.state_mut(), position);
        let result = work();
        *self.runtime.state_mut() = present;
        result
    }

    /// The sorts of move that could be played now with the right arguments, but for those that are avoided.
    pub fn playable_rules(&self) -> Result<RuleList> {
        let mut rules = Moves(self.runtime).playable_rules()?;
        rules.retain(|rule| !self.failed_moves.borrow().avoided.contains(rule));
        Ok(rules)
    }

    /// Avoids from now on the sort of move that has just failed, if it is an ordinary one. Says whether that is new.
    /// The error is kept among the faults, for whoever runs the bot to report.
    pub fn avoid_failed_move(&self, error: &Error) -> bool {
        let mut failed_moves = self.failed_moves.borrow_mut();
        let is_new = |rule: &usize| self.rules().moves[*rule].special.is_none() && !failed_moves.avoided.contains(rule);
        let failed = failed_moves.latest.filter(is_new);
        failed_moves.avoided.extend(failed);
        if failed.is_some() {
            self.runtime.faults.note(Fault { error: error.clone(), viewer: self.viewer, rule: failed });
        }
        failed.is_some()
    }

    /// Where errors are forgiven, does without the special move that has just failed so. Otherwise it gives the error.
    pub fn do_without_failed_special(&self, error: Error) -> Result<()> {
        let is_new =
            |rule: &usize| self.rules().moves[*rule].special.is_some() && !self.runtime.faults.is_barred(*rule);
        let Some(rule) = self.failed_moves.borrow_mut().latest.take().filter(is_new) else { return Err(error) };
        self.runtime.forgive(error, self.viewer, Some(rule))?;
        self.runtime.faults.bar(rule);
        Ok(())
    }

    /// Notes which sort of move some work was about, if it fails.
    fn about<T>(&self, rule: impl Into<usize>, work: Result<T>) -> Result<T> {
        work.inspect_err(|_| self.failed_moves.borrow_mut().latest = Some(rule.into()))
    }

    /// The same for listing a move, which an ordinary one is never excused from.
    fn about_special<T>(&self, rule: usize, work: Result<T>) -> Result<T> {
        if self.rules().moves[rule].special.is_some() { self.about(rule, work) } else { work }
    }

    /// The legal moves of one of the playable sorts, unless there are more than `most`.
    pub fn few_legal(&self, rule: usize, most: usize) -> Result<Option<Vec<Move>>> {
        let most = if self.rules().moves[rule].path.is_some() { most.min(MOST_PATHS_LISTED) } else { most };
        let moves = self.about_special(rule, Moves(self.runtime).first_legal(Move::new(rule), most + 1))?;
        Ok((moves.len() <= most).then_some(moves))
    }

    /// The first so many admitted moves that begin as `start` does, and whether that is all of them.
    pub fn some_admitted(&self, start: Move, most: usize) -> Result<(Vec<Move>, bool)> {
        Moves(self.runtime).some_admitted(start, most)
    }

    /// Whether the argument that follows this much of a move may be any of more than so many cells, by its filters alone.
    pub fn may_take_many_cells(&self, start: &Move, many: usize) -> bool {
        let arg = &self.rules().rule(start).args[start.args().len()];
        let ArgSort::Cell(filters) = &arg.spec.sort else { return false };
        let count = || self.runtime.judging(|| filters.pool_size(&self.runtime.context(&self.state())));
        arg.among.is_none() && !arg.spec.optional && !filters.is_relative() && count() > many
    }

    /// Those of some cells that the filters of such an argument admit.
    pub fn admitted_among(&self, start: &Move, cells: &[Cell]) -> Options {
        let spec = &self.rules().rule(start).args[start.args().len()].spec;
        self.charge(cells.len());
        self.runtime.judging(|| {
            let state = self.state();
            let context = self.runtime.context(&state);
            cells
                .iter()
                .map(|&cell| Arg::Cell(cell))
                .filter(|&cell| spec.admits(&context, start.args(), cell))
                .collect()
        })
    }

    /// Visits each admitted move of a playable sort that `is_journey`, those of one piece together.
    #[inline]
    pub fn each_journey(&self, rule: usize, visit: impl FnMut(Move)) {
        self.runtime.judging(|| journeys::each(self.runtime, rule, Bound::Anywhere, visit));
    }

    /// Up to so many admitted moves of a playable sort, whose last cells have rivals' pieces.
    pub fn aimed_at_rivals(&self, rule: usize, most: usize) -> Result<Vec<Move>> {
        Moves(self.runtime).aimed_at_rivals(rule, most)
    }

    /// The values that may follow this much of a move, and whether it is a whole one as it is.
    pub fn next_values(&self, start: &Move) -> Result<(Options, bool)> {
        Moves(self.runtime).next_values(start)
    }

    pub fn is_legal(&self, action: &Move) -> Result<bool> {
        Moves(self.runtime).is_legal(action)
    }

    /// Whether no check refuses a move of a playable sort, whose arguments are admitted.
    pub fn passes_checks(&self, action: &Move) -> Result<bool> {
        self.runtime.judging(|| Moves(self.runtime).passes_checks(action))
    }

    /// A legal move, each as likely as any other.
    pub fn random_move(&self, dice: &mut Generator) -> Result<Option<Move>> {
        self.charge(10);
        self.sampler.random_move(dice)
    }

    /// A legal move that begins as `start` does, if a few tries find one.
    pub fn sample(&self, start: Move, tries: usize, dice: &mut Generator) -> Result<Option<Move>> {
        self.sampler.finish(start, tries, dice)
    }

    /// Makes a legal move.
    pub fn play(&self, action: &Move) -> Result<()> {
        self.play_or_defer(action).map(drop)
    }

    /// As `play`, and says whether a house rule has put the move off.
    pub fn play_or_defer(&self, action: &Move) -> Result<bool> {
        Ok(self.about(action.rule, making::play(self.runtime, action))? == Made::Deferred)
    }

    /// Makes one move of a playout, which `draw` picks among the random moves of the simulator that it is given.
    /// `None` if the mover has no move. The position is good for nothing but playing on so, and for its result.
    pub fn play_on(&self, mut draw: impl FnMut(&Simulator) -> Result<Option<Move>>) -> Result<Option<Move>> {
        let mut drawn = None;
        let played = playouts::play_one(self.runtime, self.savings, |sampler| {
            drawn = None;
            let action = draw(&Simulator { sampler, failed_moves: self.failed_moves.clone(), ..*self })?;
            drawn = action.as_ref().map(|action| usize::from(action.rule));
            Ok(action)
        });
        played.inspect_err(|_| self.failed_moves.borrow_mut().latest = drawn)
    }

    /// Whether a move is legal but for what its checks may say, as [`Self::try_play`] needs it to be.
    pub fn is_admitted(&self, action: &Move) -> Result<bool> {
        Moves(self.runtime).is_admitted(action)
    }

    /// Makes a move that is admitted, unless a check refuses it. As after [`Self::play_on`], nobody has asked yet whether
    /// the next mover is stuck.
    pub fn try_play(&self, action: &Move) -> Result<bool> {
        self.about(action.rule, playouts::play_if_legal(self.runtime, self.savings, action))
    }

    /// For a mover all of whose moves [`Self::try_play`] has refused.
    pub fn do_without_a_move(&self) -> Result<()> {
        playouts::do_without_a_move(self.runtime, self.savings)
    }

    /// Gives the position other dice. Rolling back does not undo this.
    pub fn reseed(&self, seed: u64) {
        self.runtime.state_mut().dice.reseed(seed);
    }

    /// Adds the cells that may have changed since this watcher last asked.
    pub fn take_touched(&self, watcher: &mut Watcher, cells: &mut Vec<Cell>) {
        self.runtime.state_mut().pieces.take_touched(watcher, cells);
    }

    /// Begins a seat's turn at once, as if those before it had done nothing.
    pub fn skip_to(&self, seat: Seat) -> Result<()> {
        turns::skip_to(self.runtime, seat)
    }

    /// Ends the game when the mover has no legal move.
    pub fn end_stalemate(&self) -> Result<()> {
        turns::end_stalemate(self.runtime)
    }

    /// Runs `work`, and undoes whatever it does.
    pub fn trying<T>(&self, work: impl FnOnce() -> T) -> T {
        self.runtime.trying(work)
    }

    /// The moves that a `promising` hook lists.
    pub fn promising_moves(
        &self,
        hook: &Callback,
        is_looking_ahead: bool,
        dice: &mut Generator,
    ) -> Result<Vec<PromisingMove>> {
        self.runtime.advice_dice.replace(Generator::new(dice.number()));
        self.runtime.is_looking_ahead.set(is_looking_ahead);
        let listed = Advisor(self.runtime).promising_moves(hook);
        self.runtime.is_looking_ahead.set(false);
        promising::completed(self.runtime, listed?)
    }

    /// The first legal move that a phase's `bot` hook lists.
    pub fn bots_choice(&self, hook: &Callback, dice: &mut Generator) -> Result<Option<Move>> {
        self.runtime.advice_dice.replace(Generator::new(dice.number()));
        promising::bots_choice(self.runtime, hook)
    }

    /// How well the game's `evaluate` hooks think that a seat stands.
    pub fn evaluate(&self, seat: Seat) -> Result<f64> {
        Advisor(self.runtime).evaluate(seat)
    }

    /// Whether the game's `forced` hooks say that this position should not be judged until the mover has moved.
    pub fn is_forced(&self) -> Result<bool> {
        Advisor(self.runtime).is_forced()
    }

    /// For each kind, how much more than usual the game's `likely` hooks expect a hidden piece to be one.
    pub fn likelihoods(&self, piece: PieceId) -> Result<Vec<f32>> {
        Advisor(self.runtime).likelihoods(self.viewer, piece)
    }

    /// Runs `work`, during which [`Self::work_done`] counts everything.
    pub fn metering<T>(&self, work: impl FnOnce() -> T) -> T {
        self.runtime.metering(work)
    }

    /// Rises by about a thousand million for each second's work, and is the same on every machine.
    pub fn work_done(&self) -> u64 {
        self.runtime.meter.reading()
    }

    /// Counts a bot's own work: a look at so many cells, pieces or moves.
    pub fn charge(&self, items: usize) {
        self.runtime.meter.add(items * cost::ITEM);
    }

    /// Fails once the bot has been asked to stop.
    pub fn check_cancelled(&self) -> Result<()> {
        self.runtime.check_cancelled()
    }
}
