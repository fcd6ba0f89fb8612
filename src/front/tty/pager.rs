//! Long text, a screen at a time. It never holds the keyboard: an empty line asks for more, and any other line is a
//! move or a command as usual.

use crate::render::Screen;

/// Lines kept for the offer of more, and for the prompt.
const OTHER_LINES: usize = 2;
const FEWEST_LINES: usize = 3;

#[derive(Default)]
pub struct Pager {
    rest: Vec<String>,
}

impl Pager {
    /// As much of a text as the screen has room for.
    pub fn first_page(&mut self, text: &str, screen: &Screen) -> String {
        self.rest = screen.fit(text).lines().map(String::from).collect();
        self.next_page(screen)
    }

    /// Empty if there is no more.
    pub fn next_page(&mut self, screen: &Screen) -> String {
        let room = screen.rows.saturating_sub(OTHER_LINES).max(FEWEST_LINES);
        if self.rest.len() <= room + 1 {
            return std::mem::take(&mut self.rest).join("\n");
        }
        let page: Vec<String> = self.rest.drain(..room).collect();
        format!("{}\n({} more lines: press Enter)", page.join("\n"), self.rest.len())
    }

    pub fn drop_rest(&mut self) {
        self.rest.clear();
    }
}
