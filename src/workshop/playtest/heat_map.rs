//! Where on the board a playtest's moves ended.

use std::cmp::Reverse;

use super::tally::{Setting, Tally};
use crate::base::text;
use crate::board::{Bounds, Cell, Extent, Grid, Shape, bands, column_name};

const SHADES: [char; 9] = ['.', ':', '-', '=', '+', '*', '%', '#', '@'];

const WIDEST_TEXT: usize = 25;
const MOST_POINTS: usize = 24;

pub struct HeatMap {
    /// How many cells each block is wide and high.
    pub scale: i32,
    /// From the top down.
    pub rows: Vec<HeatRow>,
    first_column: i32,
    skips_i: bool,
}

pub struct HeatRow {
    pub number: i32,
    /// How many half blocks it stands to the right of the bottom row.
    pub lean: i32,
    /// For each block, from 0 for never to 1 for the most; `None` where it is all holes.
    pub heats: Vec<Option<f64>>,
}

impl HeatMap {
    /// Cells are merged until the map is at most `most` blocks wide and high.
    pub fn of(setting: &Setting, tally: &Tally, most: usize) -> Self {
        let (columns, rows, first_row) = setting.board;
        let extent = Extent { columns: columns as i32, rows: rows as i32 };
        let grid = Grid::new(extent, Shape::default(), first_row, |cell| setting.holes.binary_search(&cell.0).is_ok());
        let used = grid.cells().iter().filter(|cell| setting.has_frontier && tally.heat[cell.index()] > 0);
        let bounds = Bounds::around(used.map(|cell| grid.spot(cell))).unwrap_or(grid.bounds());
        let scale = (bounds.extent.longest_side() as usize).div_ceil(most) as i32;
        let mean = |cells: &Vec<Cell>| {
            let total: f64 = cells.iter().map(|cell| tally.heat[cell.index()] as f64).sum();
            (!cells.is_empty()).then(|| total / cells.len() as f64)
        };
        let mut rows: Vec<HeatRow> = bands(&grid, bounds, Extent::square(scale))
            .iter()
            .map(|band| HeatRow { number: band.row_number, lean: 0, heats: band.blocks.iter().map(mean).collect() })
            .collect();
        if setting.is_hex {
            for (height, row) in (0..).zip(rows.iter_mut().rev()) {
                row.lean = height;
            }
        }
        let hottest = rows.iter().flat_map(|row| &row.heats).flatten().copied().fold(f64::MIN_POSITIVE, f64::max);
        for heat in rows.iter_mut().flat_map(|row| &mut row.heats).flatten() {
            *heat /= hottest;
        }
        Self { scale, rows, first_column: bounds.low.column, skips_i: setting.skips_i }
    }

    pub fn width(&self) -> i32 {
        self.rows[0].heats.len() as i32
    }

    /// The name of a block's first column.
    pub fn column_name(&self, block: i32) -> String {
        column_name(self.first_column + block * self.scale, self.skips_i)
    }
}

/// Points have no rows and columns to shade, so the busiest are named.
pub fn of_points(setting: &Setting, tally: &Tally) -> String {
    let total = tally.heat.iter().sum::<u64>().max(1) as f64;
    let mut points: Vec<_> = setting.points.iter().zip(&tally.heat).collect();
    points.sort_by_key(|(_, count)| Reverse(**count));
    let share = |(name, count): &(&String, &u64)| format!("{name} {:.0}%", 100.0 * **count as f64 / total);
    format!("Where most moves ended: {}", text::join(points.iter().take(MOST_POINTS).map(share), ", "))
}

pub fn text(setting: &Setting, tally: &Tally) -> String {
    if !setting.points.is_empty() {
        return text::wrap("", &of_points(setting, tally), 80);
    }
    let map = HeatMap::of(setting, tally, WIDEST_TEXT);
    let shade = |heat: &Option<f64>| {
        format!("{0}{0}", heat.map_or(' ', |heat| SHADES[(heat * (SHADES.len() - 1) as f64).round() as usize]))
    };
    let line = |row: &HeatRow| {
        let shades: String = row.heats.iter().map(shade).collect();
        format!("{}  {:>4} {}", " ".repeat(row.lean as usize), row.number, shades.trim_end())
    };
    let letters: String = (0..map.width()).step_by(2).map(|block| format!("{:<4}", map.column_name(block))).collect();
    format!(
        "Where moves ended, from {} for never to {} for most\n{}\n       {}",
        SHADES[0],
        SHADES[8],
        text::join(map.rows.iter().map(line), "\n"),
        letters.trim_end()
    )
}
