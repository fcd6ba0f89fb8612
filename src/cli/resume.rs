//! `resume`.

use super::load;
use super::output::{Done, Output};
use crate::base::Error;
use crate::front::last_game;

pub fn run(out: &Output) -> Done {
    let file = last_game()?;
    if file.exists() {
        load::run(&file, out)
    } else {
        Err(Error::file("no game has been played at a terminal yet, so there is none to resume").into())
    }
}
