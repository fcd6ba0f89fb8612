//! The board on a terminal, or as much of it as fits.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::line::{Line, paint_all};
use super::{Camera, Colors, Screen, panel};
use crate::base::text::wrap;
use crate::board::{Cell, Extent, Tiling, Window, column_name};
use crate::picture::palette::BLACK;
use crate::picture::{Picture, Tile};
use crate::state::EdgeSort;
use crate::table::reply::Aim;

const NARROWEST_PANEL: usize = 26;
const WIDEST_WITH_PANEL: usize = 120;
const GAP_BEFORE_PANEL: usize = 2;
/// Lines kept for the column letters, the headline, one event and the prompt.
const OTHER_LINES: usize = 4;

/// The board with its panel beside or below it, without the headline.
pub fn paint(picture: &Picture, screen: &Screen, camera: &mut Camera, aim: Aim) -> String {
    if picture.grid().is_absent() {
        return paint_all(&panel::lines(picture, screen, screen.text_width()), screen);
    }
    let painter = Painter::new(picture, screen);
    let room_beside = painter.room_beside();
    let panel = panel::lines(picture, screen, room_beside.unwrap_or(screen.text_width()));
    let (beside, below) = if room_beside.is_some() { (panel, Vec::new()) } else { (Vec::new(), panel) };
    let size = painter.size_that_fits(below.len());
    match aim {
        Aim::AsBefore => {}
        Aim::At(cell) => camera.aim(picture.grid().spot(cell), picture),
        Aim::Pan(way, cells) => camera.pan(picture, size, way, cells),
    }
    let window = camera.frame(picture, size);

    let mut lines = painter.lines(&window);
    lines.resize(lines.len().max(beside.len()), Line::default());
    for (line, beside) in lines.iter_mut().zip(&beside) {
        line.pad_to(painter.whole_width() + GAP_BEFORE_PANEL);
        line.append(beside);
    }
    if size != picture.grid().extent() {
        lines.extend(painter.note_on_part(&window));
    }
    paint_all(lines.iter().chain(&below), screen)
}

pub fn headline(picture: &Picture, screen: &Screen) -> String {
    let headline = wrap("", &screen.spell(&picture.headline()), screen.text_width());
    let lines: Vec<Line> = headline.lines().map(|line| Line::default().with(line, Style::new().bold())).collect();
    paint_all(&lines, screen)
}

struct Painter<'a> {
    picture: &'a Picture,
    screen: &'a Screen,
    /// Without colour, seats are told apart by their initials, and the last move is put in brackets.
    is_plain: bool,
    is_hex: bool,
    initials: Vec<char>,
    /// The room for the row numbers.
    margin: usize,
    /// Of each column, without the gap before it.
    widths: Vec<usize>,
}

impl<'a> Painter<'a> {
    fn new(picture: &'a Picture, screen: &'a Screen) -> Self {
        let mut painter = Self {
            picture,
            screen,
            is_plain: screen.colors == Colors::None,
            is_hex: picture.grid().tiling() == Tiling::Hex,
            initials: picture.initials(),
            margin: picture.grid().top_row_number().to_string().len() + 1,
            widths: Vec::new(),
        };
        painter.widths = painter.measure_columns();
        painter
    }

    fn tile(&self, cell: Cell) -> Tile {
        let tile = Tile::of(self.picture, cell, self.screen.is_ascii);
        if self.is_hex && !tile.has_piece && tile.symbol == "·" { Tile { symbol: "⬡".into(), ..tile } } else { tile }
    }

    fn text(&self, tile: &Tile) -> String {
        match tile.seats.iter().next().filter(|_| self.is_plain) {
            None => tile.symbol.clone(),
            Some(only) if tile.seats.len() == 1 => format!("{}{}", self.initials[only.index()], tile.symbol),
            Some(_) => format!("*{}", tile.symbol),
        }
    }

