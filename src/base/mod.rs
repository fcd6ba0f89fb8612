//! What every other folder shares: errors, text handling, file access and the token that cancels work.

mod cancel;
pub mod chance;
mod error;
pub mod files;
pub mod hash;
pub mod image;
mod key_hasher;
mod outfile;
pub mod paths;
mod svg_root;
pub mod text;
pub mod threads;

pub use cancel::Cancel;
pub use error::{Error, ErrorKind, Place, Result};
pub use image::{Image, ImageFormat};
pub use key_hasher::KeyHasher;
pub use outfile::{FileKind, Outfile, Syntax, insist_on_replacing};
