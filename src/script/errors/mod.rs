//! From a script that fails, or does something doubtful, to a message with its file and line.

pub mod absent_names;
pub mod clues;
pub mod doubts;
pub mod faults;
pub mod files;
