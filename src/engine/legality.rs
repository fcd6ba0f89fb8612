//! Whether one move is legal. Everything here sees only what the mover sees.

use crate::base::Result;
use crate::mechanics::shuttling;
use crate::rules::{ArgRule, MoveContext, MoveRule};
use crate::script::{Runtime, cost};
use crate::state::{Arg, Move};

/// Indexes among the declared moves.
pub type RuleList = smallvec::SmallVec<[usize; 16]>;

/// Says which moves are legal now, and why one is not. It changes nothing.
///
/// The methods that only this folder can call expect to be run within `Runtime::judging`.
#[derive(Clone, Copy)]
pub struct Moves<'a>(pub(super) &'a Runtime);

impl<'a> Moves<'a> {
    /// The sorts of move that could be played now with the right arguments.
    pub fn playable_rules(self) -> Result<RuleList> {
        self.0.judging(|| {
            let mut open = RuleList::new();
            for &rule in self.phase_rules() {
                if self.is_open(rule)? {
                    open.push(rule);
                }
            }
            Ok(open)
        })
    }

    pub fn is_legal(self, action: &Move) -> Result<bool> {
        self.0.judging(|| {
            Ok(self.is_timely(self.0.rules().rule(action))
                && self.is_open(action.rule.into())?
                && self.first_inadmissible(action)?.is_none()
                && self.passes_checks(action)?)
        })
    }

    /// Whether the arguments that a move has so far are admitted.
    pub fn is_admissible(self, action: &Move) -> Result<bool> {
        self.0.judging(|| Ok(self.first_inadmissible(action)?.is_none()))
    }

    /// Whether the game goes on, in a phase that has this move.
    pub(super) fn is_timely(self, rule: &MoveRule) -> bool {
        let state = self.0.state();
        !state.turn().over && rule.phases.contains(&self.0.phase(&state))
    }

    /// The listed moves of the present phase.
    #[inline]
    pub(super) fn phase_rules(self) -> &'a [usize] {
        let state = self.0.state();
        if state.turn().over { &[] } else { &self.0.rules().by_phase[self.0.phase(&state) as usize] }
    }

    /// Whether a move of this phase could be played with the right arguments.
    #[inline(always)]
    pub(super) fn is_open(self, index: usize) -> Result<bool> {
        let rule = &self.0.rules().moves[index];
        if rule.special.is_none() && rule.precheck.is_none() { Ok(true) } else { self.meets_conditions(index) }
    }

    fn meets_conditions(self, index: usize) -> Result<bool> {
        let rule = &self.0.rules().moves[index];
        if rule.special.is_some() && self.special_obstacle(&self.0.context(&self.0.state()), index).is_some() {
            return Ok(false);
        }
        rule.precheck.as_ref().map_or(Ok(true), |precheck| Ok(self.0.consult_with(precheck, &[], |_| ())?.is_none()))
    }

    /// Why a special move cannot be played now, whatever its arguments.
    #[inline]
    pub(super) fn special_obstacle(self, context: &MoveContext, index: usize) -> Option<&'static str> {
        let (rules, state) = (self.0.rules(), context.seen.state);
        let rule = &rules.moves[index];
        let (special, pile) = (rule.special.as_ref()?, rules.special_piles[context.mover.index()].held);
        if !context.seen.sees_pile(pile) || !state.piles.items(pile).contains(&special.word) {
            Some("holds no")
        } else if rule.answers.is_empty() {
            let is_late = !rule.free && state.turn().acted && !self.0.is_supposing();
            is_late.then_some("has begun the turn, which is too late for")
        } else {
            let is_called_for = state.order.agenda().held.is_some_and(|held| rule.answers.contains(&held.rule.into()));
            (!is_called_for).then_some("has nothing to answer with")
        }
    }

    /// Whether no script's check refuses a move whose arguments are admitted.
    #[inline(always)]
    pub(super) fn passes_checks(self, action: &Move) -> Result<bool> {
        let rule = self.0.rules().rule(action);
        if rule.checks.is_empty() && rule.shuttle_limit.is_none() { Ok(true) } else { self.run_checks(action) }
    }

    fn run_checks(self, action: &Move) -> Result<bool> {
        let MoveRule { checks, shuttle_limit, .. } = self.0.rules().rule(action);
        if let Some(limit) = shuttle_limit
            && let Some(path) = action.path()
            && shuttling::would_shuttle(&self.0.state(), self.0.mover(), path, limit.turns)
        {
            return Ok(false);
        }
        for check in checks {
            if self.0.consult(check, action, |_| ())?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The index of the first argument that is not admitted.
    pub(super) fn first_inadmissible(self, action: &Move) -> Result<Option<usize>> {
        self.0.meter.add(action.args().len() * cost::CANDIDATE);
        for (index, (arg, &value)) in self.0.rules().rule(action).args.iter().zip(action.args()).enumerate() {
            if !self.admits(arg, &action.args()[..index], value)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    #[inline]
    fn admits(self, arg: &ArgRule, earlier: &[Arg], value: Arg) -> Result<bool> {
        if !arg.spec.admits(&self.0.context(&self.0.state()), earlier, value) {
            return Ok(false);
        }
        match &arg.among {
            Some(among) if value != Arg::Absent => Ok(self.0.computed(among, earlier)?.contains(&value)),
            _ => Ok(true),
        }
    }
}
