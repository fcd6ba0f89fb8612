//! What may come next after some of a move, for somebody who builds it one argument at a time.

use super::moves::Moves;
use crate::base::{Error, Result, text};
use crate::board::Cell;
use crate::engine::notation::move_reader::MoveReader;
use crate::engine::notation::spelling;
use crate::rules::notation::LEFT_OUT;
use crate::rules::{ArgRule, ArgSort, Filter};
use crate::state::{Arg, Move};

/// A number with a wider range than this is not listed.
const MOST_NUMBERS: u32 = 1000;
/// Nor are more cells than this.
const MOST_CELLS: usize = 10_000;

pub struct Next {
    /// The move so far, with the arguments that could only be left out.
    pub start: Move,
    /// That, with a word for each argument that it has.
    pub spelt: String,
    /// Whether it is legal as it stands.
    pub is_whole: bool,
    /// What the next argument is called. It is empty if there can be none.
    pub name: String,
    /// Whether the move may end with that argument. A path's first cell does not count as such.
    pub may_be_last: bool,
    pub values: Values,
}

/// The values that lead to a legal move.
#[derive(Default)]
pub struct Values {
    pub cells: Vec<Cell>,
    /// Whether there are too many cells to try, and so none is listed.
    pub is_any_cell: bool,
    /// Whether each of those cells is typed as its column.
    pub are_columns: bool,
    /// All the others, each with its spelling.
    pub words: Vec<(Arg, String)>,
    /// The ends of a range of numbers that are too many to try.
    pub range: Option<(i32, i32)>,
}

impl Next {
    pub fn is_dead_end(&self) -> bool {
        let Values { cells, is_any_cell, words, range, .. } = &self.values;
        !self.is_whole && cells.is_empty() && !is_any_cell && words.is_empty() && range.is_none()
    }
}

fn is_paired_with(arg: Option<&ArgRule>, earlier: usize) -> bool {
    let Some(ArgSort::Cell(cell)) = arg.map(|arg| &arg.spec.sort) else { return false };
    cell.filters.iter().any(|filter| matches!(filter, Filter::PairedWith(other) if *other == earlier))
}

pub struct Chooser<'a>(pub MoveReader<'a>);

