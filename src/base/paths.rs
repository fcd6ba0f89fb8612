//! Paths as people type them, and as Tab completes them.

use std::path::{Path, PathBuf};

/// A whole argument may be in quotes, and Tab leaves the closing one out.
pub fn unquoted(argument: &str) -> &str {
    let in_quotes = |quote: char| argument.strip_prefix(quote).map(|rest| rest.strip_suffix(quote).unwrap_or(rest));
    in_quotes('"').or_else(|| in_quotes('\'')).unwrap_or(argument)
}

/// The name that a whole argument stands for.
pub fn typed(argument: &str) -> String {
    let text = with_forward_slashes(unquoted(argument));
    let mut letters = text.chars();
    let mut name = String::new();
    while let Some(letter) = letters.next() {
        name.extend(if letter == '\\' { letters.next() } else { Some(letter) });
    }
    name
}

/// A backslash before a space or a sign is an escape, as in a Unix shell. Any other divides folders, and becomes `/`.
pub fn with_forward_slashes(text: &str) -> String {
    let is_escapable = |letter: &char| cfg!(unix) && " \t\"'`\\#@$><=;|&{}()".contains(*letter);
    let mut letters = text.chars().peekable();
    let mut changed = String::new();
    while let Some(letter) = letters.next() {
        match letters.next_if(|next| letter == '\\' && is_escapable(next)) {
            Some(escaped) => changed.extend([letter, escaped]),
            None => changed.push(if letter == '\\' { '/' } else { letter }),
        }
    }
    changed
}

/// Whether a name begins with `~`, the home folder.
pub fn is_from_home(name: &str) -> bool {
    name == "~" || name.starts_with("~/")
}

/// Where a name leads from a folder.
pub fn resolve(folder: &Path, name: &str) -> PathBuf {
    match std::env::home_dir().filter(|_| is_from_home(name)) {
        Some(home) => home.join(name.trim_start_matches('~').trim_start_matches('/')),
        None => folder.join(name),
    }
}