    /// Columns are equally wide if the screen has room for that.
    fn measure_columns(&self) -> Vec<usize> {
        let (state, grid) = (self.picture.state(), self.picture.grid());
        let least = 1 + usize::from(self.is_plain);
        let mut widths: Vec<usize> =
            (0..grid.extent().columns).map(|column| column_name(column).len().max(least)).collect();
        let is_notable = |&cell: &Cell| state.terrain(cell) != 0 || state.pieces.at(cell).is_some();
        for cell in grid.cells().iter().filter(is_notable).chain(self.picture.seen().marks().map(|key| key.cell)) {
            let width = &mut widths[grid.spot(cell).column as usize];
            *width = self.text(&self.tile(cell)).width().max(*width);
        }
        // A tall board is kept narrow, so that the panel goes beside it and leaves it the lines.
        let is_tall = grid.extent().rows as usize + 2 * OTHER_LINES > self.screen.rows;
        let needed = widths.iter().copied().max().unwrap_or(1);
        let widest = needed.max(if is_tall { 1 } else { 2 });
        let fits = |width: usize| self.margin + 1 + (width + 1) * widths.len() <= self.screen.columns;
        if self.is_hex {
            // With its gap a cell must have an even width, so that a row can lean by half of it.
            let is_roomy = self.leaning_width(widest | 1, grid.extent()) <= self.screen.columns;
            return vec![if is_roomy { widest | 1 } else { needed | 1 }; widths.len()];
        }
        if fits(widest) || !fits(widths.iter().sum::<usize>() / widths.len()) {
            widths.fill(widest);
        }
        widths
    }

    fn width_of(&self, column: i32) -> usize {
        self.widths[column as usize]
    }

    /// The room that so many hexagons take, each of that width.
    fn leaning_width(&self, width: usize, size: Extent) -> usize {
        self.margin + 1 + (width + 1) * (2 * size.columns + size.rows - 1) as usize / 2
    }

    fn whole_width(&self) -> usize {
        if self.is_hex {
            return self.leaning_width(self.width_of(0), self.picture.grid().extent());
        }
        self.margin + 1 + self.widths.iter().map(|width| width + 1).sum::<usize>()
    }

    /// The spaces before a row of hexagons.
    fn indent(&self, window: &Window, row: i32) -> String {
        " ".repeat(window.lean(row) * (self.width_of(0) + 1) / 2)
    }

    /// The width for a panel beside the board, if there is enough.
    fn room_beside(&self) -> Option<usize> {
        let is_bounded = self.screen.columns != Screen::UNBOUNDED.columns;
        let usable = if is_bounded { self.screen.columns.min(WIDEST_WITH_PANEL) } else { 0 };
        let room = usable.max(self.screen.text_width()).saturating_sub(self.whole_width() + GAP_BEFORE_PANEL);
        (room >= NARROWEST_PANEL).then_some(room)
    }

    /// How much of the board can be shown above that many lines of panel.
    fn size_that_fits(&self, panel_lines: usize) -> Extent {
        let (whole, screen) = (self.picture.grid().extent(), self.screen);
        let widest = self.widths.iter().copied().max().unwrap_or(1) + 1;
        let columns = if self.whole_width() <= screen.columns {
            whole.columns
        } else {
            (screen.columns.saturating_sub(self.margin + 1) / widest).clamp(1, whole.columns as usize) as i32
        };
        let lines_left = screen.rows.saturating_sub(OTHER_LINES + panel_lines);
        if columns == whole.columns && whole.rows as usize <= lines_left + 1 {
            return whole;
        }
        let rows = lines_left.saturating_sub(1).max(screen.rows / 2).max(1) as i32;
        let size = Extent { columns, rows: rows.min(whole.rows) };
        if self.is_hex { self.narrowed_for_lean(size) } else { size }
    }

    /// Gives up columns, and rows too if there would be few of those, until leaning rows fit the screen.
    fn narrowed_for_lean(&self, mut size: Extent) -> Extent {
        while self.leaning_width(self.width_of(0), size) > self.screen.columns && size != Extent::square(1) {
            if size.columns >= size.rows { size.columns -= 1 } else { size.rows -= 1 }
        }
        size
    }

    fn lines(&self, window: &Window) -> Vec<Line> {
        let mut lines = Vec::new();
        for row in window.rows_from_top() {
            lines.push(self.row(window, row));
            lines.extend(self.walls_under(window, row));
        }
        lines.push(self.letters(window));
        lines
    }

    fn row(&self, window: &Window, row: i32) -> Line {
        let number = format!("{:>1$} ", self.picture.grid().row_number(row), self.margin - 1);
        let (mut line, mut left) = (Line::dimmed(&(self.indent(window, row) + &number)), None);
        for (column, cell) in window.row(row) {
            let gap = self.gap(window, left, cell);
            match cell {
                Some(cell) => self.push_tile(&mut line, gap, &self.tile(cell), self.width_of(column)),
                None => line.push(&format!("{gap}{}", " ".repeat(self.width_of(column))), Style::new()),
            }
            left = cell;
        }
        line.push(self.gap(window, left, None), Style::new());
        line
    }

