//! An SVG with two axes, on which things are drawn in pixels. The usual crate for this, plotters, measures its text by
//! a browser's document, which the workbench's workers lack.

use std::ops::Range;

use maud::{Markup, html};

use crate::picture::markup::{hex, legible};
use crate::state::Rgb;

pub const BLACK: Rgb = Rgb(0, 0, 0);
pub const GREY: Rgb = Rgb(120, 120, 120);
pub const TEAL: Rgb = Rgb(0, 125, 135);
const MESH: Rgb = Rgb(228, 233, 234);
/// About how wide a letter is.
pub const LETTER: f64 = 7.0;

/// From the top left.
pub type Pixel = (f64, f64);

pub struct Axis<'a> {
    pub values: Range<f64>,
    /// Where those two ends are in the picture.
    pub pixels: Range<f64>,
    pub title: &'a str,
    pub most_ticks: u32,
    pub label: &'a dyn Fn(&f64) -> String,
}

impl Axis<'_> {
    pub fn at(&self, value: f64) -> f64 {
        let share = (value - self.values.start) / (self.values.end - self.values.start).max(f64::MIN_POSITIVE);
        self.pixels.start + share.clamp(0.0, 1.0) * (self.pixels.end - self.pixels.start)
    }

    /// Round values, which are 1, 2 or 5 times a power of ten apart.
    fn ticks(&self) -> Vec<f64> {
        let least = (self.values.end - self.values.start) / f64::from(self.most_ticks);
        let power = libm::pow(10.0, libm::log10(least).floor());
        let step = [1.0, 2.0, 5.0, 10.0].map(|times| times * power).into_iter().find(|&step| step >= least);
        let Some(step) = step.filter(|step| step.is_normal()) else { return Vec::new() };
        let steps = (self.values.start / step).ceil() as i64..=(self.values.end / step).floor() as i64;
        steps.map(|steps| steps as f64 * step).collect()
    }
}

pub struct Plot {
    size: Pixel,
    parts: Vec<Markup>,
}

fn short(number: f64) -> String {
    format!("{number:.1}")
}

impl Plot {
    pub fn new(width: f64, height: f64) -> Self {
        Self { size: (width, height), parts: Vec::new() }
    }

    pub fn x_axis(&mut self, x: &Axis, y: &Axis) {
        let Range { start: bottom, end: top } = y.pixels;
        for tick in x.ticks() {
            self.line(&[(x.at(tick), top), (x.at(tick), bottom)], MESH, 1.0);
            self.anchored((x.at(tick), bottom + 14.0), "middle", &(x.label)(&tick));
        }
        self.line(&[(x.pixels.start, bottom), (x.pixels.end, bottom)], BLACK, 1.0);
        self.anchored((x.pixels.start.midpoint(x.pixels.end), bottom + 36.0), "middle", x.title);
    }

    pub fn axes(&mut self, x: &Axis, y: &Axis) {
        let Range { start: left, end: right } = x.pixels;
        for tick in y.ticks() {
            self.line(&[(left, y.at(tick)), (right, y.at(tick))], MESH, 1.0);
            self.anchored((left - 8.0, y.at(tick)), "end", &(y.label)(&tick));
        }
        self.x_axis(x, y);
        self.line(&[(left, y.pixels.start), (left, y.pixels.end)], BLACK, 1.0);
        let place = format!("translate(14 {}) rotate(-90)", short(y.pixels.start.midpoint(y.pixels.end)));
        self.parts.push(html! { text transform=(place) text-anchor="middle" { (legible(y.title)) } });
    }

    /// It begins at that pixel.
    pub fn text(&mut self, start: Pixel, words: &str) {
        self.anchored(start, "start", words);
    }

    fn anchored(&mut self, (x, y): Pixel, anchor: &str, words: &str) {
        self.parts.push(html! { text x=(short(x)) y=(short(y)) text-anchor=(anchor) { (legible(words)) } });
    }

    pub fn line(&mut self, points: &[Pixel], color: Rgb, width: f64) {
        self.parts
            .push(html! { polyline points=(listed(points)) fill="none" stroke=(hex(color)) stroke-width=(width) {} });
    }

    pub fn dashes(&mut self, from: Pixel, to: Pixel) {
        self.parts.push(html! { polyline points=(listed(&[from, to])) stroke=(hex(GREY)) stroke-dasharray="4" {} });
    }

    pub fn block(&mut self, one: Pixel, other: Pixel, color: Rgb, opacity: f64) {
        self.parts.push(html! {
            rect x=(short(one.0.min(other.0))) y=(short(one.1.min(other.1))) width=(short((one.0 - other.0).abs()))
                height=(short((one.1 - other.1).abs())) fill=(hex(color)) opacity=(opacity) {}
        });
    }

    pub fn dot(&mut self, (x, y): Pixel, radius: f64, color: Rgb) {
        self.parts.push(html! { circle cx=(short(x)) cy=(short(y)) r=(radius) fill=(hex(color)) {} });
    }

    /// A measurement, on a line between the ends of its interval.
    pub fn interval(&mut self, [low, value, high]: [Pixel; 3], color: Rgb) {
        self.line(&[low, high], color, 1.0);
        self.dot(value, 3.5, color);
    }

    pub fn svg(self) -> String {
        let (width, height) = self.size;
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
                font-family="sans-serif" font-size="13" dominant-baseline="central"
            { @for part in &self.parts { (part) "\n" } }
        };
        svg.into_string()
    }
}

fn listed(points: &[Pixel]) -> String {
    points.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))).collect::<Vec<_>>().join(" ")
}
