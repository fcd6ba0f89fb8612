//! All that the saves of earlier releases need, so that nothing else has to know of them.
//!
//! `formats` rewrites an old file as a present one, with the `precedence` that its scripts had, and `moves` reads a
//! move that was spelt otherwise. The scripts in a save are not rewritten: `interfaces` gives them the Lua interface
//! that they were written for, mostly by way of `prelude.lua`. `old_autosaves` moves the files that were kept before
//! there was a folder for them.

pub mod formats;
pub mod interfaces;
pub mod moves;
pub mod old_autosaves;
mod precedence;
