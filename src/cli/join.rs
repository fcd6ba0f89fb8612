//! `join`.

use super::output::{Done, Output};
use crate::front::linked;

pub fn run(link: &str, out: &Output) -> Done {
    Ok(linked::run(linked::connect(link)?, out.mode(), out.screen)?)
}
