//! All that a bot has of a game.

use std::cell::{Ref, RefCell};
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use super::legality::{Moves, RuleList};
use super::sampling::Sampler;
use super::shop::Shop;
use super::{making, turns};
use crate::base::Result;
use crate::rules::{Baskets, Callback, Options, Rules};
use crate::script::{Advisor, Hint, Runtime, cost};
use crate::state::{Arg, Generator, Move, PieceId, Schema, Seat, State, View, Viewer};

/// A position that a bot may play on from. It starts as one seat's view, so it holds none of the others' secrets.
pub struct Simulator<'a> {
    runtime: &'a Runtime,
    pub viewer: Viewer,
    pub baskets: Baskets,
    faults: Rc<RefCell<Faults>>,
}

/// The sorts of move whose scripts have failed when a bot tried them.
#[derive(Default)]
struct Faults {
    latest: Option<usize>,
    avoided: RuleList,
}

impl<'a> Simulator<'a> {
    pub(super) fn new(runtime: &'a Runtime, viewer: Viewer, baskets: Baskets) -> Self {
        Self { runtime, viewer, baskets, faults: Rc::default() }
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

    pub fn shop(&self) -> Shop<'a> {
        Shop(self.runtime)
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

    /// Lets `work` play on from what another seat would know of this position.
    pub fn as_seen_by<T>(&self, seat: Seat, work: impl FnOnce(&Simulator) -> T) -> T {
        let view = View::of(&self.state(), Some(seat));
        self.charge(self.schema().grid.area() + 10 * view.state.pieces.count());
        self.instead(view.state, || work(&Simulator { viewer: Some(seat), faults: self.faults.clone(), ..*self }))
    }

    /// Lets `work` play a new game, in which it sees everything.
    pub fn in_new_game<T>(&self, seed: u64, work: impl FnOnce(&Simulator) -> Result<T>) -> Result<T> {
        self.charge(self.schema().grid.area());
        self.instead(State::new(self.runtime.schema().clone(), seed), || {
            turns::set_up(self.runtime)?;
            if self.baskets == Baskets::Dealt {
                self.shop().deal(&mut Generator::new(seed));
                self.shop().pass_through()?;
            }
            work(&Simulator::new(self.runtime, None, self.baskets))
        })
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
        rules.retain(|rule| !self.faults.borrow().avoided.contains(rule));
        Ok(rules)
    }

    /// Avoids from now on the sort of move that has just failed, if it is an ordinary one. Says whether that is new.
    pub fn avoid_failed_move(&self) -> bool {
        let mut faults = self.faults.borrow_mut();
        let is_new = |rule: &usize| self.rules().moves[*rule].special.is_none() && !faults.avoided.contains(rule);
        let failed = faults.latest.filter(is_new);
        faults.avoided.extend(failed);
        failed.is_some()
    }

    /// The legal moves of one of the playable sorts, unless there are more than `most`.
    pub fn few_legal(&self, rule: usize, most: usize) -> Result<Option<Vec<Move>>> {
        let mut moves = Vec::new();
        let listing = Moves(self.runtime).each_legal(Move::new(rule), |action| {
            moves.push(*action);
            if moves.len() > most { Break(()) } else { Continue(()) }
        })?;
        Ok(listing.is_continue().then_some(moves))
    }

    /// The values that the next argument admits after this much of a move.
    pub fn next_values(&self, start: Move) -> Result<Options> {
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
        Sampler(self.runtime).random_move(dice)
    }

    /// A legal move that begins as `start` does, if a few tries find one.
    pub fn sample(&self, start: Move, tries: usize, dice: &mut Generator) -> Result<Option<Move>> {
        Sampler(self.runtime).finish(start, tries, dice)
    }

    /// Makes a legal move.
    pub fn play(&self, action: &Move) -> Result<()> {
        making::play(self.runtime, action).inspect_err(|_| self.faults.borrow_mut().latest = Some(action.rule.into()))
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

    /// The moves that a `promising` or `bot` hook lists.
    pub fn hints(&self, hook: &Callback, is_looking_ahead: bool, dice: &mut Generator) -> Result<Vec<Hint>> {
        self.runtime.advice_dice.replace(Generator::new(dice.number()));
        self.runtime.is_looking_ahead.set(is_looking_ahead);
        let hints = Advisor(self.runtime).hints(hook);
        self.runtime.is_looking_ahead.set(false);
        hints?.into_iter().map(|hint| Ok(Hint { action: self.with_defaults(hint.action)?, ..hint })).collect()
    }

    /// Fills in the arguments that are left out and have a default, as for a typed move.
    fn with_defaults(&self, action: Move) -> Result<Move> {
        let mut filled = Move::new(action.rule.into());
        for (arg, &value) in self.rules().rule(&action).args.iter().zip(action.args()) {
            filled.push(match &arg.default {
                Some(default) if value == Arg::Absent && Moves(self.runtime).is_admissible(&filled)? => {
                    self.runtime.default_arg(default, filled.args())?
                }
                _ => value,
            });
        }
        Ok(filled)
    }

    /// How well the game's `evaluate` hooks think that a seat stands.
    pub fn evaluate(&self, seat: Seat) -> Result<f64> {
        Advisor(self.runtime).evaluate(seat)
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
        self.runtime.cancel().check()
    }
}
