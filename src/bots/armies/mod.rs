//! The search for games of hidden armies, in which a piece's kind decides its fights.
//!
//! The `lore` of such a game is found by experiments, on a `stage`: who falls in which of the `fights`, and which cells
//! are `objectives`. For each decision, `identities` gives the chances of each hidden piece's kinds, and `worths` what
//! each kind is worth against what the rivals have left.
//!
//! Each first move is made by the real rules, and its `outcomes` are copied to a `field`, which knows only the `gaits`
//! and the lore. There the `skirmish` search plays out the `sallies` of the pieces that are in `engagements`, one depth
//! after another (`deepening`). What lies beyond its horizon is left to the `pulls` of prizes and of `menaces`.

pub mod decision;
pub mod deepening;
pub mod engagements;
pub mod field;
pub mod fights;
pub mod gaits;
pub mod identities;
pub mod intelligence;
pub mod lore;
pub mod menaces;
pub mod objectives;
pub mod outcomes;
pub mod pulls;
pub mod sallies;
pub mod skirmish;
pub mod stage;
pub mod worths;
