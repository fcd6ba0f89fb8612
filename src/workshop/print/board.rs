//! The empty board, on as few sheets as leave its cells large enough.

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
    frame: Frame,
    /// How many sheets lie side by side, and how many above each other.
    across: i32,
    down: i32,
    /// Millimetres for one pixel of a picture.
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
        let frame = Canvas(grid).frame(bounds);
        let least = if census.is_for_pens { LEAST_FOR_A_PEN } else { LEAST_FOR_A_COUNTER } / f64::from(CELL_SIDE);
        let (width, height) = (f64::from(frame.width), f64::from(frame.height));
        let across = (least * width / SHEET_WIDTH).ceil();
        let down = (least * height / SHEET_HEIGHT).ceil();
        let fitting = (across * SHEET_WIDTH / width).min(down * SHEET_HEIGHT / height);
        let scale = fitting.min(LARGEST / f64::from(CELL_SIDE));
        Some(Self { bounds, frame, across: across as i32, down: down as i32, scale })
    }

    /// In millimetres.
    pub fn cell_side(&self) -> f64 {
        self.scale * f64::from(CELL_SIDE)
    }

    pub fn sheets(&self, easel: &mut Easel, picture: &Picture) -> Markup {
        let Frame { corner, width, height } = self.frame;
        let part_width = f64::from(width) / f64::from(self.across);
        let part_height = f64::from(height) / f64::from(self.down);
        let view_of = |column: i32, row: i32| {
            let left = f64::from(corner.x) + f64::from(column) * part_width;
            let top = f64::from(corner.y) + f64::from(row) * part_height;
            format!("{left:.1} {top:.1} {part_width:.1} {part_height:.1}")
        };
        html! {
            svg.images { defs { g #board { (paper::empty_board(easel, picture, self.bounds)) } } }
            @for row in 0..self.down {
                @for column in 0..self.across {
                    section.sheet.board {
                        p.instruction { (self.instruction(picture, column, row)) }
                        svg.part[self.across * self.down > 1] viewBox=(view_of(column, row))
                            width={ (format!("{:.1}", part_width * self.scale)) "mm" }
                            height={ (format!("{:.1}", part_height * self.scale)) "mm" }
                            font-family="sans-serif" text-anchor="middle" dominant-baseline="central"
                        { use href="#board" {} }
                    }
                }
            }
        }
    }

    fn instruction(&self, picture: &Picture, column: i32, row: i32) -> String {
        let mut words = String::from("The board");
        if self.bounds.extent != picture.grid().extent() {
            words += &format!(" has {} cells, and this is its middle", picture.grid().extent());
        }
        if self.across > 1 {
            words += &format!(", part {} of {} from the left", column + 1, self.across);
        }
        if self.down > 1 {
            words += &format!(", part {} of {} from the top", row + 1, self.down);
        }
        let advice =
            if self.across * self.down > 1 { " Cut along the frame, and tape the parts together." } else { "" };
        format!("{words}.{advice}")
    }
}

fn middle_of(whole: Bounds) -> Bounds {
    let Extent { columns, rows } = whole.extent;
    let extent = Extent { columns: columns.min(MOST_COLUMNS_OR_ROWS), rows: rows.min(MOST_COLUMNS_OR_ROWS) };
    let column = whole.low.column + (columns - extent.columns) / 2;
    let row = whole.low.row + (rows - extent.rows) / 2;
    Bounds { low: Spot { column, row }, extent }
}
