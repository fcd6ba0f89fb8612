//! How the kinds move, worked out beforehand for each cell. Kinds that move alike share a gait.

use std::collections::VecDeque;

use crate::board::Cell;
use crate::mechanics::{Heading, Ray, Reach};
use crate::state::{KindId, Seat, State};

/// A bit for each kind.
pub type Kinds = u64;

/// The cells along one ray.
pub struct Way {
    pub cells: Vec<Cell>,
    /// How many of those come before the first that a piece may land on.
    pub skipped: usize,
    pub onto_empty: bool,
    pub onto_enemy: bool,
    pub over_pieces: bool,
}

pub struct Gait {
    pub kinds: Kinds,
    /// Whether it may go further than one step.
    pub goes_far: bool,
    /// Whether all its moves depend on more than the cells along a ray.
    is_unknown: bool,

    /// For each seat, and then for each cell.
    ways: Vec<Vec<Vec<Way>>>,
    /// In the same order: the cells from which it gets there in one step.
    approaches: Vec<Vec<Vec<Cell>>>,
}

pub struct Gaits {
    pub all: Vec<Gait>,
    pub mobile: Kinds,
    /// For each cell, those that most kinds could step to.
    neighbours: Vec<Vec<Cell>>,
    /// For each two cells, the steps between them on an empty board.
    distances: Vec<Vec<u8>>,
}

impl Gait {
    fn new(state: &State, rays: &[Ray], kinds: Kinds) -> Self {
        let cells = || (0..state.grid().area() as u32).map(Cell);
        let from_cell = |seat, from| rays.iter().filter_map(|ray| way(state, ray, seat, from)).collect();
        let of_seat = |seat| cells().map(|from| from_cell(seat, from)).collect();
        let goes_far = rays.iter().any(|ray| ray.most > 1);
        let ways: Vec<Vec<Vec<Way>>> = state.schema.all_seats().iter().map(of_seat).collect();
        let approaches = ways.iter().map(|of_seat| approaches(state, of_seat)).collect();
        let is_unknown = ways.iter().flatten().all(Vec::is_empty);
        Self { kinds, goes_far, is_unknown, ways, approaches }
    }

    #[inline]
    pub fn ways(&self, seat: Seat, from: Cell) -> &[Way] {
        &self.ways[seat.index()][from.index()]
    }

    #[inline]
    pub fn approaches(&self, seat: Seat, to: Cell) -> &[Cell] {
        &self.approaches[seat.index()][to.index()]
    }
}

/// `ways` are those of one seat, for each cell.
fn approaches(state: &State, ways: &[Vec<Way>]) -> Vec<Vec<Cell>> {
    let mut approaches = vec![Vec::new(); ways.len()];
    for from in state.grid().cells().iter().filter(|&from| !state.pieces.is_blocked(from)) {
        for way in &ways[from.index()] {
            let known: &mut Vec<Cell> = &mut approaches[way.cells[way.skipped].index()];
            if !known.contains(&from) {
                known.push(from);
            }
        }
    }
    approaches
}

/// `None` for a ray that leads nowhere, or that depends on more than the cells along it.
fn way(state: &State, ray: &Ray, seat: Seat, from: Cell) -> Option<Way> {
    let step = match ray.heading {
        Heading::Compass => ray.offset,
        Heading::Forward => state.schema.seat(seat).ahead.turn(ray.offset),
        Heading::Facing(_) => return None,
    };
    let may_enter = |&cell: &Cell| cell != from && (ray.over_terrain || !state.pieces.is_blocked(cell));
    let cells: Vec<Cell> = state.grid().ray(from, step).take(ray.most as usize).take_while(may_enter).collect();
    let skipped = ray.least.max(1) as usize - 1;
    let is_plain = ray.hurdle.is_none() && ray.start.is_none();
    let Ray { onto_empty, onto_enemy, over_pieces, .. } = *ray;
    (is_plain && cells.len() > skipped).then_some(Way { cells, skipped, onto_empty, onto_enemy, over_pieces })
}

impl Gaits {
    pub fn new(state: &State, moves: &Reach) -> Self {
        let mut all = Vec::new();
        let mut mobile = 0;
        let kinds = || (0..state.schema.kinds.len() as KindId).filter(|&kind| !moves.of_kind(kind).is_empty());
        for kind in kinds() {
            if mobile >> kind & 1 == 0 {
                let alike = kinds().filter(|&other| moves.of_kind(other) == moves.of_kind(kind));
                let alike = alike.fold(0, |set, other| set | 1 << other);
                all.push(Gait::new(state, moves.of_kind(kind).rays(), alike));
                mobile |= alike;
            }
        }
        let cells = || (0..state.grid().area() as u32).map(Cell);
        let neighbours: Vec<Vec<Cell>> = cells().map(|cell| first_steps(state, &all, cell)).collect();
        let distances = cells().map(|cell| distances_from(&neighbours, cell)).collect();
        Self { all, mobile, neighbours, distances }
    }

    #[inline]
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.neighbours[cell.index()]
    }

    /// The cells from which a unit gets to a cell in one step. If its gait tells nothing, those are the neighbours.
    pub fn approaches(&self, kinds: Kinds, seat: Seat, to: Cell) -> &[Cell] {
        let gait = self.all.iter().find(|gait| gait.kinds & kinds != 0 && !gait.is_unknown);
        gait.map_or(self.neighbours(to), |gait| gait.approaches(seat, to))
    }

    #[inline]
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.distances[from.index()][to.index()].into()
    }
}

/// By the gait that most kinds have, whichever way their seat faces.
fn first_steps(state: &State, gaits: &[Gait], from: Cell) -> Vec<Cell> {
    let Some(usual) = gaits.iter().max_by_key(|gait| gait.kinds.count_ones()) else { return Vec::new() };
    let ways = usual.ways.iter().flat_map(|of_seat| &of_seat[from.index()]);
    let mut cells: Vec<Cell> = ways.map(|way| way.cells[way.skipped]).collect();
    cells.retain(|&cell| !state.pieces.is_blocked(cell));
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// A breadth-first search.
fn distances_from(neighbours: &[Vec<Cell>], start: Cell) -> Vec<u8> {
    let mut distances = vec![u8::MAX; neighbours.len()];
    let mut waiting = VecDeque::from([start]);
    distances[start.index()] = 0;
    while let Some(cell) = waiting.pop_front() {
        let further = distances[cell.index()].saturating_add(1);
        for &next in &neighbours[cell.index()] {
            if further < distances[next.index()] {
                distances[next.index()] = further;
                waiting.push_back(next);
            }
        }
    }
    distances
}
