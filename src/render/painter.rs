//! A window on the board, as lines for a terminal. Every column is as wide as the next, so that diagonals are straight.

use std::collections::BTreeSet;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::Screen;
use super::lettering::{Alphabet, Lettering};
use super::line::Line;
use super::paints::Paints;
use crate::board::{Cell, Extent, Tiling, Window};
use crate::picture::palette::BLACK;
use crate::picture::{Cue, Picture, Shade, Tile, symbol, widths};
use crate::state::{EdgeSort, SeatSet};

/// Its height, and two bars.
const ROOM_FOR_A_STACK: usize = 3;

/// Without colour, what follows a piece that stands on a mark.
pub const ON_A_MARK: &str = "_";

/// Without colour, what stands before and after a cell that has a cue.
pub fn brackets(cue: Cue) -> [&'static str; 2] {
    match cue {
        Cue::Recent => ["[", "]"],
        Cue::Winning => ["(", ")"],
    }
}

#[derive(Clone)]
pub struct Painter<'a> {
    picture: &'a Picture,
    is_ascii: bool,
    /// Without them, seats are told apart by their initials, and cues are brackets.
    paints: Option<&'a Paints>,
    is_hex: bool,
    alphabet: Alphabet,
    /// The room for the row numbers.
    margin: usize,
    /// Of a cell, without the gap before it.
    width: usize,
}

impl<'a> Painter<'a> {
    /// One whose cells are as narrow as they can be, and one whose cells have room to spare.
    ///
    /// They go by what the rules may put on the board, so that it keeps its shape during play. In a narrow cell the
    /// value that a piece `shows` may take the gap after it.
    pub fn narrow_and_roomy(picture: &'a Picture, screen: &Screen, paints: Option<&'a Paints>) -> [Self; 2] {
        let schema = picture.schema();
        let is_ascii = screen.is_ascii;
        let painter = Self {
            picture,
            is_ascii,
            paints,
            is_hex: picture.grid().tiling() == Tiling::Hex,
            alphabet: Alphabet::new(picture, paints.is_some(), is_ascii),
            margin: picture.grid().top_row_number().to_string().len() + 1,
            width: 0,
        };
        let looks =
            schema.marks.iter().map(|mark| &mark.look).chain(schema.terrains.iter().map(|terrain| &terrain.look));
        let others = looks.map(|look| symbol(look, is_ascii).width()).map(|width| (width, width));
        let kinds = schema.kinds.iter().map(|kind| widths(kind, is_ascii));
        let (bare, expected) = kinds.chain(others).fold((1, 1), |most, own| (own.0.max(most.0), own.1.max(most.1)));
        let initial = usize::from(paints.is_none());
        let without_initial = |tile: Tile| painter.alphabet.write(&Tile { seats: SeatSet::NONE, ..tile }).width();
        let present = picture.state().pieces.occupied().iter().map(|cell| without_initial(painter.tile(cell)));
        let full = present.fold(expected + if schema.has_stacks { ROOM_FOR_A_STACK } else { 0 }, usize::max);
        // With its gap a hexagon must have an even width, so that a row can lean by half of it.
        let with_width = |width: usize| Self { width: width | usize::from(painter.is_hex), ..painter.clone() };
        [with_width(initial + bare.max(full - 1)), with_width((initial + full).max(2))]
    }

    /// The room that so many cells take across the screen.
    pub fn width_of(&self, size: Extent) -> usize {
        let halves = 2 * size.columns + if self.is_hex { size.rows - 1 } else { 0 };
        self.margin + 1 + (self.width + 1) * halves as usize / 2
    }

    /// The lines that the whole board takes, with its walls and its letters.
    pub fn whole_height(&self) -> usize {
        let grid = self.picture.grid();
        let rows = self.picture.seen().edges(EdgeSort::Wall).map(|(a, b)| (grid.spot(a).row, grid.spot(b).row));
        let walled: BTreeSet<_> = rows.filter(|(a, b)| a != b).collect();
        self.picture.shown.bounds.extent.rows as usize + walled.len() + self.lines_of_letters()
    }

