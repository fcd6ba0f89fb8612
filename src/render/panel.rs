//! What stands beside the board: the seats, the legend, piles and the scripts' status lines.

use anstyle::Style;

use super::line::{Line, flow};
use super::{Colors, Screen};
use crate::base::text::wrap;
use crate::picture::palette::{BLACK, CONTESTED, INK, blend};
use crate::picture::{Picture, Tile, legend, symbol};

pub fn lines(picture: &Picture, screen: &Screen, width: usize) -> Vec<Line> {
    let mut lines = flow(&keys(picture, screen), width, "  ");
    for (label, note) in legend::notes(picture) {
        let wrapped = wrap("", &screen.spell(&format!("{label}{note}")), width.saturating_sub(1));
        let indented = |(index, line)| Line::plain(&format!("{}{line}", if index > 0 { " " } else { "" }));
        lines.extend(wrapped.lines().enumerate().map(indented));
    }
    lines
}

/// Each colour and symbol on the board, with what it means.
fn keys(picture: &Picture, screen: &Screen) -> Vec<Line> {
    let (schema, is_plain, initials) = (picture.schema(), screen.colors == Colors::None, picture.initials());
    let mut keys = Vec::new();
    let mut add = |symbol: &str, style, meaning: &str| {
        keys.push(Line::default().with(symbol, style).with(&format!(" {}", screen.spell(meaning)), Style::new()));
    };
    let swatch = if screen.is_ascii { '#' } else { '■' };
    for (seat, &initial) in schema.all_seats().iter().zip(&initials) {
        let (spec, symbol) = (schema.seat(seat), if is_plain { initial } else { swatch });
        let out = if picture.state().order.in_play().contains(seat) { "" } else { " (out)" };
        add(&symbol.to_string(), screen.ink(spec.color, picture.paper), &format!("{}{out}", spec.title));
    }
    for key in legend::keys(picture, screen.is_ascii) {
        add(&key.symbol, screen.ink(BLACK, key.paper), &key.meaning);
    }
    if picture.has_protection() {
        let (land, first) = (symbol(&schema.terrains[0].look, screen.is_ascii), &schema.seats[0]);
        let shade = |color| screen.ink(INK, blend(picture.paper, color, 30));
        let protected = |initial: char| if is_plain { format!("{initial}{land}") } else { land.into() };
        add(&protected(initials[0]), shade(first.color), &format!("protected by {}", first.title));
        add(&protected('*'), shade(CONTESTED), "by several");
    }
    if !is_plain && picture.state().pieces.occupied().iter().any(|cell| Tile::of(picture, cell, true).is_exposed) {
        keys.push(Line::default().with("underlined", Style::new().underline()).with(": known to all", Style::new()));
    }
    keys
}
