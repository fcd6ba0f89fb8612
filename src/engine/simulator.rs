//! All that a bot has of a game.

use std::cell::Ref;

use super::legality::{Moves, RuleList};
use super::sampling::Sampler;
use super::{making, turns};
use crate::base::Result;
use crate::rules::{Callback, Rules};
use crate::script::Runtime;
use crate::state::{Generator, Move, Schema, Seat, State, Viewer};

/// A position that a bot may play on from. It starts as one seat's view, so it holds none of the others' secrets.
pub struct Simulator<'a> {
    runtime: &'a Runtime,
    viewer: Viewer,
}

impl<'a> Simulator<'a> {
    pub(super) fn new(runtime: &'a Runtime, viewer: Viewer) -> Self {
        Self { runtime, viewer }
    }

    pub fn schema(&self) -> &Schema {
        self.runtime.schema()
    }

    pub fn rules(&self) -> &Rules {
        self.runtime.rules()
    }

    /// Never hold this while a move is made.
    pub fn state(&self) -> Ref<'_, State> {
        self.runtime.state()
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

    /// The sorts of move that could be played now with the right arguments.
    pub fn playable_rules(&self) -> Result<RuleList> {
        Moves(self.runtime).playable_rules()
    }

    /// A bound on the legal moves of one sort, if one is known without listing them.
    pub fn candidate_bound(&self, rule: usize) -> Option<u64> {
        Moves(self.runtime).most_candidates(rule)
    }

    pub fn legal_moves(&self) -> Result<Vec<Move>> {
        Moves(self.runtime).legal()
    }

    /// Adds the legal moves of one of the playable sorts.
    pub fn add_legal(&self, rule: usize, moves: &mut Vec<Move>) -> Result<()> {
        Moves(self.runtime).add_legal(rule, moves)
    }

    pub fn is_legal(&self, action: &Move) -> Result<bool> {
        Moves(self.runtime).is_legal(action)
    }

    /// Whether the arguments that a move has so far are admitted.
    pub fn is_admissible(&self, action: &Move) -> Result<bool> {
        Moves(self.runtime).is_admissible(action)
    }

    /// A legal move, each as likely as any other.
    pub fn random_move(&self, dice: &mut Generator) -> Result<Option<Move>> {
        Sampler(self.runtime).random_move(dice)
    }

    /// A legal move that begins as `start` does, if a few tries find one.
    pub fn sample(&self, start: Move, tries: usize, dice: &mut Generator) -> Result<Option<Move>> {
        Sampler(self.runtime).finish(start, tries, dice)
    }

    /// Makes a legal move.
    pub fn play(&self, action: &Move) -> Result<()> {
        making::play(self.runtime, action)
    }

    /// Ends the game when the mover has no legal move.
    pub fn end_stalemate(&self) -> Result<()> {
        turns::end_stalemate(self.runtime)
    }

    /// Runs `work`, and undoes whatever it does.
    pub fn trying<T>(&self, work: impl FnOnce() -> T) -> T {
        self.runtime.trying(work)
    }

    /// Seeds the dice that advising hooks roll.
    pub fn seed_advice(&self, seed: u64) {
        self.runtime.advice_dice.replace(Generator::new(seed));
    }

    /// The moves that a `promising` or `bot` hook lists, legal or not.
    pub fn advice(&self, hook: &Callback) -> Result<Vec<Move>> {
        self.runtime.advice(hook)
    }

    /// How well the game's `evaluate` hooks think that a seat stands.
    pub fn evaluate(&self, seat: Seat) -> Result<f64> {
        self.runtime.evaluate(seat)
    }

    /// Fails once the bot has been asked to stop.
    pub fn check_cancelled(&self) -> Result<()> {
        self.runtime.cancel().check()
    }
}
