//! A position on one screen: the board, its panel, what has just happened, and the headline.
//!
//! The board's size and place depend on the game and the screen, and not on the news, so that it does not jump about.

use anstyle::Style;

use super::line::{Line, paint_all, wrapped};
use super::painter::Painter;
use super::paints::Paints;
use super::points::Plotter;
use super::{Camera, Screen, panel};
use crate::base::text;
use crate::board::{Extent, Window};
use crate::picture::Picture;
use crate::table::reply::Aim;

const GAP_BEFORE_PANEL: usize = 2;
const WIDEST_WITH_PANEL: usize = 120;
/// The widths of a panel that reads well, and of one that is put up with in order to show the whole board.
const GOOD_PANEL: usize = 26;
const NARROWEST_PANEL: usize = 13;
/// A board is tall if it leaves fewer lines than this under it.
const LINES_UNDER: usize = 4;

/// News for which there is no room stands above the board, where scrolling back finds it.
pub fn paint(picture: &Picture, news: &[String], screen: &Screen, camera: &mut Camera, aim: Aim) -> String {
    let paints = Paints::new(picture, screen.colors);
    if picture.grid().is_absent() || picture.grid().points().is_some() {
        return paint_all(&without_grid(picture, news, screen, paints.as_ref()), screen);
    }
    let [narrow, roomy] = Painter::narrow_and_roomy(picture, screen, paints.as_ref());
    let layout = |painter| Layout { picture, screen, paints: paints.as_ref(), painter, news, aim };
    let narrow = layout(narrow);
    let roomy = layout(roomy);
    let has_room = if roomy.is_tall() { roomy.spare_columns() >= GOOD_PANEL } else { roomy.width() <= screen.columns };
    paint_all(&if has_room { roomy } else { narrow }.lines(camera), screen)
}

/// A board of points is always shown whole, and so needs no camera.
fn without_grid(picture: &Picture, news: &[String], screen: &Screen, paints: Option<&Paints>) -> Vec<Line> {
    let width = screen.text_width();
    let board =
        picture.grid().points().map_or(Vec::new(), |points| Plotter::new(picture, points, screen, paints).lines());
    let board_width = board.iter().map(Line::width).max().unwrap_or(0);
    let spare = width.saturating_sub(board_width + GAP_BEFORE_PANEL);
    let panel = |width| {
        [panel::legend(picture, screen, paints, width, usize::MAX), panel::notes(picture, screen, width)].concat()
    };
    let mut lines = if !board.is_empty() && spare >= GOOD_PANEL {
        beside(board, panel(spare), board_width)
    } else {
        [board, panel(width)].concat()
    };
    lines.extend(news.iter().flat_map(|line| wrapped(line, Style::new(), screen, width)));
    lines.extend(headline(picture, screen, width));
    lines
}

pub fn headline(picture: &Picture, screen: &Screen, width: usize) -> Vec<Line> {
    wrapped(&picture.headline(), Style::new().bold(), screen, width)
}

struct Layout<'a> {
    picture: &'a Picture,
    screen: &'a Screen,
    paints: Option<&'a Paints>,
    painter: Painter<'a>,
    news: &'a [String],
    aim: Aim,
}

