//! The plots that several reports have, as SVG.

use std::collections::BTreeMap;
use std::ops::Range;

use super::plot::{Axis, BLACK, LETTER, Plot};
pub use super::plot::{GREY, TEAL};
use super::share::Share;
use super::statistics::Estimate;
use crate::base::text;
use crate::state::Rgb;

const WIDTH: f64 = 520.0;
/// The room for an axis's labels and its title.
pub const BELOW: f64 = 52.0;
pub const BESIDE: f64 = 68.0;
const RIGHT: f64 = WIDTH - 20.0;
const MOST_BINS: u64 = 30;

/// A seat's colour, from `#rrggbb`. One that would not show on white is grey.
pub fn color(hex: &str) -> Rgb {
    let number = u32::from_str_radix(hex.trim_start_matches('#'), 16).unwrap_or(u32::MAX);
    let [_, red, green, blue] = number.to_be_bytes();
    if red.min(green).min(blue) < 220 { Rgb(red, green, blue) } else { GREY }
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
    pub color: Rgb,
}

/// A dashed line stands at `mark`, if there is one.
pub fn bars(bars: &[Bar], unit: &str, mark: Option<f64>) -> String {
    let low = bars.iter().map(|bar| bar.span.low).fold(0.0, f64::min);
    let high = bars.iter().map(|bar| bar.span.high).chain(mark).fold(1.0, f64::max);
    let labels: Vec<String> = bars.iter().map(|bar| text::one_line(&bar.label, 24)).collect();
    let longest_label = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let height = 12.0 + BELOW + 28.0 * bars.len() as f64;
    let left = 24.0 + LETTER * longest_label as f64;
    let x = Axis { values: low * 1.05..high * 1.05, pixels: left..RIGHT, title: unit, most_ticks: 7, label: &whole };
    let y =
        Axis { values: 0.0..bars.len() as f64, pixels: height - BELOW..8.0, title: "", most_ticks: 0, label: &whole };

    let mut plot = Plot::new(WIDTH, height);
    plot.x_axis(&x, &y);
    for (index, (Bar { span, color, .. }, label)) in bars.iter().zip(labels).enumerate() {
        let middle = y.at((bars.len() - index) as f64 - 0.5);
        plot.block((x.at(0.0), middle - 8.0), (x.at(span.value), middle + 8.0), *color, 0.6);
        plot.interval([span.low, span.value, span.high].map(|value| (x.at(value), middle)), BLACK);
        plot.text((4.0, middle), &label);
    }
    if let Some(mark) = mark {
        plot.dashes((x.at(mark), y.pixels.start), (x.at(mark), y.pixels.end));
    }
    plot.svg()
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
    let widest = (width * bins.len() as f64).max(10.0);
    let tallest = (1.05 * bins.iter().copied().fold(1.0, f64::max)).max(4.0);
    let height = 220.0;
    let x = Axis { values: 0.0..widest, pixels: BESIDE..RIGHT, title: "moves", most_ticks: 7, label: &whole };
    let y = Axis { values: 0.0..tallest, pixels: height - BELOW..8.0, title: "games", most_ticks: 4, label: &whole };

    let mut plot = Plot::new(WIDTH, height);
    plot.axes(&x, &y);
    for (index, &games) in bins.iter().enumerate() {
        let left = index as f64 * width;
        plot.block((x.at(left), y.at(0.0)), (x.at(left + 0.92 * width), y.at(games)), TEAL, 0.6);
    }
    plot.svg()
}

/// A line, and the measurements that it goes by.
pub struct Curve {
    pub label: String,
    pub color: Rgb,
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
        let height = 320.0;
        let title = &text::one_line(self.x_title, 60);
        let x = Axis { values: self.across.clone(), pixels: BESIDE..RIGHT, title, most_ticks: 9, label: self.x_label };
        let pixels = height - BELOW..28.0;
        let y = Axis { values: 0.0..100.0, pixels, title: self.y_title, most_ticks: 6, label: &whole };

        let mut plot = Plot::new(WIDTH, height);
        plot.axes(&x, &y);
        plot.dashes((x.pixels.start, y.at(self.mark)), (x.pixels.end, y.at(self.mark)));
        let mut key_left = BESIDE;
        for Curve { label, color, line, points } in &self.curves {
            let line: Vec<_> = line.iter().map(|&(across, up)| (x.at(across), y.at(up))).collect();
            plot.line(&line, *color, 2.0);
            for &(across, Span { low, value, high }) in points {
                plot.interval([low, value, high].map(|up| (x.at(across), y.at(up))), *color);
            }
            let label = text::one_line(label, 48 / self.curves.len().min(4));
            plot.dot((key_left, 12.0), 5.0, *color);
            plot.text((key_left + 10.0, 12.0), &label);
            key_left += 32.0 + LETTER * label.chars().count() as f64;
        }
        plot.svg()
    }
}
