//! What Rust keeps of the interpreter's own Lua, which is in the folder of the same name.

use rustc_hash::FxHashMap;

use super::raw::Kept;

pub struct Prelude {
    /// Those of `runtime.lua`, by name.
    pub functions: FxHashMap<String, Kept>,
    /// The set of words that scripts declare things with.
    #[cfg(test)]
    pub words: Kept,
    /// The table of the game's methods, to which verbs are added.
    pub game_methods: Kept,
    pub records: Records,
}

/// The metatables of the plain tables that bindings return, which object to a misspelt field.
pub struct Records {
    pub action: Kept,
    pub kind: Kept,
    pub special: Kept,
}
