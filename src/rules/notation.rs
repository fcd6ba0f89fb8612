//! A typed line as words, and the names that those words could mean.

use crate::base::{Error, text};
use crate::board::Grid;

/// The most words that one name may be typed as.
const LONGEST_NAME: usize = 5;

/// What people write between the cells of a path.
const STEP_SIGNS: [char; 3] = ['-', 'x', '×'];

/// What stands for an optional argument that is left out, where that must be said.
pub const LEFT_OUT: &str = "()";

/// Whether a letter stands between words.
pub fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

/// A line's words, as they were typed.
pub fn typed_words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// The same, as a list that arguments can be taken from.
pub fn typed(line: &str) -> Vec<String> {
    typed_words(line).map(String::from).collect()
}

/// Splits a line into lower-case words, with `a3-a4` and `a3a4` as two.
pub fn words(grid: &Grid, line: &str) -> Vec<String> {
    typed_words(line).flat_map(|word| split_cells(grid, &word.to_lowercase(), &['-'])).collect()
}

/// The words of a move that has a path, with `c3-e5`, `c3xe5` and `c3 x e5` as two.
pub fn with_path_split(grid: &Grid, words: &[String]) -> Vec<String> {
    let mut split = Vec::new();
    let mut follows_cell = false;
    for word in words {
        let lower = word.to_lowercase();
        let cells = split_cells(grid, &lower, &STEP_SIGNS);
        if cells.len() > 1 {
            split.extend(cells);
        } else if !(follows_cell && lower.strip_prefix(STEP_SIGNS) == Some("")) {
            split.push(word.clone());
        }
        follows_cell = word.starts_with(char::is_alphabetic) && word.ends_with(|letter: char| letter.is_ascii_digit());
    }
    split
}

/// Puts the first word in lower case and, if it is several cells, splits it.
pub fn split_first(grid: &Grid, words: &mut Vec<String>) {
    let cells = split_cells(grid, &words[0].to_lowercase(), &['-']);
    words.splice(..1, cells);
}

/// One of the signs may stand between two cells.
fn split_cells(grid: &Grid, word: &str, signs: &[char]) -> Vec<String> {
    if let Some(points) = grid.points()
        && let Ok(chain) = points.parse_chain(word)
    {
        return chain.into_iter().map(|cell| points.name(cell).to_lowercase()).collect();
    }

    let mut cells = Vec::new();
    let mut rest = word;
    while let Some(digits) =
        rest.find(|letter: char| !letter.is_ascii_lowercase()).filter(|letters| (1..=3).contains(letters))
    {
        let end =
            rest[digits..].find(|letter: char| !letter.is_ascii_digit()).map_or(rest.len(), |count| digits + count);
        if end == digits {
            break;
        }
        cells.push(rest[..end].to_owned());
        rest = &rest[end..];
        // Before a digit, `x` is a column.
        let is_no_row = |after: &&str| !after.starts_with(|letter: char| letter.is_ascii_digit());
        rest = rest.strip_prefix(signs).filter(is_no_row).unwrap_or(rest);
    }
    if rest.is_empty() && cells.len() > 1 { cells } else { vec![word.to_owned()] }
}

/// What the first words of a line were taken to name, and how many words that took.
pub enum Match<T> {
    One(T, usize),
    Several(Vec<String>),
    Nothing,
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

#[cfg(test)]
mod tests {
    use super::{Grid, typed, with_path_split, words};

    #[test]
    fn a_path_may_have_signs_between_its_cells() {
        for line in ["w3 x4 y5", "w3-x4-y5", "w3xx4xy5", "W3XX4 x y5", "w3x4y5", "w3 - x4×y5"] {
            assert_eq!(with_path_split(&Grid::absent(), &typed(line)), ["w3", "x4", "y5"], "{line}");
        }
        assert_eq!(with_path_split(&Grid::absent(), &typed("x Big a1")), ["x", "Big", "a1"]);
    }

    #[test]
    fn cells_may_be_run_together_but_names_stay_whole() {
        assert_eq!(words(&Grid::absent(), "Move A3-a4, b10B11"), ["move", "a3", "a4", "b10", "b11"]);
        assert_eq!(
            words(&Grid::absent(), "card attack1 gun3 spy-attack -3"),
            ["card", "attack1", "gun3", "spy-attack", "-3"]
        );
    }
}
