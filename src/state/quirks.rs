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
}

impl Quirks {
    pub const NONE: Self = Self {
        replaces_bytes: false,
        confuses_lookalikes: false,
        reaches_only_from_pieces: false,
        never_skips_first_turn: false,
        forgets_leavers_turns: false,
    };
}
