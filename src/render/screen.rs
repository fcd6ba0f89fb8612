//! What the output can show, and text that has been made fit for it.

use serde::{Deserialize, Serialize};

use crate::base::text;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colors {
    None,
    /// The 16 that have names.
    Basic,
    /// 256.
    Palette,
    True,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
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

    /// Text whose long lines are broken between words, where the terminal would break them in mid-word.
    pub fn fit(&self, text: &str) -> String {
        let fitted = |line: &str| match textwrap::core::display_width(line) > self.columns {
            true => text::wrap(&line[..line.len() - line.trim_start().len()], line.trim_start(), self.columns.max(1)),
            false => line.into(),
        };
        text::join(text.split('\n').map(fitted), "\n")
    }
}

/// Paragraphs for a screen. Whatever is added is made harmless to a terminal, unless it is painted already.
pub struct Page {
    screen: Screen,
    paragraphs: Vec<String>,
}

impl Page {
    pub fn new(screen: &Screen) -> Self {
        Self { screen: *screen, paragraphs: Vec::new() }
    }

    pub fn add(&mut self, text: impl AsRef<str>) {
        self.add_painted(self.screen.spell(text.as_ref()));
    }

    pub fn add_all(&mut self, texts: &[String]) {
        for text in texts {
            self.add(text);
        }
    }

    pub fn add_painted(&mut self, text: String) {
        if !text.is_empty() {
            self.paragraphs.push(text);
        }
    }

    pub fn finish(self) -> String {
        self.paragraphs.join("\n")
    }
}
