//! Making a move: its effects, what follows from them, and the turn order that runs on until somebody must act.

pub mod answering;
pub mod effects;
pub mod fog;
pub mod goals;
pub mod hopeless;
pub mod making;
pub mod performing;
pub mod settling;
pub mod specials;
pub mod turns;
