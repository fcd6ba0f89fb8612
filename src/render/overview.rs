//! A whole board, however large, with one character for each block of cells.

use anstyle::Style;

use super::picture::{INK, symbol};
use super::styled::{Line, wrap};
use super::{Picture, Screen};
use crate::base::text;
use crate::state::{Cell, Grid};

const MARGIN: usize = 5;

impl Picture<'_> {
    pub fn overview(&self, screen: &Screen) -> String {
        let grid = self.state().grid();
        let scale = |size: i32, room: usize| (size as usize).div_ceil(room.max(1));
        let (across, down) = (
            scale(grid.width, screen.columns.saturating_sub(MARGIN + 1)),
            scale(grid.height, screen.rows.saturating_sub(4)),
        );
        let (initials, mut lines) = (self.initials(), Vec::new());
        for bottom in (0..grid.height).step_by(down).rev() {
            let mut line = Line::default().with(&format!("{:>4} ", bottom + grid.first_row), Style::new().dimmed());
            for left in (0..grid.width).step_by(across) {
                let block = (bottom..bottom + down as i32)
                    .flat_map(|y| (left..left + across as i32).filter_map(move |x| grid.at(x, y)));
                let (letter, style) = self.block(&block.collect::<Vec<_>>(), &initials, screen);
                line.push(&letter.to_string(), style);
            }
            lines.push(line);
        }
        let letters: String =
            (0..grid.width).step_by(across * 5).map(|x| format!("{:<5}", Grid::column_name(x))).collect();
        lines.push(Line::default().with(format!("{:MARGIN$}{letters}", "").trim_end(), Style::new().dimmed()));
        let seats = text::join(
            self.schema().seats.iter().zip(&initials).map(|(seat, initial)| format!("{initial} {}", seat.title)),
            "  ",
        );
        let key = screen.spell(&format!("each is {across}×{down} cells  {seats}  + no owner  @ last move"));
        format!(
            "{}\n{}",
            text::join(lines.iter().map(|line| line.paint(screen)), "\n"),
            wrap("", &key, screen.text_width())
        )
    }

    /// The seat with the most pieces in a block stands for it.
    fn block(&self, cells: &[Cell], initials: &[char], screen: &Screen) -> (char, Style) {
        let (state, schema) = (self.state(), self.schema());
        let Some(&first) = cells.first() else { return (' ', Style::new()) };
        let owners = text::tally(
            cells.iter().filter_map(|&cell| state.seen_at(self.view.viewer, cell)).map(|id| state.piece(id).owner),
        );
        let terrain = &schema.terrains[state.terrain(first) as usize].look;
        let (letter, ink) = match owners.into_iter().max_by_key(|&(owner, count)| (owner.is_some(), count)) {
            Some((Some(seat), _)) => (initials[seat.index()], schema.seat(seat).color),
            Some((None, _)) => ('+', INK),
            None => (symbol(terrain, true).chars().next().unwrap_or('.'), INK),
        };
        (
            if cells.iter().any(|cell| self.last.contains(cell)) { '@' } else { letter },
            screen.ink(ink, terrain.color.unwrap_or(self.paper)),
        )
    }
}
