//! The plots that several reports have, as SVG.

use std::collections::BTreeMap;
use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::share::Share;
use super::statistics::Estimate;
use crate::base::text;

pub const GREY: RGBColor = RGBColor(120, 120, 120);
pub const TEAL: RGBColor = RGBColor(0, 125, 135);
pub const MESH: RGBColor = RGBColor(228, 233, 234);
pub const FONT: (&str, u32) = ("sans-serif", 16);
const WIDTH: u32 = 520;
const MOST_BINS: u64 = 30;

type Drawn = Result<(), Box<dyn Error>>;

/// An SVG, in which the library has escaped all text. Drawing into a string cannot fail; if it did, the tables would
/// still say all.
pub fn plot(size: (u32, u32), draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> String {
    let mut svg = String::new();
    let is_drawn = draw(&SVGBackend::with_string(&mut svg, size).into_drawing_area()).is_ok();
    if is_drawn { svg } else { String::new() }
}

/// A seat's colour, from `#rrggbb`. One that would not show on white is grey.
pub fn color(hex: &str) -> RGBColor {
    let number = u32::from_str_radix(hex.trim_start_matches('#'), 16).unwrap_or(u32::MAX);
    let [_, red, green, blue] = number.to_be_bytes();
    if red.min(green).min(blue) < 220 { RGBColor(red, green, blue) } else { GREY }
}

fn whole(value: &f64) -> String {
    format!("{:.0}", value + 0.0)
}

/// A value, with the ends of its interval.
#[derive(Clone, Copy)]
pub struct Span {
    pub low: f64,
    pub value: f64,
    pub high: f64,
}

impl From<Share> for Span {
    fn from(share: Share) -> Self {
        let (low, high) = share.interval();
        Self { low, value: share.percent(), high }
    }
}

impl From<Estimate> for Span {
    fn from(Estimate { points, margin }: Estimate) -> Self {
        Self { low: points - margin, value: points, high: points + margin }
    }
}

pub struct Bar {
    pub label: String,
    pub span: Span,
    pub color: RGBColor,
}

/// A dashed line stands at `mark`, if there is one.
pub fn bars(bars: &[Bar], unit: &str, mark: Option<f64>) -> String {
    let low = bars.iter().map(|bar| bar.span.low).fold(0.0, f64::min);
    let high = bars.iter().map(|bar| bar.span.high).chain(mark).fold(1.0, f64::max);
    let labels: Vec<String> = bars.iter().map(|bar| text::one_line(&bar.label, 24)).collect();
    let longest_label = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    plot((WIDTH, 64 + 28 * bars.len() as u32), |area| {
        let top = bars.len() as f64 - 0.5;
        let mut chart = ChartBuilder::on(area)
            .margin(8)
            .margin_left(24 + 7 * longest_label as u32)
            .margin_right(16)
            .x_label_area_size(44)
            .build_cartesian_2d(low * 1.05..high * 1.05, -0.5..top)?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .max_light_lines(0)
            .bold_line_style(MESH)
            .x_labels(7)
            .x_label_formatter(&whole)
            .x_desc(unit)
            .label_style(FONT)
            .draw()?;
        for (index, (Bar { span, color, .. }, label)) in bars.iter().zip(labels).enumerate() {
            let y = (bars.len() - 1 - index) as f64;
            chart.draw_series([Rectangle::new([(0.0, y - 0.3), (span.value, y + 0.3)], color.mix(0.6).filled())])?;
            chart.draw_series([ErrorBar::new_horizontal(y, span.low, span.value, span.high, BLACK.filled(), 6)])?;
            area.draw(&Text::new(label, (4, chart.backend_coord(&(0.0, y)).1 - 6), FONT))?;
        }
        if let Some(mark) = mark {
            chart.draw_series(DashedLineSeries::new([(mark, -0.5), (mark, top)], 4, 4, GREY.into()))?;
        }
        Ok(())
    })
}

/// Of how many games had each length.
pub fn lengths(games_by_length: &BTreeMap<u64, u64>) -> String {
    let longest = games_by_length.keys().next_back().copied().unwrap_or(0);
    let width = longest / MOST_BINS + 1;
    let mut bins = vec![0.0; (longest / width + 1) as usize];
    for (&length, &games) in games_by_length {
        bins[(length / width) as usize] += games as f64;
    }
    let width = width as f64;
    plot((WIDTH, 220), |area| {
        let tallest = bins.iter().copied().fold(1.0, f64::max);
        let mut chart =
            ChartBuilder::on(area)
                .margin(8)
                .margin_right(20)
                .x_label_area_size(44)
                .y_label_area_size(64)
                .build_cartesian_2d(0.0..(width * bins.len() as f64).max(10.0), 0.0..(tallest * 1.05).max(4.0))?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(MESH)
            .x_labels(7)
            .y_labels(4)
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc("moves")
            .y_desc("games")
            .label_style(FONT)
            .draw()?;
        for (index, &games) in bins.iter().enumerate() {
            let left = index as f64 * width;
            chart.draw_series([Rectangle::new([(left, 0.0), (left + 0.92 * width, games)], TEAL.mix(0.6).filled())])?;
        }
        Ok(())
    })
}

/// A line, and the measurements that it goes by.
pub struct Curve {
    pub label: String,
    pub color: RGBColor,
    pub line: Vec<(f64, f64)>,
    pub points: Vec<(f64, Span)>,
}

/// Percentages, against anything.
pub struct Curves<'a> {
    pub curves: Vec<Curve>,
    pub across: Range<f64>,
    pub x_title: &'a str,
    pub x_label: &'a dyn Fn(&f64) -> String,
    pub y_title: &'a str,
    /// The height of a dashed line.
    pub mark: f64,
}

impl Curves<'_> {
    pub fn draw(&self) -> String {
        plot((WIDTH, 320), |area| {
            let mut chart = ChartBuilder::on(area)
                .margin(8)
                .margin_top(28)
                .margin_right(20)
                .x_label_area_size(44)
                .y_label_area_size(56)
                .build_cartesian_2d(self.across.clone(), 0.0..100.0)?;
            chart
                .configure_mesh()
                .max_light_lines(0)
                .bold_line_style(MESH)
                .x_labels(9)
                .y_labels(6)
                .x_label_formatter(self.x_label)
                .y_label_formatter(&whole)
                .x_desc(text::one_line(self.x_title, 60))
                .y_desc(self.y_title)
                .label_style(FONT)
                .draw()?;
            let level = [(self.across.start, self.mark), (self.across.end, self.mark)];
            chart.draw_series(DashedLineSeries::new(level, 4, 4, GREY.into()))?;
            let mut key_left = 64;
            for Curve { label, color, line, points } in &self.curves {
                chart.draw_series(LineSeries::new(line.iter().copied(), color.mix(0.7).stroke_width(2)))?;
                for &(x, Span { low, value, high }) in points {
                    chart.draw_series([ErrorBar::new_vertical(x, low, value, high, color.filled(), 6)])?;
                }
                let label = text::one_line(label, 48 / self.curves.len().min(4));
                area.draw(&Circle::new((key_left, 12), 5, color.filled()))?;
                area.draw(&Text::new(label.as_str(), (key_left + 10, 6), FONT))?;
                key_left += 32 + 7 * label.chars().count() as i32;
            }
            Ok(())
        })
    }
}
