//! Names as people type them, and text that is safe to show.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

/// The form in which names are compared: lower case, with `-` for `_` and for spaces.
pub fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

/// Finds a name as it is spelt or, failing that, as people might spell it.
pub fn position<'a>(names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<usize> {
    names.clone().position(|name| name == wanted).or_else(|| {
        let wanted = fold(wanted);
        names.into_iter().position(|name| fold(name) == wanted)
    })
}

/// `; did you mean …?` for the nearest of `names`, or nothing if none is near.
pub fn suggestion<S: AsRef<str>>(typed: &str, names: impl IntoIterator<Item = S>) -> String {
    let typed = fold(&clip(typed, 64));
    let tolerance = (typed.chars().count() / 3).clamp(1, 3);
    let distance = |name: &str| {
        let name = fold(name);
        let shares_start = typed.len().min(name.len()) >= 3 && (name.starts_with(&typed) || typed.starts_with(&name));
        strsim::osa_distance(&typed, &name).min(if shares_start { tolerance } else { usize::MAX })
    };
    let near = names.into_iter().map(|name| (distance(name.as_ref()), name)).filter(|(far, _)| *far <= tolerance);
    near.min_by_key(|(far, _)| *far)
        .map_or_else(String::new, |(_, name)| format!("; did you mean `{}`?", name.as_ref()))
}

/// Says that there is no such `what`, with a suggestion, or with the choices if they are few.
pub fn unknown<S: AsRef<str>>(what: &str, typed: &str, names: impl IntoIterator<Item = S>) -> String {
    let names: Vec<S> = names.into_iter().collect();
    let mut hint = suggestion(typed, &names);
    if hint.is_empty() && (1..=12).contains(&names.len()) {
        hint = format!("; choose from {}", join(names.iter().map(AsRef::as_ref), ", "));
    }
    format!("there is no {what} `{}`{hint}", clip(typed, 64))
}

pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A name, and then its help if it has any.
pub fn with_help(name: &str, help: &str) -> String {
    if help.is_empty() { name.into() } else { format!("{name}. {help}") }
}

/// `1 move`, `2 moves`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Each distinct item with how often it occurs, in order of first appearance.
pub fn tally<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|(seen, _)| *seen == item) {
            Some((_, times)) => *times += 1,
            None => counts.push((item, 1)),
        }
    }
    counts
}

/// Each item once, in order of first appearance.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    tally(items).into_iter().map(|(item, _)| item).collect()
}

/// The items that every one of these lists has, in the order of the last.
pub fn common<T: PartialEq>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<T> {
    let shared = |so_far: Vec<T>, list: Vec<T>| list.into_iter().filter(|item| so_far.contains(item)).collect();
    lists.into_iter().reduce(shared).unwrap_or_default()
}

/// The words on one line, with one space between each and the next.
pub fn single_spaced(text: &str) -> String {
    join(text.split_whitespace(), " ")
}

/// With spaces after it, if it takes fewer columns than that.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A label: on one line, and not too long.
pub fn one_line(text: &str, most: usize) -> String {
    printable(&clip(text, most)).replace(['\n', '\t'], " ")
}

/// Wraps text under a label that hangs out to its left.
pub fn wrap(label: &str, text: &str, width: usize) -> String {
    wrap_with_indents(label, &" ".repeat(label.width().min(width / 2)), text, width)
}

/// Breaks lines only between words, unless one is too long for a line.
pub fn wrap_with_indents(first: &str, others: &str, text: &str, width: usize) -> String {
    let options = textwrap::Options::new(width)
        .initial_indent(first)
        .subsequent_indent(others)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options).trim_end().into()
}

/// Whether a terminal would act on this character, or reorder text for it, rather than show it.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that cannot command a terminal: only new lines and tabs remain of the control characters.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |letter| is_unprintable(letter) && !matches!(letter, '\n' | '\t');
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{fffd}").into() } else { text.into() }
}

/// A note on characters that word processors put in, for the end of a syntax error about `line`.
pub fn typography_advice(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        " (this line has curly quotes; use straight ones)"
    } else if line.contains('\u{a0}') {
        " (this line has a no-break space; use a plain one)"
    } else {
        ""
    }
}

/// `a wreck`, `an arrow`.
pub fn with_article(noun: &str) -> String {
    if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { format!("an {noun}") } else { format!("a {noun}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_near() {
        assert_eq!(suggestion("cirlce", ["cross", "circle"]), "; did you mean `circle`?");
        assert_eq!(suggestion("zebra", ["cross", "circle"]), "");
    }

    #[test]
    fn escapes_are_not_printable() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\n"), "a\u{fffd}[2J\u{fffd}b\n");
    }
}
