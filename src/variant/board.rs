//! Builds the board that a `board` table describes: its size, map or points, its shape, regions, walls and links.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Fields, Node, edges, points};
use crate::base::{Error, Result, text};
use crate::board::{Cell, CellSet, Extent, Grid, LONGEST_SIDE, Shape, Spot, Tiling, Wrap};
use crate::state::{Edge, EdgeSort, Region, SeatSet, TerrainId, TerrainSpec, lookup};

const SHAPES: [&str; 3] = ["size", "map", "points"];
/// Those that `board_look` reads.
const LOOK_KEYS: [&str; 9] =
    ["chequered", "color", "light_color", "line_color", "picture", "cell_picture", "crossings", "dots", "spread"];

/// A wider frontier costs more to keep up than it saves.
const WIDEST_FRONTIER: i64 = 20;

pub struct Board {
    pub grid: Grid,
    pub map: Vec<TerrainId>,
    pub regions: Vec<Region>,
    pub edges: BTreeMap<(Cell, Cell), Edge>,
    pub has_gravity: bool,
    pub has_stacks: bool,
    pub frontier: Option<i32>,
}

/// Asks a script's function whether a spot, on a board of that size, is in its region.
pub type RegionTest<'a> = &'a dyn Fn(&Node, Spot, Extent) -> Result<bool>;

impl Board {
    pub const NO_SHAPE: &str = "a board needs a `size`, such as \"8x8\", a `map` or `points`";

    pub(super) fn has_shape(board: &Node) -> bool {
        SHAPES.iter().any(|key| board.get(key).is_some())
    }

    /// Lays a variant's `[board]` over an earlier one. A new size, map or set of points replaces the old shape.
    pub fn overlay(board: &mut Node, top: &Node) {
        if Self::has_shape(top) {
            for key in SHAPES {
                board.remove(key);
            }
        }
        // A board's picture is drawn for the points that it has.
        if top.get("points").is_some() {
            board.remove("picture");
        }
        board.overlay(top);
    }

    pub fn read(node: &Node, terrains: &[TerrainSpec], is_in_region: RegionTest) -> Result<Self> {
        let mut fields = node.fields()?;
        let first_row = fields.number("first_row", 0..=1)?.unwrap_or(1) as i32;
        let shape = read_shape(&mut fields)?;
        let has_gravity = read_gravity(&mut fields, shape)?;
        for key in LOOK_KEYS {
            fields.get(key);
        }
        let size = fields.get("size");
        let drawing = fields.get("map");
        let legend = read_legend(&mut fields, terrains)?;
        let regions = fields.entries("regions")?;
        let walls = fields.each("walls");
        let links = fields.get("links");
        let points = fields.get("points");
        let has_stacks = read_stacks(&mut fields, has_gravity)?;
        let frontier = fields.get("frontier");
        fields.finish()?;

        let (grid, map) = match (points, drawing, size) {
            (Some(points), ..) => {
                let grid = points::read(node, points, links)?;
                let map = vec![0; grid.area()];
                (grid, map)
            }
            (_, Some(drawing), _) => read_map(drawing, &legend, shape, first_row)?,
            (.., Some(size)) => {
                let grid = Grid::new(read_size(size)?, shape, first_row, |_| false);
                let map = vec![0; grid.area()];
                (grid, map)
            }
            _ => match node.entries().unwrap_or_default() {
                [] => (Grid::absent(), Vec::new()),
                [(key, first), ..] => {
                    return Err(first.error(format!("`{key}` is for a board, and {}", Self::NO_SHAPE)));
                }
            },
        };
        if let Some(size) = size.filter(|size| read_size(size).ok() != Some(grid.extent())) {
            return Err(size.mismatch(&format!("{}, the size of the map", grid.extent())));
        }
        let frontier = frontier.map_or(Ok(None), |node| read_frontier(node, &grid, has_gravity))?;
        let mut board =
            Self { grid, map, regions: Vec::new(), edges: BTreeMap::new(), has_gravity, has_stacks, frontier };
        for (name, cells) in regions {
            board.add_region(name, cells, is_in_region)?;
        }
        for wall in walls {
            board.add_edges(EdgeSort::Wall, edges::pairs(&board.grid, EdgeSort::Wall, wall)?);
        }
        if let Some(links) = links {
            board.add_edges(EdgeSort::Link, edges::links(&board.grid, links)?);
        }
        Ok(board)
    }

