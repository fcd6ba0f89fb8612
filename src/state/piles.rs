//! Piles: ordered lists of items off the board, such as decks, hands and reserves.

use super::journal::{Journal, Undo};
use super::{PileId, PileSpec, SeatSet, Word};

#[derive(Clone, PartialEq)]
pub(super) struct Pile {
    pub items: Vec<Word>,
    pub seen: SeatSet,
}

impl Pile {
    pub fn new(spec: &PileSpec) -> Self {
        Self { items: spec.start.clone(), seen: spec.audience() }
    }
}

#[derive(Clone)]
enum Change {
    Added,
    Taken(usize, Word),
    Items(Vec<Word>),
    Audience(SeatSet),
}

#[derive(Clone, PartialEq)]
pub struct Piles {
    all: Vec<Pile>,
    journal: Journal<(PileId, Change)>,
}

impl Piles {
    pub(super) fn new(all: Vec<Pile>) -> Self {
        Self { all, journal: Journal::new() }
    }

    pub fn items(&self, pile: PileId) -> &[Word] {
        &self.all[pile].items
    }

    /// The seats that see a pile's items.
    pub fn audience(&self, pile: PileId) -> SeatSet {
        self.all[pile].seen
    }

    pub fn add(&mut self, pile: PileId, item: Word) {
        self.all[pile].items.push(item);
        self.journal.note((pile, Change::Added));
    }

    /// Takes the first item, or the first of that name.
    pub fn take(&mut self, pile: PileId, wanted: Option<Word>) -> Option<Word> {
        let index = self.items(pile).iter().position(|&item| wanted.is_none_or(|wanted| item == wanted))?;
        let item = self.all[pile].items.remove(index);
        self.journal.note((pile, Change::Taken(index, item)));
        Some(item)
    }

    pub fn set_items(&mut self, pile: PileId, items: Vec<Word>) {
        let before = std::mem::replace(&mut self.all[pile].items, items);
        self.journal.note((pile, Change::Items(before)));
    }

    pub fn reveal(&mut self, pile: PileId, to: SeatSet) {
        self.set_audience(pile, self.audience(pile).union(to));
    }

    pub fn set_audience(&mut self, pile: PileId, seats: SeatSet) {
        let before = std::mem::replace(&mut self.all[pile].seen, seats);
        self.journal.note((pile, Change::Audience(before)));
    }
}

impl Undo for Piles {
    fn changes(&self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, changes: usize) {
        while let Some((id, change)) = self.journal.take_after(changes) {
            let pile = &mut self.all[id];
            match change {
                Change::Added => _ = pile.items.pop(),
                Change::Taken(index, item) => pile.items.insert(index, item),
                Change::Items(items) => pile.items = items,
                Change::Audience(seats) => pile.seen = seats,
            }
        }
    }
}
