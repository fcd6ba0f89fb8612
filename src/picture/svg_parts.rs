//! A board and its cells in SVG.

use std::collections::BTreeMap;

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::finish::{self, Wash};
use super::markup::{hex, legible};
use super::palette::{BLACK, HIGHLIGHT, INK, VICTORY, WHITE, is_pale};
use super::{Cue, Face, Picture, Tile};
use crate::base::{Image, text};
use crate::board::{Bounds, CELL_SIDE, Canvas, Cell, Point, Tiling};
use crate::state::Rgb;

/// Lines stop this far from a cell's centre, so that they cross no piece at their ends.
pub const POINT_RADIUS: i32 = 14;
pub const LINE_INK: &str = "#222";
const STACK_HEIGHT: i32 = 36;
const THICKEST_LAYER: f64 = 6.0;
/// The width of a piece in a stack that is spread out.
const SPREAD_SIDE: i32 = 52;

/// It remembers the images that it has used, so that a file holds each only once.
#[derive(Default)]
pub struct Easel {
    /// The address of each, by the id of its element.
    images: BTreeMap<String, String>,
}

impl Easel {
    /// What all that it has drawn refers to.
    pub fn definitions(&self) -> Markup {
        html! {
            @if !self.images.is_empty() {
                defs {
                    @for (id, address) in &self.images {
                        image id=(id) x="-0.5" y="-0.5" width="1" height="1" href=(address) {} "\n"
                    }
                }
            }
        }
    }

    /// An image in a square, turned by so many eighths.
    pub fn image(&mut self, image: &Image, ink: Rgb, centre: Point, side: i32, facing: usize) -> Markup {
        let color = hex(if image.takes_owners_color { ink } else { BLACK });
        let id = format!("i{}{}", image.id, color.trim_start_matches('#'));
        let turn = if facing == 0 { String::new() } else { format!("rotate({})", 45 * facing) };
        let place = format!("translate({} {}){turn}scale({side})", centre.x, centre.y);
        self.images.entry(id.clone()).or_insert_with(|| image.address(&color));
        html! { use href={ "#" (id) } transform=(place) {} }
    }

    pub fn tile(&mut self, picture: &Picture, cell: Cell, tile: &Tile) -> Markup {
        let canvas = Canvas(picture.grid());
        let centre = canvas.centre(cell);
        let side = if picture.grid().tiling() == Tiling::Hex { 28 } else { 32 };
        let ground = self.ground(picture, cell, tile);
        let spread = picture.schema().look.spread.filter(|_| tile.has_piece);
        let content = match spread.and_then(|most| Some((most, canvas.inwards(cell)?))) {
            Some((most, inwards)) => self.spread(tile, centre, most, inwards),
            None => {
                html! { (bridges(canvas, cell, tile, side)) (self.content(tile, centre, side)) (stack(centre, tile)) }
            }
        };
        html! { (ground) (content) }
    }

    fn ground(&mut self, picture: &Picture, cell: Cell, tile: &Tile) -> Markup {
        let look = &picture.schema().look;
        let centre = Canvas(picture.grid()).centre(cell);
        let is_pictured = look.picture.is_some();
        let has_pictured_points = is_pictured && picture.grid().points().is_some();
        let has_outline = !look.has_crossings && !has_pictured_points;
        let cue = tile.cue.map(|cue| Wash(if cue == Cue::Winning { VICTORY } else { HIGHLIGHT }, 60));
        let highlight = tile.highlight.map(|color| Wash(color, 45));
        let washes = Wash::on(picture, tile).into_iter().chain([cue, highlight]).flatten();
        let paper = (!is_pictured).then(|| hex(finish::paper(picture)));
        let lines = has_outline.then(|| finish::lines(picture));
        html! {
            @if paper.is_some() || lines.is_some() { (outline(picture, cell, paper.as_deref().unwrap_or("none"), lines)) }
            @if let Some(image) = &look.cell_picture { (self.image(image, INK, centre, CELL_SIDE, 0)) }
            @for wash in washes { (outline(picture, cell, &wash.to_string(), lines)) }
            @if look.has_crossings { (crossing(picture, cell)) }
        }
    }

    /// A piece, a mark or the terrain's symbol.
    pub(super) fn content(&mut self, tile: &Tile, centre: Point, side: i32) -> Markup {
        // A piece that is shown as letters or digits stands on a token of its colour.
        let is_lettered = tile.symbol.chars().all(|letter| letter.is_alphanumeric() || "?!".contains(letter));
        let is_mounted = tile.face.as_ref().map_or(is_lettered, |face| face.is_mounted);
        let is_token = tile.has_piece && (is_mounted || !tile.joined.is_empty());
        let ink = if is_token { legible_on(tile.ink) } else { tile.ink };
        let largest_font = if tile.has_piece && !is_token { 30 } else { 22 };
        let font_size = largest_font - 3 * tile.symbol.width().min(4);
        html! {
            @if is_token {
                rect x=(centre.x - side / 2) y=(centre.y - side / 2) width=(side) height=(side) rx="7" fill=(hex(tile.ink))
                    stroke=[tile.is_exposed.then_some("#ffd700")] stroke-width=[tile.is_exposed.then_some(3)] {}
            }
            @if let Some(face) = &tile.face {
                (self.face(face, if tile.joined.is_empty() { tile.ink } else { ink }, centre, side + side / 6))
            } @else if tile.symbol != "·" {
                text x=(centre.x) y=(centre.y) font-size=(font_size) fill=(hex(ink)) { (legible(&tile.symbol)) }
            }
        }
    }