    /// The most of the board that has room in so many columns and lines, if it has no walls between its rows.
    pub fn size_within(&self, columns: usize, lines: usize) -> Extent {
        let whole = self.picture.shown.bounds.extent;
        let rows = (lines.saturating_sub(self.lines_of_letters()) as i32).clamp(1, whole.rows);
        let mut size = Extent { rows, ..whole };
        // Rows of hexagons lean, so fewer of those save room too.
        while self.width_of(size) > columns && size.columns > 1 {
            if self.is_hex && size.rows > size.columns { size.rows -= 1 } else { size.columns -= 1 }
        }
        size
    }

    pub fn lines(&self, window: &Window) -> Vec<Line> {
        let mut lines = Vec::new();
        for row in window.rows_from_top() {
            lines.push(self.row(window, row));
            lines.extend(self.walls_under(window, row));
        }
        lines.extend((0..self.lines_of_letters()).map(|line| self.letters(window, line)));
        lines
    }

    fn tile(&self, cell: Cell) -> Tile {
        let tile = Tile::of(self.picture, cell, self.is_ascii);
        if self.is_hex && !tile.has_piece && tile.symbol == "·" { Tile { symbol: "⬡".into(), ..tile } } else { tile }
    }

    /// The style of what is no cell's own, such as a wall.
    fn style_on(&self, shade: Shade) -> Style {
        self.paints.map_or(Style::new(), |paints| paints.style(BLACK, shade))
    }

    /// The spaces before a row of hexagons.
    fn indent(&self, window: &Window, row: i32) -> String {
        " ".repeat(window.lean(row) * (self.width + 1) / 2)
    }

    fn row(&self, window: &Window, row: i32) -> Line {
        let number = format!("{:>1$} ", self.picture.grid().row_number(row), self.margin - 1);
        let mut line = Line::dimmed(&(self.indent(window, row) + &number));
        let mut left = None;
        for (_, cell) in window.row(row) {
            let right =
                cell.filter(|&cell| self.picture.shown.cells.contains(cell)).map(|cell| (cell, self.tile(cell)));
            let gap = self.gap(window, left.as_ref(), right.as_ref());
            match &right {
                Some((cell, tile)) => self.push_tile(&mut line, gap, tile, self.has_wall_after(window, *cell)),
                None => line.push(&format!("{gap}{}", " ".repeat(self.width)), Style::new()),
            }
            left = right;
        }
        line.push(self.gap(window, left.as_ref(), None), Style::new());
        line
    }

    fn has_wall_after(&self, window: &Window, cell: Cell) -> bool {
        self.is_walled(Some(cell), window.left_and_right(cell)[1])
    }

