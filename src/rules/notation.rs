//! Moves as text: the one canonical spelling, and the many that people type.

use super::{ArgSort, ArgSpec, Scene};
use crate::base::{Error, Result, text};
use crate::state::{Arg, Direction, Grid, Schema, Word};

/// The most words that one name may be typed as.
const LONGEST_NAME: usize = 5;

/// Splits a line into lower-case words, with `a3-a4` and `a3a4` as two.
pub fn words(line: &str) -> Vec<String> {
    let typed = line.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty());
    typed.flat_map(|word| split_cells(&word.to_lowercase())).collect()
}

fn split_cells(word: &str) -> Vec<String> {
    let (mut cells, mut rest) = (Vec::new(), word);
    while let Some(digits) =
        rest.find(|letter: char| !letter.is_ascii_lowercase()).filter(|letters| (1..=3).contains(letters))
    {
        let end =
            rest[digits..].find(|letter: char| !letter.is_ascii_digit()).map_or(rest.len(), |count| digits + count);
        if end == digits {
            break;
        }
        cells.push(rest[..end].to_owned());
        rest = rest[end..].strip_prefix('-').unwrap_or(&rest[end..]);
    }
    if rest.is_empty() && cells.len() > 1 { cells } else { vec![word.to_owned()] }
}

/// What the first words of a line were taken to name, and how many words that took.
pub enum Match<T> {
    One(T, usize),
    Several(Vec<String>),
    Nothing,
}

impl<T> Match<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Match<U> {
        match self {
            Self::One(meaning, used) => Match::One(change(meaning), used),
            Self::Several(names) => Match::Several(names),
            Self::Nothing => Match::Nothing,
        }
    }
}

/// Each name that the first words could be, longest first.
fn readings(words: &[String]) -> impl Iterator<Item = (String, usize)> {
    (1..=words.len().min(LONGEST_NAME)).rev().map(|used| (text::fold(&words[..used].join("-")), used))
}

pub fn match_whole<T: Copy>(words: &[String], names: &[(String, T)]) -> Match<T> {
    let found = readings(words).find_map(|(typed, used)| {
        names.iter().find(|(name, _)| text::fold(name) == typed).map(|(_, meaning)| Match::One(*meaning, used))
    });
    found.unwrap_or(Match::Nothing)
}

/// Matches the start of a name. A second word is taken only if it cannot be meant for something else.
pub fn match_prefix<T: Copy + PartialEq>(words: &[String], names: &[(String, T)]) -> Match<T> {
    for (typed, used) in readings(words).filter(|(_, used)| *used == 1 || words[used - 1].len() > 1) {
        let mut fitting: Vec<&(String, T)> = Vec::new();
        for entry in names.iter().filter(|(name, _)| text::fold(name).starts_with(&typed)) {
            if fitting.iter().all(|(_, meaning)| *meaning != entry.1) {
                fitting.push(entry);
            }
        }
        match fitting[..] {
            [] => {}
            [(_, meaning)] => return Match::One(*meaning, used),
            _ => return Match::Several(fitting.iter().map(|(name, _)| name.clone()).collect()),
        }
    }
    Match::Nothing
}

pub fn ambiguous(typed: &str, names: &[String]) -> Error {
    Error::syntax(format!("`{typed}` could be {}", names.join(" or ")))
}

