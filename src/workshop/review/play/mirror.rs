//! Answers each of a rival's moves with its mirror image.

use std::collections::{BTreeSet, VecDeque};

use crate::base::Result;
use crate::board::{Cell, Grid, Spot};
use crate::engine::Engine;
use crate::mechanics::gravity;
use crate::rules::ArgSort;
use crate::state::{Arg, Move};
use crate::workshop::review::condition::Reflection;

/// So many legal moves of the rival's sort are tried, to find one that changes the mirrored cells.
const MOST_TRIED: usize = 500;

struct RivalsMove {
    action: Move,
    /// The cells that it has changed. They are left empty in a game with secrets, which they might give away.
    changes: BTreeSet<Cell>,
}

pub struct Mirror {
    reflection: Reflection,
    /// Those of the rival's latest turn that are not answered yet.
    unanswered: VecDeque<RivalsMove>,
    has_answered: bool,
}

impl Mirror {
    pub fn new(reflection: Reflection) -> Self {
        Self { reflection, unanswered: VecDeque::new(), has_answered: false }
    }

    /// Of a rival's move that is about to be made.
    pub fn watch(&mut self, engine: &Engine, action: &Move) -> Result<()> {
        if std::mem::take(&mut self.has_answered) {
            self.unanswered.clear();
        }
        if !engine.rules().rule(action).has_secret() {
            let changes = if engine.rules().has_secrets { BTreeSet::new() } else { changes_by(engine, action)? };
            self.unanswered.push_back(RivalsMove { action: action.clone(), changes });
        }
        Ok(())
    }

    /// `None` if the image is not legal.
    pub fn answer(&mut self, engine: &Engine) -> Result<Option<Move>> {
        self.has_answered = true;
        let Some(rivals) = self.unanswered.pop_front() else { return self.take_centre(engine) };
        // To answer a move that is not on the board with the same one is only to repeat it.
        let is_of_the_board = !matches!(self.reflection, Reflection::Same | Reflection::Opposite(_));
        if is_of_the_board && rivals.action.cells().next().is_none() {
            return Ok(None);
        }
        if let Some(action) = self.with_mirrored_changes(engine, &rivals)? {
            return Ok(Some(action));
        }
        match self.with_mirrored_arguments(engine, &rivals.action) {
            Some(action) if engine.moves().is_legal(&action)? => Ok(Some(action)),
            _ => Ok(None),
        }
    }

    /// With nothing to mirror, the way to begin is on the one cell that is its own image.
    fn take_centre(&self, engine: &Engine) -> Result<Option<Move>> {
        let grid = &engine.schema().grid;
        let Some(centre) = grid.middle().filter(|&cell| self.image(grid, cell) == Some(cell)) else { return Ok(None) };
        for rule in engine.moves().playable_rules()? {
            let action = Move::new(rule).with(Arg::Cell(centre));
            let declared = engine.rules().rule(&action);
            if declared.is_ordinary() && declared.is_whole(&action) && engine.moves().is_legal(&action)? {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    /// This finds the image of a move whose arguments are a corner and a direction, or two cells in any order.
    fn with_mirrored_changes(&self, engine: &Engine, rivals: &RivalsMove) -> Result<Option<Move>> {
        let grid = &engine.schema().grid;
        let rule = usize::from(rivals.action.rule);
        let wanted: Option<BTreeSet<Cell>> = rivals.changes.iter().map(|&cell| self.image(grid, cell)).collect();
        let Some(wanted) = wanted.filter(|cells| cells.len() > 1) else { return Ok(None) };
        if !engine.moves().playable_rules()?.contains(&rule) {
            return Ok(None);
        }
        for action in engine.moves().first_legal(Move::new(rule), MOST_TRIED)? {
            if action.cells().any(|cell| wanted.contains(&cell)) && changes_by(engine, &action)? == wanted {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    fn with_mirrored_arguments(&self, engine: &Engine, action: &Move) -> Option<Move> {
        let grid = &engine.schema().grid;
        let mut image = action.clone();
        for (index, (arg, &value)) in engine.rules().rule(action).args.iter().zip(action.args()).enumerate() {
            let is_turned_round = self.reflection == Reflection::Opposite(index);
            let mirrored = match (&arg.spec.sort, value) {
                (ArgSort::Column, Arg::Cell(cell)) => {
                    let column = grid.spot(self.image(grid, cell)?).column;
                    Arg::Cell(gravity::landing(engine.state().seen_by(engine.to_move()), column)?)
                }
                (_, Arg::Cell(cell)) => Arg::Cell(self.image(grid, cell)?),
                (&ArgSort::Number(low, high), Arg::Number(number)) if is_turned_round => {
                    Arg::Number(low.wrapping_add(high.wrapping_sub(number)))
                }
                (ArgSort::Choice(words), Arg::Word(word)) if is_turned_round => {
                    Arg::Word(words[words.iter().rev().position(|&other| other == word)?])
                }
                _ => value,
            };
            image.set(index, mirrored);
        }
        image.set_path(action.path().iter().map(|&cell| self.image(grid, cell)).collect::<Option<_>>()?);
        Some(image)
    }

    fn image(&self, grid: &Grid, cell: Cell) -> Option<Cell> {
        let Spot { column, row } = grid.spot(cell);
        let from_right = grid.extent().columns - 1 - column;
        let from_top = grid.extent().rows - 1 - row;
        let (column, row) = match self.reflection {
            Reflection::Same | Reflection::Opposite(_) => (column, row),
            Reflection::HalfTurn => (from_right, from_top),
            Reflection::LeftRight => (from_right, row),
            Reflection::TopBottom => (column, from_top),
            Reflection::Diagonal => (row, column),
            Reflection::OtherDiagonal => (from_top, from_right),
        };
        grid.at(Spot { column, row })
    }
}

fn changes_by(engine: &Engine, action: &Move) -> Result<BTreeSet<Cell>> {
    engine.trying(|| {
        let before = engine.state().checkpoint();
        engine.play(action)?;
        Ok(engine.state().board_changes_since(before).map(|changes| changes.cells).unwrap_or_default())
    })
}
