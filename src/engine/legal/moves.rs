//! Whether one move is legal. Everything here sees only what the mover sees.

use super::paths::Paths;
use super::trials;
use crate::base::Result;
use crate::engine::play::specials::Obstacle;
use crate::mechanics::shuttling;
use crate::rules::{ArgRule, MoveRule};
use crate::script::{Runtime, cost};
use crate::state::{Arg, Move};

/// Indexes among the declared moves.
pub type RuleList = smallvec::SmallVec<[usize; 16]>;

/// Says which moves are legal now, and why one is not. It changes nothing.
///
/// The methods that only this folder can call expect to be run within `Runtime::judging`.
#[derive(Clone, Copy)]
pub struct Moves<'a>(pub(in crate::engine) &'a Runtime);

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

    /// Whether one of the present phase's moves could be played with the right arguments.
    pub fn is_playable(self, rule: usize) -> Result<bool> {
        self.0.judging(|| self.is_open(rule))
    }

    pub fn is_legal(self, action: &Move) -> Result<bool> {
        self.0.judging(|| Ok(self.is_candidate(action)? && self.passes_checks(action)?))
    }

    /// Whether a move is legal, whatever position it would leave.
    pub(in crate::engine) fn can_be_made(self, action: &Move) -> Result<bool> {
        self.0.judging(|| Ok(self.is_candidate(action)? && self.run_checks(action)?))
    }

    /// Whether a move is legal but for what its checks may say.
    pub(in crate::engine) fn is_admitted(self, action: &Move) -> Result<bool> {
        self.0.judging(|| self.is_candidate(action))
    }

    #[inline]
    fn is_candidate(self, action: &Move) -> Result<bool> {
        Ok(self.is_timely(self.0.rules().rule(action))
            && self.is_open(action.rule.into())?
            && self.has_sound_arguments(action)?)
    }

    /// Whether a move could be played now, for all that this much of it shows.
    pub fn may_begin(self, start: &Move) -> Result<bool> {
        let is_timely = self.is_timely(self.0.rules().rule(start));
        self.0.judging(|| Ok(is_timely && self.is_open(start.rule.into())? && self.is_admissible(start)?))
    }

    /// Whether the arguments that a move has so far are admitted, and so much of its path.
    pub fn is_admissible(self, action: &Move) -> Result<bool> {
        let wrong_step = || Paths::after(self.0, action).map_or(Ok(None), |paths| paths.wrong_step(action));
        self.0.judging(|| Ok(self.first_inadmissible(action)?.is_none() && wrong_step()?.is_none()))
    }

    /// The same for a whole move, whose path must end where it does.
    #[inline]
    pub(super) fn has_sound_arguments(self, action: &Move) -> Result<bool> {
        let wrong_path = || Paths::after(self.0, action).map_or(Ok(None), |paths| paths.refusal(action));
        Ok(self.first_inadmissible(action)?.is_none() && wrong_path()?.is_none())
    }

    /// Fills in the arguments that are left out and have a default, as for a typed move.
    pub(in crate::engine) fn with_defaults(self, action: &Move) -> Result<Move> {
        let mut filled = Move::new(action.rule.into());
        for (arg, &value) in self.0.rules().rule(action).args.iter().zip(action.args()) {
            filled.push(match &arg.default {
                Some(default)
                    if value == Arg::Absent && self.is_admissible(&filled)? && self.may_have(arg, &filled) =>
                {
                    self.0.default_arg(default, filled.args())?
                }
                _ => value,
            });
        }
        filled.set_path(action.path().to_vec());
        Ok(filled)
    }

    /// False for an argument whose conditions do not hold after this much of a move.
    pub(in crate::engine) fn may_have(self, arg: &ArgRule, start: &Move) -> bool {
        self.0.judging(|| arg.spec.is_called_for(&self.0.context(&self.0.state()), start.args())) != Some(false)
    }

    /// Whether the game goes on, in a phase that has this move.
    pub(in crate::engine) fn is_timely(self, rule: &MoveRule) -> bool {
        let state = self.0.state();
        !state.turn().over && rule.phases.contains(&self.0.phase(&state))
    }

    /// The listed moves of the present phase.
    #[inline]
    pub fn phase_rules(self) -> &'a [usize] {
        let state = self.0.state();
        if state.turn().over { &[] } else { &self.0.rules().by_phase[self.0.phase(&state) as usize] }
    }

    /// Whether a move of this phase could be played with the right arguments.
    #[inline(always)]
    pub(in crate::engine) fn is_open(self, index: usize) -> Result<bool> {
        let rule = &self.0.rules().moves[index];
        let is_always_open = rule.special.is_none() && rule.precheck.is_none() && self.0.ban.get().is_none();
        if is_always_open { Ok(true) } else { self.meets_conditions(index) }
    }

    fn meets_conditions(self, index: usize) -> Result<bool> {
        if self.0.is_banned(index) {
            return Ok(false);
        }
        let rule = &self.0.rules().moves[index];
        let is_obstructed = || Obstacle::to(self.0, &self.0.context(&self.0.state()), index).is_some();
        if rule.special.is_some() && (is_obstructed() || self.0.faults.is_barred(index)) {
            return Ok(false);
        }
        let Some(precheck) = &rule.precheck else { return Ok(true) };
        let passes = self.0.consult_with(precheck, None, |_| ()).map(|reason| reason.is_none());
        passes.or_else(|error| self.0.forgive_move(error, index))
    }

    /// Whether no script refuses a move whose arguments are admitted.
    #[inline(always)]
    pub(in crate::engine) fn passes_checks(self, action: &Move) -> Result<bool> {
        let rule = self.0.rules().rule(action);
        let is_checked = !rule.checks.is_empty() || rule.shuttle_limit.is_some();
        Ok((!is_checked || self.run_checks(action)?) && (rule.ensures.is_empty() || self.passes_ensures(action)?))
    }

    #[inline(never)]
    fn passes_ensures(self, action: &Move) -> Result<bool> {
        let passes = trials::failed_ensure(self.0, action, |_, _| ()).map(|failed| failed.is_none());
        passes.or_else(|error| self.0.forgive_move(error, action.rule.into()))
    }

    pub(in crate::engine) fn run_checks(self, action: &Move) -> Result<bool> {
        let MoveRule { checks, shuttle_limit, .. } = self.0.rules().rule(action);
        if let Some(limit) = shuttle_limit
            && let Some(ends) = action.ends()
            && shuttling::would_shuttle(&self.0.state(), self.0.mover(), ends, limit.turns)
        {
            return Ok(false);
        }
        for check in checks {
            match self.0.consult(check, action, |_| ()) {
                Ok(None) => {}
                Ok(Some(())) => return Ok(false),
                Err(error) => return self.0.forgive_move(error, action.rule.into()),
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