    /// What stands between two cells of a row: a wall, a bracket round the last move, or a space.
    fn gap(&self, window: &Window, left: Option<Cell>, right: Option<Cell>) -> &'static str {
        // At the end of a row, the other cell may be over an edge that wraps.
        let (before, after) = (
            right.and_then(|cell| window.left_and_right(cell)[0]),
            left.and_then(|cell| window.left_and_right(cell)[1]),
        );
        if self.is_walled(left.or(before), right.or(after)) {
            return if self.screen.is_ascii { "|" } else { "┃" };
        }
        let is_last = |cell: Option<Cell>| self.is_plain && cell.is_some_and(|cell| self.picture.last.contains(&cell));
        match (is_last(left), is_last(right)) {
            (true, true) => ",",
            (true, false) => "]",
            (false, true) => "[",
            (false, false) => " ",
        }
    }

    fn push_tile(&self, line: &mut Line, gap: &str, tile: &Tile, width: usize) {
        let (text, style) = (self.text(tile), self.screen.ink(tile.ink, tile.paper));
        let style = if tile.has_piece { style.bold() } else { style };
        let room = " ".repeat(width.saturating_sub(text.width()));
        let (before, after) = room.split_at(if self.is_plain {
            room.len()
        } else if self.is_hex {
            room.len() / 2
        } else {
            0
        });
        line.push(gap, self.screen.ink(BLACK, tile.paper));
        line.push(before, style);
        line.push(&text, if tile.is_exposed { style.underline() } else { style });
        line.push(after, style);
    }

    fn is_walled(&self, a: Option<Cell>, b: Option<Cell>) -> bool {
        a.zip(b).is_some_and(|(a, b)| self.picture.seen().sees_edge(EdgeSort::Wall, a, b))
    }

    /// The walls between a row and the one below, if there are any.
    fn walls_under(&self, window: &Window, row: i32) -> Option<Line> {
        let walls = |cell: Option<Cell>| {
            cell.map_or([false; 2], |above| window.under(above).map(|below| self.is_walled(cell, below)))
        };
        if !window.row(row).any(|(_, cell)| walls(cell).contains(&true)) {
            return None;
        }
        let strokes = match (self.is_hex, self.screen.is_ascii) {
            (true, true) => ["\\", "/"],
            (true, false) => ["╲", "╱"],
            (false, true) => ["-"; 2],
            (false, false) => ["━"; 2],
        };
        let mut line = Line::plain(&(self.indent(window, row) + &" ".repeat(self.margin)));
        for ((column, above), (_, below)) in window.row(row).zip(window.row(row - 1)) {
            let [left, right] = [0, 1].map(|half| if walls(above)[half] { strokes[half] } else { " " });
            let width = self.width_of(column);
            let stroke = match self.is_hex {
                true if width > 1 => format!(" {left}{}{right}", " ".repeat(width - 2)),
                true => format!("{left}{right}"),
                false => left.repeat(width + 1),
            };
            let is_on_board = above.or(below).is_some();
            line.push(&stroke, if is_on_board { self.screen.ink(BLACK, self.picture.paper) } else { Style::new() });
        }
        Some(line)
    }

    fn letters(&self, window: &Window) -> Line {
        let letter = |column: i32| {
            let (name, width) = (column_name(column), self.width_of(column));
            match (self.is_plain, self.is_hex) {
                (true, _) => format!(" {name:>width$}"),
                (false, true) => format!(" {name:^width$}"),
                (false, false) => format!(" {name:<width$}"),
            }
        };
        // Columns of hexagons lean, so their letters stand where a further row would.
        let margin = self.margin - if self.is_hex { self.width_of(0).div_ceil(2).min(self.margin) } else { 0 };
        Line::dimmed(&format!("{}{}", " ".repeat(margin), window.columns().map(letter).collect::<String>()))
    }

    fn note_on_part(&self, window: &Window) -> Vec<Line> {
        let (grid, (low, high)) = (self.picture.grid(), window.corners());
        let Extent { columns, rows } = grid.extent();
        let part = format!("{}-{} of {columns}×{rows}", grid.spot_name(low), grid.spot_name(high));
        let note = self.screen.spell(&format!("showing {part}; see `pan`, `show CELL` and `overview`"));
        wrap("", &note, self.screen.text_width()).lines().map(Line::dimmed).collect()
    }
}
