//! Listing legal moves, argument by argument.

use std::ops::ControlFlow::{self, Break, Continue};

use super::journeys::{self, Bound};
use super::moves::Moves;
use super::paths::Paths;
use crate::base::{Error, Result};
use crate::rules::{ArgRule, MoveRule, Options};
use crate::script::cost;
use crate::state::{Arg, Move};

/// The most candidates that one move's arguments may make, when they have to be listed.
const MOST_CANDIDATES: u64 = 5_000_000;
/// With no more than so many, they are listed in a moment.
const FEW_CANDIDATES: u64 = 200_000;
/// How many candidates share one deadline.
const CANDIDATES_PER_DEADLINE: u64 = 512;

/// A pass over one move's candidates.
struct Walk<'a, F> {
    rule: &'a MoveRule,
    /// How many values to find at a time: few if the walk will probably stop early.
    batch: usize,
    steps: u64,
    /// The cells of all the paths that have been tried.
    path_cells: usize,
    visit: F,
}

impl Moves<'_> {
    pub fn legal(self) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        let rules = self.playable_rules()?;
        for &rule in &rules {
            self.insist_on_listable(rule)?;
        }
        for rule in rules {
            self.add_legal(rule, &mut moves)?;
        }
        Ok(moves)
    }

    /// Fails if a rule's arguments make too many candidates to list.
    pub fn insist_on_listable(self, rule: usize) -> Result<()> {
        self.0.judging(|| self.check_listable(&self.0.rules().moves[rule]))
    }

    /// Adds the legal moves of a rule that is open.
    pub fn add_legal(self, rule: usize, moves: &mut Vec<Move>) -> Result<()> {
        let add = |action: &Move| {
            moves.push(action.clone());
            Continue(())
        };
        self.each_legal(Move::new(rule), add).map(drop)
    }

    /// Visits each legal move that begins as `start` does.
    pub fn each_legal(self, start: Move, mut visit: impl FnMut(&Move) -> ControlFlow<()>) -> Result<ControlFlow<()>> {
        self.0.judging(|| {
            self.each_candidate(start, 8, |action| {
                Ok(if self.passes_checks(action)? { visit(action) } else { Continue(()) })
            })
        })
    }

    /// The first so many legal moves that begin as `start` does.
    pub fn first_legal(self, start: Move, most: usize) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        _ = self.each_legal(start, |action| {
            moves.push(action.clone());
            if moves.len() < most { Continue(()) } else { Break(()) }
        })?;
        Ok(moves)
    }

    /// The first so many moves that begin as `start` does and whose arguments are admitted, and whether that is all.
    pub(in crate::engine) fn some_admitted(self, start: Move, most: usize) -> Result<(Vec<Move>, bool)> {
        let mut moves = Vec::new();
        let add = |action: &Move| {
            if moves.len() == most {
                return Ok(Break(()));
            }
            moves.push(action.clone());
            Ok(Continue(()))
        };
        let flow = self.0.judging(|| self.each_candidate(start, 64, add))?;
        Ok((moves, flow.is_continue()))
    }

    /// Up to so many moves of an open rule whose arguments are admitted, and whose last cells have rivals' pieces.
    pub(in crate::engine) fn aimed_at_rivals(self, rule: usize, most: usize) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        if self.0.rules().moves[rule].is_journey {
            self.0.judging(|| journeys::each(self.0, rule, Bound::ForARival, |journey| moves.push(journey)));
        } else {
            (moves, _) = self.some_admitted(Move::new(rule), 4 * most)?;
            let state = self.0.state();
            let target = |action: &Move| action.cells().last().and_then(|cell| state.seen_by(None).owner_at(cell));
            moves.retain(|action| state.teams().are_rivals(state.turn().mover, target(action)));
        }
        moves.truncate(most);
        Ok(moves)
    }

    /// Whether some legal move begins as `start` does.
    pub fn can_be_finished(self, start: Move) -> Result<bool> {
        Ok(self.each_legal(start, |_| Break(()))?.is_break())
    }

    /// What may come next after this much of a move: it, with each further value that leads to a legal move.
    pub fn continuations(self, start: &Move) -> Result<Vec<Move>> {
        self.first_continuations(start, usize::MAX, |_| true)
    }

    /// The first so many of those that are wanted.
    pub fn first_continuations(
        self,
        start: &Move,
        most: usize,
        is_wanted: impl Fn(&Move) -> bool,
    ) -> Result<Vec<Move>> {
        let mut found = Vec::new();
        let (values, _) = self.next_values(start)?;
        for value in values {
            let longer = self.0.rules().followed_by(start, value);
            if is_wanted(&longer) && self.can_be_finished(longer.clone())? {
                found.push(longer);
            }
            if found.len() == most {
                break;
            }
        }
        Ok(found)
    }

    /// The values that may follow this much of a move, whether or not they lead to a legal one; and whether it is
    /// whole.
    pub(in crate::engine) fn next_values(self, start: &Move) -> Result<(Options, bool)> {
        let mut admitted = Options::new();
        if let Some(arg) = self.0.rules().rule(start).args.get(start.args().len()) {
            self.0.judging(|| self.gather(arg, start.args(), 0, MOST_CANDIDATES as usize, &mut admitted))?;
            return Ok((admitted, false));
        }
        let Some(paths) = Paths::after(self.0, start) else { return Ok((admitted, true)) };
        let step = self.0.judging(|| paths.next(start))?;
        Ok((step.cells.into_iter().map(Arg::Cell).collect(), step.may_end))
    }

    /// Whether the declarations admit more than so many values for the next argument.
    pub(super) fn has_more_values_than(self, start: &Move, most: usize) -> Result<bool> {
        let mut admitted = Options::new();
        let arg = &self.0.rules().rule(start).args[start.args().len()];
        self.0.judging(|| self.gather(arg, start.args(), 0, most + 1, &mut admitted))?;
        Ok(admitted.len() > most)
    }

    /// Visits each move that begins as `start` does and whose arguments are admitted; scripts' checks are not run.
    pub(in crate::engine) fn each_candidate(
        self,
        start: Move,
        batch: usize,
        visit: impl FnMut(&Move) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let mut walk = Walk { rule: self.0.rules().rule(&start), batch, steps: 0, path_cells: 0, visit };
        let mut action = start;
        self.walk(&mut walk, &mut action)
    }

    fn walk<F: FnMut(&Move) -> Result<ControlFlow<()>>>(
        self,
        walk: &mut Walk<F>,
        action: &mut Move,
    ) -> Result<ControlFlow<()>> {
        walk.steps += 1;
        if walk.steps.is_multiple_of(CANDIDATES_PER_DEADLINE) {
            if walk.steps > 2 * MOST_CANDIDATES {
                return Err(too_many(walk.rule));
            }
            self.0.renew_deadline()?;
        }
        let Some(arg) = walk.rule.args.get(action.args().len()) else {
            return match Paths::after(self.0, action) {
                Some(paths) => paths.each(action.clone(), &mut walk.path_cells, &mut walk.visit),
                None => (walk.visit)(action),
            };
        };
        let mut options = Options::new();
        let mut next = Some(0);
        while let Some(start) = next {
            options.clear();
            next = self.gather(arg, action.args(), start, walk.batch, &mut options)?;
            for &value in &options {
                action.push(value);
                let flow = self.walk(walk, action)?;
                action.pop();
                if flow.is_break() {
                    return Ok(flow);
                }
            }
        }
        Ok(Continue(()))
    }

    /// Adds admitted values to `out`, about `batch` of them from `start` on, and says where to go on.
    #[inline]
    pub(in crate::engine) fn gather(
        self,
        arg: &ArgRule,
        earlier: &[Arg],
        start: usize,
        batch: usize,
        out: &mut Options,
    ) -> Result<Option<usize>> {
        let Some(among) = &arg.among else {
            let next = arg.spec.gather(&self.0.context(&self.0.state()), earlier, start, batch, out);
            self.0.meter.add((2 + out.len()) * cost::CANDIDATE);
            return Ok(next);
        };
        let listed = self.0.computed(among, earlier)?;
        let state = self.0.state();
        let values = [Arg::Absent].into_iter().chain(listed.into_iter().filter(|&value| value != Arg::Absent));
        out.extend(values.filter(|&value| arg.spec.admits(&self.0.context(&state), earlier, value)));
        Ok(None)
    }

    /// A bound on a move's candidates that is known without listing them.
    pub(super) fn candidate_bound(self, rule: &MoveRule) -> Option<u64> {
        let state = self.0.state();
        let context = self.0.context(&state);
        let times = |product: u64, arg: &ArgRule| Some(product.saturating_mul(arg.slots(&context)?));
        rule.args.iter().try_fold(1, times).filter(|_| rule.path.is_none())
    }

    /// The same, by the move's index, for code outside this folder.
    pub fn most_candidates(self, rule: usize) -> Option<u64> {
        self.0.judging(|| self.candidate_bound(&self.0.rules().moves[rule]))
    }

    pub fn is_quick_to_list(self, rule: usize) -> bool {
        self.most_candidates(rule).is_none_or(|most| most <= FEW_CANDIDATES)
    }

    pub(in crate::engine) fn check_listable(self, rule: &MoveRule) -> Result<()> {
        if self.candidate_bound(rule).is_some_and(|bound| bound > MOST_CANDIDATES) {
            Err(too_many(rule))
        } else {
            Ok(())
        }
    }
}

fn too_many(rule: &MoveRule) -> Error {
    let message = format!(
        "the arguments of `{}` make more than the limit of {MOST_CANDIDATES} candidates; narrow them with filters",
        rule.name
    );
    Error::limit(message).at_known(rule.place.as_ref())
}