    /// A table of regions names each `table.key`.
    fn add_region(&mut self, name: &str, node: &Node, is_in_region: RegionTest) -> Result<()> {
        if let Ok(parts) = node.entries() {
            return parts
                .iter()
                .try_for_each(|(part, cells)| self.add_region(&format!("{name}.{part}"), cells, is_in_region));
        }
        let cells = self.cells_of(node, is_in_region)?;
        self.regions.retain(|region| region.name != name);
        self.regions.push(Region { name: name.into(), cells });
        Ok(())
    }

    /// The cells that some text names, or that a function takes in.
    pub(super) fn cells_of(&self, node: &Node, is_in_region: RegionTest) -> Result<CellSet> {
        if node.is_function() { self.tested_cells(node, is_in_region) } else { Self::named_cells(&self.grid, node) }
    }

    /// `top 3` and `bottom 3` are so many rows, on a board of any size.
    fn end_rows(grid: &Grid, text: &str) -> Option<Range<i32>> {
        let (end, count) = text.trim().split_once(char::is_whitespace)?;
        let count = i32::from(count.trim().parse::<u16>().ok()?);
        let rows = grid.extent().rows;
        match &*text::fold(end) {
            "bottom" => Some(0..count),
            "top" => Some(rows - count..rows),
            _ => None,
        }
    }

    /// `a1-j3 e4` is a rectangle and a cell.
    pub fn named_cells(grid: &Grid, node: &Node) -> Result<CellSet> {
        if let Some(points) = grid.points() {
            return points::named(points, node);
        }
        let mut cells = CellSet::new(grid.area());
        if let Some(rows) = Self::end_rows(grid, node.text()?) {
            for cell in grid.cells().iter().filter(|&cell| rows.contains(&grid.spot(cell).row)) {
                cells.set(cell, true);
            }
            return Ok(cells);
        }
        for span in node.text()?.split([' ', ',', '\t', '\n']).filter(|span| !span.is_empty()) {
            let (first, last) = span.split_once(['-', '–']).unwrap_or((span, span));
            let corner = |name| grid.parse_corner(name).map_err(|why| node.error(why));
            for cell in grid.rectangle(corner(first)?, corner(last)?) {
                cells.set(cell, true);
            }
        }
        Ok(cells)
    }

    fn tested_cells(&self, test: &Node, is_in_region: RegionTest) -> Result<CellSet> {
        if self.grid.points().is_some() {
            return Err(test.error("a region that is a function needs a grid; list the names of its points"));
        }
        let mut cells = CellSet::new(self.grid.area());
        for cell in self.grid.cells().iter() {
            cells.set(cell, is_in_region(test, self.grid.spot(cell), self.grid.extent())?);
        }
        Ok(cells)
    }

    fn add_edges(&mut self, sort: EdgeSort, pairs: Vec<(Cell, Cell)>) {
        for (a, b) in pairs {
            self.edges.insert((a.min(b), a.max(b)), Edge { sort, seen: SeatSet::ALL });
        }
    }
}

fn read_stacks(fields: &mut Fields, has_gravity: bool) -> Result<bool> {
    let Some(node) = fields.get("stacks") else { return Ok(false) };
    if node.flag()? && has_gravity {
        return Err(node.error("`stacks` does not go with `gravity`, under which a piece stops above the next one"));
    }
    node.flag()
}

fn read_frontier(node: &Node, grid: &Grid, has_gravity: bool) -> Result<Option<i32>> {
    if node.flag().is_ok_and(|is_on| !is_on) {
        return Ok(None);
    }
    if has_gravity {
        return Err(node.error("`frontier` does not go with `gravity`, which needs the board's bottom edge"));
    }
    if grid.middle().is_none() {
        return Err(node.error("with a `frontier` play begins on the middle cell, and this board has a hole there"));
    }
    Ok(Some(node.number(1..=WIDEST_FRONTIER)? as i32))
}

fn read_shape(fields: &mut Fields) -> Result<Shape> {
    let tiling = fields.get("grid").map(|grid| grid.choice(&Tiling::NAMES)).transpose()?;
    let wrap = fields.get("wrap").map(|wrap| wrap.choice(&Wrap::NAMES)).transpose()?;
    Ok(Shape {
        tiling: tiling.unwrap_or_default(),
        wrap: wrap.unwrap_or_default(),
        skips_i: fields.flag("skip_i")? == Some(true),
    })
}

