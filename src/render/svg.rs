//! A position as an SVG picture.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::markup::{escape, hex};
use super::picture::Tile;
use super::{Picture, wrap};
use crate::state::{Cell, EdgeSort, Grid, Rgb};

const SIDE: i32 = 40;
const LINE: i32 = 20;
const NARROWEST: i32 = 480;

/// The top left corner of a cell.
fn corner(grid: &Grid, cell: Cell) -> (i32, i32) {
    let (x, y) = grid.xy(cell);
    (SIDE + x * SIDE, SIDE / 4 + (grid.height - 1 - y) * SIDE)
}

pub fn tile(grid: &Grid, cell: Cell, tile: &Tile) -> String {
    let ((left, top), half) = (corner(grid, cell), SIDE / 2);
    let mut out = format!(
        r##"<rect x="{left}" y="{top}" width="{SIDE}" height="{SIDE}" fill="{}" stroke="#0003"/>"##,
        hex(tile.paper)
    );
    let is_token =
        tile.has_piece && tile.symbol.chars().all(|letter| letter.is_alphanumeric() || "?!".contains(letter));
    let mut ink = tile.ink;
    if is_token {
        let rim = if tile.is_exposed { r##" stroke="#ffd700" stroke-width="3""## } else { "" };
        _ = write!(
            out,
            r#"<rect x="{}" y="{}" width="32" height="32" rx="7" fill="{}"{rim}/>"#,
            left + 4,
            top + 4,
            hex(ink)
        );
        ink = if ink.0 > 220 && ink.1 > 200 { Rgb(0, 0, 0) } else { Rgb(255, 255, 255) };
    }
    if tile.symbol != "·" {
        let size = if tile.has_piece && !is_token { 30 } else { 22 } - 3 * tile.symbol.width().min(4);
        _ = write!(
            out,
            r#"<text x="{}" y="{}" font-size="{size}" fill="{}">{}</text>"#,
            left + half,
            top + half,
            hex(ink),
            escape(&tile.symbol)
        );
    }
    out
}

/// The row numbers and column letters.
pub fn frame(grid: &Grid) -> String {
    let label =
        |x: i32, y: i32, text: String| format!(r##"<text x="{x}" y="{y}" font-size="13" fill="#555">{text}</text>"##);
    let columns = (0..grid.width)
        .map(|x| label(SIDE + x * SIDE + SIDE / 2, grid.height * SIDE + SIDE / 2 + 2, Grid::column_name(x)));
    columns
        .chain(
            (0..grid.height)
                .map(|y| label(SIDE / 2, (grid.height - y) * SIDE - SIDE / 4, (y + grid.first_row).to_string())),
        )
        .collect()
}

pub fn size(grid: &Grid) -> (i32, i32) {
    ((grid.width + 1) * SIDE + SIDE / 4, (grid.height + 1) * SIDE)
}

pub fn document((width, height): (i32, i32), content: &str) -> String {
    let style = r#"font-family="sans-serif" text-anchor="middle" dominant-baseline="central""#;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" {style}><rect width="100%" height="100%" fill="white"/>{content}</svg>"#
    )
}

impl Picture<'_> {
    pub(super) fn svg_edges(&self) -> String {
        let (state, grid, half) = (self.state(), self.state().grid(), SIDE / 2);
        let line =
            |(x1, y1), (x2, y2), style: &str| format!(r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" {style}/>"#);
        let wall = |(a, b)| {
            let ((ax, ay), (bx, by)) = (corner(grid, a), corner(grid, b));
            let (x, y) = (ax.max(bx), ay.max(by));
            line((x, y), if ay == by { (x, y + SIDE) } else { (x + SIDE, y) }, r#"stroke="black" stroke-width="4""#)
        };
        let centre = |cell| (corner(grid, cell).0 + half, corner(grid, cell).1 + half);
        let link = |(a, b)| line(centre(a), centre(b), r##"stroke="#0006" stroke-width="2" stroke-dasharray="5 4""##);
        state.edges(None, EdgeSort::Wall).map(wall).chain(state.edges(None, EdgeSort::Link).map(link)).collect()
    }

    /// The headline, the notes and the legend, a line each.
    pub(super) fn captions(&self) -> Vec<String> {
        let legend = crate::base::text::join(
            self.legend(false).iter().map(|key| format!("{}\u{a0}{}", key.symbol, key.meaning)),
            ",  ",
        );
        let notes = self.notes().into_iter().map(|(label, note)| label + &note);
        [self.headline()].into_iter().chain(notes).chain([legend]).collect()
    }

    pub fn svg(&self) -> String {
        let grid = self.state().grid();
        let (width, mut height) = (size(grid).0.max(NARROWEST), size(grid).1);
        let mut content: String =
            grid.cells().iter().map(|cell| tile(grid, cell, &self.tile(cell, false)) + "\n").collect();
        content += &(self.svg_edges() + &frame(grid));
        for line in self
            .captions()
            .iter()
            .flat_map(|caption| wrap("", caption, (width - SIDE) as usize / 8).lines().map(escape).collect::<Vec<_>>())
        {
            _ = writeln!(
                content,
                r#"<text x="{SIDE}" y="{}" font-size="14" text-anchor="start">{line}</text>"#,
                height + LINE / 2
            );
            height += LINE;
        }
        document((width, height + LINE / 2), &content) + "\n"
    }
}
