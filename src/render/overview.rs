//! A whole board, however large, with one character for each block of cells.

use anstyle::Style;

use super::Screen;
use super::line::{Line, paint_all};
use super::paints::Paints;
use super::points::Plotter;
use crate::base::text::{self, wrap};
use crate::board::{Cell, Extent, bands};
use crate::picture::palette::INK;
use crate::picture::{Picture, Shade, symbol};

const MARGIN: usize = 5;
const BLOCKS_PER_LETTER: usize = 5;

pub fn paint(picture: &Picture, screen: &Screen) -> String {
    if picture.grid().is_absent() {
        return "this game has no board".into();
    }
    let paints = Paints::new(picture, screen.colors);
    if let Some(points) = picture.grid().points() {
        return paint_all(&Plotter::new(picture, points, screen, paints.as_ref()).lines(), screen);
    }
    let bounds = picture.shown.bounds;
    let whole = bounds.extent;
    let initials = picture.initials();
    let scale = |size: i32, room: usize| (size as usize).div_ceil(room.max(1)) as i32;
    let block = Extent {
        columns: scale(whole.columns, screen.columns.saturating_sub(MARGIN + 1)),
        rows: scale(whole.rows, screen.rows.saturating_sub(4)),
    };
    let mut lines = Vec::new();
    for band in bands(picture.grid(), bounds, block) {
        let mut line = Line::dimmed(&format!("{:>4} ", band.row_number));
        for cells in &band.blocks {
            let (letter, style) = summary(picture, cells, &initials, paints.as_ref());
            line.push(&letter.to_string(), style);
        }
        lines.push(line);
    }
    let lettered = bounds.columns().step_by(block.columns as usize * BLOCKS_PER_LETTER);
    let letters: String =
        lettered.map(|column| format!("{:<BLOCKS_PER_LETTER$}", picture.grid().column_name(column))).collect();
    lines.push(Line::dimmed(format!("{:MARGIN$}{letters}", "").trim_end()));
    let seats = picture.schema().seats.iter().zip(&initials).map(|(seat, initial)| format!("{initial} {}", seat.title));
    let key = format!(
        "each is {}×{} cells  {}  + no owner  @ last moves",
        block.columns,
        block.rows,
        text::join(seats, "  ")
    );
    format!("{}\n{}", paint_all(&lines, screen), wrap("", &screen.spell(&key), screen.text_width()))
}

/// The seat with the most pieces in a block stands for it.
fn summary(picture: &Picture, cells: &[Cell], initials: &[char], paints: Option<&Paints>) -> (char, Style) {
    let state = picture.state();
    let schema = picture.schema();
    let Some(&first) = cells.first() else { return (' ', Style::new()) };
    let pieces = cells.iter().filter_map(|&cell| picture.seen().piece_at(cell));
    let owners = text::tally(pieces.map(|id| state.pieces[id].owner));
    let terrain = &schema.terrain(state.terrain(first)).look;
    let (letter, ink) = match owners.into_iter().max_by_key(|&(owner, count)| (owner.is_some(), count)) {
        Some((Some(seat), _)) => (initials[seat.index()], schema.seat(seat).color),
        Some((None, _)) => ('+', INK),
        None => (symbol(terrain, true).chars().next().unwrap_or('.'), INK),
    };
    let has_last_move = cells.iter().any(|cell| picture.cues.recent.contains(cell));
    let shade = Shade::Terrain(state.terrain(first));
    (if has_last_move { '@' } else { letter }, paints.map_or(Style::new(), |paints| paints.style(ink, shade)))
}
