//! What every other folder shares: errors, text handling, file access and the token that cancels work.

mod cancel;
mod error;
pub mod files;
pub mod text;

pub use cancel::Cancel;
pub use error::{Error, ErrorKind, Place, Result};
