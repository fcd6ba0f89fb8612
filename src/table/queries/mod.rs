//! What a client can ask about the position. Each answer goes by that client's view, and changes nothing.

pub mod completion;
pub mod facts;
pub mod holdings;
pub mod inspect;
pub mod listing;
pub mod looking;
pub mod offers;
mod progress;
pub mod reasons;
