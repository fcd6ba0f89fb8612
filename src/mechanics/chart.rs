//! One kind's patterns, worked out beforehand for each cell of a small board. Where a piece can go is then a few
//! operations on bits.

use super::{Heading, Hurdle, Ray};
use crate::board::{Bits, Cell};
use crate::state::{Schema, Seat, State};

/// The board as one seat's pieces meet it.
#[derive(Clone, Copy)]
pub struct Ground {
    pub free: Bits,
    pub rivals: Bits,
    /// The pieces that are not its rivals'.
    others: Bits,
    blocked: Bits,
}

impl Ground {
    /// The board must be a small one.
    #[inline]
    pub fn for_seat(state: &State, seat: Seat) -> Self {
        let pieces = &state.pieces;
        let mut rivals = 0;
        for rival in state.schema.all_seats().minus(state.teams().of(seat)).iter() {
            rivals |= pieces.cells_of(rival).bits();
        }
        Self {
            free: pieces.free().bits(),
            rivals,
            others: pieces.occupied().bits() & !rivals,
            blocked: pieces.blocked().bits(),
        }
    }
}

/// Cells on which a piece may land, by what must be on them.
#[derive(Clone, Copy, Default)]
struct Landings {
    if_free: Bits,
    if_rivals: Bits,
    if_others: Bits,
}

impl Landings {
    fn add(&mut self, ray: &Ray, cells: Bits) {
        self.if_free |= if ray.onto_empty { cells } else { 0 };
        self.if_rivals |= if ray.onto_enemy { cells } else { 0 };
        self.if_others |= if ray.onto_other { cells } else { 0 };
    }

    #[inline(always)]
    fn on(&self, ground: &Ground) -> Bits {
        self.if_free & ground.free | self.if_rivals & ground.rivals | self.if_others & ground.others
    }
}

/// A ray that something can be in the way of.
#[derive(Clone)]
struct Slide {
    path: Bits,
    landings: Landings,
    /// Whether it goes towards the cells with higher numbers.
    is_rising: bool,
    must_be_unmoved: bool,
}

/// A hop over a neighbour.
#[derive(Clone)]
struct ShortHop {
    over: Bits,
    hurdle: Hurdle,
    landings: Landings,
}

/// Where a piece of one seat's may go from one cell.
#[derive(Clone, Default)]
pub struct Routes {
    steps: Landings,
    slides: Vec<Slide>,
    hops: Vec<ShortHop>,
    /// Every cell that it could reach on some board.
    pub range: Bits,
}

impl Routes {
    #[inline]
    pub fn targets(&self, ground: &Ground, has_moved: bool) -> Bits {
        let obstacles = ground.rivals | ground.others | ground.blocked;
        let mut targets = self.steps.on(ground) | self.hop_targets(ground);
        for slide in self.slides.iter().filter(|slide| !(slide.must_be_unmoved && has_moved)) {
            let in_the_way = slide.path & obstacles;
            let up_to_the_first = match slide.is_rising {
                true => in_the_way ^ in_the_way.wrapping_sub(1),
                false => Bits::MAX << (in_the_way | 1).ilog2(),
            };
            targets |= slide.landings.on(ground) & up_to_the_first;
        }
        targets
    }

    #[inline(always)]
    pub fn hop_targets(&self, ground: &Ground) -> Bits {
        let mut targets = 0;
        for hop in &self.hops {
            let hurdles = if hop.hurdle == Hurdle::Any { ground.rivals | ground.others } else { ground.rivals };
            targets |= if hop.over & hurdles != 0 { hop.landings.on(ground) } else { 0 };
        }
        targets
    }

    fn add(&mut self, schema: &Schema, ray: &Ray, seat: Seat, from: Cell) {
        let start = ray.start.as_deref();
        let region = start.and_then(|start| start.regions.get(seat.index()));
        if region.is_some_and(|&region| !schema.regions[region].cells.contains(from)) {
            return;
        }
        let step = ray.step_for(schema.seat(seat));
        let cells: Vec<Cell> = schema.grid.ray(from, step).take(ray.most as usize).collect();
        let bits = |cells: &[Cell]| cells.iter().fold(0, |bits: Bits, cell| bits | 1 << cell.0);
        let Some(ends) = cells.get(ray.least.max(1) as usize - 1..).filter(|ends| !ends.is_empty()) else { return };
        let must_be_unmoved = start.is_some_and(|start| start.must_be_unmoved);
        let mut landings = Landings::default();
        self.range |= bits(ends);
        if let Some(hurdle) = ray.hurdle {
            landings.add(ray, bits(&cells[1..]));
            self.hops.push(ShortHop { over: bits(&cells[..1]), hurdle, landings });
        } else if cells.len() == 1 && !must_be_unmoved {
            self.steps.add(ray, bits(ends));
        } else {
            landings.add(ray, bits(ends));
            self.slides.push(Slide { path: bits(&cells), landings, is_rising: cells[0] > from, must_be_unmoved });
        }
    }
}

/// For each seat, and then for each cell.
#[derive(Clone)]
pub struct Chart(Vec<Routes>);

impl Chart {
    /// `None` for a board or for patterns that a chart cannot tell the whole truth about.
    pub fn new(schema: &Schema, rays: &[Ray]) -> Option<Self> {
        let grid = &schema.grid;
        let is_plain = |ray: &Ray| {
            let passes_something = ray.most > 1 && (ray.over_pieces || ray.over_terrain);
            let is_odd_hop = ray.hurdle.is_some() && (ray.most != 2 || ray.start.is_some());
            !matches!(ray.heading, Heading::Facing(_)) && !passes_something && !is_odd_hop
        };
        if grid.as_small().is_none() || grid.wraps() || schema.has_large_pieces || !rays.iter().all(is_plain) {
            return None;
        }
        let mut all = Vec::new();
        for seat in schema.all_seats().iter() {
            for from in (0..grid.area() as u32).map(Cell) {
                let mut routes = Routes::default();
                rays.iter().for_each(|ray| routes.add(schema, ray, seat, from));
                all.push(routes);
            }
        }
        Some(Self(all))
    }

    #[inline(always)]
    pub fn routes(&self, schema: &Schema, seat: Seat, from: Cell) -> &Routes {
        &self.0[seat.index() * schema.grid.area() + from.index()]
    }
}
