//! A position as an SVG picture.

use maud::{Markup, html};

use super::legend::Key;
use super::markup::legible;
use super::svg_cards::{self, ROW_HEIGHT, ROW_WIDTH};
use super::svg_parts::{Easel, LINE_INK, POINT_RADIUS, backdrop};
use super::{Picture, Tile, legend, lines};
use crate::base::{FileKind, Syntax, text};
use crate::board::{Bounds, CELL_SIDE, Canvas, Frame, Point};

pub const PICTURE: FileKind = FileKind { noun: "a picture of a game", syntax: Syntax::Markup };

const LINE_HEIGHT: i32 = 20;
const LETTER_WIDTH: usize = 8;
const NARROWEST: i32 = 480;

/// The board, with its captions and the cards below it.
pub fn picture(picture: &Picture) -> String {
    let canvas = Canvas(picture.grid());
    let frame = canvas.frame(picture.shown.bounds);
    let width = frame.width.max(NARROWEST);
    let wrapped = |caption: &String| text::wrap("", caption, (width - CELL_SIDE) as usize / LETTER_WIDTH);
    let legend = legend_line(&legend::keys(picture, false));
    let captions: Vec<String> = captions(picture).iter().chain([&legend]).map(wrapped).collect();
    let lines: Vec<&str> = captions.iter().flat_map(|caption| caption.lines()).collect();
    let middle_of_line = |line: usize| frame.corner.y + frame.height + LINE_HEIGHT * line as i32 + LINE_HEIGHT / 2;
    let mut easel = Easel::default();
    let piles = 0..picture.schema().piles.len();
    let rows: Vec<Markup> = piles.filter_map(|pile| svg_cards::row(&mut easel, picture, pile)).collect();
    let top_of_row = |row: usize| middle_of_line(lines.len()) + ROW_HEIGHT * row as i32;
    let board = board(&mut easel, picture);
    let content = html! {
        (board)
        (labels(canvas, picture.shown.bounds))
        @for (number, line) in lines.iter().enumerate() {
            text x=(frame.corner.x + CELL_SIDE) y=(middle_of_line(number)) font-size="14" text-anchor="start" { (legible(line)) } "\n"
        }
        @for (number, row) in rows.iter().enumerate() {
            g transform={ "translate(" (frame.corner.x + CELL_SIDE) " " (top_of_row(number)) ")" } { (row) } "\n"
        }
        (easel.definitions())
    };
    document(Frame { width, height: top_of_row(rows.len()) - frame.corner.y, ..frame }, content).into_string() + "\n"
}

/// The board alone or, in a game that has none, the cards that can be seen.
pub fn thumbnail(picture: &Picture) -> String {
    let mut easel = Easel::default();
    if !picture.grid().is_absent() {
        let frame = Canvas(picture.grid()).field(picture.shown.bounds);
        let board = board(&mut easel, picture);
        return document(frame, html! { (board) (easel.definitions()) }).into_string();
    }
    let piles = 0..picture.schema().piles.len();
    let rows: Vec<Markup> = piles.filter_map(|pile| svg_cards::row(&mut easel, picture, pile)).collect();
    let frame = Frame { corner: Point { x: 0, y: 0 }, width: ROW_WIDTH, height: ROW_HEIGHT * rows.len() as i32 };
    let content = html! {
        @for (row, number) in rows.iter().zip(0..) { g transform={ "translate(0 " (ROW_HEIGHT * number) ")" } { (row) } }
        (easel.definitions())
    };
    document(frame, content).into_string()
}

/// The cells and all that is on them.
pub(super) fn board(easel: &mut Easel, picture: &Picture) -> Markup {
    html! {
        (backdrop(picture, picture.shown.bounds))
        @for cell in picture.shown.cells.iter() {
            (easel.tile(picture, cell, &Tile::of(picture, cell, false))) "\n"
        }
        (edges(picture))
    }
}

pub(super) fn document(Frame { corner, width, height }: Frame, content: Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ (corner.x) " " (corner.y) " " (width) " " (height) }
            font-family="sans-serif" text-anchor="middle" dominant-baseline="central"
        {
            rect x=(corner.x) y=(corner.y) width="100%" height="100%" fill="white" {}
            (content)
        }
    }
}

/// The row numbers and column letters, or the points' names.
pub(super) fn labels(canvas: Canvas, bounds: Bounds) -> Markup {
    // The names of points stand on the backdrop, where links may cross them.
    let halo = canvas.0.points().map(|_| "white");
    let ink = if halo.is_some() { "black" } else { "#555" };
    html! {
        @for (Point { x, y }, label) in canvas.labels(bounds) {
            text x=(x) y=(y) font-size="13" fill=(ink) stroke=[halo] stroke-width=[halo.map(|_| 3)]
                paint-order=[halo.map(|_| "stroke")] { (legible(&label)) }
        }
    }
}

/// The walls and the links.
pub(super) fn edges(picture: &Picture) -> Markup {
    let canvas = Canvas(picture.grid());
    html! {
        @for (start, end) in lines::walls(picture) {
            line x1=(start.x) y1=(start.y) x2=(end.x) y2=(end.y) stroke="black" stroke-width="4" {}
        }
        @for (a, b) in lines::links(picture) {
            @let (a, b) = (canvas.centre(a), canvas.centre(b));
            @let (start, end) = (a.towards(b, POINT_RADIUS), b.towards(a, POINT_RADIUS));
            line x1=(start.x) y1=(start.y) x2=(end.x) y2=(end.y) stroke=(LINE_INK) stroke-width="3"
                stroke-opacity=[(!picture.is_diagram).then_some("0.5")] {}
        }
    }
}

/// The headline and the notes, a line each.
pub(super) fn captions(picture: &Picture) -> Vec<String> {
    let notes = legend::notes(picture).into_iter().map(|(label, note)| label + &note);
    [picture.headline()].into_iter().chain(notes).collect()
}

pub(super) fn legend_line(keys: &[Key]) -> String {
    text::join(keys.iter().map(|key| format!("{}\u{a0}{}", key.symbol, key.meaning)), ",  ")
}
