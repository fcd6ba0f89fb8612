//! Reads a board's `points`.

use super::{Item, Node, edges};
use crate::base::{Error, Result, text};
use crate::board::{CellSet, Grid, LONGEST_SIDE, Points, Site, Tiling};

/// The keys of a board that mean something only on a grid.
const OF_A_GRID: [&str; 11] =
    ["size", "map", "legend", "grid", "wrap", "gravity", "chequered", "first_row", "skip_i", "walls", "frontier"];

pub fn read(board: &Node, points: &Node, links: Option<&Node>) -> Result<Grid> {
    for key in OF_A_GRID {
        if let Some(node) = board.get(key).filter(|node| node.flag().unwrap_or(!node.each().is_empty())) {
            return Err(node.error(Tiling::needs_grid(key)));
        }
    }
    let unlinked = Points::new(sites(points)?);
    let (width, height) = unlinked.span();
    if !(0.0..=LONGEST_SIDE.into()).contains(&width.max(height)) {
        let complaint = format!("the points may span at most {LONGEST_SIDE} times the gap between the nearest two");
        return Err(points.blame(Error::limit(complaint)));
    }
    let links = links.map_or(Ok(Vec::new()), |links| edges::links(&Grid::of_points(unlinked.clone()), links))?;
    Ok(Grid::of_points(unlinked.linked(&links)))
}

/// Those of a list are named by their numbers.
fn sites(points: &Node) -> Result<Vec<(String, Site)>> {
    let Item::Table(list, named) = &points.item else {
        return Err(points.mismatch("a table that gives each name its X and Y"));
    };
    if !(1..=LONGEST_SIDE as usize).contains(&(list.len() + named.len())) {
        return Err(points.blame(Error::limit(format!("a board has from 1 to {LONGEST_SIDE} points"))));
    }
    let numbered = list.iter().zip(1..).map(|(node, number)| (format!("{number}"), node));
    let mut sites = Vec::<(String, Site)>::new();
    for (name, node) in numbered.chain(named.iter().map(|(name, node)| (name.clone(), node))) {
        node.text_here("a point's name", &name).name()?;
        let site = read_site(&name, node)?;
        if let Some((other, _)) = sites.iter().find(|(other, _)| text::fold(other) == text::fold(&name)) {
            return Err(node.error(format!("the points `{other}` and `{name}` would be typed alike")));
        }
        if let Some((other, _)) = sites.iter().find(|(_, other)| *other == site) {
            return Err(node.error(format!("the points `{other}` and `{name}` are drawn in the same place")));
        }
        sites.push((name, site));
    }
    Ok(sites)
}

fn read_site(name: &str, node: &Node) -> Result<Site> {
    let [x, y] = node.each() else {
        return Err(node.error(format!("the point `{name}` needs two numbers, X and Y")));
    };
    // Adding 0 turns -0 into 0, which would otherwise be sorted apart from it.
    Ok(Site { x: x.real()? + 0.0, y: y.real()? + 0.0 })
}

/// The points whose names a text lists.
pub fn named(points: &Points, node: &Node) -> Result<CellSet> {
    let mut cells = CellSet::new(points.count());
    for item in node.each() {
        for name in item.as_text()?.split([' ', ',', '\t', '\n', '\r']).filter(|name| !name.is_empty()) {
            let is_range = || points.parse_chain(name).is_ok();
            let advice = || if is_range() { "; a range needs a grid, so list each point" } else { "" };
            cells.set(points.parse(name).map_err(|why| item.error(why + advice()))?, true);
        }
    }
    Ok(cells)
}
