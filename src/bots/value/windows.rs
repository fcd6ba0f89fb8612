//! Small patterns, as in an n-tuple network: each window of a few cells has a weight for each way to fill it.

use super::mirror::Occupant;
use crate::board::{Cell, Extent, Grid, Offset, Tiling};
use crate::bots::model::layout::Layout;
use crate::state::{Schema, Seat};

/// A larger board has no windows, since they would take too much memory.
pub const LARGEST_AREA: usize = 50_000;
/// With more kinds than this, a window tells only whose each piece is.
const MOST_KINDS: usize = 7;
const LONGEST: u32 = 4;
/// Windows are made shorter until there are no more ways than this to fill one.
const MOST_FILLINGS: usize = 1296;
/// Each window has weights of its own, besides those of its shape, if that makes no more features than this.
const MOST_OF_THEIR_OWN: usize = 50_000;

/// A shape has many windows, whose errors add up, so its weights are kept smaller.
const SPREAD_OF_A_SHAPE: f32 = 0.025;
const SPREAD_OF_A_WINDOW: f32 = 0.08;

/// Numbers what a cell may hold, as one seat sees it. An empty cell is 0.
#[derive(Clone, Copy)]
pub struct Alphabet {
    kinds: usize,
}

impl Alphabet {
    /// One that tells only whose a piece is.
    pub const OF_OWNERS: Self = Self { kinds: 1 };
    pub const OBSTACLE: usize = 1;
    pub const OWN: usize = 2;
    pub const OTHERS: usize = 3;

    pub fn of(schema: &Schema) -> Self {
        let kinds = schema.kinds.len();
        Self { kinds: if (1..=MOST_KINDS).contains(&kinds) { kinds } else { 1 } }
    }

    pub fn size(self) -> usize {
        2 + 2 * self.kinds
    }

    #[inline(always)]
    pub fn letter(self, seat: Seat, occupant: Occupant) -> usize {
        match occupant {
            Occupant::Nothing | Occupant::Landing => 0,
            Occupant::Obstacle => Self::OBSTACLE,
            Occupant::Piece { owner, kind, .. } => {
                let kind = if self.kinds > 1 { usize::from(kind) } else { 0 };
                2 * kind + if owner == seat { Self::OWN } else { Self::OTHERS }
            }
        }
    }
}

/// Where a window's weights begin.
#[derive(Clone, Copy)]
pub struct Window {
    of_shape: u32,
    of_its_own: Option<u32>,
}

impl Window {
    /// The features of one filling. The empty one is never counted, so its weights stay 0.
    #[inline(always)]
    pub fn each_feature(self, filling: u16, mut visit: impl FnMut(usize)) {
        visit((self.of_shape + u32::from(filling)) as usize);
        if let Some(table) = self.of_its_own {
            visit((table + u32::from(filling)) as usize);
        }
    }
}

/// A cell's part in one window. A filling is the sum of each cell's letter times its place value.
#[derive(Clone, Copy)]
pub struct Membership {
    pub window: u32,
    pub place_value: u16,
}

pub struct Windows {
    pub alphabet: Alphabet,
    pub all: Vec<Window>,
    /// For each cell.
    memberships: Vec<Vec<Membership>>,
}

impl Windows {
    pub fn new(schema: &Schema, layout: &mut Layout) -> Self {
        let grid = &schema.grid;
        let alphabet = Alphabet::of(schema);
        let mut windows = Self { alphabet, all: Vec::new(), memberships: Vec::new() };
        if grid.area() > LARGEST_AREA {
            return windows;
        }
        windows.memberships.resize(grid.area(), Vec::new());
        let fits = |&length: &u32| alphabet.size().pow(length) <= MOST_FILLINGS;
        let length = (2..=LONGEST).rfind(fits).unwrap_or(2) as usize;
        let shapes = shapes(grid, length);
        let count: usize = shapes.iter().map(Vec::len).sum();
        let have_their_own = alphabet.kinds == 1 && count * alphabet.size().pow(length as u32) <= MOST_OF_THEIR_OWN;
        for (number, shape) in shapes.iter().enumerate() {
            windows.add_shape(number, shape, have_their_own, layout);
        }
        windows
    }

    fn add_shape(&mut self, number: usize, shape: &[Vec<Cell>], have_their_own: bool, layout: &mut Layout) {
        let Some(first) = shape.first() else { return };
        let letters = self.alphabet.size();
        let fillings = letters.pow(first.len() as u32);
        let of_shape = layout.add(format!("shape {number}"), fillings, SPREAD_OF_A_SHAPE) as u32;
        let own =
            have_their_own.then(|| layout.add(format!("windows {number}"), shape.len() * fillings, SPREAD_OF_A_WINDOW));
        for (index, cells) in shape.iter().enumerate() {
            let window = self.all.len() as u32;
            self.all.push(Window { of_shape, of_its_own: own.map(|table| (table + index * fillings) as u32) });
            for (place, cell) in (0..).zip(cells) {
                self.memberships[cell.index()].push(Membership { window, place_value: letters.pow(place) as u16 });
            }
        }
    }

    #[inline(always)]
    pub fn through(&self, cell: Cell) -> &[Membership] {
        self.memberships.get(cell.index()).map_or(&[], Vec::as_slice)
    }
}

/// Every straight stretch of so many cells along one axis.
pub fn stretches(grid: &Grid, axis: Offset, length: usize) -> impl Iterator<Item = Vec<Cell>> {
    let from = move |first: Cell| [first].into_iter().chain(grid.ray(first, axis)).take(length).collect::<Vec<_>>();
    grid.cells().iter().map(from).filter(move |cells| cells.len() == length)
}

/// The cells of each window, by shape.
fn shapes(grid: &Grid, length: usize) -> Vec<Vec<Vec<Cell>>> {
    if grid.tiling() == Tiling::Points {
        return vec![chains(grid, length.min(3))];
    }
    let mut shapes: Vec<Vec<_>> =
        grid.tiling().axes().iter().map(|&axis| stretches(grid, axis, length).collect()).collect();
    if length == 4 {
        let corners = grid.cells().iter().map(|corner| grid.footprint(corner, Extent::square(2)));
        shapes.push(corners.flatten().map(|cells| cells.to_vec()).collect());
    }
    shapes
}

/// On points: each link, or each pair of links that meet.
fn chains(grid: &Grid, length: usize) -> Vec<Vec<Cell>> {
    let mut chains = Vec::new();
    for middle in grid.cells().iter() {
        for first in grid.neighbours(middle) {
            if length == 2 {
                chains.extend((first < middle).then(|| vec![first, middle]));
            } else {
                chains
                    .extend(grid.neighbours(middle).filter(|&last| first < last).map(|last| vec![first, middle, last]));
            }
        }
    }
    chains
}
