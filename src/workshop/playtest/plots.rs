//! A playtest's plots, as SVG.

use super::heat_map::{HeatMap, HeatRow};
use super::report::{Findings, Special};
use crate::state::Rgb;
use crate::workshop::lab::plot::Plot;
use crate::workshop::lab::plots::{Bar, GREY, Span, TEAL, bars, color};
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
        let pixel = |x: i32, y: i32| (f64::from(x), f64::from(y));
        let (width, height) = pixel(left(&map.rows[0]) + columns * side + 12, rows * side + margin);

        let mut plot = Plot::new(width, height);
        for (y, row) in (0..).zip(&map.rows) {
            for (x, heat) in (0..).zip(&row.heats).filter_map(|(x, heat)| Some((x, (*heat)?))) {
                let color = Rgb(250 - (70.0 * heat) as u8, 245 - (225.0 * heat) as u8, 225 - (215.0 * heat) as u8);
                let corner = |right: i32, down: i32| pixel(left(row) + (x + right) * side, (y + down) * side);
                plot.block(corner(0, 0), corner(1, 1), color, 1.0);
            }
        }
        for x in (0..columns).step_by(every) {
            plot.text(pixel(margin + x * side + side / 2 - 4, rows * side + 12), &map.column_name(x));
        }
        for (y, row) in (0..).zip(map.rows.iter().rev()).step_by(every) {
            plot.text(pixel(left(row) - margin + 4, (rows - y) * side - side / 2), &row.number.to_string());
        }
        plot.svg()
    }
}
