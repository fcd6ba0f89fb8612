//! Going back and forth in a game, and keeping it in files.

pub mod again;
pub mod changes;
pub mod downloads;
pub mod files;
pub mod keeping;
pub mod recording;
pub mod records;
pub mod retreat;
pub mod travel;
pub mod variants;
