//! A playtest's plots, as SVG.

use plotters::prelude::*;

use super::heat_map::{HeatMap, HeatRow};
use super::report::{Findings, Special};
use crate::workshop::lab::plots::{Bar, FONT, GREY, Span, TEAL, bars, color, plot};
use crate::workshop::lab::statistics::{Estimate, percent};

impl Findings<'_> {
    pub fn win_bars(&self) -> Vec<Bar> {
        let bar = |(seat, (name, count)): (usize, (&str, u64))| {
            let (low, high) = self.tally.interval(count);
            Bar {
                label: name.into(),
                span: Span { low, value: percent(count, self.tally.games), high },
                color: self.setting.colors.get(seat).map_or(GREY, |hex| color(hex)),
            }
        };
        self.shares().into_iter().enumerate().map(bar).collect()
    }

    /// Only worths that were measured are plotted.
    pub fn worth_plot(&self) -> String {
        let bar = |special: Special| {
            let gain = special.worth.gain.filter(|gain| *gain != Estimate::UNKNOWN)?;
            Some(Bar { label: special.ware.name.clone(), span: gain.into(), color: TEAL })
        };
        let measured: Vec<Bar> = self.specials().into_iter().filter_map(bar).collect();
        if measured.is_empty() { String::new() } else { bars(&measured, "points of win rate", None) }
    }

    pub fn heat_plot(&self) -> String {
        let map = HeatMap::of(self.setting, self.tally, 60);
        let (columns, rows) = (map.width(), map.rows.len() as i32);
        let side = (420 / columns.max(rows)).min(40);
        let margin = 36;
        let every = (28 / side + 1) as usize;
        let left = |row: &HeatRow| margin + row.lean * side / 2;
        plot(((left(&map.rows[0]) + columns * side + 12) as u32, (rows * side + margin) as u32), |area| {
            for (y, row) in (0..).zip(&map.rows) {
                for (x, heat) in (0..).zip(&row.heats).filter_map(|(x, heat)| Some((x, (*heat)?))) {
                    let color =
                        RGBColor(250 - (70.0 * heat) as u8, 245 - (225.0 * heat) as u8, 225 - (215.0 * heat) as u8);
                    area.draw(&Rectangle::new(
                        [(left(row) + x * side, y * side), (left(row) + (x + 1) * side, (y + 1) * side)],
                        color.filled(),
                    ))?;
                }
            }
            for x in (0..columns).step_by(every) {
                area.draw(&Text::new(map.column_name(x), (margin + x * side + side / 2 - 4, rows * side + 6), FONT))?;
            }
            for (y, row) in (0..).zip(map.rows.iter().rev()).step_by(every) {
                area.draw(&Text::new(
                    row.number.to_string(),
                    (left(row) - margin + 4, (rows - y) * side - side / 2 - 6),
                    FONT,
                ))?;
            }
            Ok(())
        })
    }
}
