//! The older versions of the Lua interface.
//!
//! To correct what scripts do, raise the version of `Interface::PRESENT`, and add the old meaning to `prelude.lua`.
//! If Lua cannot express it, add a quirk here instead.

use crate::engine::Interface;
use crate::state::Quirks;

const QUIRKS_OF_VERSION_2: Quirks = Quirks {
    overlooks_mistakes: true,
    ignores_some_keys: true,
    judges_less_in_fog: true,
    tests_stuck_once: true,
    answers_only_by_name: true,
    ..Quirks::NONE
};

const QUIRKS_OF_VERSION_1: Quirks = Quirks {
    replaces_bytes: true,
    confuses_lookalikes: true,
    reaches_only_from_pieces: true,
    never_skips_first_turn: true,
    forgets_leavers_turns: true,
    ..QUIRKS_OF_VERSION_2
};

pub fn of_version(version: u8) -> Interface {
    if version == Interface::PRESENT.version {
        return Interface::PRESENT;
    }
    Interface {
        version,
        prelude: Some(include_str!("prelude.lua")),
        quirks: if version == 1 { QUIRKS_OF_VERSION_1 } else { QUIRKS_OF_VERSION_2 },
    }
}
