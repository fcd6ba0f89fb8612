//! What reports are made of: titled tables, as text or with a plot beside them.

use maud::{Markup, PreEscaped, html};

use crate::base::text::wrap;
use crate::picture::markup::{legible, prose};
use crate::render::columns;

pub struct Section {
    pub title: &'static str,
    /// Sentences that stand between the title and the table.
    gist: String,
    /// The first names the columns.
    rows: Vec<Vec<String>>,
}

pub fn row<const N: usize>(cells: [&dyn ToString; N]) -> Vec<String> {
    cells.map(ToString::to_string).into()
}

/// An interval in brackets after a percentage is set fainter, and is not broken.
fn cell_markup(cell: &str) -> Markup {
    match cell.split_once("% (") {
        Some((value, interval)) => html! { (prose(value)) "% " span.interval { "(" (legible(interval)) } },
        None => prose(cell),
    }
}

impl Section {
    pub fn new(title: &'static str, headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let headings = headings.iter().map(ToString::to_string).collect();
        Self { title, gist: String::new(), rows: [headings].into_iter().chain(rows).collect() }
    }

    pub fn with_gist(self, gist: impl Into<String>) -> Self {
        Self { gist: gist.into(), ..self }
    }

    pub fn has_rows(&self) -> bool {
        self.rows.len() > 1
    }

    pub fn table_text(&self, width: usize) -> String {
        columns(&self.rows, width)
    }

    pub fn text(&self, width: usize) -> String {
        let mut lines = vec![self.title.to_owned()];
        if !self.gist.is_empty() {
            lines.push(wrap("  ", &self.gist, width));
        }
        if self.has_rows() {
            lines.push(self.table_text(width));
        }
        lines.join("\n")
    }

    pub fn html(&self, beside: Markup) -> Markup {
        html! {
            h2 { (self.title) }
            @if !self.gist.is_empty() { p { (prose(&self.gist)) } }
            @if self.has_rows() {
                div.columns {
                    div {
                        table {
                            tr { @for heading in &self.rows[0] { th { (legible(heading)) } } }
                            @for row in &self.rows[1..] {
                                tr { @for cell in row { td { (cell_markup(cell)) } } }
                            }
                        }
                    }
                    div { (beside) }
                }
            }
        }
    }

    /// With one of the `plots`, in which all text is escaped.
    pub fn html_with_plot(&self, svg: String) -> Markup {
        self.html(PreEscaped(svg))
    }
}
