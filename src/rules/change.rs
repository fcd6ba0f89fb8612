//! What house rules have done to a game's named parts, so that its text can follow them.

pub struct Change {
    /// The name of an ending, a goal, a check or a verb.
    pub subject: String,
    pub sort: ChangeSort,
    /// The name of the special move or house rule that has made it, and the key of that one's file.
    pub by: String,
    pub key: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ChangeSort {
    /// This is only for endings and goals.
    Added,
    Waived,
    /// It is amended or replaced.
    Redeclared,
    Wrapped,
}
