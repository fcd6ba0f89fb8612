//! What every other folder shares: errors, text handling, file access and Ctrl-C.

pub mod error;
pub mod files;
pub mod interrupt;
pub mod text;

pub use error::{Error, ErrorKind, Place, Result};
