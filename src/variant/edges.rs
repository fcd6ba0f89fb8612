//! Reads a board's `walls` and `links`.

use super::{Item, Node};
use crate::base::Result;
use crate::board::{Cell, Grid};
use crate::state::EdgeSort;

/// A list of chains, or a table that gives each cell those that it is linked to.
pub fn links(grid: &Grid, node: &Node) -> Result<Vec<(Cell, Cell)>> {
    let Item::Table(chains, by_name) = &node.item else { return pairs(grid, EdgeSort::Link, node) };
    let mut links = Vec::new();
    for chain in chains {
        links.extend(pairs(grid, EdgeSort::Link, chain)?);
    }
    for (name, others) in by_name {
        let from = cell(grid, others, name)?;
        for other in others.each() {
            let to = cell(grid, other, &other.as_text()?)?;
            EdgeSort::Link.check_ends(grid, from, to).map_err(|error| other.blame(error))?;
            links.push((from, to));
        }
    }
    Ok(links)
}

/// Each cell of a chain with the next. A chain is written `a1-d1-g1`, or as a list of names.
pub fn pairs(grid: &Grid, sort: EdgeSort, chain: &Node) -> Result<Vec<(Cell, Cell)>> {
    let cells = cells(grid, chain)?;
    if cells.len() < 2 {
        return Err(chain.mismatch("pairs of cells, such as \"a3-a4\""));
    }
    let mut pairs = Vec::new();
    for ends in cells.windows(2) {
        sort.check_ends(grid, ends[0], ends[1]).map_err(|error| chain.blame(error))?;
        pairs.push((ends[0], ends[1]));
    }
    Ok(pairs)
}

fn cells(grid: &Grid, chain: &Node) -> Result<Vec<Cell>> {
    if chain.is_table() {
        return chain.each().iter().map(|name| cell(grid, name, &name.as_text()?)).collect();
    }
    match grid.points() {
        Some(points) => points.parse_chain(chain.text()?).map_err(|why| chain.error(why)),
        None => chain.text()?.split(['-', '–']).map(|name| cell(grid, chain, name)).collect(),
    }
}

fn cell(grid: &Grid, node: &Node, name: &str) -> Result<Cell> {
    grid.parse(name.trim()).map_err(|why| node.error(why))
}
