//! An argument as text: the one canonical spelling, and the many that people type.

use super::notation::{Match, ambiguous, match_prefix, match_whole};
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
    /// Reads this argument from the first of `words`, and says how many it took.
    ///
    /// `computed` is what a script offers here, and `aliases` are other names for words, such as a theme's.
    pub fn read(
        &self,
        context: &MoveContext,
        words: &[String],
        computed: &[Arg],
        aliases: &[(String, Word)],
    ) -> Result<(Arg, usize)> {
        let (schema, first) = (context.seen.schema(), &words[0]);
        let offered: Vec<Word> = match &self.sort {
            ArgSort::Cell(_) => {
                return schema.grid.parse(first).map(|cell| (Arg::Cell(cell), 1)).map_err(Error::syntax);
            }
            ArgSort::Column => return read_column(context.seen, first).map(|arg| (arg, 1)),
            ArgSort::Number(..) => {
                let not_a_number = |_| Error::syntax(format!("{} must be a whole number, not `{first}`", self.name));
                return first.parse().map(|number| (Arg::Number(number), 1)).map_err(not_a_number);
            }
            ArgSort::Seat { .. } => return read_seat(schema, words),
            ArgSort::Direction => return read_direction(words),
            ArgSort::Choice(words) => words.clone(),
            ArgSort::Computed => {
                computed.iter().filter_map(|arg| if let Arg::Word(word) = arg { Some(*word) } else { None }).collect()
            }
            ArgSort::Item(piles) => {
                let pile = piles[context.mover.index()];
                let seen = context.seen.items(pile).unwrap_or_default();
                text::tally(seen.iter().chain(&schema.piles[pile].holds).copied())
                    .into_iter()
                    .map(|(word, _)| word)
                    .collect()
            }
        };
        let mut names: Vec<_> = offered.iter().map(|&word| (schema.words.text(word).to_string(), word)).collect();
        let other_names: Vec<_> =
            aliases.iter().filter(|alias| offered.contains(&alias.1) && !names.contains(alias)).cloned().collect();
        names.extend(other_names);
        read_name(&self.name, words, &names, aliases).map(|(word, used)| (Arg::Word(word), used))
    }

    /// The canonical spelling of a value of this argument; nothing for one that is left out.
    pub fn spell(&self, schema: &Schema, arg: Arg) -> Option<String> {
        Some(match arg {
            Arg::Absent => return None,
            Arg::Cell(cell) if matches!(self.sort, ArgSort::Column) => schema.grid.column_name_of(cell),
            Arg::Cell(cell) => schema.grid.name(cell),
            Arg::Seat(seat) => schema.seat(seat).name.to_lowercase(),
            Arg::Number(number) => number.to_string(),
            Arg::Word(word) => schema.words.text(word).to_lowercase().replace(' ', "-"),
        })
    }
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
    let named = |seat| [&schema.seat(seat).name, &schema.seat(seat).title].map(|name| (name.clone(), Arg::Seat(seat)));
    let mut seats: Vec<_> = schema.all_seats().iter().flat_map(named).collect();
    seats.dedup();
    read_name("seat", words, &seats, &[])
}

fn read_direction(words: &[String]) -> Result<(Arg, usize)> {
    let spelt = |names: [&str; 8]| Direction::ALL.map(|way| (names[way.index()].to_owned(), Arg::Word(way.into())));
    let long = spelt(Direction::LONG_NAMES);
    let run_together = long.clone().map(|(name, arg)| (name.replace('-', ""), arg));
    read_name("direction", words, &spelt(Direction::NAMES), &[long, run_together].concat())
}
