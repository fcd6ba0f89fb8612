//! Piles: ordered lists of items off the board, such as decks, hands and reserves.

use std::rc::Rc;

use indexmap::IndexSet;

use super::journal::{Journal, Undo};
use crate::state::{Clue, Clump, Notion, PileId, PileSpec, Schema, Seat, SeatSet, Word};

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
    /// For each seat, or the watcher, that does not see it and knows something of it. They are in order.
    pub notions: Vec<(Seat, Notion)>,
}

impl Pile {
    pub fn new(schema: &Schema, spec: &PileSpec) -> Self {
        let mut items = spec.start.clone();
        if spec.is_sorted {
            items.sort_by_key(|&item| spec.rank_of(item));
        }
        Self { items, seen: spec.audience(), worn: Vec::new(), notions: first_notions(schema, spec) }
    }

    pub fn words_mut(&mut self) -> impl Iterator<Item = &mut Word> {
        let worn = self.worn.iter_mut().map(|(item, _)| item);
        let remembered = self.notions.iter_mut().flat_map(|(_, notion)| notion.words_mut());
        self.items.iter_mut().chain(worn).chain(remembered)
    }

    pub fn replace_notion(&mut self, reader: Seat, notion: Option<Notion>) -> Option<Notion> {
        let index = self.notions.partition_point(|(seat, _)| *seat < reader);
        let had_one = self.notions.get(index).is_some_and(|(seat, _)| *seat == reader);
        let before = had_one.then(|| self.notions.remove(index).1);
        if let Some(notion) = notion {
            self.notions.insert(index, (reader, notion));
        }
        before
    }
}

/// The rules say what a common pile begins with. That is worth remembering if its items can be mixed with others.
fn first_notions(schema: &Schema, spec: &PileSpec) -> Vec<(Seat, Notion)> {
    if spec.owner.is_some() || !spec.counted || spec.audience() == SeatSet::ALL {
        return Vec::new();
    }
    let sorts: Vec<Word> = spec.start.iter().copied().collect::<IndexSet<_>>().into_iter().collect();
    let is_wider =
        |other: &PileSpec| other.holds.len() > sorts.len() && sorts.iter().all(|item| other.holds.contains(item));
    if sorts.len() < 2 || !schema.piles.iter().any(is_wider) {
        return Vec::new();
    }
    let notion = Notion(vec![Clump(vec![(Clue::OneOf(sorts), spec.start.len() as u32)])]);
    schema.all_seats().iter().chain([Seat::WATCHER]).map(|reader| (reader, notion.clone())).collect()
}

#[derive(Clone)]
pub(super) enum Change {
    Added(usize),
    Taken(usize, Word),
    Items(Vec<Word>),
    Audience(SeatSet),
    Worn(Vec<(Word, Wear)>),
    Notion(Seat, Option<Notion>),
    /// These seats were told something of the pile.
    Told(SeatSet),
}

#[derive(Clone)]
pub struct Piles {
    pub(super) schema: Rc<Schema>,
    pub(super) all: Vec<Pile>,
    pub(super) journal: Journal<(PileId, Change)>,
}

impl PartialEq for Piles {
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all
    }
}

impl Piles {
    pub(in crate::state) fn new(schema: Rc<Schema>, all: Vec<Pile>) -> Self {
        Self { schema, all, journal: Journal::new() }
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

    /// The seats that have been shown a pile, or told of its items, after that many changes.
    pub(in crate::state) fn shown_since(&self, changes: usize) -> SeatSet {
        let shown = self.journal.since(changes).iter().filter_map(|(pile, change)| match change {
            Change::Audience(before) => Some(self.audience(*pile).minus(*before)),
            Change::Told(seats) => Some(*seats),
            _ => None,
        });
        shown.fold(SeatSet::NONE, SeatSet::union)
    }

    pub(in crate::state) fn taken_from_since(&self, changes: usize) -> impl Iterator<Item = PileId> {
        let takings = self.journal.since(changes).iter().filter(|(_, change)| matches!(change, Change::Taken(..)));
        takings.map(|(pile, _)| *pile)
    }

    pub fn add(&mut self, pile: PileId, item: Word) {
        self.revise_all(pile, |notion| notion.add(Clue::NOTHING));
        self.insert(pile, item);
    }

    pub(super) fn insert(&mut self, pile: PileId, item: Word) {
        let spec = &self.schema.piles[pile];
        let items = &mut self.all[pile].items;
        let rank = spec.is_sorted.then(|| spec.rank_of(item));
        let index = rank.map_or(items.len(), |rank| items.partition_point(|&other| spec.rank_of(other) <= rank));
        items.insert(index, item);
        self.journal.note((pile, Change::Added(index)));
    }

    pub(super) fn remove(&mut self, pile: PileId, index: usize) {
        let item = self.all[pile].items.remove(index);
        self.journal.note((pile, Change::Taken(index, item)));
        self.forget_uses(pile, item);
    }

    /// Nothing that was known of the old items holds for these.
    pub fn set_items(&mut self, pile: PileId, items: Vec<Word>) {
        self.forget(pile, SeatSet::ALL);
        self.deal_items(pile, items);
    }

    /// Gives a pile its own items in another order.
    pub(in crate::state) fn reorder(&mut self, pile: PileId, items: Vec<Word>) {
        self.revise_all(pile, Notion::forget_order);
        self.deal_items(pile, items);
    }

    /// For a bot's guess at a pile, which agrees with what is known of it.
    pub fn deal_items(&mut self, pile: PileId, mut items: Vec<Word>) {
        let spec = &self.schema.piles[pile];
        if spec.is_sorted {
            items.sort_by_cached_key(|&item| spec.rank_of(item));
        }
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
        self.forget(pile, seats);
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
                Change::Added(index) => _ = pile.items.remove(index),
                Change::Taken(index, item) => pile.items.insert(index, item),
                Change::Items(items) => pile.items = items,
                Change::Audience(seats) => pile.seen = seats,
                Change::Worn(worn) => pile.worn = worn,
                Change::Notion(reader, notion) => _ = pile.replace_notion(reader, notion),
                Change::Told(_) => {}
            }
        }
    }
}
