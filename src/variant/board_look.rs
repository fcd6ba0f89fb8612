//! The keys of a `board` table that say only how it is drawn.

use std::sync::Arc;

use super::board::RegionTest;
use super::{Board, Node, read_color};
use crate::base::{Image, Result};
use crate::board::Tiling;
use crate::state::BoardLook;

const LONGEST_SPREAD: i64 = 15;

/// A key that does not suit a board's shape has no effect, since a variant may have changed that shape.
pub fn read_board_look(
    node: &Node,
    board: &Board,
    is_in_region: RegionTest,
    picture: impl Fn(&Node) -> Result<Option<Arc<Image>>>,
) -> Result<BoardLook> {
    let tiling = board.grid.tiling();
    let flag_for_squares = |key| Ok(node.get(key).map_or(Ok(false), Node::flag)? && tiling == Tiling::Square);
    let color = |key| node.get(key).map(read_color).transpose();
    let has_crossings = flag_for_squares("crossings")?;
    let dots = node.get("dots").filter(|_| has_crossings).map(|dots| board.cells_of(dots, is_in_region)).transpose()?;
    let spread = node.get("spread").map(|most| most.number(1..=LONGEST_SPREAD)).transpose()?;
    Ok(BoardLook {
        is_chequered: flag_for_squares("chequered")?,
        color: color("color")?,
        light_color: color("light_color")?,
        line_color: color("line_color")?,
        picture: node.get("picture").map_or(Ok(None), &picture)?,
        cell_picture: node.get("cell_picture").map_or(Ok(None), &picture)?,
        has_crossings,
        dots: dots.iter().flat_map(|dots| dots.iter()).collect(),
        spread: spread.filter(|_| tiling == Tiling::Points).map(|most| most as usize),
    })
}
