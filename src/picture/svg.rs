//! A position as an SVG picture.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::legend::Key;
use super::markup::{hex, legible};
use super::palette::{BLACK, WHITE, blend, is_pale};
use super::{Picture, Shade, Tile, legend, lines};
use crate::base::{FileKind, Syntax, text};
use crate::board::{Bounds, CELL_SIDE, Canvas, Cell, Frame, Point, Tiling};
use crate::state::Rgb;

pub const PICTURE: FileKind = FileKind { noun: "a picture of a game", syntax: Syntax::Markup };

const LINE_HEIGHT: i32 = 20;
const LETTER_WIDTH: usize = 8;
const NARROWEST: i32 = 480;
/// Lines stop this far from a cell's centre, so that they cross no piece at their ends.
const POINT_RADIUS: i32 = 14;
const STACK_HEIGHT: i32 = 36;
const THICKEST_LAYER: f64 = 6.0;
const LINE_INK: &str = "#222";

/// The board, with its captions below it.
pub fn picture(picture: &Picture) -> String {
    let canvas = Canvas(picture.grid());
    let frame = canvas.frame(picture.shown.bounds);
    let width = frame.width.max(NARROWEST);
    let wrapped = |caption: &String| text::wrap("", caption, (width - CELL_SIDE) as usize / LETTER_WIDTH);
    let legend = legend_line(&legend::keys(picture, false));
    let captions: Vec<String> = captions(picture).iter().chain([&legend]).map(wrapped).collect();
    let lines: Vec<&str> = captions.iter().flat_map(|caption| caption.lines()).collect();
    let middle_of_line = |line: usize| frame.corner.y + frame.height + LINE_HEIGHT * line as i32 + LINE_HEIGHT / 2;
    let content = html! {
        (backdrop(picture, frame))
        @for cell in picture.shown.cells.iter() {
            (tile(picture, cell, &Tile::of(picture, cell, false))) "\n"
        }
        (edges(picture))
        (labels(canvas, picture.shown.bounds))
        @for (number, line) in lines.iter().enumerate() {
            text x=(frame.corner.x + CELL_SIDE) y=(middle_of_line(number)) font-size="14" text-anchor="start" { (legible(line)) } "\n"
        }
    };
    document(Frame { width, height: middle_of_line(lines.len()) - frame.corner.y, ..frame }, content).into_string()
        + "\n"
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

/// What lies under the points of a diagram.
pub(super) fn backdrop(picture: &Picture, Frame { corner, width, height }: Frame) -> Markup {
    html! {
        @if picture.is_diagram {
            rect x=(corner.x) y=(corner.y) width=(width) height=(height) rx="8" fill=(hex(picture.paper)) {}
        }
    }
}

/// A cell's outline, filled.
fn ground(picture: &Picture, cell: Cell, paper: Rgb) -> Markup {
    let canvas = Canvas(picture.grid());
    let corners = canvas.corners(cell);
    let centre = canvas.centre(cell);
    let points = || text::join(corners.iter().map(|Point { x, y }| format!("{x},{y}")), " ");
    html! {
        @if picture.is_diagram {
            circle cx=(centre.x) cy=(centre.y) r=(POINT_RADIUS) fill=(hex(paper)) stroke=(LINE_INK) stroke-width="2" {}
        } @else if picture.grid().tiling() == Tiling::Hex {
            polygon points=(points()) fill=(hex(paper)) stroke="#0006" {}
        } @else {
            rect x=(corners[0].x) y=(corners[0].y) width=(CELL_SIDE) height=(CELL_SIDE) fill=(hex(paper)) stroke="#0003" {}
        }
    }
}

pub(super) fn tile(picture: &Picture, cell: Cell, tile: &Tile) -> Markup {
    let centre = Canvas(picture.grid()).centre(cell);
    let token_side = if picture.grid().tiling() == Tiling::Hex { 28 } else { 32 };
    // A piece that is shown as letters or digits stands on a token of its colour.
    let is_lettered = tile.symbol.chars().all(|letter| letter.is_alphanumeric() || "?!".contains(letter));
    let is_token = tile.has_piece && (is_lettered || !tile.joined.is_empty());
    let ink = match (is_token, is_pale(tile.ink)) {
        (false, _) => tile.ink,
        (true, true) => BLACK,
        (true, false) => WHITE,
    };
    let under = tile.shade.color(picture);
    let paper = tile.cue.map_or(under, |cue| blend(under, Shade::Cue(cue).color(picture), 75));
    let largest_font = if tile.has_piece && !is_token { 30 } else { 22 };
    let font_size = largest_font - 3 * tile.symbol.width().min(4);
    html! {
        (ground(picture, cell, paper))
        (bridges(picture, cell, tile, token_side))
        @if is_token {
            rect x=(centre.x - token_side / 2) y=(centre.y - token_side / 2) width=(token_side) height=(token_side)
                rx="7" fill=(hex(tile.ink))
                stroke=[tile.is_exposed.then_some("#ffd700")] stroke-width=[tile.is_exposed.then_some(3)] {}
        }
        @if tile.symbol != "·" {
            text x=(centre.x) y=(centre.y) font-size=(font_size) fill=(hex(ink)) { (legible(&tile.symbol)) }
        }
        (stack(centre, tile))
    }
}

/// What joins a large piece's token on one cell to its others.
fn bridges(picture: &Picture, cell: Cell, tile: &Tile, width: i32) -> Markup {
    let canvas = Canvas(picture.grid());
    let from = canvas.centre(cell);
    html! {
        @for to in tile.joined.iter().map(|&next| canvas.centre(next)) {
            line x1=(from.x) y1=(from.y) x2=((from.x + to.x) / 2) y2=((from.y + to.y) / 2) stroke=(hex(tile.ink))
                stroke-width=(width) {}
        }
    }
}

/// A stack seen from the side, to the left of its top piece, and its height.
fn stack(centre: Point, tile: &Tile) -> Markup {
    let inks: Vec<Rgb> = tile.under.iter().map(|layer| layer.ink).chain([tile.ink]).collect();
    let thickness = (f64::from(STACK_HEIGHT) / inks.len() as f64).min(THICKEST_LAYER);
    let top_of = |level: usize| f64::from(centre.y + STACK_HEIGHT / 2) - thickness * (level + 1) as f64;
    html! {
        @if inks.len() > 1 {
            @for (level, ink) in inks.iter().enumerate() {
                rect x=(centre.x - 19) y=(format!("{:.1}", top_of(level))) width="8" height=(format!("{thickness:.1}"))
                    fill=(hex(*ink)) stroke="#888" stroke-width="0.6" {}
            }
            circle cx=(centre.x + 12) cy=(centre.y + 12) r="7" fill="white" stroke=(LINE_INK) {}
            text x=(centre.x + 12) y=(centre.y + 12) font-size="10" font-weight="bold" { (inks.len()) }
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
