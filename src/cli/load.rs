//! `load`.

use std::path::PathBuf;

use super::output::{Done, Output};
use super::play::open_repl;
use crate::table::Request;

#[derive(clap::Args)]
pub struct Load {
    pub file: PathBuf,
    /// If a move does not replay, open the game up to that move
    #[arg(long)]
    pub partial: bool,
}

impl Load {
    pub fn run(self, out: &Output) -> Done {
        open_repl(Some(Request::Open { path: self.file, is_partial: self.partial }), out)
    }
}
