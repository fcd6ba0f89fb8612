//! Piles: ordered lists of items off the board, such as decks, hands and reserves.

use super::journal::{Journal, Undo};
use crate::state::{PileId, PileSpec, SeatSet, Word};

/// What has come of playing an item that lasts for several uses, or must rest between them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wear {
    /// How often its first copy has been played.
    pub uses: u32,
    /// How many turns the pile's owner must have finished before it plays any copy again.
    pub ready_after: u32,
}

impl Wear {
    /// How many more turns the owner must wait, when it has finished so many.
    pub fn wait(self, finished_turns: u32) -> u32 {
        self.ready_after.saturating_sub(finished_turns)
    }
}

#[derive(Clone, PartialEq)]
pub(in crate::state) struct Pile {
    pub items: Vec<Word>,
    pub seen: SeatSet,
    pub worn: Vec<(Word, Wear)>,
}

impl Pile {
    pub fn new(spec: &PileSpec) -> Self {
        Self { items: spec.start.clone(), seen: spec.audience(), worn: Vec::new() }
    }

    pub fn words_mut(&mut self) -> impl Iterator<Item = &mut Word> {
        let worn = self.worn.iter_mut().map(|(item, _)| item);
        self.items.iter_mut().chain(worn)
    }
}

#[derive(Clone)]
enum Change {
    Added,
    Taken(usize, Word),
    Items(Vec<Word>),
    Audience(SeatSet),
    Worn(Vec<(Word, Wear)>),
}

#[derive(Clone, PartialEq)]
pub struct Piles {
    all: Vec<Pile>,
    journal: Journal<(PileId, Change)>,
}

impl Piles {
    pub(in crate::state) fn new(all: Vec<Pile>) -> Self {
        Self { all, journal: Journal::new() }
    }

    pub(in crate::state) fn all(&self) -> &[Pile] {
        &self.all
    }

    pub fn items(&self, pile: PileId) -> &[Word] {
        &self.all[pile].items
    }

    /// The seats that see a pile's items.
    pub fn audience(&self, pile: PileId) -> SeatSet {
        self.all[pile].seen
    }

    /// The seats that have been shown a pile after that many changes.
    pub(in crate::state) fn shown_since(&self, changes: usize) -> SeatSet {
        let shown = self.journal.since(changes).iter().filter_map(|(pile, change)| match change {
            Change::Audience(before) => Some(self.audience(*pile).minus(*before)),
            _ => None,
        });
        shown.fold(SeatSet::NONE, SeatSet::union)
    }

    pub(in crate::state) fn taken_from_since(&self, changes: usize) -> impl Iterator<Item = PileId> {
        let takings = self.journal.since(changes).iter().filter(|(_, change)| matches!(change, Change::Taken(..)));
        takings.map(|(pile, _)| *pile)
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
        self.forget_uses(pile, item);
        Some(item)
    }

    pub fn set_items(&mut self, pile: PileId, items: Vec<Word>) {
        let before = std::mem::replace(&mut self.all[pile].items, items);
        self.journal.note((pile, Change::Items(before)));
        for (item, _) in self.worn(pile).to_vec() {
            if !self.items(pile).contains(&item) {
                self.forget_uses(pile, item);
            }
        }
    }

    pub fn worn(&self, pile: PileId) -> &[(Word, Wear)] {
        &self.all[pile].worn
    }

    pub fn wear(&self, pile: PileId, item: Word) -> Wear {
        self.worn(pile).iter().find(|(worn, _)| *worn == item).map_or(Wear::default(), |(_, wear)| *wear)
    }

    pub fn set_wear(&mut self, pile: PileId, item: Word, wear: Wear) {
        if self.wear(pile, item) != wear {
            let worn = &mut self.all[pile].worn;
            self.journal.note((pile, Change::Worn(worn.clone())));
            worn.retain(|(other, _)| *other != item);
            if wear != Wear::default() {
                worn.push((item, wear));
            }
        }
    }

    /// The copy that was partly used has gone.
    fn forget_uses(&mut self, pile: PileId, item: Word) {
        self.set_wear(pile, item, Wear { uses: 0, ..self.wear(pile, item) });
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
                Change::Worn(worn) => pile.worn = worn,
            }
        }
    }
}
