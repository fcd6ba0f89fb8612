//! A board whose cells fit the bits of one number, on which groups are followed several times as fast.

use super::Cell;

/// A bit for each cell, by its number.
pub type Bits = u128;

#[derive(Clone, PartialEq)]
pub struct SmallBoard {
    /// For each cell, those that share a side with it.
    sides: Vec<Bits>,
}

impl SmallBoard {
    pub(super) fn new<I: Iterator<Item = Cell>>(area: usize, sides: impl Fn(Cell) -> I) -> Option<Self> {
        let of_cell = |number: u32| sides(Cell(number)).fold(0, |bits, side| bits | 1 << side.0);
        (area <= Bits::BITS as usize).then(|| Self { sides: (0..area as u32).map(of_cell).collect() })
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

    /// The cells of `alike` that are joined to `start`. It gives up, with `None`, on coming beside a cell of `stops`.
    #[inline]
    pub fn group(&self, start: Cell, alike: Bits, stops: Bits) -> Option<Bits> {
        let (mut group, mut waiting): (Bits, Bits) = (1 << start.0, 1 << start.0);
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
