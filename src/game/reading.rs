//! Reads a typed line as moves.

use std::path::Path;

use super::Engine;
use crate::base::{Error, Place, Result, files, text};
use crate::lua::{ArgRule, Shortcut};
use crate::moves::notation::{self, Match};
use crate::moves::{ArgSort, Filter};
use crate::state::{Arg, Data, Generator, Grid, Move};
use crate::variant::Library;

const MOST_REPEATS: usize = 1000;

/// What the first word of a line can name.
#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Move(usize),
    Shortcut(usize),
}

impl Engine {
    /// The names of the present phase and then, if asked for, those that only other phases have.
    pub fn verbs(&self, of_all_phases: bool) -> Vec<(String, Verb)> {
        let (rules, phase, mut verbs) = (self.rules(), self.state().turn().phase, Vec::<(String, Verb)>::new());
        for is_timely in [true, false].into_iter().take(1 + usize::from(of_all_phases)) {
            let moves = rules.moves.iter().enumerate().filter(|(_, rule)| rule.phases.contains(&phase) == is_timely);
            let moves = moves.flat_map(|(index, rule)| {
                [&rule.name, &rule.title].into_iter().chain(&rule.aliases).map(move |name| (name, Verb::Move(index)))
            });
            let shortcuts = rules
                .shortcuts
                .iter()
                .enumerate()
                .filter(|(_, shortcut)| shortcut.phases.contains(&phase) == is_timely);
            for (name, verb) in moves.chain(shortcuts.map(|(index, shortcut)| (&shortcut.name, Verb::Shortcut(index))))
            {
                let name = text::fold(name);
                if verbs.iter().all(|(known, _)| *known != name) {
                    verbs.push((name, verb));
                }
            }
        }
        verbs
    }

    /// The main move that these words fit, if they begin with a cell or are a column.
    pub fn main_move(&self, words: &[String]) -> Option<usize> {
        let (grid, phase) = (&self.schema().grid, self.state().turn().phase);
        let cells = words.iter().take_while(|word| grid.parse_xy(word).is_some()).count();
        let is_column = matches!(words, [word] if Grid::parse_column(word).is_some_and(|column| column < grid.width));
        let mains = self.rules().moves.iter().enumerate().filter(|(_, rule)| rule.main);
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
        let (words, verbs) = (notation::words(line), self.verbs(true));
        match notation::match_whole(&words, &verbs) {
            Match::One(Verb::Move(rule), used) => match self.read_args(rule, &words[used..])? {
                (action, taken) if used + taken == words.len() => Ok(action),
                _ => Err(self.misused(rule, "has too many arguments")),
            },
            _ => Err(Error::syntax(text::unknown(
                "move",
                words.first().map_or("", |word| word),
                verbs.iter().map(|(name, _)| name),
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
            if !self.rules().moves[rule].repeats || used == 0 || moves.len() >= MOST_REPEATS {
                return Err(self.misused(rule, "has too many arguments"));
            }
        }
    }

    fn misused(&self, rule: usize, fault: &str) -> Error {
        let rule = &self.rules().moves[rule];
        Error::syntax(format!("`{}` {fault}; it is written `{}`", rule.name, rule.usage()))
    }

    pub fn insist_on(&self, action: &Move) -> Result<()> {
        self.refusal(action)?.map_or(Ok(()), |reason| Err(Error::refused(reason)))
    }

    /// Adds the next argument from the first of `words`, and says how many it took.
    pub fn read_arg(&self, action: &mut Move, words: &[String]) -> Result<usize> {
        let (index, arg) = (action.args().len(), &self.rules().rule(action).args[action.args().len()]);
        // A script's function is given only arguments that are admitted.
        let offered = if matches!(arg.spec.sort, ArgSort::Computed) {
            self.insist_on(action).and_then(|()| self.offered(action))?
        } else {
            Vec::new()
        };
        let (value, used) =
            self.judging(|| arg.spec.read(&self.scene(&self.state()), words, &offered, &self.rules().aliases))?;
        action.push(value);
        if let ArgSort::Cell(cell) = &arg.spec.sort {
            for filter in &cell.filters {
                match *filter {
                    Filter::PairedWith(first) if action.args()[first].cell() > value.cell() => {
                        action.swap(first, index)
                    }
                    _ => {}
                }
            }
        }
        Ok(used)
    }

    fn read_args(&self, rule: usize, words: &[String]) -> Result<(Move, usize)> {
        let (mut action, mut used, args) = (Move::new(rule), 0, &self.rules().moves[rule].args);
        if !args.is_empty() && (self.is_over() || !self.rules().moves[rule].phases.contains(&self.state().turn().phase))
        {
            self.insist_on(&action)?;
        }
        for arg in args {
            if used < words.len() {
                used += self.read_arg(&mut action, &words[used..])?;
            } else if let Some(default) = &arg.default {
                self.insist_on(&action)?;
                action.push(self.default_arg(default, action.args())?);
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
        let phase = self.state().turn().phase;
        if self.is_over() || !shortcut.phases.contains(&phase) {
            return Err(Error::refused(format!(
                "`{}` is not for phase {}",
                shortcut.name,
                self.schema().phase(phase).name
            )));
        }
        let (word, mut file) = (text::position(shortcut.words.iter().map(String::as_str), typed), None);
        let arg = match word {
            Some(word) => Data::text(&shortcut.words[word]),
            None if typed.is_empty() && shortcut.words.is_empty() && shortcut.arg_name.is_none() => Data::NIL,
            None if typed.is_empty() || shortcut.arg_name.is_none() => {
                return Err(Error::syntax(format!("it is written `{}`", shortcut.usage())));
            }
            None => {
                let place = file.insert(self.read_layout(typed, base).map_err(|error| {
                    match text::suggestion(typed, &shortcut.words) {
                        hint if hint.is_empty() => error,
                        hint => Error::file(format!("there is no file `{typed}`{hint}")),
                    }
                })?);
                Data::record([("name", Data::text(&place.file)), ("text", Data::text(&place.text))])
            }
        };
        self.advice_dice.replace(dice);
        self.expand(shortcut, &arg)?.map_err(|(complaint, line)| match file {
            Some(file) => {
                let place = file.at_line(line.unwrap_or(0));
                Error::file(format!("{complaint}{}", text::typography_hint(place.source_line().unwrap_or(""))))
                    .at(&place)
            }
            None => Error::refused(complaint),
        })
    }

    /// A file, or else a layout of that name. `example` is that of the variant or its nearest ancestor.
    fn read_layout(&self, name: &str, base: &Path) -> Result<Place> {
        let (path, is_example) = (base.join(name), text::fold(name) == "example");
        let names = if is_example { self.variant.lineage.clone() } else { vec![name.into()] };
        for name in names.iter().rev().filter(|_| !path.is_file()) {
            if let Some(layout) = Library::new(base).layout(name)? {
                return Ok(layout.place);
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

    /// Refuses the first of these moves that would not be legal in its turn. It plays nothing.
    pub fn insist_on_all(&self, moves: &[Move]) -> Result<()> {
        let Some((last, earlier)) = moves.split_last() else { return Ok(()) };
        self.trying(|| {
            earlier.iter().try_for_each(|action| self.insist_on(action).and_then(|()| self.play(action)))?;
            self.insist_on(last)
        })
    }
}
