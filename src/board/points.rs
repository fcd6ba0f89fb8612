//! The cells of a board that has no grid: each has a name and a site, and is beside only those that it is linked to.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Cell;
use crate::base::text;

/// The distance between two points that no links lead between.
pub const NO_ROUTE: i32 = u16::MAX as i32;

/// What people write between two points.
const SIGNS: [char; 3] = ['-', '–', '/'];

/// No name has more signs in it than this.
const LONGEST_NAME: usize = 64;

/// Where a point is drawn. `y` rises up the board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Site {
    pub x: f64,
    pub y: f64,
}

impl Site {
    /// Across or up, whichever is further.
    pub fn gap_to(self, other: Self) -> f64 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }
}

#[derive(Clone, PartialEq)]
pub struct Points {
    names: Vec<String>,
    sites: Vec<Site>,
    /// By their folded names.
    cells: FxHashMap<String, Cell>,
    /// The top left corner of all the sites, and the smallest gap between two of them.
    corner: Site,
    pitch: f64,
    /// By the links that are declared. Those that scripts make later change no distance, as on a grid.
    neighbours: Vec<Vec<Cell>>,
    /// A row for each point.
    distances: Vec<u16>,
}

impl Points {
    /// They are numbered as a grid's cells are, from the bottom left. No two may share a name or a site.
    pub fn new(mut points: Vec<(String, Site)>) -> Self {
        points.sort_by(|(_, a), (_, b)| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        let (names, sites): (Vec<String>, Vec<Site>) = points.into_iter().unzip();
        let gaps = (0..sites.len()).flat_map(|index| sites[..index].iter().map(move |&other| (index, other)));
        let pitch = gaps.map(|(index, other)| sites[index].gap_to(other)).reduce(f64::min).unwrap_or(1.0);
        let left = sites.iter().map(|site| site.x).fold(f64::INFINITY, f64::min);
        let top = sites.iter().map(|site| site.y).fold(f64::NEG_INFINITY, f64::max);
        Self {
            cells: names.iter().map(|name| text::fold(name)).zip((0..).map(Cell)).collect(),
            corner: Site { x: left, y: top },
            pitch,
            neighbours: vec![Vec::new(); names.len()],
            distances: Vec::new(),
            names,
            sites,
        }
    }

    pub fn linked(mut self, links: &[(Cell, Cell)]) -> Self {
        for &(a, b) in links {
            self.neighbours[a.index()].push(b);
            self.neighbours[b.index()].push(a);
        }
        for neighbours in &mut self.neighbours {
            neighbours.sort();
            neighbours.dedup();
        }
        self.distances = self.cells().flat_map(|cell| self.distances_from(cell)).collect();
        self
    }

    fn distances_from(&self, start: Cell) -> Vec<u16> {
        let mut distances = vec![u16::MAX; self.count()];
        let mut waiting = VecDeque::from([start]);
        distances[start.index()] = 0;
        while let Some(cell) = waiting.pop_front() {
            for &next in self.neighbours(cell) {
                if distances[next.index()] == u16::MAX {
                    distances[next.index()] = distances[cell.index()] + 1;
                    waiting.push_back(next);
                }
            }
        }
        distances
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.count() as u32).map(Cell)
    }

    pub fn name(&self, cell: Cell) -> &str {
        &self.names[cell.index()]
    }

    /// As it is declared.
    pub fn site(&self, cell: Cell) -> Site {
        self.sites[cell.index()]
    }

    /// How far right and down from the top left corner a point is, where the nearest two are 1 apart.
    pub fn laid_out(&self, cell: Cell) -> (f64, f64) {
        let site = self.site(cell);
        ((site.x - self.corner.x) / self.pitch, (self.corner.y - site.y) / self.pitch)
    }

    /// The furthest that any point is laid out, each way.
    pub fn span(&self) -> (f64, f64) {
        let places = self.cells().map(|cell| self.laid_out(cell));
        places.fold((0.0, 0.0), |(width, height), (right, down)| (right.max(width), down.max(height)))
    }

    pub(super) fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.neighbours[cell.index()]
    }

    #[inline(never)]
    pub(super) fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.distances[from.index() * self.count() + to.index()].into()
    }

    pub fn at(&self, site: Site) -> Option<Cell> {
        self.cells().find(|&cell| self.site(cell) == site)
    }

    pub fn find(&self, name: &str) -> Option<Cell> {
        self.cells.get(name).or_else(|| self.cells.get(&text::fold(name))).copied()
    }

    pub fn parse(&self, name: &str) -> Result<Cell, String> {
        self.find(name).ok_or_else(|| text::unknown("point", name, &self.names))
    }

    /// The points of `a1-d1-g1`. A name may have a hyphen of its own, so the longest that fits is taken each time.
    pub fn parse_chain(&self, chain: &str) -> Result<Vec<Cell>, String> {
        let mut cells = Vec::new();
        let mut rest = chain;
        loop {
            let signs = rest.match_indices(SIGNS).map(|(at, sign)| (&rest[..at], Some(&rest[at + sign.len()..])));
            let splits: Vec<_> = signs.take(LONGEST_NAME).chain([(rest, None)]).collect();
            let longest = splits.iter().rfind(|(name, _)| self.find(name.trim()).is_some());
            let &(name, after) = longest.unwrap_or(&splits[0]);
            cells.push(self.parse(name.trim())?);
            match after {
                Some(after) => rest = after,
                None => return Ok(cells),
            }
        }
    }
}
