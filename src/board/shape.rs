//! What a board's cells are, how they are lettered, and which of its edges are joined.

use super::{Extent, Offset, Spot, Tiling};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    pub tiling: Tiling,
    pub wrap: Wrap,
    /// Whether the column after h is j.
    pub skips_i: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wrap {
    /// Whether the last column is beside the first.
    pub columns: bool,
    /// Whether the top row is beside the bottom one.
    pub rows: bool,
}

fn greatest_common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a.abs() } else { greatest_common_divisor(b, a % b) }
}

impl Wrap {
    pub const NAMES: [(&'static str, Self); 4] = [
        ("none", Self { columns: false, rows: false }),
        ("columns", Self { columns: true, rows: false }),
        ("rows", Self { columns: false, rows: true }),
        ("both", Self { columns: true, rows: true }),
    ];

    #[inline(always)]
    pub fn any(self) -> bool {
        self.columns | self.rows
    }

    /// Takes a spot back over the edges that wrap.
    pub(super) fn bring_back(self, Spot { column, row }: Spot, extent: Extent) -> Spot {
        Spot {
            column: if self.columns { column.rem_euclid(extent.columns) } else { column },
            row: if self.rows { row.rem_euclid(extent.rows) } else { row },
        }
    }

    /// After how many of these steps to a neighbour a walk is back where it began; `None` if it meets an edge.
    pub(super) fn period(self, step: Offset, extent: Extent) -> Option<i32> {
        let lap = |part: i32, wraps: bool, size: i32| if part == 0 { Some(1) } else { wraps.then_some(size) };
        let across = lap(step.east, self.columns, extent.columns)?;
        let up = lap(step.north, self.rows, extent.rows)?;
        Some(across / greatest_common_divisor(across, up) * up)
    }
}

impl Shape {
    /// The shortest offset that leads where this one does. Of equals it is the one that crosses no edge.
    #[inline(never)]
    pub(super) fn shortest(self, plain: Offset, extent: Extent) -> Offset {
        let other_way = |part: i32, wraps: bool, size: i32| if wraps { part - size * part.signum() } else { part };
        let east = other_way(plain.east, self.wrap.columns, extent.columns);
        let north = other_way(plain.north, self.wrap.rows, extent.rows);
        let ways = [plain, Offset::new(east, plain.north), Offset::new(plain.east, north), Offset::new(east, north)];
        ways.into_iter().min_by_key(|&way| self.tiling.length(way)).unwrap_or(plain)
    }
}
