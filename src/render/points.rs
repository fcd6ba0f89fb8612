//! A board of points, as lines for a terminal. Each point has its name above it, and its links are drawn.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::Screen;
use super::lettering::{Alphabet, Lettering};
use super::line::{Line, flow};
use super::painter::{ON_A_MARK, brackets};
use super::paints::Paints;
use crate::base::text;
use crate::board::{Cell, Points};
use crate::picture::palette::BLACK;
use crate::picture::{Picture, Shade, Tile, widths};
use crate::state::EdgeSort;

/// A line for the points, and one for their names.
const LINES_PER_PITCH: f64 = 2.0;
/// With fewer columns between two points, a board looks squeezed.
const LEAST_PITCH: usize = 4;

const BRACKETS: usize = 2;
/// A point with so many pitches to the next in its row has room for whatever is on it.
const FAR_APART: f64 = 4.0;

/// A column and a line of the drawing.
type Place = (usize, usize);

pub struct Plotter<'a> {
    picture: &'a Picture,
    points: &'a Points,
    screen: &'a Screen,
    paints: Option<&'a Paints>,
    alphabet: Alphabet,
}

impl<'a> Plotter<'a> {
    pub fn new(picture: &'a Picture, points: &'a Points, screen: &'a Screen, paints: Option<&'a Paints>) -> Self {
        Self { picture, points, screen, paints, alphabet: Alphabet::new(picture, paints.is_some(), screen.is_ascii) }
    }

    /// The board to scale or, if that is too large, with its gaps narrowed. One that is still too wide is a list.
    pub fn lines(&self) -> Vec<Line> {
        let needs: Vec<usize> = self.points.cells().map(|cell| self.columns_for(cell)).collect();
        let pitch = self.pitch(&needs);
        let size = |places: &[Place]| {
            let columns = places.iter().zip(&needs).map(|(place, need)| place.0 + pitch.max(*need)).max().unwrap_or(0);
            (columns, places.iter().map(|place| place.1 + 1).max().unwrap_or(0))
        };
        // A terminal does not spread stacks out, and so needs little of the room that has been left for that.
        let widest_gap = if self.picture.schema().look.spread.is_some() { 2.0 } else { f64::INFINITY };
        let mut places = self.places(pitch, widest_gap);
        if size(&places).0 > self.screen.columns || size(&places).1 + 2 > self.screen.rows {
            places = self.places(pitch, 1.0);
        }
        match size(&places) {
            (columns, lines) if columns <= self.screen.columns => self.drawing(&places, columns, lines),
            _ => self.list(),
        }
    }

    fn columns_for(&self, cell: Cell) -> usize {
        BRACKETS + self.alphabet.write(&self.tile(cell)).width().max(self.points.name(cell).width())
    }

    /// The columns from one point to the next. It goes by what the rules may put there, so that the board keeps its shape.
    fn pitch(&self, needs: &[usize]) -> usize {
        let schema = self.picture.schema();
        let symbols = schema.kinds.iter().map(|kind| widths(kind, self.screen.is_ascii).1).max().unwrap_or(1);
        let expected = BRACKETS + usize::from(self.paints.is_none()) + symbols + usize::from(schema.has_stacks);
        let is_crowded = |&cell: &Cell| {
            let (right, down) = self.points.laid_out(cell);
            let mut others = self.points.cells().map(|other| self.points.laid_out(other));
            others.any(|other| other.0 > right && (other.1 - down).abs() < 1.0 && other.0 - right < FAR_APART)
        };
        self.points
            .cells()
            .filter(is_crowded)
            .map(|cell| needs[cell.index()])
            .fold(expected.max(LEAST_PITCH), usize::max)
    }

    fn places(&self, pitch: usize, widest_gap: f64) -> Vec<Place> {
        let (rights, downs): (Vec<f64>, Vec<f64>) = self.points.cells().map(|cell| self.points.laid_out(cell)).unzip();
        let columns =
            narrowed(&rights, widest_gap).into_iter().map(|right| 1 + (right * pitch as f64).round() as usize);
        let lines = narrowed(&downs, widest_gap).into_iter().map(|down| 1 + (down * LINES_PER_PITCH).round() as usize);
        columns.zip(lines).collect()
    }

    fn tile(&self, cell: Cell) -> Tile {
        let tile = Tile::of(self.picture, cell, self.screen.is_ascii);
        if !tile.has_piece && matches!(&*tile.symbol, "·" | ".") { Tile { symbol: "+".into(), ..tile } } else { tile }
    }

    fn plain_style(&self) -> Style {
        self.paints.map_or(Style::new(), |paints| paints.style(BLACK, Shade::Plain))
    }

