//! A board whose cells fit the bits of one number, on which groups and flanks are found several times as fast.

use super::Cell;

/// A bit for each cell, by its number.
pub type Bits = u128;

const MOST_AXES: usize = 4;

#[derive(Clone, PartialEq)]
pub struct SmallBoard {
    /// For each cell, those that share a side with it.
    sides: Vec<Bits>,
    /// For each cell, those that its rays begin with.
    neighbours: Vec<Bits>,
    /// For each cell, its rays: half of them towards higher numbers, and half towards lower.
    rays: Vec<[[Bits; MOST_AXES]; 2]>,
}

fn bits_of(cells: &[Cell]) -> Bits {
    cells.iter().fold(0, |bits, cell| bits | 1 << cell.0)
}

impl SmallBoard {
    /// It is given each cell's sides, and its rays in any order.
    pub(super) fn new(cells: impl Iterator<Item = (Vec<Cell>, Vec<Vec<Cell>>)>) -> Self {
        let mut board = Self { sides: Vec::new(), neighbours: Vec::new(), rays: Vec::new() };
        for (number, (sides, rays)) in (0..).zip(cells) {
            let towards = |is_higher: bool| {
                let mut rays = rays.iter().filter(|ray| ray.first().is_some_and(|next| (next.0 > number) == is_higher));
                [(); MOST_AXES].map(|()| rays.next().map_or(0, |ray| bits_of(ray)))
            };
            board.sides.push(bits_of(&sides));
            board.neighbours.push(rays.iter().filter_map(|ray| ray.first()).fold(0, |bits, cell| bits | 1 << cell.0));
            board.rays.push([towards(true), towards(false)]);
        }
        board
    }

    /// Whether some ray from a cell begins with cells of `run`, and then has one of `end`. The board must not wrap.
    #[inline]
    pub fn has_closed_run(&self, from: Cell, run: Bits, end: Bits) -> bool {
        if self.neighbours[from.index()] & run == 0 {
            return false;
        }
        let lowest = |bits: Bits| bits & bits.wrapping_neg();
        // A ray has no branch of its own, since that would often be mispredicted.
        let [rising, falling] = &self.rays[from.index()];
        let closes_rising = |&ray: &Bits| lowest(ray & !run) & end & !lowest(ray) != 0;
        // Of two sets that share no cell, the one with the highest cell is the greater number.
        let closes_falling = |&ray: &Bits| (ray & run > ray & !run) & (ray & end > ray & !run & !end);
        rising.iter().fold(false, |any, ray| any | closes_rising(ray))
            | falling.iter().fold(false, |any, ray| any | closes_falling(ray))
    }

    #[inline]
    pub fn cells(bits: Bits) -> impl Iterator<Item = Cell> {
        let lowest_dropped = |&bits: &Bits| Some(bits & bits.wrapping_sub(1));
        std::iter::successors(Some(bits), lowest_dropped)
            .take_while(|&bits| bits != 0)
            .map(|bits| Cell(bits.trailing_zeros()))
    }

    #[inline]
    pub fn sides(&self, cell: Cell) -> Bits {
        self.sides[cell.index()]
    }

    /// A cell and its neighbours.
    #[inline]
    pub fn round(&self, cell: Cell) -> Bits {
        self.neighbours[cell.index()] | 1 << cell.0
    }

    /// The cells of `alike` that are joined to `start`. It gives up, with `None`, on coming beside a cell of `stops`.
    #[inline]
    pub fn group(&self, start: Cell, alike: Bits, stops: Bits) -> Option<Bits> {
        let mut group: Bits = 1 << start.0;
        let mut waiting: Bits = 1 << start.0;
        while waiting != 0 {
            let sides = self.sides[waiting.trailing_zeros() as usize];
            if sides & stops != 0 {
                return None;
            }
            let found = sides & alike & !group;
            group |= found;
            waiting = (waiting & (waiting - 1)) | found;
        }
        Some(group)
    }
}
