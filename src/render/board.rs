//! The board on a terminal, or as much of it as fits.

use std::ops::Range;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::picture::Tile;
use super::styled::{Colors, Line, wrap};
use super::{Picture, Screen};
use crate::base::text;
use crate::state::{Cell, EdgeSort, Grid, Rgb};

const NARROWEST_PANEL: usize = 26;
/// Lines kept for the column letters, the headline, one event and the prompt.
const OTHER_LINES: usize = 4;

/// Which part of a large board is shown. It stays put until the play comes near its edge.
#[derive(Clone, Copy, Default)]
pub struct Camera {
    pub centre: Option<(i32, i32)>,
    /// The last move that it followed, so that `pan` holds until the next one.
    followed: Option<Cell>,
    /// The columns and rows that were last shown.
    pub span: (i32, i32),
}

impl Camera {
    pub fn aim(&mut self, centre: (i32, i32), picture: &Picture) {
        (self.centre, self.followed) = (Some(centre), picture.focus);
    }

    fn frame(&mut self, picture: &Picture, span: (i32, i32)) -> (Range<i32>, Range<i32>) {
        let (state, grid, last) = (picture.state(), picture.state().grid(), picture.focus);
        let own = picture.view.viewer.and_then(|seat| state.cells_of(seat).nth(state.cells_of(seat).len() / 2));
        let mut centre =
            self.centre.or(last.or(own).map(|cell| grid.xy(cell))).unwrap_or((grid.width / 2, grid.height / 2));
        if let Some(target) = last.filter(|_| last != self.followed).map(|cell| grid.xy(cell)) {
            let follow = |at: i32, target: i32, span: i32| if (at - target).abs() > span / 2 - 2 { target } else { at };
            centre = (follow(centre.0, target.0, span.0), follow(centre.1, target.1, span.1));
        }
        let range = |middle: i32, span: i32, size: i32| {
            let first = (middle - span / 2).clamp(0, size - span);
            first..first + span
        };
        let (columns, rows) = (range(centre.0, span.0, grid.width), range(centre.1, span.1, grid.height));
        *self = Self { centre: Some((columns.start + span.0 / 2, rows.start + span.1 / 2)), followed: last, span };
        (columns, rows)
    }
}

struct Painter<'a> {
    picture: &'a Picture<'a>,
    screen: &'a Screen,
    initials: Vec<char>,
    margin: usize,
    /// Of each column, without the gap before it.
    widths: Vec<usize>,
}

impl Painter<'_> {
    fn text(&self, tile: &Tile) -> String {
        let mut seats = tile.seats.iter().filter(|_| self.screen.colors == Colors::None);
        let initial = seats.next().map(|seat| if seats.next().is_some() { '*' } else { self.initials[seat.index()] });
        initial.into_iter().chain(tile.symbol.chars()).collect()
    }

    /// Columns are equally wide if the screen has room for that.
    fn measure(&mut self) {
        let (state, grid) = (self.picture.state(), self.picture.state().grid());
        let least = 1 + usize::from(self.screen.colors == Colors::None);
        self.widths = (0..grid.width).map(|x| Grid::column_name(x).len().max(least)).collect();
        let is_notable = |&cell: &Cell| state.terrain(cell) != 0 || state.piece_at(cell).is_some();
        for cell in grid.cells().iter().filter(is_notable).chain(state.marks(None).map(|key| key.cell)) {
            let (x, wide) =
                (grid.xy(cell).0 as usize, self.text(&self.picture.tile(cell, self.screen.is_ascii)).width());
            self.widths[x] = self.widths[x].max(wide);
        }
        // A tall board is drawn narrow, so that the panel goes beside it and leaves it the lines.
        let is_tall = grid.height as usize + 2 * OTHER_LINES > self.screen.rows;
        let widest = self.widths.iter().copied().max().unwrap_or(1).max(if is_tall { 1 } else { 2 });
        let fits = |width: usize| self.margin + 1 + (width + 1) * grid.width as usize <= self.screen.columns;
        if fits(widest) || !fits(self.widths.iter().sum::<usize>() / self.widths.len()) {
            self.widths.fill(widest);
        }
    }

    fn is_walled(&self, a: Option<Cell>, b: Option<Cell>) -> bool {
        a.zip(b).is_some_and(|(a, b)| self.picture.state().sees_edge(None, EdgeSort::Wall, a, b))
    }

    fn row(&self, y: i32, columns: &Range<i32>) -> Line {
        let (grid, is_plain) = (self.picture.state().grid(), self.screen.colors == Colors::None);
        let mut line =
            Line::default().with(&format!("{:>1$} ", y + grid.first_row, self.margin - 1), Style::new().dimmed());
        for x in columns.start..=columns.end {
            let (left, cell) =
                (grid.at(x - 1, y).filter(|_| x > columns.start), grid.at(x, y).filter(|_| x < columns.end));
            let is_last = |cell: Option<Cell>| is_plain && cell.is_some_and(|cell| self.picture.last.contains(&cell));
            let gap = match (is_last(left), is_last(cell)) {
                _ if self.is_walled(left, cell) => {
                    if self.screen.is_ascii {
                        "|"
                    } else {
                        "┃"
                    }
                }
                (true, true) => ",",
                (true, false) => "]",
                (false, true) => "[",
                _ => " ",
            };
            let Some(tile) = cell.map(|cell| self.picture.tile(cell, self.screen.is_ascii)) else {
                line.push(gap, Style::new());
                line.push(&" ".repeat(if x < columns.end { self.widths[x as usize] } else { 0 }), Style::new());
                continue;
            };
            let (text, style) = (self.text(&tile), self.screen.ink(tile.ink, tile.paper));
            line.push(gap, self.screen.ink(Rgb(0, 0, 0), tile.paper));
            let room = " ".repeat(self.widths[x as usize].saturating_sub(text.width()));
            let style = if tile.has_piece { style.bold() } else { style };
            line.push(if is_plain { &room } else { "" }, style);
            line.push(&text, if tile.is_exposed { style.underline() } else { style });
            line.push(if is_plain { "" } else { &room }, style);
        }
        line
    }

    /// The walls between a row and the one below, if there are any.
    fn walls_below(&self, y: i32, columns: &Range<i32>) -> Option<Line> {
        let grid = self.picture.state().grid();
        let is_walled = |x| self.is_walled(grid.at(x, y), grid.at(x, y - 1));
        columns.clone().find(|&x| is_walled(x))?;
        let mut line = Line::plain(&" ".repeat(self.margin));
        for x in columns.clone() {
            let stroke = if !is_walled(x) {
                " "
            } else if self.screen.is_ascii {
                "-"
            } else {
                "━"
            };
            let style = if grid.at(x, y).or(grid.at(x, y - 1)).is_some() {
                self.screen.ink(Rgb(0, 0, 0), self.picture.paper)
            } else {
                Style::new()
            };
            line.push(&stroke.repeat(self.widths[x as usize] + 1), style);
        }
        Some(line)
    }

    fn letters(&self, columns: &Range<i32>) -> Line {
        let letter = |x: i32| match (Grid::column_name(x), self.widths[x as usize]) {
            (name, width) if self.screen.colors == Colors::None => format!(" {name:>width$}"),
            (name, width) => format!(" {name:<width$}"),
        };
        Line::default().with(
            &format!("{}{}", " ".repeat(self.margin), columns.clone().map(letter).collect::<String>()),
            Style::new().dimmed(),
        )
    }
}

