//! What reports are made of: titled tables, and plots to stand beside them.

use std::error::Error;

use maud::{Markup, html};
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::picture::markup::legible;

pub const GREY: RGBColor = RGBColor(120, 120, 120);
pub const TEAL: RGBColor = RGBColor(0, 125, 135);
pub const FONT: (&str, u32) = ("sans-serif", 16);

/// A title, and rows of which the first names the columns.
pub struct Section(pub &'static str, pub Vec<Vec<String>>);

pub fn row<const N: usize>(cells: [&dyn ToString; N]) -> Vec<String> {
    cells.map(ToString::to_string).into()
}

impl Section {
    pub fn html(&self, plot: Markup) -> Markup {
        let Self(title, rows) = self;
        html! {
            h2 { (title) }
            div.columns {
                div {
                    table {
                        tr { @for heading in &rows[0] { th { (legible(heading)) } } }
                        @for row in &rows[1..] {
                            tr { @for cell in row { td { (legible(cell)) } } }
                        }
                    }
                }
                div { (plot) }
            }
        }
    }
}

type Drawn = Result<(), Box<dyn Error>>;

/// An SVG, in which the library has escaped all text. Drawing into a string cannot fail; if it did, the tables would
/// still say all.
pub fn plot(size: (u32, u32), draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> String {
    let mut svg = String::new();
    let is_drawn = draw(&SVGBackend::with_string(&mut svg, size).into_drawing_area()).is_ok();
    if is_drawn { svg } else { String::new() }
}