    /// What is on a point, and whether that begins with a bracket.
    fn content(&self, cell: Cell) -> (Line, bool) {
        let tile = self.tile(cell);
        let Lettering { face, bars } = self.alphabet.write(&tile);
        let Some(paints) = self.paints else {
            let [before, after] = tile.cue.map_or(["", if tile.covers_mark { ON_A_MARK } else { "" }], brackets);
            let bars: String = bars.iter().map(|(bar, _)| bar).collect();
            return (Line::plain(&format!("{before}{face}{bars}{after}")), tile.cue.is_some());
        };
        let shade = tile.cue.map_or(tile.shade, Shade::Cue);
        let style = if tile.has_piece { paints.piece_style(tile.ink, shade) } else { paints.style(tile.ink, shade) };
        let mut line = Line::default().with(&face, if tile.is_exposed { style.underline() } else { style });
        for (bar, ink) in bars {
            line.push(&bar.to_string(), paints.style(ink, shade));
        }
        (line, false)
    }

    fn drawing(&self, places: &[Place], columns: usize, lines: usize) -> Vec<Line> {
        let mut strokes = vec![vec![' '; columns]; lines];
        for (a, b) in self.picture.seen().edges(EdgeSort::Link) {
            self.draw_link(&mut strokes, places[a.index()], places[b.index()]);
        }
        let mut words = vec![Vec::new(); lines];
        for (cell, &(column, line)) in self.points.cells().zip(places) {
            let (content, has_bracket) = self.content(cell);
            let name = Line::default().with(self.points.name(cell), self.plain_style().dimmed());
            words[line].push((column - usize::from(has_bracket), content));
            // A link may run straight up from the point.
            words[line - 1].push((column + 1, name));
        }
        let drawn = strokes.iter().zip(words).map(|(strokes, words)| self.words_over(strokes, words));
        drawn.collect()
    }

    fn draw_link(&self, strokes: &mut [Vec<char>], a: Place, b: Place) {
        let across = b.0 as f64 - a.0 as f64;
        let down = b.1 as f64 - a.1 as f64;
        let [flat, upright, falling, rising] =
            if self.screen.is_ascii { ['-', '|', '\\', '/'] } else { ['─', '│', '╲', '╱'] };
        let (stroke, steps) = match (a.0.abs_diff(b.0), a.1.abs_diff(b.1)) {
            (0, lines) => (upright, lines),
            (columns, 0 | 1) => (flat, columns),
            (_, lines) => (if across * down > 0.0 { falling } else { rising }, lines),
        };
        for step in 1..steps {
            let share = step as f64 / steps as f64;
            let column = (a.0 as f64 + share * across).round() as usize;
            let line = (a.1 as f64 + share * down).round() as usize;
            let here = &mut strokes[line][column];
            *here =
                if [*here, stroke] == [falling, rising] || [*here, stroke] == [rising, falling] { 'X' } else { stroke };
        }
    }

    /// One line of the drawing. Each word comes with its column.
    fn words_over(&self, strokes: &[char], mut words: Vec<(usize, Line)>) -> Line {
        let between = |from: usize, to: usize| strokes.iter().take(to).skip(from).collect::<String>();
        let mut line = Line::default();
        words.sort_by_key(|(column, _)| *column);
        for (column, word) in words {
            line.push(&between(line.width(), column), self.plain_style());
            line.append(&word);
        }
        line.push(&between(line.width(), strokes.len()), self.plain_style());
        line
    }

    fn list(&self) -> Vec<Line> {
        let entry = |cell: Cell| {
            let links = text::join(self.picture.seen().links_from(cell).map(|other| self.points.name(other)), " ");
            let mut line = Line::plain(&format!("{} ", self.points.name(cell)));
            line.append(&self.content(cell).0);
            if links.is_empty() { line } else { line.with(&format!(" ({links})"), Style::new().dimmed()) }
        };
        flow(&self.points.cells().map(entry).collect::<Vec<_>>(), self.screen.text_width(), "   ")
    }
}

/// Some coordinates, with each gap between one and the next made no wider than this.
fn narrowed(coordinates: &[f64], widest_gap: f64) -> Vec<f64> {
    let mut sorted = coordinates.to_vec();
    sorted.sort_by(f64::total_cmp);
    let gaps_below = |coordinate: f64| sorted.windows(2).take_while(move |pair| pair[1] <= coordinate);
    let narrow = |&coordinate: &f64| gaps_below(coordinate).map(|pair| (pair[1] - pair[0]).min(widest_gap)).sum();
    coordinates.iter().map(narrow).collect()
}
