//! `list`.

use super::output::{Done, Output};
use crate::base::Cancel;
use crate::render::{Camera, json, text};
use crate::table::catalogue::Catalogue;
use crate::table::{Answer, Reply};

pub fn run(out: &Output) -> Done {
    let answer = Answer::from(Reply::Catalogue(Catalogue::read(&Cancel::default())));
    out.print_either(&text::answer(&answer, &out.screen, &mut Camera::default()), &json::answer(&answer, &out.screen))
}