impl Chooser<'_> {
    /// Reads as many of a move's arguments as there are. Of a move that repeats it gives the last time, and says
    /// whether that is complete.
    pub fn read_beginning(&self, rule: usize, arguments: &str) -> Result<(Move, bool)> {
        let declared = &self.0.runtime.rules().moves[rule];
        let mut action = Move::new(rule);
        let mut words = self.0.words_of(rule, arguments);
        let repeats = declared.repeats && declared.path.is_none() && !declared.args.is_empty();
        while !words.is_empty() && (repeats || action.args().len() < declared.args.len()) {
            if action.args().len() == declared.args.len() {
                action = Move::new(rule);
            }
            self.0.take_arg(&mut action, &mut words)?;
        }
        if declared.path_after(&action).is_some() {
            self.0.take_path(&mut action, &mut words)?;
        }
        let may_begin_again = repeats && action.args().len() == declared.args.len();
        Ok((action, may_begin_again))
    }

    /// Arguments that can only be left out are passed over.
    pub fn next_after(&self, start: &Move) -> Result<Next> {
        let moves = Moves(self.0.runtime);
        let rule = self.0.runtime.rules().rule(start);
        let mut values = if moves.may_begin(start)? { self.values_after(start)? } else { Values::default() };
        let takes_cell = values.is_any_cell || !values.cells.is_empty();
        if !takes_cell && matches!(values.words[..], [(Arg::Absent, _)]) {
            return self.next_after(&start.with(Arg::Absent));
        }
        values.cells.sort();
        values.cells.dedup();
        let lacks_path = rule.path.is_some() && start.path().is_empty();
        let given = start.args().len();
        let mut later = rule.args.iter().skip(given + 1);
        let name = rule.args.get(given).map(|arg| &arg.spec.name).or(rule.path.as_ref().map(|path| &path.name));
        let word = |index| spelling::spell_arg(self.0.runtime, start, index).unwrap_or_else(|| LEFT_OUT.into());
        let path = start.path().iter().map(|&cell| self.0.runtime.schema().grid.name(cell));
        Ok(Next {
            start: start.clone(),
            spelt: text::join([rule.name.to_lowercase()].into_iter().chain((0..given).map(word)).chain(path), " "),
            is_whole: given == rule.args.len() && moves.is_legal(start)?,
            name: name.cloned().unwrap_or_default(),
            may_be_last: !lacks_path && later.all(|arg| arg.spec.optional || arg.default.is_some()),
            values,
        })
    }

    /// Why no legal move begins so.
    pub fn dead_end(&self, start: &Move, next: &Next) -> Error {
        self.obstacle(start).unwrap_or_else(|| Error::refused(format!("no legal move begins with `{}`", next.spelt)))
    }

    /// The one reason for refusing every move that begins so, if there is one.
    pub fn obstacle(&self, start: &Move) -> Option<Error> {
        let moves = Moves(self.0.runtime);
        let mut longer = start.clone();
        // If the declarations leave only one way to go on, the reason for refusing that is the reason.
        while moves.may_begin(&longer).unwrap_or(false)
            && longer.args().len() < self.0.runtime.rules().rule(start).args.len()
            && let Ok((values, _)) = moves.next_values(&longer)
            && let [only] = values[..]
        {
            longer.push(only);
        }
        moves.insist_on(&longer).err()
    }

    fn values_after(&self, start: &Move) -> Result<Values> {
        let moves = Moves(self.0.runtime);
        let args = &self.0.runtime.rules().rule(start).args;
        let index = start.args().len();
        let mut values = Values::default();
        match args.get(index).map(|arg| (&arg.spec.sort, &arg.among)) {
            Some((&ArgSort::Number(low, high), None)) if high.abs_diff(low) > MOST_NUMBERS => {
                return Ok(Values { range: Some((low, high)), ..values });
            }
            Some((ArgSort::Column, _)) => values.are_columns = true,
            Some((ArgSort::Cell(_), _)) if moves.has_more_values_than(start, MOST_CELLS)? => {
                values.is_any_cell = moves.can_be_finished(start.clone())?;
                if args[index].spec.optional && moves.can_be_finished(start.with(Arg::Absent))? {
                    values.words.push((Arg::Absent, LEFT_OUT.into()));
                }
                return Ok(values);
            }
            _ => {}
        }
        for longer in moves.continuations(start)? {
            match longer.path().last().map_or_else(|| longer.args()[index], |&cell| Arg::Cell(cell)) {
                Arg::Cell(cell) => values.cells.push(cell),
                arg => values.words.push((arg, self.0.spell_last_arg(&longer).unwrap_or_else(|| LEFT_OUT.into()))),
            }
            // A pair is listed with its lower cell first, but either may be chosen first.
            if is_paired_with(args.get(index + 1), index) {
                let pairs = moves.continuations(&longer)?;
                values.cells.extend(pairs.iter().filter_map(|pair| pair.args()[index + 1].cell()));
            }
        }
        if index > 0 && is_paired_with(args.get(index), index - 1) {
            values.cells.extend(self.lower_partners(start)?);
        }
        Ok(values)
    }

    /// The cells that make a pair with the last argument of a move, and are listed before it.
    fn lower_partners(&self, start: &Move) -> Result<Vec<Cell>> {
        let moves = Moves(self.0.runtime);
        let mut before = start.clone();
        let mut partners = Vec::new();
        before.pop();
        for lower in moves.next_values(&before)?.0 {
            let pair = before.with(lower).with(start.args()[before.args().len()]);
            if moves.is_admissible(&pair)? && moves.can_be_finished(pair)? {
                partners.extend(lower.cell());
            }
        }
        Ok(partners)
    }
}