impl Layout<'_> {
    /// One line is kept for the prompt.
    fn height(&self) -> usize {
        self.screen.rows.saturating_sub(1)
    }

    fn width(&self) -> usize {
        self.painter.width_of(self.picture.shown.bounds.extent)
    }

    fn is_tall(&self) -> bool {
        self.painter.whole_height() + LINES_UNDER > self.height()
    }

    /// What the whole board leaves for a panel beside it.
    fn spare_columns(&self) -> usize {
        let is_bounded = self.screen.columns != Screen::UNBOUNDED.columns;
        let usable = if is_bounded { self.screen.columns } else { self.screen.text_width() };
        let spare = usable.saturating_sub(self.width() + GAP_BEFORE_PANEL);
        spare.min(WIDEST_WITH_PANEL.saturating_sub(self.width() + GAP_BEFORE_PANEL).max(GOOD_PANEL))
    }

    fn lines(&self, camera: &mut Camera) -> Vec<Line> {
        let spare = self.spare_columns();
        let columns = self.screen.columns;
        match self.is_tall() {
            false if spare >= GOOD_PANEL => self.with_news_below(camera, spare),
            true if spare >= NARROWEST_PANEL => self.with_news_beside(camera, spare),
            // Some of it must go anyway, and a square part shows more of the play than a strip does.
            true if self.width() > columns && columns > 2 * GOOD_PANEL => self.with_news_beside(camera, GOOD_PANEL + 2),
            _ => self.with_panel_below(camera),
        }
    }

    /// When the piles have grown too long for the panel, they take the screen's whole width under the board.
    fn with_news_below(&self, camera: &mut Camera, panel_width: usize) -> Vec<Line> {
        let width = self.screen.text_width();
        let (board, _) = self.board(camera, self.screen.columns, self.height());
        let headline = headline(self.picture, self.screen, width);
        let room = self.height().saturating_sub(headline.len());
        let mut notes = self.notes(panel_width);
        let mut notes_below = Vec::new();
        if notes.len() > board.len().max(room.saturating_sub(2 * LINES_UNDER)) {
            notes = Vec::new();
            notes_below = self.notes(width);
        }
        let room = room.saturating_sub(notes_below.len());
        let (earlier, news) = self.news_within(width, room.saturating_sub(board.len().max(notes.len())));
        let panel = self.panel(panel_width, room.saturating_sub(news.len()).max(board.len()), notes);
        [earlier, beside(board, panel, self.width()), notes_below, news, headline].concat()
    }

    /// The headline goes into the panel too, if the board needs its line.
    fn with_news_beside(&self, camera: &mut Camera, panel_width: usize) -> Vec<Line> {
        let columns = self.screen.columns - panel_width - GAP_BEFORE_PANEL;
        let whole = self.painter.whole_height();
        let board_height = if whole == self.height() { whole } else { self.height().saturating_sub(1) };
        let (board, window) = self.board(camera, columns, board_height);
        let mut below = headline(self.picture, self.screen, self.screen.text_width());
        let mut last = self.notes_on_window(&window, panel_width);
        if board.len() + below.len() > self.height() {
            below.clear();
            last.extend(headline(self.picture, self.screen, panel_width));
        }
        let room = self.height().saturating_sub(below.len() + last.len());
        let notes = self.notes(panel_width);
        let (earlier, news) = self.news_within(panel_width, room.saturating_sub(notes.len()));
        let mut panel = self.panel(panel_width, room.saturating_sub(news.len()), notes);
        panel.resize(panel.len().max(board.len().saturating_sub(news.len() + last.len())), Line::default());
        let side = [panel, news, last].concat();
        [earlier, beside(board, side, self.painter.width_of(window.size())), below].concat()
    }

    fn with_panel_below(&self, camera: &mut Camera) -> Vec<Line> {
        let width = self.screen.text_width();
        let headline = headline(self.picture, self.screen, width);
        let room = self.height().saturating_sub(headline.len());
        let is_whole = !self.is_tall() && self.width() <= self.screen.columns;
        let board_height = if is_whole { room } else { room.saturating_sub(2 * LINES_UNDER).max(room / 2) };
        let (board, window) = self.board(camera, self.screen.columns, board_height);
        let last = self.notes_on_window(&window, width);
        let room = room.saturating_sub(board.len() + last.len());
        let notes = self.notes(width);
        let (earlier, news) = self.news_within(width, room.saturating_sub(notes.len()));
        [earlier, board, self.panel(width, room.saturating_sub(news.len()), notes), last, news, headline].concat()
    }

    fn notes(&self, width: usize) -> Vec<Line> {
        panel::notes(self.picture, self.screen, width)
    }

    /// The legend and then the notes. The legend is cut short if there would be more lines than that.
    fn panel(&self, width: usize, most_lines: usize, notes: Vec<Line>) -> Vec<Line> {
        let room = most_lines.saturating_sub(notes.len());
        [panel::legend(self.picture, self.screen, self.paints, width, room), notes].concat()
    }

    /// As much of the board as has room, and which part that is.
    fn board(&self, camera: &mut Camera, columns: usize, height: usize) -> (Vec<Line>, Window<'_>) {
        let mut size = self.painter.size_within(columns, height);
        match self.aim {
            Aim::AsBefore => {}
            Aim::At(cell) => camera.aim(self.picture.grid().spot(cell), self.picture),
            Aim::Pan(way, cells) => camera.pan(self.picture, size, way, cells),
        }
        loop {
            let mut moved = camera.clone();
            let window = moved.frame(self.picture, size);
            let lines = self.painter.lines(&window);
            if lines.len() <= height || size.rows == 1 {
                *camera = moved;
                return (lines, window);
            }
            // Walls between the rows have taken lines.
            size.rows -= 1;
        }
    }

    /// The earlier news, and the latest, which has room in so many lines.
    fn news_within(&self, width: usize, room: usize) -> (Vec<Line>, Vec<Line>) {
        let lines_of = |news: &[String], width| -> Vec<Line> {
            news.iter().flat_map(|line| wrapped(line, Style::new(), self.screen, width)).collect()
        };
        let mut first = self.news.len();
        let mut used = 0;
        while first > 0 {
            used += lines_of(&self.news[first - 1..first], width).len();
            if used > room {
                break;
            }
            first -= 1;
        }
        (lines_of(&self.news[..first], self.screen.text_width()), lines_of(&self.news[first..], width))
    }

    /// Which part of the board is shown, and which of the latest moves are not on it.
    fn notes_on_window(&self, window: &Window, width: usize) -> Vec<Line> {
        let grid = self.picture.grid();
        let (low, high) = window.corners();
        let Extent { columns, rows } = self.picture.shown.bounds.extent;
        if window.size() == self.picture.shown.bounds.extent {
            return Vec::new();
        }
        let part = format!("showing {}-{} of {columns}×{rows}", grid.spot_name(low), grid.spot_name(high));
        let help = format!("{part}; see `pan`, `show CELL` and `overview`");
        let mut lines = wrapped(&help, Style::new().dimmed(), self.screen, width);
        let missed: Vec<_> = self.picture.cues.moves.iter().rev().filter(|(_, cell)| !window.shows(*cell)).collect();
        let place =
            |&&(seat, cell): &&(_, _)| format!("{} at {}", self.picture.schema().seat(seat).title, grid.name(cell));
        if !missed.is_empty() {
            let places = text::clip(&text::join(missed.iter().map(place), ", "), 60);
            lines.extend(wrapped(&format!("off the screen: {places}"), Style::new(), self.screen, width));
        }
        lines
    }
}

fn beside(mut left: Vec<Line>, right: Vec<Line>, left_width: usize) -> Vec<Line> {
    left.resize(left.len().max(right.len()), Line::default());
    for (line, right) in left.iter_mut().zip(&right) {
        line.pad_to(left_width + GAP_BEFORE_PANEL);
        line.append(right);
    }
    left
}
