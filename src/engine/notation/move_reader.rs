//! Reads a typed line as moves.

use super::spelling;
use crate::base::{Error, Result, text};
use crate::engine::legal::moves::Moves;
use crate::engine::recorded::edits;
use crate::rules::notation::{self, Match};
use crate::rules::{ArgSort, Filter, MoveRule};
use crate::script::{Runtime, written};
use crate::state::{Arg, LONGEST_PATH, Move, Word};
use crate::variant::Variant;

const MOST_REPEATS: usize = 1000;

/// What the first word of a line can name, other than a command: a move or a shortcut, by its index.
#[derive(Clone, Copy, PartialEq)]
pub enum Playable {
    Move(usize),
    Shortcut(usize),
}

/// How well a line fits one of several main moves, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Legal,
    ScriptFails,
    RefusedByCheck,
    Poor,
    /// It cannot be played now, whatever its arguments.
    Closed,
}

pub struct MoveReader<'a> {
    pub(in crate::engine) runtime: &'a Runtime,
    pub(in crate::engine) variant: &'a Variant,
}

impl MoveReader<'_> {
    /// The names of the present phase and then, if asked for, those that only other phases have.
    pub fn names(&self, of_all_phases: bool) -> Vec<(String, Playable)> {
        let mut names = Vec::new();
        self.add_names(&mut names, true);
        if of_all_phases {
            self.add_names(&mut names, false);
        }
        names
    }

    fn add_names(&self, names: &mut Vec<(String, Playable)>, of_present_phase: bool) {
        let rules = self.runtime.rules();
        let phase = self.runtime.state().turn().phase;
        let mut add = |name: &str, playable| {
            let name = text::fold(name);
            if names.iter().all(|(known, _)| *known != name) {
                names.push((name, playable));
            }
        };
        let moves = rules.moves.iter().enumerate().filter(|(_, rule)| rule.phases.contains(&phase) == of_present_phase);
        // A move's own name comes before another's title or alias.
        for (index, rule) in moves.clone() {
            add(&rule.name, Playable::Move(index));
        }
        for (index, rule) in moves {
            for name in rule.names() {
                add(name, Playable::Move(index));
            }
        }
        for (index, shortcut) in rules.shortcuts.iter().enumerate() {
            if shortcut.phases.contains(&phase) == of_present_phase {
                add(&shortcut.name, Playable::Shortcut(index));
            }
        }
    }

    /// What a line's first words name in full. `take all` is `take-all`, unless it is a legal `take`.
    pub fn match_name(&self, line: &str, names: &[(String, Playable)]) -> Match<Playable> {
        let words = notation::typed(line);
        let longest = notation::match_whole(&words, names);
        if let Match::One(_, 2..) = longest
            && let Match::One(Playable::Move(rule), _) = notation::match_whole(&words[..1], names)
            && let Ok(Some(action)) = self.read_canonical(rule, &words[1..])
            && Moves(self.runtime).is_legal(&action).unwrap_or(false)
        {
            return Match::One(Playable::Move(rule), 1);
        }
        longest
    }

    /// The main move that a line means, if it begins as the arguments of one do.
    pub fn main_move(&self, line: &str) -> Option<usize> {
        let grid = &self.runtime.schema().grid;
        let phase = self.runtime.state().turn().phase;
        let mut words = notation::words(grid, line);
        let rules = &self.runtime.rules().moves;
        if rules.iter().any(|rule| rule.main && rule.path.is_some()) {
            words = notation::with_path_split(grid, &words);
        }
        let cells = words.iter().take_while(|word| grid.parse_spot(word).is_some()).count();
        let fits = |&rule: &usize| match rules[rule].args.first().map(|arg| &arg.spec.sort) {
            Some(ArgSort::Cell(_)) => cells > 0,
            Some(ArgSort::Column) => matches!(&words[..], [word] if grid.parse_column(word).is_some()),
            None => cells > 0 && rules[rule].path.is_some(),
            Some(sort) => self.begins_with_value(line, sort),
        };
        let fitting: Vec<usize> = (0..rules.len()).filter(|&rule| rules[rule].main).filter(fits).collect();
        let misfit = |rule: &MoveRule| {
            let cell_args = rule.args.iter().filter(|arg| matches!(arg.spec.sort, ArgSort::Cell(_))).count();
            if rule.path.is_some() { (cell_args + 1).saturating_sub(cells) } else { cell_args.abs_diff(cells) }
        };
        let rank = |&rule: &usize| {
            let fit = self.fit_of(rule, line);
            let is_untimely = !rules[rule].phases.contains(&phase);
            // The number of cells that were typed says more than whether a move is closed.
            (fit.min(Fit::Poor), is_untimely, misfit(&rules[rule]), fit)
        };
        match fitting[..] {
            [only] => Some(only),
            _ => fitting.into_iter().min_by_key(rank),
        }
    }

    /// Whether the first word of a line is the whole of a number, a word or an item of this sort.
    fn begins_with_value(&self, line: &str, sort: &ArgSort) -> bool {
        let schema = self.runtime.schema();
        let Some(first) = notation::typed_words(line).next().map(text::fold) else { return false };
        let is_first = |&word: &Word| text::fold(&schema.words.text(word)) == first;
        match sort {
            ArgSort::Number(..) => first.parse::<i32>().is_ok(),
            ArgSort::Choice(words) => words.iter().any(is_first),
            ArgSort::Item(piles) => piles.iter().flat_map(|&pile| &schema.piles[pile].holds).any(is_first),
            _ => false,
        }
    }

    fn fit_of(&self, rule: usize, arguments: &str) -> Fit {
        let moves = Moves(self.runtime);
        let judged = self.read_moves(rule, arguments).and_then(|read| match moves.is_legal(&read[0])? {
            true => Ok(Fit::Legal),
            false if !moves.is_timely(&self.runtime.rules().moves[rule]) => Ok(Fit::Poor),
            false if moves.is_admissible(&read[0])? => Ok(Fit::RefusedByCheck),
            false if self.runtime.judging(|| moves.is_open(rule))? => Ok(Fit::Poor),
            false => Ok(Fit::Closed),
        });
        judged.unwrap_or_else(|error| if error.is_refusal() { Fit::Poor } else { Fit::ScriptFails })
    }

    /// Reads a move that is spelt with its whole name, as logs and saves have it.
    pub fn read_move(&self, line: &str) -> Result<Move> {
        let words = notation::typed(line);
        let names = self.names(true);
        let Match::One(Playable::Move(rule), used) = self.match_name(line, &names) else {
            let first = words.first().map_or("", |word| word);
            return Err(Error::syntax(text::unknown("move", first, names.iter().map(|(name, _)| name))));
        };
        match &self.read_moves(rule, &words[used..].join(" "))?[..] {
            [action] => Ok(action.clone()),
            _ => Err(self.misused(rule, "has too many arguments")),
        }
    }

    /// The words of a move's arguments, with each cell of a path as one.
    pub(in crate::engine) fn words_of(&self, rule: usize, arguments: &str) -> Vec<String> {
        let words = notation::typed(arguments);
        let grid = &self.runtime.schema().grid;
        if self.runtime.rules().moves[rule].path.is_some() { notation::with_path_split(grid, &words) } else { words }
    }

    /// Reads the arguments of a move, or of several if it `repeats`.
    pub fn read_moves(&self, rule: usize, arguments: &str) -> Result<Vec<Move>> {
        let mut words = self.words_of(rule, arguments);
        let mut moves = Vec::new();
        if let Some(action) = self.read_canonical(rule, &words)? {
            return Ok(vec![action]);
        }
        loop {
            let before = words.clone();
            moves.push(self.read_args(rule, &mut words, Self::take_arg)?);
            if words.is_empty() {
                return Ok(moves);
            }
            if !self.runtime.rules().moves[rule].repeats || words == before || moves.len() >= MOST_REPEATS {
                return Err(self.misused(rule, "has too many arguments"));
            }
        }
    }

    /// The move that is listed with just these words, one for each argument, if there is one.
    fn read_canonical(&self, rule: usize, words: &[String]) -> Result<Option<Move>> {
        let take_one = |reader: &Self, action: &mut Move, words: &mut Vec<String>| {
            let word = words.remove(0);
            let spec = &reader.runtime.rules().rule(action).args[action.args().len()].spec;
            let value = reader.read_arg(action, &mut vec![word.clone()])?;
            reader.add_arg(action, value);
            let is_canonical = spec.is_spelling_of(reader.runtime.schema(), value, &word);
            if is_canonical { Ok(()) } else { Err(Error::syntax("another spelling")) }
        };
        let mut words = words.to_vec();
        match self.read_args(rule, &mut words, take_one) {
            Ok(action) => Ok(words.is_empty().then_some(action)),
            Err(error) if error.is_refusal() => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn misused(&self, rule: usize, fault: &str) -> Error {
        let rule = &self.runtime.rules().moves[rule];
        Error::syntax(format!("`{}` {fault}; it is written `{}`", rule.name, rule.usage()))
    }

    /// Takes the next argument of a move off the front of some words.
    pub(in crate::engine) fn take_arg(&self, action: &mut Move, words: &mut Vec<String>) -> Result<()> {
        let value = self.read_arg(action, words)?;
        self.add_arg(action, value);
        Ok(())
    }

    /// Takes all the words that are left as the cells of a path.
    pub(in crate::engine) fn take_path(&self, action: &mut Move, words: &mut Vec<String>) -> Result<()> {
        if words.len() > LONGEST_PATH {
            return Err(written::too_long(&self.runtime.rules().rule(action).name));
        }
        let cells = words.drain(..).map(|word| edits::cell(self.runtime.schema(), &word));
        action.set_path(cells.collect::<Result<_>>()?);
        Ok(())
    }

    fn read_arg(&self, action: &Move, words: &mut Vec<String>) -> Result<Arg> {
        let runtime = self.runtime;
        let arg = &runtime.rules().rule(action).args[action.args().len()];
        if let ArgSort::Computed = arg.spec.sort {
            // A script's function is given only arguments that are admitted.
            Moves(runtime).insist_on(action)?;
        }
        let offered = spelling::offered(runtime, arg, action.args())?;
        runtime.judging(|| {
            arg.spec.take(runtime.context(&runtime.state()).seen, words, &offered, &runtime.rules().aliases)
        })
    }

    /// The cells of a pair may be typed in either order.
    fn add_arg(&self, action: &mut Move, value: Arg) {
        let index = action.args().len();
        action.push(value);
        let ArgSort::Cell(cell) = &self.runtime.rules().rule(action).args[index].spec.sort else { return };
        for filter in &cell.filters {
            if let Filter::PairedWith(first) = *filter
                && value != Arg::Absent
                && action.args()[first].cell() > value.cell()
            {
                action.swap(first, index);
            }
            if let Filter::ReachedFrom(from, _) = *filter {
                self.shift_to_corner(action, from, index);
            }
        }
    }

    /// A large piece may be taken by any of its cells. Its move is then that of its bottom left one.
    fn shift_to_corner(&self, action: &mut Move, from: usize, to: usize) -> Option<()> {
        let state = self.runtime.state();
        let taken = action.args()[from].cell()?;
        let piece = state.seen_by(Some(self.runtime.judge())).piece_at(taken)?;
        let corner = state.pieces[piece].cell.filter(|&corner| corner != taken)?;
        let end = state.grid().step(action.args()[to].cell()?, state.grid().offset(taken, corner))?;
        action.set(from, Arg::Cell(corner));
        action.set(to, Arg::Cell(end));
        Some(())
    }

    fn read_args(
        &self,
        rule: usize,
        words: &mut Vec<String>,
        take: impl Fn(&Self, &mut Move, &mut Vec<String>) -> Result<()>,
    ) -> Result<Move> {
        let mut action = Move::new(rule);
        let args = &self.runtime.rules().moves[rule].args;
        if !args.is_empty() && !Moves(self.runtime).is_timely(&self.runtime.rules().moves[rule]) {
            Moves(self.runtime).insist_on(&action)?;
        }
        for arg in args {
            if !words.is_empty() {
                take(self, &mut action, words)?;
            } else if let Some(default) = arg.default.as_ref().filter(|_| Moves(self.runtime).may_have(arg, &action)) {
                Moves(self.runtime).insist_on(&action)?;
                action.push(self.runtime.default_arg(default, action.args())?);
            } else if arg.spec.optional {
                action.push(Arg::Absent);
            } else {
                return Err(self.misused(rule, &format!("needs {}", arg.spec.name.to_uppercase())));
            }
        }
        if let Some(path) = &self.runtime.rules().moves[rule].path {
            if words.is_empty() {
                return Err(self.misused(rule, &format!("needs {}", path.name.to_uppercase())));
            }
            self.take_path(&mut action, words)?;
        }
        Ok(action)
    }

    /// The canonical spelling of a move that could be made now.
    pub fn spell(&self, action: &Move) -> String {
        spelling::spell(self.runtime, action)
    }

    /// That of the last argument, or cell of a path, that a move has so far; nothing if it is left out.
    pub fn spell_last_arg(&self, action: &Move) -> Option<String> {
        if let Some(&cell) = action.path().last() {
            return Some(self.runtime.schema().grid.name(cell));
        }
        spelling::spell_arg(self.runtime, action, action.args().len().checked_sub(1)?)
    }

    /// A spelling of a move that was made in some other position.
    pub fn spell_past(&self, action: &Move) -> String {
        spelling::spell_past(self.runtime, action)
    }
}
