//! An argument as text: the one canonical spelling, and the many that people type.

use super::notation::{LEFT_OUT, Match, ambiguous, match_prefix, match_whole, split_first};
use super::{ArgSort, ArgSpec, MoveContext};
use crate::base::{Error, Result, text};
use crate::board::Direction;
use crate::mechanics::gravity;
use crate::state::{Arg, Perspective, Schema, Word};

/// Reads a name by its whole or its start. `others` count only when typed whole.
fn read_name<T: Copy + PartialEq>(
    what: &str,
    words: &[String],
    names: &[(String, T)],
    others: &[(String, T)],
) -> Result<(T, usize)> {
    let found = match match_whole(words, &[names, others].concat()) {
        Match::Nothing => match_prefix(words, names),
        whole => whole,
    };
    match found {
        Match::One(meaning, used) => Ok((meaning, used)),
        Match::Several(names) => Err(ambiguous(&words[0], &names)),
        Match::Nothing => Err(Error::syntax(text::unknown(what, &words[0], names.iter().map(|(name, _)| name)))),
    }
}

impl ArgSpec {
    /// The words that it could be. `computed` is what a script offers here.
    pub fn offered(&self, context: &MoveContext, computed: &[Arg]) -> Vec<Word> {
        match &self.sort {
            ArgSort::Choice(words) => words.clone(),
            ArgSort::Computed => {
                computed.iter().filter_map(|arg| if let Arg::Word(word) = arg { Some(*word) } else { None }).collect()
            }
            ArgSort::Item(piles) => {
                let pile = piles[context.mover.index()];
                let seen = context.seen.items(pile).unwrap_or_default();
                let all = seen.iter().chain(&context.seen.schema().piles[pile].holds).copied();
                text::distinct(all)
            }
            _ => Vec::new(),
        }
    }

    /// Takes this argument off the front of some words, as they were typed.
    ///
    /// `aliases` are other names for the offered words, such as a theme's.
    pub fn take(
        &self,
        seen: Perspective,
        words: &mut Vec<String>,
        offered: &[Word],
        aliases: &[(String, Word)],
    ) -> Result<Arg> {
        let schema = seen.schema();
        let (arg, used) = match &self.sort {
            _ if self.optional && words[0] == LEFT_OUT => (Arg::Absent, 1),
            ArgSort::Cell(_) => {
                split_first(&schema.grid, words);
                (Arg::Cell(schema.grid.parse(&words[0]).map_err(Error::syntax)?), 1)
            }
            ArgSort::Column => (read_column(seen, &words[0].to_lowercase())?, 1),
            ArgSort::Number(..) => {
                let not_a_number =
                    |_| Error::syntax(format!("{} must be a whole number, not `{}`", self.name, words[0]));
                (Arg::Number(words[0].parse().map_err(not_a_number)?), 1)
            }
            ArgSort::Seat { .. } => read_seat(schema, words)?,
            ArgSort::Direction => read_direction(words)?,
            ArgSort::Choice(_) | ArgSort::Computed | ArgSort::Item(_) => {
                self.read_word(schema, words, offered, aliases).map(|(word, used)| (Arg::Word(word), used))?
            }
        };
        words.drain(..used);
        Ok(arg)
    }

    fn read_word(
        &self,
        schema: &Schema,
        words: &mut Vec<String>,
        offered: &[Word],
        aliases: &[(String, Word)],
    ) -> Result<(Word, usize)> {
        let mut names: Vec<_> = offered.iter().map(|&word| (schema.words.text(word).to_string(), word)).collect();
        let other_names: Vec<_> =
            aliases.iter().filter(|alias| offered.contains(&alias.1) && !names.contains(alias)).cloned().collect();
        names.extend(other_names);
        match (match_whole(words, &names), spelt_as(schema, &words[0], offered)) {
            (Match::One(word, used @ 2..), _) | (Match::One(word, used), None) => Ok((word, used)),
            (_, Some(word)) => Ok((word, 1)),
            _ => {
                let typed = words[0].clone();
                let symbols = symbols(schema, offered);
                // `N` is the symbol that is shown, and `n` the start of a name.
                let has_capital = typed.contains(char::is_uppercase);
                if let Some(word) = only_one(&symbols, |symbol| has_capital && symbol == typed) {
                    return Ok((word, 1));
                }
                let by_symbol = only_one(&symbols, |symbol| text::fold(symbol) == text::fold(&typed));
                if by_symbol.is_none() {
                    split_first(&schema.grid, words);
                }
                read_name(&self.name, words, &names, aliases).or_else(|error| Ok((by_symbol.ok_or(error)?, 1)))
            }
        }
    }

