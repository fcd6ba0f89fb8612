//! The special moves that are for sale, which stand in the board's place while the seats buy.

use anstyle::Style;

use super::line::{paint_all, wrapped};
use super::{Page, Screen, columns, layout};
use crate::picture::{Picture, Ware, legend};

pub fn write_list(page: &mut Page, picture: &Picture, screen: &Screen) {
    let row = |Ware { usage, price, help, .. }: &Ware| vec![usage.clone(), price.to_string(), help.clone()];
    page.add("Special moves, with their prices in credits");
    page.add(columns(&picture.wares.iter().map(row).collect::<Vec<_>>(), screen.text_width()));
}

/// What has just happened, the credits that are left, and whose turn it is.
pub fn write_standing(page: &mut Page, picture: &Picture, news: &[String], screen: &Screen) {
    let notes = legend::notes_with_status(picture, picture.status_beside_wares()).into_iter();
    let texts = news.iter().cloned().chain(notes.map(|(label, note)| label + &note));
    let mut lines: Vec<_> = texts.flat_map(|text| wrapped(&text, Style::new(), screen, screen.text_width())).collect();
    lines.extend(layout::headline(picture, screen, screen.text_width()));
    page.add_painted(paint_all(&lines, screen));
}
