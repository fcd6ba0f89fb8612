//! The version of the Lua interface that some rules were written for.

use crate::state::Quirks;

#[derive(Clone, Copy)]
pub struct Interface {
    /// It goes up with each correction that changes what a script does.
    pub version: u8,
    /// Lua that runs before the scripts, and makes the present interface behave as that version did.
    pub prelude: Option<&'static str>,
    pub quirks: Quirks,
}

impl Interface {
    /// What files on the disk get. The older ones are for saves, and come from `record/migrations`.
    pub const PRESENT: Self = Self { version: 3, prelude: None, quirks: Quirks::NONE };
}
