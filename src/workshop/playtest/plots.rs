//! A playtest's plots, as SVG.

use plotters::prelude::*;

use super::heat_map::{HeatMap, HeatRow};
use super::report::{Findings, Special};
use crate::base::text;
use crate::workshop::lab::page::{FONT, GREY, TEAL, plot};
use crate::workshop::lab::statistics::{Estimate, percent};

const BINS: u64 = 30;

pub struct Bar {
    pub label: String,
    /// The low end of the interval, the value, and the high end.
    pub span: (f64, f64, f64),
    pub color: RGBColor,
}

pub fn bars(bars: &[Bar], unit: &str) -> String {
    let (low, high) =
        bars.iter().fold((0.0, 1.0), |(low, high): (f64, f64), bar| (low.min(bar.span.0), high.max(bar.span.2)));
    plot((520, 70 + 30 * bars.len() as u32), |area| {
        let rows = bars.len() as f64;
        let height = |index: usize| (bars.len() - 1 - index) as f64;
        let mut chart = ChartBuilder::on(area)
            .margin(8)
            .margin_left(170)
            .x_label_area_size(44)
            .build_cartesian_2d(low * 1.1..high * 1.1, -0.5..rows - 0.5)?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .max_light_lines(0)
            .x_labels(7)
            .x_label_formatter(&|value| format!("{value:.0}"))
            .x_desc(unit)
            .label_style(FONT)
            .draw()?;
        for (index, Bar { label, span: (low, value, high), color }) in bars.iter().enumerate() {
            let y = height(index);
            chart.draw_series([Rectangle::new([(0.0, y - 0.3), (*value, y + 0.3)], color.mix(0.6).filled())])?;
            chart.draw_series([ErrorBar::new_horizontal(y, *low, *value, *high, BLACK.filled(), 8)])?;
            area.draw(&Text::new(text::one_line(label, 24), (4, chart.backend_coord(&(0.0, y)).1 - 6), FONT))?;
        }
        Ok(())
    })
}

impl Findings<'_> {
    pub fn win_bars(&self) -> Vec<Bar> {
        let color = |seat: usize| {
            let [_, red, green, blue] =
                u32::from_str_radix(self.setting.colors.get(seat)?.get(1..)?, 16).ok()?.to_be_bytes();
            Some(RGBColor(red, green, blue)).filter(|_| red.min(green).min(blue) < 220)
        };
        let bar = |(seat, (name, count)): (usize, (&str, u64))| {
            let (low, high) = self.tally.interval(count);
            Bar {
                label: name.into(),
                span: (low, percent(count, self.tally.games), high),
                color: color(seat).unwrap_or(GREY),
            }
        };
        self.shares().into_iter().enumerate().map(bar).collect()
    }

    /// Only worths that were measured are plotted.
    pub fn worth_plot(&self) -> String {
        let bar = |special: Special| {
            let Estimate { points, margin } = special.worth.gain.filter(|gain| *gain != Estimate::UNKNOWN)?;
            Some(Bar {
                label: special.ware.name.clone(),
                span: (points - margin, points, points + margin),
                color: TEAL,
            })
        };
        let measured: Vec<Bar> = self.specials().into_iter().filter_map(bar).collect();
        if measured.is_empty() { String::new() } else { bars(&measured, "points of win rate") }
    }

    pub fn length_plot(&self) -> String {
        let width = (self.tally.percentile(100) / BINS + 1) as f64;
        let mut bins = [0.0; BINS as usize];
        for (&length, &count) in &self.tally.lengths {
            bins[((length as f64 / width) as usize).min(BINS as usize - 1)] += count as f64
        }
        plot((520, 220), |area| {
            let tallest = bins.iter().copied().fold(1.0, f64::max);
            let mut chart = ChartBuilder::on(area)
                .margin(8)
                .margin_right(20)
                .x_label_area_size(44)
                .y_label_area_size(64)
                .build_cartesian_2d(0.0..width * BINS as f64, 0.0..tallest * 1.05)?;
            let whole = |value: &f64| format!("{value:.0}");
            chart
                .configure_mesh()
                .max_light_lines(0)
                .x_labels(7)
                .y_labels(4)
                .x_label_formatter(&whole)
                .y_label_formatter(&whole)
                .x_desc("moves")
                .y_desc("games")
                .label_style(FONT)
                .draw()?;
            let bin = |(index, games): (usize, &f64)| {
                Rectangle::new([(index as f64 * width, 0.0), ((index as f64 + 0.92) * width, *games)], GREY.filled())
            };
            chart.draw_series(bins.iter().enumerate().map(bin)).map(drop).map_err(Into::into)
        })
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
