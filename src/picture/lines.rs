//! The lines that are drawn on a board. A diagram has no walls, but a link between any two cells that are beside each
//! other with no wall between.

use super::Picture;
use crate::board::{Canvas, Cell, Point};
use crate::state::EdgeSort;

/// The ends of each wall.
pub fn walls(picture: &Picture) -> impl Iterator<Item = (Point, Point)> {
    let walls = picture.seen().edges(EdgeSort::Wall).filter(|_| !picture.is_diagram);
    walls.flat_map(|(a, b)| Canvas(picture.grid()).sides_between(a, b))
}

pub fn links(picture: &Picture) -> impl Iterator<Item = (Cell, Cell)> {
    let seen = picture.seen();
    let canvas = Canvas(picture.grid());
    let points = picture.shown.cells.iter().take_while(|_| picture.is_diagram);
    let sides = points.flat_map(|a| picture.grid().sides(a).map(move |b| (a, b)));
    let is_open =
        move |&(a, b): &(Cell, Cell)| a < b && canvas.are_side_by_side(a, b) && !seen.sees_edge(EdgeSort::Wall, a, b);
    // The picture of a board of points has the lines that the board begins with.
    let is_pictured = picture.schema().look.picture.is_some() && picture.grid().points().is_some();
    let is_drawn = move |ends: &(Cell, Cell)| !is_pictured || !picture.schema().edges.contains_key(ends);
    seen.edges(EdgeSort::Link).filter(is_drawn).chain(sides.filter(is_open))
}
