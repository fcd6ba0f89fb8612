//! What is unseen, as a stock that a deal takes from.

use crate::state::{Generator, KindId, Perspective, Seat, Word};

/// Something of which there are unseen ones left.
#[derive(Clone, Copy)]
pub struct Lot {
    /// `None` for the common stock.
    pub owner: Option<Seat>,
    pub word: Word,
    pub kind: Option<KindId>,
    pub left: u32,
}

#[derive(Clone)]
pub struct Stock(pub Vec<Lot>);

impl Stock {
    pub fn unseen(seen: Perspective) -> Self {
        let schema = seen.schema();
        let mut lots = Vec::new();
        for owner in schema.all_seats().iter().map(Some).chain([None]) {
            let left = seen.unseen(owner).0.into_iter().filter(|(_, left)| *left > 0);
            lots.extend(left.map(|(word, left)| Lot { owner, word, kind: schema.kind_of_word(word), left }));
        }
        Self(lots)
    }

    /// The indexes of the lots that fit.
    pub fn matching(&self, fits: impl Fn(&Lot) -> bool) -> Vec<usize> {
        (0..self.0.len()).filter(|&lot| fits(&self.0[lot])).collect()
    }

    /// Takes from one of these lots, each as likely as there are left of it, and gives its index.
    pub fn take(&mut self, among: &[usize], dice: &mut Generator) -> Option<usize> {
        let total: u32 = among.iter().map(|&lot| self.0[lot].left).sum();
        let mut rank = dice.below(total.into()) as u32;
        for &index in among {
            let lot = &mut self.0[index];
            if rank < lot.left {
                lot.left -= 1;
                return Some(index);
            }
            rank -= lot.left;
        }
        None
    }
}