impl Picture<'_> {
    /// The board with its panel beside or below it, without the headline.
    pub fn draw(&self, screen: &Screen, camera: &mut Camera) -> String {
        let grid = self.state().grid();
        let margin = (grid.height + grid.first_row - 1).to_string().len() + 1;
        let mut painter = Painter { picture: self, screen, initials: self.initials(), margin, widths: Vec::new() };
        painter.measure();
        let whole = margin + 1 + painter.widths.iter().map(|width| width + 1).sum::<usize>();
        let widest = painter.widths.iter().copied().max().unwrap_or(1) + 1;
        let across = if whole <= screen.columns {
            grid.width
        } else {
            (screen.columns.saturating_sub(margin + 1) / widest).clamp(1, grid.width as usize) as i32
        };
        let room = screen
            .text_width()
            .max(screen.columns.min(120) * usize::from(screen.columns != Screen::UNBOUNDED.columns))
            .saturating_sub(whole + 2);
        let is_beside = room >= NARROWEST_PANEL;
        let mut panel = self.panel(screen, if is_beside { room } else { screen.text_width() });
        let lines_left = screen.rows.saturating_sub(OTHER_LINES + if is_beside { 0 } else { panel.len() });
        let is_whole = across == grid.width && grid.height as usize <= lines_left + 1;
        let down = if is_whole {
            grid.height
        } else {
            (lines_left.saturating_sub(1).max(screen.rows / 2).max(1) as i32).min(grid.height)
        };
        let (columns, rows) = camera.frame(self, (across, down));

        let mut lines = Vec::new();
        for y in rows.clone().rev() {
            lines.push(painter.row(y, &columns));
            lines.extend(painter.walls_below(y, &columns));
        }
        lines.push(painter.letters(&columns));
        if is_beside {
            lines.resize(lines.len().max(panel.len()), Line::default());
            for (line, beside) in lines.iter_mut().zip(panel.drain(..)) {
                line.pad_to(whole + 2);
                line.append(&beside);
            }
        }
        if (across, down) != (grid.width, grid.height) {
            let corner = |x, y| format!("{}{}", Grid::column_name(x), y + grid.first_row);
            let part = format!(
                "{}-{} of {}×{}",
                corner(columns.start, rows.start),
                corner(columns.end - 1, rows.end - 1),
                grid.width,
                grid.height
            );
            let note = wrap(
                "",
                &screen.spell(&format!("showing {part}; see `pan`, `show CELL` and `overview`")),
                screen.text_width(),
            );
            lines.extend(note.lines().map(|line| Line::default().with(line, Style::new().dimmed())));
        }
        text::join(lines.iter().chain(&panel).map(|line| line.paint(screen)), "\n")
    }

    pub fn draw_headline(&self, screen: &Screen) -> String {
        let headline = wrap("", &screen.spell(&self.headline()), screen.text_width());
        text::join(headline.lines().map(|line| Line::default().with(line, Style::new().bold()).paint(screen)), "\n")
    }
}
