//! Rows of text in aligned columns.

use unicode_width::UnicodeWidthStr;

use crate::base::text::{self, wrap};

/// Aligns rows in indented columns, of which the last wraps.
pub fn columns(rows: &[Vec<String>], width: usize) -> String {
    let aligned = rows.iter().map(Vec::len).max().unwrap_or(1) - 1;
    let widest = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width())
            .filter(|&wide| wide <= width * 2 / 5)
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..aligned).map(widest).collect();
    let row = |row: &Vec<String>| {
        let Some((last, cells)) = row.split_last() else { return String::new() };
        let padded = |(cell, width): (&String, &usize)| text::padded(cell, *width) + "  ";
        let label = format!("  {}", cells.iter().zip(&widths).map(padded).collect::<String>());
        let usual = 2 + widths.iter().map(|width| width + 2).sum::<usize>();
        match label.width() {
            wide if wide > usual && !last.is_empty() => {
                format!("{}\n{}", label.trim_end(), wrap(&" ".repeat(usual), last, width))
            }
            wide if wide > width * 2 / 3 || last.is_empty() => format!("{label}{last}").trim_end().into(),
            _ => wrap(&label, last, width),
        }
    };
    text::join(rows.iter().map(row), "\n")
}