fn read_gravity(fields: &mut Fields, shape: Shape) -> Result<bool> {
    let Some(node) = fields.get("gravity") else { return Ok(false) };
    let has_gravity = node.flag()?;
    if has_gravity && shape.tiling == Tiling::Hex {
        return Err(node.error("`gravity` has no meaning on hexagons, where no cell lies straight below another"));
    }
    Ok(has_gravity)
}

fn too_large(node: &Node) -> Error {
    node.blame(Error::limit(format!("a board has from 1 to {LONGEST_SIDE} columns and rows")))
}

/// `12x12`, for a board or a piece.
pub fn read_size(node: &Node) -> Result<Extent> {
    let malformed = || node.mismatch("columns by rows, such as \"12x12\"");
    let (width, height) = node.text().ok().and_then(|size| size.split_once(['x', 'X', '×'])).ok_or_else(malformed)?;
    let side = |digits: &str| match digits.trim().parse::<u128>() {
        Ok(side) if (1..=LONGEST_SIDE as u128).contains(&side) => Ok(side as i32),
        Ok(_) => Err(too_large(node)),
        Err(_) => Err(malformed()),
    };
    Ok(Extent { columns: side(width)?, rows: side(height)? })
}

/// What each character of a map stands for; `None` is a hole.
type Legend = BTreeMap<char, Option<TerrainId>>;

fn read_legend(fields: &mut Fields, terrains: &[TerrainSpec]) -> Result<Legend> {
    let by_letter =
        terrains.iter().zip(0..).filter_map(|(terrain, id)| Some((terrain.look.letter.parse().ok()?, Some(id))));
    let mut legend: Legend = by_letter.chain([('.', Some(0)), ('#', None)]).collect();
    for (key, node) in fields.entries("legend")? {
        let letter = key.parse().map_err(|_| node.error(format!("`{key}` in the legend must be one character")))?;
        let terrain = match node.text()? {
            "hole" => None,
            name => Some(lookup(terrains, name).map_err(|error| node.blame(error))? as TerrainId),
        };
        legend.insert(letter, terrain);
    }
    Ok(legend)
}

fn read_map(node: &Node, legend: &Legend, shape: Shape, first_row: i32) -> Result<(Grid, Vec<TerrainId>)> {
    let drawing = node.each().iter().map(Node::text).collect::<Result<Vec<_>>>()?.join("\n");
    let lines: Vec<&str> = drawing.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let letters = |line: &str| line.chars().filter(|letter| !letter.is_whitespace()).collect::<Vec<_>>();
    let (width, height) = (lines.first().map_or(0, |line| letters(line).len()), lines.len());
    if [width, height].iter().any(|side| !(1..=LONGEST_SIDE as usize).contains(side)) {
        return Err(too_large(node));
    }
    let mut rows = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let fault = |message: String| {
            let is_this_row = |(_, source): &(usize, &str)| source.trim().trim_matches(['"', ',']) == *line;
            let place = node.place.as_ref().map(|place| {
                place.at_line(
                    place
                        .text
                        .lines()
                        .enumerate()
                        .skip(place.line.saturating_sub(1))
                        .find(is_this_row)
                        .map_or(place.line, |(found, _)| found + 1),
                )
            });
            Node { place, ..node.clone() }
                .error(format!("row {} of the map {message}", (height - index) as i32 - 1 + first_row))
        };
        let row = letters(line);
        if row.len() != width {
            return Err(fault(format!(
                "has {} and the top row has {width}: the map is ragged",
                text::count(row.len(), "cell")
            )));
        }
        let meaning = |letter| {
            legend
                .get(letter)
                .copied()
                .ok_or_else(|| fault(format!("has `{letter}`, which is none of {}", text::join(legend.keys(), " "))))
        };
        rows.push(row.iter().map(meaning).collect::<Result<Vec<_>>>()?);
    }
    let cells: Vec<Option<TerrainId>> = rows.into_iter().rev().flatten().collect();
    let grid = Grid::new(Extent { columns: width as i32, rows: height as i32 }, shape, first_row, |cell| {
        cells[cell.index()].is_none()
    });
    Ok((grid, cells.iter().map(|terrain| terrain.unwrap_or(0)).collect()))
}
