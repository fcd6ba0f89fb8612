//! Saves of formats 1 and 2 do not say which of their files give way to a user's own.

use crate::base::hash;
use crate::variant::Precedence;

/// The key of each file that came with the program then.
const BUNDLED_FILES: &str = include_str!("bundled_files.txt");

/// The only files that gave way, and only while they were unchanged. Each line has the hash of a text, and its key.
const YIELDING_FILES: &str = include_str!("yielding_files.txt");

pub fn of_file(key: &str, text: &str) -> Precedence {
    let line = format!("{:016x} {key}", hash::of_text(text));
    if YIELDING_FILES.lines().any(|listed| listed == line) {
        Precedence::Bundled
    } else if BUNDLED_FILES.lines().any(|listed| listed == key) {
        Precedence::Fixed
    } else {
        Precedence::Own
    }
}
