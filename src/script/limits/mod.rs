//! What keeps a script finite, and what counts its work.

pub mod guard;
pub mod meter;
pub mod rehearsal;
