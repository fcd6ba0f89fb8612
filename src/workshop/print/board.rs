//! The empty board, on as few sheets as leave its cells large enough.

use std::ops::Range;

use maud::{Markup, html};

use super::census::Census;
use super::{SHEET_HEIGHT, SHEET_WIDTH};
use crate::board::{Bounds, CELL_SIDE, Canvas, Extent, Frame, Spot};
use crate::picture::{Easel, Picture, paper};

/// A cell's side, in millimetres.
const LEAST_FOR_A_PEN: f64 = 4.5;
const LEAST_FOR_A_COUNTER: f64 = 14.0;
const LARGEST: f64 = 32.0;
/// Of a larger board, only the middle is printed.
const MOST_COLUMNS_OR_ROWS: i32 = 100;

pub struct Layout {
    bounds: Bounds,
    /// In pixels: the stretch that each sheet has from left to right, and from top to bottom.
    across: Vec<Range<i32>>,
    down: Vec<Range<i32>>,
    /// Millimetres for one pixel.
    scale: f64,
}

impl Layout {
    /// `None` for a game with no board.
    pub fn of(picture: &Picture, census: &Census) -> Option<Self> {
        let grid = picture.grid();
        if grid.is_absent() {
            return None;
        }
        let bounds = middle_of(grid.bounds());
        let Frame { corner, width, height } = Canvas(grid).frame(bounds);
        let first_cell = Canvas(grid).field(bounds).corner;
        let least = if census.is_for_pens { LEAST_FOR_A_PEN } else { LEAST_FOR_A_COUNTER } / f64::from(CELL_SIDE);
        let across = divide(corner.x..corner.x + width, first_cell.x, SHEET_WIDTH / least);
        let down = divide(corner.y..corner.y + height, first_cell.y, SHEET_HEIGHT / least);
        let longest = |parts: &[Range<i32>]| parts.iter().map(Range::len).max().unwrap_or(1) as f64;
        let fitting = (SHEET_WIDTH / longest(&across)).min(SHEET_HEIGHT / longest(&down));
        Some(Self { bounds, across, down, scale: fitting.min(LARGEST / f64::from(CELL_SIDE)) })
    }

    /// In millimetres.
    pub fn cell_side(&self) -> f64 {
        self.scale * f64::from(CELL_SIDE)
    }

    pub fn sheets(&self, easel: &mut Easel, picture: &Picture) -> Markup {
        let millimetres = |pixels: &Range<i32>| format!("{:.1}mm", pixels.len() as f64 * self.scale);
        html! {
            svg.images { defs { g #board { (paper::empty_board(easel, picture, self.bounds)) } } }
            @for (row, down) in self.down.iter().enumerate() {
                @for (column, across) in self.across.iter().enumerate() {
                    section.sheet.board {
                        p.instruction { (self.instruction(picture, column, row)) }
                        svg.part[self.has_parts()] width=(millimetres(across)) height=(millimetres(down))
                            viewBox={ (across.start) " " (down.start) " " (across.len()) " " (down.len()) }
                            font-family="sans-serif" text-anchor="middle" dominant-baseline="central"
                        { use href="#board" {} }
                    }
                }
            }
        }
    }

    fn has_parts(&self) -> bool {
        self.across.len() * self.down.len() > 1
    }

    fn instruction(&self, picture: &Picture, column: usize, row: usize) -> String {
        let mut words = String::from("The board");
        if self.bounds.extent != picture.grid().extent() {
            words += &format!(" has {} cells, and this is its middle", picture.grid().extent());
        }
        if self.across.len() > 1 {
            words += &format!(", part {} of {} from the left", column + 1, self.across.len());
        }
        if self.down.len() > 1 {
            words += &format!(", part {} of {} from the top", row + 1, self.down.len());
        }
        let advice = if self.has_parts() { " Cut along the frame, and tape the parts together." } else { "" };
        format!("{words}.{advice}")
    }
}

/// As few parts as are about that long at most. They meet between two cells, of which one begins at `first_cell`.
fn divide(whole: Range<i32>, first_cell: i32, longest: f64) -> Vec<Range<i32>> {
    let length = whole.len() as f64;
    let count = (length / longest).ceil() as i32;
    let cut = |index: i32| {
        let even = f64::from(whole.start - first_cell) + length * f64::from(index) / f64::from(count);
        match index {
            0 => whole.start,
            _ if index == count => whole.end,
            _ => first_cell + CELL_SIDE * (even / f64::from(CELL_SIDE)).round() as i32,
        }
    };
    (0..count).map(|index| cut(index)..cut(index + 1)).collect()
}

fn middle_of(whole: Bounds) -> Bounds {
    let Extent { columns, rows } = whole.extent;
    let extent = Extent { columns: columns.min(MOST_COLUMNS_OR_ROWS), rows: rows.min(MOST_COLUMNS_OR_ROWS) };
    let column = whole.low.column + (columns - extent.columns) / 2;
    let row = whole.low.row + (rows - extent.rows) / 2;
    Bounds { low: Spot { column, row }, extent }
}
