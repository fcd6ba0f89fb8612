//! What scripts mean. A game out of an old save keeps the meaning that it was played under, so that it replays.
//!
//! Every difference is one method here. Those of the standard library are in `script/prelude/format-1.lua`.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// That of a save of format 1, until it is reloaded.
    Format1,
    Present,
}

impl Dialect {
    /// Whether the standard library is as it is now, unpatched.
    pub fn has_present_library(self) -> bool {
        self == Self::Present
    }

    /// Whether `<` and `..` refuse what Lua refuses, rather than give any answer.
    pub fn has_strict_operators(self) -> bool {
        self == Self::Present
    }

    /// Whether a variable keeps bytes that are not UTF-8, rather than replace them.
    pub fn keeps_bytes(self) -> bool {
        self == Self::Present
    }

    /// Whether words such as `Bet` and `bet` are told apart, rather than both be typed as the first.
    pub fn tells_lookalikes_apart(self) -> bool {
        self == Self::Present
    }

    /// Whether `amends` can change a move's phases.
    pub fn amends_phases(self) -> bool {
        self == Self::Present
    }

    /// Whether a pattern that is given to `reached_from` leads from an empty cell.
    pub fn reaches_from_empty_cells(self) -> bool {
        self == Self::Present
    }

    /// Whether the very first turn of play can be skipped.
    pub fn skips_first_turn(self) -> bool {
        self == Self::Present
    }

    /// Whether a seat that leaves after its turn still counts towards the length of that round.
    pub fn counts_leavers_turns(self) -> bool {
        self == Self::Present
    }
}
