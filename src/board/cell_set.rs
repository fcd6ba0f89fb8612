//! A set of cells as bits. Its order is the board's, whatever the history that filled it.

use super::{Bits, Cell};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    words: Vec<u64>,
    len: usize,
}

impl CellSet {
    pub fn new(area: usize) -> Self {
        Self { words: vec![0; area.div_ceil(64)], len: 0 }
    }

    pub fn of(area: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self::new(area);
        for cell in cells {
            set.set(cell, true);
        }
        set
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words[cell.index() / 64] >> (cell.0 % 64) & 1 != 0
    }

    /// All of a set, if it is one of a [`SmallBoard`](super::SmallBoard).
    #[inline(always)]
    pub fn bits(&self) -> Bits {
        Bits::from(self.words[0]) | Bits::from(self.words.get(1).copied().unwrap_or(0)) << u64::BITS
    }

    /// The cells that are in one of the two sets, and not in the other.
    pub fn differing_from(&self, other: &Self) -> Self {
        let words: Vec<u64> = self.words.iter().zip(&other.words).map(|(ours, theirs)| ours ^ theirs).collect();
        Self { len: words.iter().map(|word| word.count_ones() as usize).sum(), words }
    }

    /// Its cells as bits, the first cell lowest.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).any(|(a, b)| a & b != 0)
    }

    pub fn set(&mut self, cell: Cell, present: bool) {
        let word = &mut self.words[cell.index() / 64];
        let bit = cell.0 % 64;
        self.len = self.len + usize::from(present) - (*word >> bit & 1) as usize;
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    /// Adds a cell that is absent, or takes out one that is present.
    #[inline]
    pub fn flip(&mut self, cell: Cell, is_added: bool) {
        debug_assert!(self.contains(cell) != is_added);
        self.words[cell.index() / 64] ^= 1 << (cell.0 % 64);
        self.len = if is_added { self.len + 1 } else { self.len - 1 };
    }

    pub fn nth(&self, mut rank: usize) -> Option<Cell> {
        for (index, &word) in self.words.iter().enumerate().filter(|(_, word)| **word != 0) {
            let ones = word.count_ones() as usize;
            if rank < ones {
                return Some(Cell(index as u32 * 64 + nth_bit(word, rank as u64)));
            }
            rank -= ones;
        }
        None
    }

    pub fn iter(&self) -> Cells<'_> {
        self.iter_from(0)
    }

    pub fn iter_from(&self, start: usize) -> Cells<'_> {
        let index = start / 64;
        let bits = self.words.get(index).map_or(0, |word| word & (u64::MAX << (start % 64)));
        Cells { words: &self.words, index, bits }
    }

    /// The cells whose numbers are from `first` to `last`, which must be on the board.
    #[inline]
    pub(super) fn iter_between(&self, first: usize, last: usize) -> impl Iterator<Item = Cell> {
        let cells = Cells { words: &self.words[..=last / 64], ..self.iter_from(first) };
        cells.take_while(move |cell| cell.index() <= last)
    }
}

/// The position of a word's `rank`th set bit, found bytewise in parallel: branches here would be mispredicted.
fn nth_bit(word: u64, rank: u64) -> u32 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const HIGH: u64 = ONES << 7;
    let bytes_up_to =
        |totals: u64, rank: u64| (((((rank * ONES) | HIGH) - totals) & HIGH) >> 7).wrapping_mul(ONES) >> 56;
    let pairs = word - (word >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let totals = ((nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(ONES);
    let shift = bytes_up_to(totals, rank) * 8;
    let rest = rank - (totals << 8 >> shift & 0xff);
    let spread = (((((word >> shift & 0xff) * ONES) & 0x8040_2010_0804_0201) + !HIGH) & HIGH) >> 7;
    (shift + bytes_up_to(spread.wrapping_mul(ONES), rest)) as u32
}

#[derive(Clone)]
pub struct Cells<'a> {
    words: &'a [u64],
    index: usize,
    bits: u64,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        while self.bits == 0 {
            self.index += 1;
            self.bits = *self.words.get(self.index)?;
        }
        let bit = self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(Cell(self.index as u32 * 64 + bit))
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn nth_agrees_with_iteration_at_every_density() {
        let mut dice = SplitMix64::seed_from_u64(1);
        for density in 0..=100 {
            let set = CellSet::of(200, (0..200).map(Cell).filter(|_| dice.next_u64() % 100 < density));
            let by_rank: Vec<_> = (0..).map_while(|rank| set.nth(rank)).collect();
            assert_eq!(by_rank, set.iter().collect::<Vec<_>>());
            assert_eq!(by_rank.len(), set.len());
        }
    }
}
