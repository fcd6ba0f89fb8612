//! `load`.

use std::path::Path;

use super::output::{Done, Output};
use super::play::open_repl;
use crate::table::Request;

pub fn run(file: &Path, out: &Output) -> Done {
    open_repl(Some(Request::Open(file.into())), out)
}
