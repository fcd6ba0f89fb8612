//! Paths, step by step. They may be countless, so only the part that is wanted is ever walked.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::base::{Error, Result, text};
use crate::board::Cell;
use crate::mechanics::{frontier, hopping};
use crate::rules::{Callback, Course, MoveContext, PathRule, PathStep};
use crate::script::{Runtime, cost, written};
use crate::state::{Arg, Generator, LONGEST_PATH, Move};

/// How many cells there may be in all the paths that one listing tries.
const MOST_CELLS_WALKED: usize = 5_000_000;
/// How many steps share one deadline.
const STEPS_PER_DEADLINE: usize = 256;

/// The paths of one declared move. Its methods expect to be run within `Runtime::judging`, and to be given moves whose
/// other arguments are admitted.
#[derive(Clone, Copy)]
pub struct Paths<'a> {
    runtime: &'a Runtime,
    rule: &'a PathRule,
}

impl<'a> Paths<'a> {
    /// `None` unless a path, or more of one, is what may come after this much of a move.
    #[inline]
    pub fn after(runtime: &'a Runtime, start: &Move) -> Option<Self> {
        runtime.rules().rule(start).path_after(start).map(|rule| Self { runtime, rule })
    }

    pub fn next(self, start: &Move) -> Result<PathStep> {
        if start.path().len() > LONGEST_PATH {
            return Err(self.blame(start, written::too_long(&self.runtime.rules().rule(start).name)));
        }
        self.runtime.meter.add(cost::CANDIDATE);
        self.after_cells(start, start.path())
    }

    fn after_cells(self, action: &Move, path: &[Cell]) -> Result<PathStep> {
        match &self.rule.course {
            Course::Scripted(next) => {
                let mut step = self.runtime.next_on_path(next, action.args(), path)?;
                self.keep_to_frontier(&mut step.cells);
                Ok(step)
            }
            Course::Hops { from, stops } => self.after_hops(action.args(), *from, stops.as_ref(), path),
        }
    }

    fn after_hops(self, earlier: &[Arg], from: usize, stops: Option<&Callback>, path: &[Cell]) -> Result<PathStep> {
        self.runtime.meter.add((1 + path.len()) * cost::CANDIDATE);
        let mut cells = {
            let state = self.runtime.state();
            let MoveContext { seen, reaches, .. } = self.runtime.context(&state);
            earlier[from].cell().map_or_else(Vec::new, |from| hopping::next_landings(seen, &reaches.moves, from, path))
        };
        self.keep_to_frontier(&mut cells);
        if let (Some(stops), Some(&last)) = (stops, path.last())
            && !cells.is_empty()
            && self.runtime.stops_on(stops, earlier, last)?
        {
            cells.clear();
        }
        Ok(PathStep { may_end: cells.is_empty() && !path.is_empty(), cells })
    }

    fn keep_to_frontier(self, cells: &mut Vec<Cell>) {
        if self.runtime.schema().frontier.is_some() {
            let state = self.runtime.state();
            cells.retain(|&cell| frontier::contains(self.runtime.context(&state).seen, cell));
        }
    }

    #[cold]
    fn blame(self, action: &Move, error: Error) -> Error {
        match &self.rule.course {
            Course::Scripted(next) => next.blame(error),
            Course::Hops { .. } => error.at_known(self.runtime.rules().rule(action).place.as_ref()),
        }
    }

    /// Visits each move that begins as `start` does, and whose path may end. `walked` counts the cells that are tried.
    pub fn each(
        self,
        start: Move,
        walked: &mut usize,
        mut visit: impl FnMut(&Move) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        // For each path that is being extended, the cells that are left to try.
        let mut forks = Vec::new();
        let mut action = start;
        for steps in 1usize.. {
            *walked += 1 + action.path().len();
            if *walked > MOST_CELLS_WALKED {
                return Err(self.too_many(&action));
            }
            if steps.is_multiple_of(STEPS_PER_DEADLINE) {
                self.runtime.renew_deadline()?;
            }
            let PathStep { cells, may_end } = self.next(&action)?;
            if may_end && visit(&action)?.is_break() {
                return Ok(Break(()));
            }
            forks.push((action, cells.into_iter()));
            action = loop {
                let Some((shorter, cells)) = forks.last_mut() else { return Ok(Continue(())) };
                match cells.next() {
                    Some(cell) => break shorter.extended_to(cell),
                    None => _ = forks.pop(),
                }
            };
        }
        Ok(Continue(()))
    }

    fn too_many(self, action: &Move) -> Error {
        let name = &self.runtime.rules().rule(action).name;
        let message = format!(
            "the paths of `{name}` are too many to list: together they pass the limit of {MOST_CELLS_WALKED} cells"
        );
        self.blame(action, Error::limit(message))
    }

    /// Goes on at random, where ending is as likely as each cell. `None` at a dead end.
    pub fn wander(self, mut action: Move, dice: &mut Generator) -> Result<Option<Move>> {
        loop {
            let PathStep { cells, may_end } = self.next(&action)?;
            match cells.get(dice.index(cells.len() + usize::from(may_end))) {
                Some(&cell) => action = action.extended_to(cell),
                None => return Ok(may_end.then_some(action)),
            }
        }
    }

    /// Why a move's path cannot begin so, if it cannot.
    pub fn wrong_step(self, action: &Move) -> Result<Option<String>> {
        let grid = &self.runtime.schema().grid;
        let path = action.path();
        for (index, cell) in path.iter().enumerate() {
            let PathStep { cells, .. } = self.after_cells(action, &path[..index])?;
            if cells.contains(cell) {
                continue;
            }
            let cell = grid.name(*cell);
            return Ok(Some(match path[..index].last().map(|&last| grid.name(last)) {
                None => format!("the path cannot begin at {cell}"),
                Some(last) if cells.is_empty() => format!("the path cannot go on after {last}"),
                Some(last) => format!("the path cannot go from {last} to {cell}"),
            }));
        }
        Ok(None)
    }

    /// Why a move's path is not a whole one, if it is not.
    pub fn refusal(self, action: &Move) -> Result<Option<String>> {
        let grid = &self.runtime.schema().grid;
        let Some(&last) = action.path().last() else { return Ok(Some("the path needs a cell or more".into())) };
        if let Some(reason) = self.wrong_step(action)? {
            return Ok(Some(reason));
        }
        let PathStep { cells, may_end } = self.next(action)?;
        if may_end {
            return Ok(None);
        }
        let ways = text::clip(&text::join(cells.iter().take(20).map(|&cell| grid.name(cell)), " or "), 60);
        let advice = if cells.is_empty() { String::new() } else { format!("; it goes on to {ways}") };
        Ok(Some(format!("the path cannot end at {}{advice}", grid.name(last))))
    }
}
