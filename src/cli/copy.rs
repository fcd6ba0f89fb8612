//! `copy`.

use super::new::report;
use super::output::{Done, Output};
use crate::workshop::scaffold;

#[derive(clap::Args)]
pub struct Copy {
    /// A variant, game, special move or house rule; or a part, such as lib.shop or layouts.NAME
    name: String,
}

impl Copy {
    pub fn run(self, out: &Output) -> Done {
        report(&scaffold::copy(&self.name)?, "In this folder the copy is used in place of the bundled file.", out)
    }
}
