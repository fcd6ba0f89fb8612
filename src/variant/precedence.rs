//! Which file gets a name that both a user's file and a bundled one have.

use super::bundled;

/// A save records it for each file, since another release has other bundled files.
#[derive(Clone, Copy, PartialEq)]
pub enum Precedence {
    /// A user's file. It wins over a bundled one.
    Own,
    /// A user's file at the very path of a bundled one. It takes that file's place, and no other's.
    Copy,
    /// It gives way to a user's own file, unless another bundled file asks for it.
    Bundled,
    /// A bundled file that never gives way, such as the variant that a user's variant of the same name extends.
    Fixed,
}

impl Precedence {
    pub const WORDS: [(&str, Self); 4] =
        [("own", Self::Own), ("copy", Self::Copy), ("bundled", Self::Bundled), ("fixed", Self::Fixed)];

    pub(super) fn of_users_file(key: &str) -> Self {
        if bundled(key).is_some() { Self::Copy } else { Self::Own }
    }

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}
