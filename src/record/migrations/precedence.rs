//! Saves of formats 1 and 2 do not say which of their files give way to a user's own.

use crate::base::hash;
use crate::variant::{Precedence, bundled};

/// The only files that did so, and only while they were unchanged. Each line has the hash of a text, and its key.
const YIELDING_FILES: &str = include_str!("yielding_files.txt");

pub fn of_file(key: &str, text: &str) -> Precedence {
    let line = format!("{:016x} {key}", hash::of_text(text));
    if YIELDING_FILES.lines().any(|listed| listed == line) {
        Precedence::Bundled
    } else if bundled(key).is_some() {
        Precedence::Fixed
    } else {
        Precedence::Own
    }
}
