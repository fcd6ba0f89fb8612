//! Coloured text that knows its width. Whatever goes into it is made harmless to a terminal.

use anstyle::{Ansi256Color, Color, RgbColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::base::text;
use crate::state::Rgb;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colors {
    None,
    Palette,
    True,
}

/// What the output can show.
#[derive(Clone, Copy)]
pub struct Screen {
    pub columns: usize,
    pub rows: usize,
    pub colors: Colors,
    pub is_ascii: bool,
}

impl Screen {
    /// For pipes and files, where a board is cut only if it is enormous.
    pub const UNBOUNDED: Self = Self { columns: 420, rows: 210, colors: Colors::None, is_ascii: false };

    /// The width for running text.
    pub fn text_width(&self) -> usize {
        let width = if self.columns == Self::UNBOUNDED.columns { 80 } else { self.columns.clamp(24, 100) };
        // Punctuation grows when it is spelt in ASCII, which is after wrapping.
        if self.is_ascii { width - 4 } else { width }
    }

    /// Text as the screen can show it: with ASCII for the punctuation that the program itself uses, if need be.
    pub fn spell(&self, text: &str) -> String {
        let plain =
            [("×", "x"), ("…", "..."), ("·", "-"), ("–", "-"), ("±", "+/-"), ("→", "->"), ("−", "-"), ("½", ".5")];
        plain
            .iter()
            .filter(|_| self.is_ascii)
            .fold(text::printable(text).into_owned(), |text, (fancy, plain)| text.replace(fancy, plain))
    }

    fn color(&self, Rgb(red, green, blue): Rgb) -> Color {
        let level = |value: u8| if value < 75 { u8::from(value >= 48) } else { (value - 35) / 40 };
        match self.colors {
            Colors::True => RgbColor(red, green, blue).into(),
            _ => Ansi256Color(16 + 36 * level(red) + 6 * level(green) + level(blue)).into(),
        }
    }

    pub fn ink(&self, ink: Rgb, paper: Rgb) -> Style {
        Style::new().fg_color(Some(self.color(ink))).bg_color(Some(self.color(paper)))
    }
}

#[derive(Clone, Default)]
pub struct Line(Vec<(String, Style)>);

impl Line {
    pub fn plain(text: &str) -> Self {
        Self::default().with(text, Style::new())
    }

    pub fn push(&mut self, text: &str, style: Style) {
        let text = text::printable(text).replace(['\n', '\t'], " ");
        match self.0.last_mut() {
            Some((last, same)) if *same == style => last.push_str(&text),
            _ => self.0.push((text, style)),
        }
    }

    pub fn with(mut self, text: &str, style: Style) -> Self {
        self.push(text, style);
        self
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(text, _)| text.width()).sum()
    }

    pub fn pad_to(&mut self, width: usize) {
        self.push(&" ".repeat(width.saturating_sub(self.width())), Style::new());
    }

    pub fn paint(&self, screen: &Screen) -> String {
        let span = |(text, style): &(String, Style)| {
            if screen.colors == Colors::None { text.clone() } else { format!("{style}{text}{style:#}") }
        };
        self.0.iter().map(span).collect::<String>().trim_end().into()
    }
}

/// Sets items side by side, on as many lines as they need.
pub fn flow(items: &[Line], width: usize, gap: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        match lines.last_mut().filter(|line| line.width() + gap.len() + item.width() <= width) {
            Some(line) => {
                line.push(gap, Style::new());
                line.append(item);
            }
            None => lines.push(item.clone()),
        }
    }
    lines
}

/// Wraps text under a label that hangs out to its left.
pub fn wrap(label: &str, text: &str, width: usize) -> String {
    let indent = " ".repeat(label.width().min(width / 2));
    let options = textwrap::Options::new(width)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options).trim_end().into()
}

/// Aligns rows in indented columns, of which the last wraps.
pub fn table(rows: &[Vec<String>], width: usize) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(1) - 1;
    let widest = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width())
            .filter(|&wide| wide <= width * 2 / 5)
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns).map(widest).collect();
    let row = |row: &Vec<String>| {
        let Some((last, cells)) = row.split_last() else { return String::new() };
        let padded =
            |(cell, width): (&String, &usize)| format!("{cell}{}  ", " ".repeat(width.saturating_sub(cell.width())));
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