    /// What stands between two cells of a row: a wall, a bracket, a tie between the parts of a large piece, a space, or
    /// nothing if the first has taken the room.
    fn gap(&self, window: &Window, left: Option<&(Cell, Tile)>, right: Option<&(Cell, Tile)>) -> &'static str {
        // At the start of a row, the other cell may be over an edge that wraps.
        let has_wall = match (left, right) {
            (Some((cell, _)), _) => self.has_wall_after(window, *cell),
            (None, Some((cell, _))) => self.is_walled(window.left_and_right(*cell)[0], Some(*cell)),
            (None, None) => false,
        };
        let is_one_piece = left.zip(right).is_some_and(|((_, tile), (cell, _))| tile.joined.contains(cell));
        let brace = left.and_then(|(cell, tile)| self.brace(*cell, tile));
        let [left, right] = [left, right].map(|side| side.map(|(_, tile)| tile));
        match (left.and_then(|tile| tile.cue), right.and_then(|tile| tile.cue)) {
            _ if has_wall && self.is_ascii => "|",
            _ if has_wall => "┃",
            _ if left.is_some_and(|tile| self.alphabet.write(tile).width() > self.width) => "",
            _ if is_one_piece && self.is_ascii => "=",
            _ if is_one_piece => "═",
            _ if self.paints.is_some() => brace.unwrap_or(" "),
            (Some(first), Some(second)) if first == second => ",",
            (Some(cue @ Cue::Winning), _) | (Some(cue), None) => brackets(cue)[1],
            (_, Some(cue)) => brackets(cue)[0],
            (None, None) if left.is_some_and(|tile| tile.covers_mark) => ON_A_MARK,
            (None, None) => brace.unwrap_or(" "),
        }
    }

    /// What ties the rows of a large piece together, down its right side.
    fn brace(&self, cell: Cell, tile: &Tile) -> Option<&'static str> {
        let grid = self.picture.grid();
        let goes_on = |rows: i32| tile.joined.iter().any(|&other| grid.spot(other).row == grid.spot(cell).row + rows);
        let [top, middle, bottom] = if self.is_ascii { ["\\", ":", "/"] } else { ["╗", "║", "╝"] };
        match (goes_on(1), goes_on(-1)) {
            (false, true) => Some(top),
            (true, true) => Some(middle),
            (true, false) => Some(bottom),
            (false, false) => None,
        }
    }

    /// A cue's colour gives way to protection under the symbol itself, since that decides what may be done there.
    fn push_tile(&self, line: &mut Line, gap: &str, tile: &Tile, has_wall_after: bool) {
        let Lettering { face: mut text, mut bars } = self.alphabet.write(tile);
        if has_wall_after && text.width() + bars.len() > self.width && bars.pop().is_none() {
            text.pop();
        }
        let around = tile.cue.map_or(tile.shade, Shade::Cue);
        let under = if tile.is_protected() && tile.cue != Some(Cue::Winning) { tile.shade } else { around };
        let style = match self.paints {
            None => Style::new(),
            Some(paints) if tile.has_piece => paints.piece_style(tile.ink, under),
            Some(paints) => paints.style(tile.ink, under),
        };
        let room = " ".repeat(self.width.saturating_sub(text.width() + bars.len()));
        let (before, after) = room.split_at(match self.paints {
            None => room.len(),
            Some(_) if self.is_hex => room.len() / 2,
            Some(_) => 0,
        });
        line.push(&format!("{gap}{before}"), self.style_on(around));
        line.push(&text, if tile.is_exposed && self.paints.is_some() { style.underline() } else { style });
        for (bar, ink) in bars {
            line.push(&bar.to_string(), self.paints.map_or(Style::new(), |paints| paints.style(ink, under)));
        }
        line.push(after, self.style_on(around));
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
        let strokes = match (self.is_hex, self.is_ascii) {
            (true, true) => ["\\", "/"],
            (true, false) => ["╲", "╱"],
            (false, true) => ["-"; 2],
            (false, false) => ["━"; 2],
        };
        let mut line = Line::plain(&(self.indent(window, row) + &" ".repeat(self.margin)));
        for ((_, above), (_, below)) in window.row(row).zip(window.row(row - 1)) {
            let [left, right] = [0, 1].map(|half| if walls(above)[half] { strokes[half] } else { " " });
            let stroke = match self.is_hex {
                true if self.width > 1 => format!(" {left}{}{right}", " ".repeat(self.width - 2)),
                true => format!("{left}{right}"),
                false => left.repeat(self.width + 1),
            };
            let is_on_board = above.or(below).is_some();
            line.push(&stroke, if is_on_board { self.style_on(Shade::Plain) } else { Style::new() });
        }
        Some(line)
    }

    /// Names that are wider than a cell are written downwards.
    fn lines_of_letters(&self) -> usize {
        let longest = self.picture.grid().column_name(self.picture.shown.bounds.high().column).len();
        if longest > self.width { longest } else { 1 }
    }

    fn letters(&self, window: &Window, line: usize) -> Line {
        let width = self.width;
        let lines = self.lines_of_letters();
        let letter = |column: i32| {
            let name = format!("{:>lines$}", self.picture.grid().column_name(column));
            let part = if lines > 1 { &name[line..=line] } else { &name };
            match (self.paints, self.is_hex) {
                (None, _) => format!(" {part:>width$}"),
                (_, true) => format!(" {part:^width$}"),
                (_, false) => format!(" {part:<width$}"),
            }
        };
        // Columns of hexagons lean, so their letters stand where a further row would.
        let margin = self.margin - if self.is_hex { width.div_ceil(2).min(self.margin) } else { 0 };
        Line::dimmed(&format!("{}{}", " ".repeat(margin), window.columns().map(letter).collect::<String>()))
    }
}