/// Reads a name by its whole or its start. `others` count only when typed whole.
fn read_name<T: Copy + PartialEq>(
    what: &str,
    words: &[String],
    names: &[(String, T)],
    others: &[(String, T)],
) -> Result<(T, usize)> {
    let whole = match_whole(words, &[names, others].concat());
    match if matches!(whole, Match::Nothing) { match_prefix(words, names) } else { whole } {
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
        scene: &Scene,
        words: &[String],
        computed: &[Arg],
        aliases: &[(String, Word)],
    ) -> Result<(Arg, usize)> {
        let (schema, first) = (&scene.state.schema, &words[0]);
        let offered: Vec<Word> = match &self.sort {
            ArgSort::Cell(_) => {
                return schema.grid.parse(first).map(|cell| (Arg::Cell(cell), 1)).map_err(Error::syntax);
            }
            ArgSort::Column => return read_column(scene, first).map(|arg| (arg, 1)),
            ArgSort::Number(..) => {
                let not_a_number = |_| Error::syntax(format!("{} must be a whole number, not `{first}`", self.name));
                return first.parse().map(|number| (Arg::Number(number), 1)).map_err(not_a_number);
            }
            ArgSort::Seat { .. } => {
                let named = |seat| {
                    [
                        (schema.seat(seat).name.clone(), Arg::Seat(seat)),
                        (schema.seat(seat).title.clone(), Arg::Seat(seat)),
                    ]
                };
                let mut seats: Vec<_> = schema.all_seats().iter().flat_map(named).collect();
                seats.dedup();
                return read_name("seat", words, &seats, &[]);
            }
            ArgSort::Direction => {
                let spelt = |names: [&str; 8]| {
                    names
                        .into_iter()
                        .map(String::from)
                        .zip((0..).map(|index| Arg::Word(Word(index))))
                        .collect::<Vec<_>>()
                };
                let mut long = spelt(Direction::LONG_NAMES);
                long.extend(long.clone().into_iter().map(|(name, arg)| (name.replace('-', ""), arg)));
                return read_name("direction", words, &spelt(Direction::NAMES), &long);
            }
            ArgSort::Choice(words) => words.clone(),
            ArgSort::Computed => {
                computed.iter().filter_map(|arg| if let Arg::Word(word) = arg { Some(*word) } else { None }).collect()
            }
            ArgSort::Item(piles) => {
                let pile = piles[scene.mover.index()];
                let seen = scene.state.seen_items(scene.viewer, pile).unwrap_or_default();
                text::tally(seen.iter().chain(&schema.piles[pile].holds).copied())
                    .into_iter()
                    .map(|(word, _)| word)
                    .collect()
            }
        };
        let mut names: Vec<_> = offered.iter().map(|&word| (schema.words.text(word).to_string(), word)).collect();
        names.extend(
            aliases
                .iter()
                .filter(|alias| offered.contains(&alias.1) && !names.contains(alias))
                .cloned()
                .collect::<Vec<_>>(),
        );
        read_name(&self.name, words, &names, aliases).map(|(word, used)| (Arg::Word(word), used))
    }

    /// The canonical spelling of a value of this argument; nothing for one that is left out.
    pub fn spell(&self, schema: &Schema, arg: Arg) -> Option<String> {
        Some(match arg {
            Arg::Absent => return None,
            Arg::Cell(cell) if matches!(self.sort, ArgSort::Column) => Grid::column_name(schema.grid.xy(cell).0),
            Arg::Cell(cell) => schema.grid.name(cell),
            Arg::Seat(seat) => schema.seat(seat).name.to_lowercase(),
            Arg::Number(number) => number.to_string(),
            Arg::Word(word) => schema.words.text(word).to_lowercase().replace(' ', "-"),
        })
    }
}

/// A full column reads as its top cell, which is then refused.
fn read_column(scene: &Scene, letters: &str) -> Result<Arg> {
    let grid = scene.state.grid();
    let landing =
        |column| scene.lowest_empty(column).or_else(|| (0..grid.height).rev().find_map(|row| grid.at(column, row)));
    let no_column = || {
        Error::syntax(format!("`{letters}` is not a column; they run from a to {}", Grid::column_name(grid.width - 1)))
    };
    Grid::parse_column(letters).and_then(landing).map(Arg::Cell).ok_or_else(no_column)
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn cells_may_be_run_together_but_names_stay_whole() {
        assert_eq!(words("Move A3-a4, b10B11"), ["move", "a3", "a4", "b10", "b11"]);
        assert_eq!(words("card attack1 gun3 spy-attack -3"), ["card", "attack1", "gun3", "spy-attack", "-3"]);
    }
}
