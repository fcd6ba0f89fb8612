//! The faults of the core that the rules in an old save were played under, and must be replayed under.
//!
//! Only `record/migrations` turns one on, and only where its Lua prelude cannot have the same effect.

#[derive(Clone, Copy, PartialEq)]
pub struct Quirks {
    /// A variable replaces the bytes of a string that are not UTF-8.
    pub replaces_bytes: bool,
    /// Words such as `Bet` and `bet` are both spelt plainly, and read as the first.
    pub confuses_lookalikes: bool,
    /// A pattern that is given to `reached_from` leads nowhere from an empty cell.
    pub reaches_only_from_pieces: bool,
    /// The very first turn of play cannot be skipped.
    pub never_skips_first_turn: bool,
    /// A seat that leaves after its turn makes that round a turn shorter.
    pub forgets_leavers_turns: bool,
    /// Nothing objects to a local that changes, to a method's extra arguments, or to saying a hidden piece's kind.
    pub overlooks_mistakes: bool,
    /// A variant's settings win over every script's, goals only add up, and a key that has no effect is not refused.
    pub ignores_some_keys: bool,
    /// Under fog no `ensure` sees the true position, `game.position` never covers it, and no piece seems to have moved.
    pub judges_less_in_fog: bool,
    /// `stuck` does not run again after a free move.
    pub tests_stuck_once: bool,
    /// In `answers`, `special` means only a move of that name.
    pub answers_only_by_name: bool,
}

impl Quirks {
    pub const NONE: Self = Self {
        replaces_bytes: false,
        confuses_lookalikes: false,
        reaches_only_from_pieces: false,
        never_skips_first_turn: false,
        forgets_leavers_turns: false,
        overlooks_mistakes: false,
        ignores_some_keys: false,
        judges_less_in_fog: false,
        tests_stuck_once: false,
        answers_only_by_name: false,
    };
}
