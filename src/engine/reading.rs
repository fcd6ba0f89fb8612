//! Reads a typed line as moves.

use std::path::Path;

use super::legality::Moves;
use crate::base::{Error, Place, Result, files, text};
use crate::rules::notation::{self, Match};
use crate::rules::{ArgRule, ArgSort, Filter, Shortcut};
use crate::script::{Expansion, Runtime};
use crate::state::{Arg, Data, Generator, Move};
use crate::variant::{Library, Variant};

const MOST_REPEATS: usize = 1000;

/// What the first word of a line can name, other than a command: a move or a shortcut, by its index.
#[derive(Clone, Copy, PartialEq)]
pub enum Playable {
    Move(usize),
    Shortcut(usize),
}

pub struct MoveReader<'a> {
    pub(super) runtime: &'a Runtime,
    pub(super) variant: &'a Variant,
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
        let (rules, phase) = (self.runtime.rules(), self.runtime.state().turn().phase);
        let mut add = |name: &str, playable| {
            let name = text::fold(name);
            if names.iter().all(|(known, _)| *known != name) {
                names.push((name, playable));
            }
        };
        for (index, rule) in rules.moves.iter().enumerate() {
            if rule.phases.contains(&phase) == of_present_phase {
                rule.names().for_each(|name| add(name, Playable::Move(index)));
            }
        }
        for (index, shortcut) in rules.shortcuts.iter().enumerate() {
            if shortcut.phases.contains(&phase) == of_present_phase {
                add(&shortcut.name, Playable::Shortcut(index));
            }
        }
    }

    /// The main move that these words fit, if they begin with a cell or are a column.
    pub fn main_move(&self, words: &[String]) -> Option<usize> {
        let (grid, phase) = (&self.runtime.schema().grid, self.runtime.state().turn().phase);
        let cells = words.iter().take_while(|word| grid.parse_spot(word).is_some()).count();
        let is_column = matches!(words, [word] if grid.parse_column(word).is_some());
        let mains = self.runtime.rules().moves.iter().enumerate().filter(|(_, rule)| rule.main);
        let fitting = mains.filter(|(_, rule)| match rule.args.first().map(|arg| &arg.spec.sort) {
            Some(ArgSort::Cell(_)) => cells > 0,
            Some(ArgSort::Column) => is_column,
            _ => false,
        });
        let cell_args = |args: &[ArgRule]| args.iter().filter(|arg| matches!(arg.spec.sort, ArgSort::Cell(_))).count();
        fitting
            .min_by_key(|(_, rule)| (!rule.phases.contains(&phase), cell_args(&rule.args).abs_diff(cells)))
            .map(|(index, _)| index)
    }

    /// Reads a move that is spelt with its whole name, as logs and saves have it.
    pub fn read_move(&self, line: &str) -> Result<Move> {
        let (words, names) = (notation::words(line), self.names(true));
        match notation::match_whole(&words, &names) {
            Match::One(Playable::Move(rule), used) => match self.read_args(rule, &words[used..])? {
                (action, taken) if used + taken == words.len() => Ok(action),
                _ => Err(self.misused(rule, "has too many arguments")),
            },
            _ => Err(Error::syntax(text::unknown(
                "move",
                words.first().map_or("", |word| word),
                names.iter().map(|(name, _)| name),
            ))),
        }
    }

    /// Reads the arguments of a move, or of several if it `repeats`.
    pub fn read_moves(&self, rule: usize, mut words: &[String]) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        loop {
            let (action, used) = self.read_args(rule, words)?;
            moves.push(action);
            words = &words[used..];
            if words.is_empty() {
                return Ok(moves);
            }
            if !self.runtime.rules().moves[rule].repeats || used == 0 || moves.len() >= MOST_REPEATS {
                return Err(self.misused(rule, "has too many arguments"));
            }
        }
    }

    fn misused(&self, rule: usize, fault: &str) -> Error {
        let rule = &self.runtime.rules().moves[rule];
        Error::syntax(format!("`{}` {fault}; it is written `{}`", rule.name, rule.usage()))
    }

    /// Adds the next argument from the first of `words`, and says how many it took.
    pub fn read_arg(&self, action: &mut Move, words: &[String]) -> Result<usize> {
        let (index, arg) = (action.args().len(), &self.runtime.rules().rule(action).args[action.args().len()]);
        let offered = match (&arg.spec.sort, &arg.among) {
            (ArgSort::Computed, Some(among)) => {
                // A script's function is given only arguments that are admitted.
                Moves(self.runtime).insist_on(action)?;
                self.runtime.judging(|| self.runtime.computed(among, action.args()))?
            }
            _ => Vec::new(),
        };
        let (value, used) = self.runtime.judging(|| {
            arg.spec.read(&self.runtime.context(&self.runtime.state()), words, &offered, &self.runtime.rules().aliases)
        })?;
        action.push(value);
        if let ArgSort::Cell(cell) = &arg.spec.sort {
            for filter in &cell.filters {
                if let Filter::PairedWith(first) = *filter
                    && action.args()[first].cell() > value.cell()
                {
                    action.swap(first, index);
                }
            }
        }
        Ok(used)
    }

    fn read_args(&self, rule: usize, words: &[String]) -> Result<(Move, usize)> {
        let (mut action, mut used, args) = (Move::new(rule), 0, &self.runtime.rules().moves[rule].args);
        if !args.is_empty() && !Moves(self.runtime).is_timely(&self.runtime.rules().moves[rule]) {
            Moves(self.runtime).insist_on(&action)?;
        }
        for arg in args {
            if used < words.len() {
                used += self.read_arg(&mut action, &words[used..])?;
            } else if let Some(default) = &arg.default {
                Moves(self.runtime).insist_on(&action)?;
                action.push(self.runtime.default_arg(default, action.args())?);
            } else if arg.spec.optional {
                action.push(Arg::Absent);
            } else {
                return Err(self.misused(rule, &format!("needs {}", arg.spec.name.to_uppercase())));
            }
        }
        Ok((action, used))
    }

    /// The moves that a shortcut stands for. A file's path is relative to `base`.
    pub fn read_shortcut(&self, shortcut: &Shortcut, typed: &str, base: &Path, dice: Generator) -> Result<Vec<Move>> {
        let phase = self.runtime.state().turn().phase;
        if self.runtime.state().turn().over || !shortcut.phases.contains(&phase) {
            return Err(Error::refused(format!(
                "`{}` is not for phase {}",
                shortcut.name,
                self.runtime.schema().phase(phase).name
            )));
        }
        let refused = |(complaint, _): (String, _)| Error::refused(complaint);
        if let Some(word) = text::position(shortcut.words.iter().map(String::as_str), typed) {
            return self.expand(shortcut, &Data::text(&shortcut.words[word]), dice)?.map_err(refused);
        }
        match (typed.is_empty(), &shortcut.arg_name) {
            (true, None) if shortcut.words.is_empty() => self.expand(shortcut, &Data::NIL, dice)?.map_err(refused),
            (false, Some(_)) => self.expand_file(shortcut, typed, base, dice),
            _ => Err(Error::syntax(format!("it is written `{}`", shortcut.usage()))),
        }
    }

    fn expand(&self, shortcut: &Shortcut, arg: &Data, dice: Generator) -> Result<Expansion> {
        self.runtime.advice_dice.replace(dice);
        self.runtime.expand(shortcut, arg)
    }

    fn expand_file(&self, shortcut: &Shortcut, name: &str, base: &Path, dice: Generator) -> Result<Vec<Move>> {
        let file = self.read_layout(name, base).map_err(|error| match text::suggestion(name, &shortcut.words) {
            hint if hint.is_empty() => error,
            hint => Error::file(format!("there is no file `{name}`{hint}")),
        })?;
        let arg = Data::record([("name", Data::text(&file.file)), ("text", Data::text(&file.text))]);
        self.expand(shortcut, &arg, dice)?.map_err(|(complaint, line)| {
            let place = file.at_line(line.unwrap_or(0));
            Error::file(format!("{complaint}{}", text::typography_hint(place.source_line().unwrap_or("")))).at(&place)
        })
    }

    /// A file, or else a layout of that name. `example` is that of the variant or its nearest ancestor.
    fn read_layout(&self, name: &str, base: &Path) -> Result<Place> {
        let (path, is_example) = (base.join(name), text::fold(name) == "example");
        let names = if is_example { self.variant.lineage.clone() } else { vec![name.into()] };
        if !path.is_file() {
            for name in names.iter().rev() {
                if let Some(layout) = Library::new(base).layout(name)? {
                    return Ok(layout.place);
                }
            }
        }
        if is_example && !path.exists() {
            return Err(Error::file(format!(
                "{} has no example layout; `houserules copy layouts.NAME` copies another's",
                self.variant.name
            )));
        }
        Ok(Place::file(&path.display().to_string(), &files::read(&path, files::LARGEST_SOURCE)?))
    }
}
