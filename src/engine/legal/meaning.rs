//! What somebody who clicks is likely to mean, as far as the declarations tell.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::chooser::Chooser;
use super::moves::Moves;
use super::trials;
use crate::base::Result;
use crate::board::Cell;
use crate::rules::ArgSort;
use crate::state::{Arg, Move};

/// A path with more ways to finish is chosen cell by cell.
const MOST_ROUTES: usize = 200;
const MOST_REFUSALS: usize = 50;

impl Chooser<'_> {
    /// The move that these cells come nearest to beginning, legal or not. No card or special move is ever meant.
    pub fn meant_by(&self, cells: &[Cell]) -> Result<Option<Move>> {
        let runtime = self.0.runtime;
        let moves = Moves(runtime);
        let mut candidates = Vec::new();
        for (index, rule) in runtime.rules().moves.iter().enumerate() {
            let is_candidate = moves.is_timely(rule) && !rule.is_card(runtime.schema());
            if let Some(action) = self.with_cells(index, cells).filter(|_| is_candidate) {
                let is_open = moves.may_begin(&Move::new(index))?;
                candidates.push(((self.fit(&action)?, is_open, rule.main, rule.listed, Reverse(index)), action));
            }
        }
        Ok(candidates.into_iter().max_by_key(|(rank, _)| *rank).map(|(_, action)| action))
    }

    fn with_cells(&self, rule: usize, cells: &[Cell]) -> Option<Move> {
        let rules = self.0.runtime.rules();
        cells.iter().try_fold(Move::new(rule), |start, &cell| {
            let declared = rules.rule(&start);
            let takes_cell = match declared.args.get(start.args().len()) {
                Some(arg) => matches!(arg.spec.sort, ArgSort::Cell(_)),
                None => declared.path.is_some(),
            };
            takes_cell.then(|| rules.followed_by(&start, Arg::Cell(cell)))
        })
    }

    /// How many of its arguments are admitted, and how many filters the next one passes.
    fn fit(&self, action: &Move) -> Result<(usize, usize)> {
        let runtime = self.0.runtime;
        runtime.judging(|| {
            let Some(index) = Moves(runtime).first_inadmissible(action)? else { return Ok((action.args().len(), 0)) };
            let sort = &runtime.rules().rule(action).args[index].spec.sort;
            let (ArgSort::Cell(arg), Some(cell)) = (sort, action.args()[index].cell()) else { return Ok((index, 0)) };
            Ok((index, arg.filters_passed(&runtime.context(&runtime.state()), &action.args()[..index], cell)))
        })
    }

    /// The reason for which most of the first moves that begin so are refused, if they have one in common.
    pub fn usual_refusal(&self, start: &Move) -> Result<Option<String>> {
        let moves = Moves(self.0.runtime);
        let mut candidates = Vec::new();
        let add = |action: &Move| {
            candidates.push(action.clone());
            Ok(if candidates.len() < MOST_REFUSALS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        };
        _ = self.0.runtime.judging(|| moves.each_candidate(start.clone(), MOST_REFUSALS, add))?;
        let reasons = candidates.iter().map(|action| moves.refusal(action)).collect::<Result<Vec<_>>>()?;
        let is_usual =
            |reason: &&Option<String>| 2 * reasons.iter().filter(|own| own == reason).count() > reasons.len();
        Ok(reasons.iter().find(is_usual).cloned().flatten())
    }

    /// The value that the next argument has if it is left out, if it has a default. To give another is a claim.
    pub fn usual_value(&self, start: &Move) -> Result<Option<Arg>> {
        let runtime = self.0.runtime;
        let next = runtime.rules().rule(start).args.get(start.args().len());
        let default = next.filter(|arg| Moves(runtime).may_have(arg, start)).and_then(|arg| arg.default.as_ref());
        default.map(|default| runtime.default_arg(default, start.args())).transpose()
    }

    /// Whether a move that begins so is legal only with another value than the usual one for its next argument.
    pub fn needs_claim(&self, start: &Move) -> Result<bool> {
        let Some(usual) = self.usual_value(start)? else { return Ok(false) };
        let moves = Moves(self.0.runtime);
        let honest = start.with(usual);
        Ok(!(moves.is_admissible(&honest)? && moves.can_be_finished(honest)?))
    }

    /// The ways to finish a path that go further than one cell, each as the cells that it adds.
    pub fn routes(&self, start: &Move) -> Result<Vec<Vec<Cell>>> {
        if self.0.runtime.rules().rule(start).path_after(start).is_none() {
            return Ok(Vec::new());
        }
        let whole = Moves(self.0.runtime).first_legal(start.clone(), MOST_ROUTES + 1)?;
        // From only some of them, a cell with several routes could seem to have one, and a click would play that.
        if whole.len() > MOST_ROUTES {
            return Ok(Vec::new());
        }
        let routes = whole.iter().map(|action| action.path()[start.path().len()..].to_vec());
        Ok(routes.filter(|route| route.len() > 1).collect())
    }

    /// Whether the first legal move of a sort would take something out of one of the mover's piles.
    pub fn spends_an_item(&self, rule: usize) -> Result<bool> {
        let runtime = self.0.runtime;
        let mover = Some(runtime.mover());
        let piles = runtime.schema().piles.iter().enumerate().filter(|(_, pile)| pile.owner == mover);
        let piles: Vec<_> = piles.map(|(pile, _)| pile).collect();
        if piles.is_empty() {
            return Ok(false);
        }
        let Some(action) = Moves(runtime).first_legal(Move::new(rule), 1)?.pop() else { return Ok(false) };
        let counts = || -> Vec<_> {
            piles.iter().map(|&pile| runtime.state().seen_by(mover).items(pile).map(|items| items.len())).collect()
        };
        let before = counts();
        let after = runtime.judging(|| trials::after(runtime, &action, || Ok(counts())))?;
        Ok(after.iter().zip(&before).any(|(after, before)| after < before))
    }
}
