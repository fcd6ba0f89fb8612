//! The keys under which scripts give hooks.

use crate::rules::{Callback, Hooks};

pub struct Hook {
    pub name: &'static str,
    /// Where its functions are kept.
    pub list: fn(&mut Hooks) -> &mut Vec<Callback>,
}

/// The keys of a script itself.
pub static KEYS: [Hook; 19] = [
    Hook { name: "setup", list: |hooks| &mut hooks.setup },
    Hook { name: "ending", list: |hooks| &mut hooks.ending },
    Hook { name: "defer", list: |hooks| &mut hooks.defer },
    Hook { name: "standstill", list: |hooks| &mut hooks.standstill },
    Hook { name: "stuck", list: |hooks| &mut hooks.stuck },
    Hook { name: "sight", list: |hooks| &mut hooks.sight },
    Hook { name: "status", list: |hooks| &mut hooks.status },
    Hook { name: "highlight", list: |hooks| &mut hooks.highlight },
    Hook { name: "tray", list: |hooks| &mut hooks.tray },
    Hook { name: "describe", list: |hooks| &mut hooks.describe },
    Hook { name: "explain", list: |hooks| &mut hooks.explain },
    Hook { name: "notation", list: |hooks| &mut hooks.notation },
    Hook { name: "spell", list: |hooks| &mut hooks.spell },
    Hook { name: "spell_after", list: |hooks| &mut hooks.spell_after },
    Hook { name: "imagine", list: |hooks| &mut hooks.imagine },
    Hook { name: "likely", list: |hooks| &mut hooks.likely },
    Hook { name: "evaluate", list: |hooks| &mut hooks.evaluate },
    Hook { name: "forced", list: |hooks| &mut hooks.forced },
    Hook { name: "promising", list: |hooks| &mut hooks.promising },
];

/// The keys under `on`.
pub static EVENTS: [Hook; 11] = [
    Hook { name: "start", list: |hooks| &mut hooks.start },
    Hook { name: "turn_start", list: |hooks| &mut hooks.turn_start },
    Hook { name: "turn_end", list: |hooks| &mut hooks.turn_end },
    Hook { name: "round_end", list: |hooks| &mut hooks.round_end },
    Hook { name: "enter", list: |hooks| &mut hooks.enter },
    Hook { name: "leave", list: |hooks| &mut hooks.leave },
    Hook { name: "destroyed", list: |hooks| &mut hooks.destroyed },
    Hook { name: "finish", list: |hooks| &mut hooks.finish },
    Hook { name: "perform", list: |hooks| &mut hooks.perform },
    Hook { name: "answered", list: |hooks| &mut hooks.answered },
    Hook { name: "edit", list: |hooks| &mut hooks.edit },
];