    fn face(&mut self, face: &Face, ink: Rgb, centre: Point, side: i32) -> Markup {
        let moved = |by: i32| Point { x: centre.x + by, y: centre.y + by };
        let has_corner_label = !face.label.is_empty() && face.facing.is_none();
        let (middle, size) = match (face.is_mounted, has_corner_label) {
            (true, true) => (moved(side / 10), side * 3 / 5),
            (true, false) => (centre, side * 3 / 4),
            (false, _) => (centre, side),
        };
        let label = if has_corner_label { moved(-side / 5) } else { centre };
        html! {
            (self.image(&face.image, ink, middle, size, face.facing.unwrap_or(0)))
            @if !face.label.is_empty() {
                text x=(label.x) y=(label.y) font-size=(if has_corner_label { 14 } else { 9 }) font-weight="bold"
                    fill=(hex(legible_on(ink))) stroke=(hex(ink)) stroke-width="2" paint-order="stroke"
                { (legible(&face.label)) }
            }
        }
    }

    /// The top `most` pieces of a stack in a row, and its height if there are more.
    fn spread(&mut self, tile: &Tile, centre: Point, most: usize, inwards: i32) -> Markup {
        let under = tile.under.iter().map(|layer| (layer.ink, &layer.face));
        let pieces: Vec<_> = under.chain([(tile.ink, &tile.face)]).collect();
        let shown = &pieces[pieces.len().saturating_sub(most)..];
        let place = |level: usize| Point { y: centre.y + inwards * SPREAD_SIDE * level as i32, ..centre };
        html! {
            @for (level, (ink, face)) in shown.iter().enumerate() {
                @if let Some(face) = face {
                    (self.image(&face.image, *ink, place(level), SPREAD_SIDE, 0))
                } @else {
                    circle cx=(centre.x) cy=(place(level).y) r=(SPREAD_SIDE / 2 - 2) fill=(hex(*ink)) stroke=(LINE_INK) {}
                }
            }
            @if pieces.len() > most { (badge(place(most - 1), pieces.len())) }
        }
    }
}

/// What lies under the cells.
pub fn backdrop(picture: &Picture, bounds: Bounds) -> Markup {
    let canvas = Canvas(picture.grid());
    let whole = canvas.frame(bounds);
    let field = canvas.field(bounds);
    html! {
        @if picture.is_diagram {
            rect x=(whole.corner.x) y=(whole.corner.y) width=(whole.width) height=(whole.height) rx="8"
                fill=(hex(finish::paper(picture))) {}
        }
        @if let Some(image) = &picture.schema().look.picture {
            image x=(field.corner.x) y=(field.corner.y) width=(field.width) height=(field.height)
                preserveAspectRatio="none" href=(image.address(&hex(INK))) {}
        }
    }
}

fn legible_on(color: Rgb) -> Rgb {
    if is_pale(color) { BLACK } else { WHITE }
}

fn outline(picture: &Picture, cell: Cell, fill: &str, lines: Option<Wash>) -> Markup {
    let canvas = Canvas(picture.grid());
    let corners = canvas.corners(cell);
    let centre = canvas.centre(cell);
    let points = || text::join(corners.iter().map(|Point { x, y }| format!("{x},{y}")), " ");
    html! {
        @if picture.is_diagram {
            circle cx=(centre.x) cy=(centre.y) r=(POINT_RADIUS) fill=(fill) stroke=[lines] stroke-width="2" {}
        } @else if picture.grid().tiling() == Tiling::Hex {
            polygon points=(points()) fill=(fill) stroke=[lines] {}
        } @else {
            rect x=(corners[0].x) y=(corners[0].y) width=(CELL_SIDE) height=(CELL_SIDE) fill=(fill) stroke=[lines] {}
        }
    }
}

/// A cell's half of the line to each cell beside it, and its dot if it has one.
fn crossing(picture: &Picture, cell: Cell) -> Markup {
    let canvas = Canvas(picture.grid());
    let Point { x, y } = canvas.centre(cell);
    let arm = |next| {
        let end = Point { x, y }.towards(canvas.centre(next), CELL_SIDE / 2);
        format!("M{x} {y}L{} {}", end.x, end.y)
    };
    let arms = picture.grid().sides(cell).filter(|&next| canvas.are_side_by_side(cell, next)).map(arm);
    let lines = finish::lines(picture);
    html! {
        path d=(text::join(arms, "")) stroke=(lines) {}
        @if picture.schema().look.dots.contains(&cell) { circle cx=(x) cy=(y) r="4" fill=(lines) {} }
    }
}

/// What joins a large piece's token on one cell to its others.
fn bridges(canvas: Canvas, cell: Cell, tile: &Tile, width: i32) -> Markup {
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
            (badge(Point { x: centre.x + 12, y: centre.y + 12 }, inks.len()))
        }
    }
}

fn badge(Point { x, y }: Point, count: usize) -> Markup {
    html! {
        circle cx=(x) cy=(y) r="7" fill="white" stroke=(LINE_INK) {}
        text x=(x) y=(y) font-size="10" font-weight="bold" { (count) }
    }
}