    /// The plain spelling of a value of this argument; nothing for one that is left out.
    pub fn spell(&self, schema: &Schema, arg: Arg) -> Option<String> {
        Some(match arg {
            Arg::Absent => return None,
            Arg::Cell(cell) if matches!(self.sort, ArgSort::Column) => schema.grid.column_name_of(cell),
            Arg::Cell(cell) => schema.grid.name(cell),
            Arg::Seat(seat) => schema.seat(seat).name.to_lowercase(),
            Arg::Number(number) => number.to_string(),
            Arg::Word(word) => schema.words.plain(word),
        })
    }

    /// Whether this is one of the spellings in which the value may be listed.
    pub fn is_spelling_of(&self, schema: &Schema, arg: Arg, typed: &str) -> bool {
        self.spell(schema, arg).as_deref().unwrap_or(LEFT_OUT) == typed
            || matches!(arg, Arg::Word(word) if schema.words.exact(word) == typed)
    }
}

/// How the pieces and marks among some words are drawn.
fn symbols<'a>(schema: &'a Schema, offered: &[Word]) -> Vec<(&'a str, Word)> {
    let mut symbols = Vec::new();
    for &word in offered {
        let kind = schema.kind_of_word(word).map(|kind| &schema.kind(kind).look);
        let mark = || schema.marks.iter().find(|mark| *mark.name == *schema.words.text(word)).map(|mark| &mark.look);
        if let Some(look) = kind.or_else(mark) {
            symbols.extend([(look.symbol.as_str(), word), (look.letter.as_str(), word)]);
        }
    }
    symbols
}

/// The word whose symbol fits, unless another's does too.
fn only_one(symbols: &[(&str, Word)], fits: impl Fn(&str) -> bool) -> Option<Word> {
    let mut fitting = symbols.iter().filter(|(symbol, _)| fits(symbol)).map(|(_, word)| *word);
    fitting.next().filter(|&first| fitting.all(|word| word == first))
}

/// The word that has just this spelling.
fn spelt_as(schema: &Schema, typed: &str, offered: &[Word]) -> Option<Word> {
    let mut offered = offered.iter().copied();
    let exact = offered.clone().find(|&word| schema.words.exact(word) == typed);
    let lower = typed.to_lowercase();
    exact.or_else(|| offered.find(|&word| schema.words.plain(word) == lower))
}

/// A full column reads as its top cell, which is then refused.
fn read_column(seen: Perspective, letters: &str) -> Result<Arg> {
    let grid = seen.grid();
    let landing = |column| gravity::landing(seen, column).or_else(|| grid.column(column).next_back());
    let no_column =
        || Error::syntax(format!("`{letters}` is not a column; they run from a to {}", grid.last_column_name()));
    grid.parse_column(letters).and_then(landing).map(Arg::Cell).ok_or_else(no_column)
}

fn read_seat(schema: &Schema, words: &[String]) -> Result<(Arg, usize)> {
    let names = schema.all_seats().iter().map(|seat| (schema.seat(seat).name.clone(), Arg::Seat(seat)));
    let titles = schema.all_seats().iter().map(|seat| (schema.seat(seat).title.clone(), Arg::Seat(seat)));
    let seats = text::distinct(names.chain(titles));
    read_name("seat", words, &seats, &[])
}

fn read_direction(words: &[String]) -> Result<(Arg, usize)> {
    let spelt = |names: [&str; 8]| Direction::ALL.map(|way| (names[way.index()].to_owned(), Arg::Word(way.into())));
    let long = spelt(Direction::LONG_NAMES);
    let run_together = long.clone().map(|(name, arg)| (name.replace('-', ""), arg));
    read_name("direction", words, &spelt(Direction::NAMES), &[long, run_together].concat())
}
