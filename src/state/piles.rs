//! Piles: ordered lists of items off the board, such as decks, hands and reserves.

use std::borrow::Cow;

use super::journal::Change;
use super::{PileId, PileSpec, SeatSet, State, Stream, Viewer, Word};

#[derive(Clone, PartialEq)]
pub(super) struct Pile {
    pub items: Vec<Word>,
    pub seen: SeatSet,
}

impl Pile {
    pub fn new(spec: &PileSpec) -> Self {
        Self { items: spec.start.clone(), seen: spec.visible.audience(spec.owner) }
    }
}

impl State {
    pub fn items(&self, pile: PileId) -> &[Word] {
        &self.now.piles[pile].items
    }

    pub fn sees_pile(&self, viewer: Viewer, pile: PileId) -> bool {
        self.now.piles[pile].seen.admits(viewer)
    }

    /// A pile as the viewer knows it: [`Word::HIDDEN`] for each unseen item, and `None` if even its size is secret.
    pub fn seen_items(&self, viewer: Viewer, pile: PileId) -> Option<Cow<'_, [Word]>> {
        if self.sees_pile(viewer, pile) {
            return Some(self.items(pile).into());
        }
        self.schema.piles[pile].counted.then(|| vec![Word::HIDDEN; self.items(pile).len()].into())
    }

    /// A seat can tell that its own pile has run out, even one whose size it is not shown.
    pub fn seems_exhausted(&self, viewer: Viewer, pile: PileId) -> bool {
        let spec = &self.schema.piles[pile];
        let can_tell = self.sees_pile(viewer, pile) || spec.counted || spec.owner == viewer;
        !can_tell || self.items(pile).is_empty()
    }

    pub fn add_item(&mut self, pile: PileId, item: Word) {
        self.now.piles[pile].items.push(item);
        self.journal.push(Change::ItemAdded(pile));
    }

    /// Takes the first item, or the first of that name.
    pub fn take_item(&mut self, pile: PileId, wanted: Option<Word>) -> Option<Word> {
        let index = self.items(pile).iter().position(|&item| wanted.is_none_or(|wanted| item == wanted))?;
        let item = self.now.piles[pile].items.remove(index);
        self.journal.push(Change::ItemTaken(pile, index, item));
        Some(item)
    }

    pub fn set_items(&mut self, pile: PileId, items: Vec<Word>) {
        self.replace_pile(pile, Pile { items, seen: self.now.piles[pile].seen });
    }

    pub fn shuffle(&mut self, pile: PileId) {
        let mut items = self.items(pile).to_vec();
        for last in (1..items.len()).rev() {
            items.swap(last, self.draw(Stream::Pile(pile), last as u64 + 1, None) as usize);
        }
        self.set_items(pile, items);
    }

    pub fn reveal_pile(&mut self, pile: PileId, to: SeatSet) {
        self.replace_pile(pile, Pile { items: self.items(pile).to_vec(), seen: self.now.piles[pile].seen.union(to) });
    }

    /// Makes a pile as secret as it was declared.
    pub fn hide_pile(&mut self, pile: PileId) {
        self.replace_pile(pile, Pile { items: self.items(pile).to_vec(), ..Pile::new(&self.schema.piles[pile]) });
    }

    fn replace_pile(&mut self, id: PileId, pile: Pile) {
        let before = std::mem::replace(&mut self.now.piles[id], pile);
        self.journal.push(Change::Pile(id, Box::new(before)));
    }
}
