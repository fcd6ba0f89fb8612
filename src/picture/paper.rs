//! What is drawn for printing: an empty board, and pieces that lie on no board.

use maud::{Markup, html};

use super::markup::hex;
use super::palette::{INK, PAPER, WHITE};
use super::svg::{self, document};
use super::svg_parts::backdrop;
use super::{Easel, Face, Picture, Tile};
use crate::board::{Bounds, CELL_SIDE, Canvas, CellSet, Frame, Point, Spot};
use crate::state::{KindId, MarkId, Rgb, Schema, Seat, TerrainId};

/// In parts of a cell's side.
const TOKEN_SIDE: i32 = 32;
const REGION_INK: &str = "#e8590c";

/// Something that stands on a cell, or the back of one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Piece(KindId),
    Mark(MarkId),
    Terrain(TerrainId),
    Back,
}

/// Ground that has no colour of its own takes no ink.
pub fn whiten(picture: &mut Picture) {
    if picture.paper == PAPER {
        picture.paper = WHITE;
    }
}

/// A part of the board with nothing on it, and its labels.
pub fn empty_board(easel: &mut Easel, picture: &Picture, bounds: Bounds) -> Markup {
    let grid = picture.grid();
    let is_within = |spot: Spot| bounds.columns().contains(&spot.column) && bounds.rows().contains(&spot.row);
    html! {
        (backdrop(picture, bounds))
        @for cell in grid.cells().iter().filter(|&cell| is_within(grid.spot(cell))) {
            (easel.tile(picture, cell, &Tile::bare(picture, cell)))
        }
        (svg::edges(picture))
        (svg::labels(Canvas(grid), bounds))
    }
}

/// The board as it stands.
pub fn position(easel: &mut Easel, picture: &Picture) -> Markup {
    let canvas = Canvas(picture.grid());
    let content = html! { (svg::board(easel, picture)) (svg::labels(canvas, picture.shown.bounds)) };
    document(canvas.frame(picture.shown.bounds), content)
}

/// A small map, on which some cells stand out.
pub fn region(picture: &Picture, cells: &CellSet) -> Markup {
    let grid = picture.grid();
    let canvas = Canvas(grid);
    let dots = html! {
        @for cell in grid.cells().iter() {
            @let Point { x, y } = canvas.centre(cell);
            circle cx=(x) cy=(y) r="17" fill=(if cells.contains(cell) { REGION_INK } else { "#ddd" }) {}
        }
    };
    document(canvas.field(grid.bounds()), dots)
}

/// In a square of one cell.
pub fn token(easel: &mut Easel, schema: &Schema, thing: Thing, owner: Option<Seat>) -> Markup {
    let owners_color = owner.map(|seat| schema.seat(seat).color);
    let plain = |picture: &Option<_>| picture.as_ref().map(Face::plain);
    let mut ground = None;
    let tile = match thing {
        Thing::Piece(kind) => {
            let kind = schema.kind(kind);
            let ink = owners_color.or(kind.look.color).unwrap_or(INK);
            Tile::loose(&kind.look_for(owner).symbol, ink, Face::of_kind(kind, owner), true)
        }
        Thing::Mark(mark) => {
            let mark = &schema.marks[mark as usize];
            Tile::loose(&mark.look.symbol, mark.look.color.or(owners_color).unwrap_or(INK), plain(&mark.picture), false)
        }
        Thing::Terrain(terrain) => {
            let terrain = schema.terrain(terrain);
            ground = terrain.look.color;
            Tile::loose(&terrain.look.symbol, INK, plain(&terrain.picture), false)
        }
        Thing::Back => Tile::loose("", owners_color.unwrap_or(INK), None, true),
    };
    in_square(ground, easel.content(&tile, Point { x: 0, y: 0 }, TOKEN_SIDE))
}

/// A card's picture, as large as a square allows.
pub fn emblem(easel: &mut Easel, face: &Face) -> Markup {
    in_square(None, easel.image(&face.image, INK, Point { x: 0, y: 0 }, CELL_SIDE, 0))
}

fn in_square(ground: Option<Rgb>, content: Markup) -> Markup {
    let half = CELL_SIDE / 2;
    let frame = Frame { corner: Point { x: -half, y: -half }, width: CELL_SIDE, height: CELL_SIDE };
    let ground = html! { @if let Some(color) = ground { rect x=(-half) y=(-half) width="100%" height="100%" fill=(hex(color)) {} } };
    document(frame, html! { (ground) (content) })
}
