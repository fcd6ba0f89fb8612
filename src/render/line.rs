//! A line of coloured text that knows its width. Whatever goes into it is made harmless to a terminal.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{Colors, Screen};
use crate::base::text;

#[derive(Clone, Default)]
pub struct Line(Vec<(String, Style)>);

impl Line {
    pub fn plain(text: &str) -> Self {
        Self::default().with(text, Style::new())
    }

    pub fn dimmed(text: &str) -> Self {
        Self::default().with(text, Style::new().dimmed())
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

/// A text in one style, on as many lines as it needs. Those after the first are set in a little.
pub fn wrapped(text: &str, style: Style, screen: &Screen, width: usize) -> Vec<Line> {
    let lines = text::wrap_with_indents("", " ", &screen.spell(text), width);
    lines.lines().map(|line| Line::default().with(line, style)).collect()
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

pub fn paint_all<'a>(lines: impl IntoIterator<Item = &'a Line>, screen: &Screen) -> String {
    text::join(lines.into_iter().map(|line| line.paint(screen)), "\n")
}
