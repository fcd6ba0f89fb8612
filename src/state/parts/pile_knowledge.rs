//! What seats learn as the items of piles that they do not see are shown, passed on and ruled out.

use super::piles::{Change, Piles};
use crate::state::{Clue, Depth, Notion, PileId, Seat, SeatSet, Word};

/// Who notices that an item is taken from a pile, besides those who see the pile.
#[derive(Clone, Copy)]
pub enum Onlookers {
    /// Everybody, and these seats see which item it is.
    Shown(SeatSet),
    /// Nobody, unless the pile's size gives it away.
    Unaware,
}

impl Onlookers {
    pub const BLIND: Self = Self::Shown(SeatSet::NONE);

    fn see_item(self, reader: Seat) -> bool {
        matches!(self, Self::Shown(seats) if seats.contains(reader))
    }
}

impl Piles {
    /// `None` if the seat sees the pile, or knows nothing of its items.
    #[inline]
    pub fn notion(&self, pile: PileId, reader: Seat) -> Option<&Notion> {
        self.all[pile].notions.iter().find(|(seat, _)| *seat == reader).map(|(_, notion)| notion)
    }

    /// The seats, and the watcher, that do not see a pile.
    fn outsiders(&self, pile: PileId) -> impl Iterator<Item = Seat> + use<> {
        let audience = self.audience(pile);
        self.schema.all_seats().iter().chain([Seat::WATCHER]).filter(move |&reader| !audience.contains(reader))
    }

    /// A notion that has a clue for each item. Where the size is secret, one stands for all that are not known.
    fn whole_notion(&self, pile: PileId, reader: Seat) -> Notion {
        let known = self.notion(pile, reader).cloned();
        if self.schema.piles[pile].counted {
            return known.unwrap_or_else(|| Notion::blank(self.items(pile).len()));
        }
        let mut notion = known.unwrap_or_default();
        notion.add(Clue::NOTHING);
        notion.forget_order();
        notion
    }

    pub fn set_notion(&mut self, pile: PileId, reader: Seat, mut notion: Notion) {
        let spec = &self.schema.piles[pile];
        if spec.is_sorted || !spec.counted {
            notion.forget_order();
        }
        if !spec.counted {
            notion.forget_size();
        }
        notion.tidy();
        let notion = Some(notion).filter(|notion| !notion.is_blank());
        if notion.as_ref() != self.notion(pile, reader) {
            let before = self.all[pile].replace_notion(reader, notion);
            self.journal.note((pile, Change::Notion(reader, before)));
        }
    }

    /// It must come before the change to the items that it tells of.
    fn revise<T>(&mut self, pile: PileId, reader: Seat, change: impl FnOnce(&mut Notion) -> T) -> T {
        let mut notion = self.whole_notion(pile, reader);
        let result = change(&mut notion);
        self.set_notion(pile, reader, notion);
        result
    }

    /// Changes each notion that there is of a pile.
    #[inline]
    pub(super) fn revise_all(&mut self, pile: PileId, change: impl Fn(&mut Notion)) {
        if self.all[pile].notions.is_empty() {
            return;
        }
        for reader in self.outsiders(pile) {
            if self.notion(pile, reader).is_some() {
                self.revise(pile, reader, &change);
            }
        }
    }

    pub(super) fn forget(&mut self, pile: PileId, readers: SeatSet) {
        while let Some(&(reader, _)) = self.all[pile].notions.iter().find(|(reader, _)| readers.contains(*reader)) {
            self.set_notion(pile, reader, Notion::default());
        }
    }

    /// The first of that name, or else the top one; and where others can tell that it is.
    fn find(&self, pile: PileId, wanted: Option<Word>) -> Option<(usize, Depth)> {
        let index = self.items(pile).iter().position(|&item| wanted.is_none_or(|wanted| item == wanted))?;
        Some((index, if wanted.is_none() { Depth::Top } else { Depth::Anywhere }))
    }

    /// Has an outsider watch an item leave a pile, and gives what they know of it.
    fn watch_leaving(&mut self, pile: PileId, reader: Seat, depth: Depth, seen: Option<Word>) -> Clue {
        let Some(before) = self.notion(pile, reader).cloned() else {
            return seen.map_or(Clue::NOTHING, Clue::exactly);
        };
        let clue = self.whole_notion(pile, reader).take(depth, seen);
        if clue.item().is_none() {
            let known = before.clues().filter_map(|(clue, _)| clue.item());
            let at_risk: Vec<Word> = known.filter(|&item| clue.admits(item)).collect();
            self.rule_out_elsewhere(pile, reader, &at_risk);
        }
        self.revise(pile, reader, |notion| notion.take(depth, seen))
    }

    /// A seat that is about to lose track of an item will still know where it is not, if it can place every copy now.
    fn rule_out_elsewhere(&mut self, source: PileId, reader: Seat, items: &[Word]) {
        let placed: Vec<Word> = items.iter().copied().filter(|&item| self.can_place_every(item, reader)).collect();
        for pile in (0..self.all.len()).filter(|&pile| pile != source) {
            let absent: Vec<Word> = placed.iter().copied().filter(|item| !self.items(pile).contains(item)).collect();
            if self.schema.piles[pile].counted && !self.audience(pile).contains(reader) && !absent.is_empty() {
                self.revise(pile, reader, |notion| notion.rule_out(&absent));
            }
        }
    }

    /// Whether a seat knows where as many copies of an item are as the piles begin with.
    pub(in crate::state) fn can_place_every(&self, item: Word, reader: Seat) -> bool {
        let copies = |items: &[Word]| items.iter().filter(|&&other| other == item).count();
        let placed = |pile| match self.audience(pile).contains(reader) {
            true => copies(self.items(pile)),
            false => self.notion(pile, reader).map_or(0, |notion| copies(&notion.items())),
        };
        let declared: usize = self.schema.piles.iter().map(|spec| copies(&spec.start)).sum();
        declared > 0 && (0..self.all.len()).map(placed).sum::<usize>() >= declared
    }

    fn is_noticed(&self, pile: PileId, onlookers: Onlookers) -> bool {
        self.schema.piles[pile].counted || !matches!(onlookers, Onlookers::Unaware)
    }

    /// Takes the first item, or the first of that name.
    pub fn take(&mut self, pile: PileId, wanted: Option<Word>, onlookers: Onlookers) -> Option<Word> {
        let (index, depth) = self.find(pile, wanted)?;
        let item = self.items(pile)[index];
        if !self.all[pile].notions.is_empty() && self.is_noticed(pile, onlookers) {
            for reader in self.outsiders(pile) {
                self.watch_leaving(pile, reader, depth, onlookers.see_item(reader).then_some(item));
            }
        }
        self.remove(pile, index);
        Some(item)
    }

    /// Moves the first item of a pile, or the first of that name, to another. What is known of it goes with it.
    pub fn pass(&mut self, from: PileId, to: PileId, wanted: Option<Word>, onlookers: Onlookers) -> Option<Word> {
        let (index, depth) = self.find(from, wanted)?;
        let item = self.items(from)[index];
        let mut clues = Vec::new();
        for reader in self.schema.all_seats().iter().chain([Seat::WATCHER]) {
            let sees = |pile| self.audience(pile).contains(reader);
            let is_seen = sees(from) || sees(to) || onlookers.see_item(reader);
            if is_seen || self.is_noticed(from, onlookers) {
                clues.push((reader, self.watch_leaving(from, reader, depth, is_seen.then_some(item))));
            } else if self.is_noticed(to, onlookers) {
                clues.push((reader, Clue::NOTHING));
            }
        }
        self.remove(from, index);
        for (reader, clue) in clues {
            let clue = if clue.tells_apart(&self.schema.piles[to].holds) { clue } else { Clue::NOTHING };
            if !self.audience(to).contains(reader) && (!clue.is_nothing() || self.notion(to, reader).is_some()) {
                self.revise(to, reader, |notion| notion.add(clue));
            }
        }
        self.insert(to, item);
        if let Onlookers::Shown(seats) = onlookers {
            self.journal.note((from, Change::Told(seats.minus(self.audience(from)))));
        }
        Some(item)
    }

    /// Tells some seats a fact about a pile.
    fn tell(&mut self, pile: PileId, to: SeatSet, fact: impl Fn(&mut Notion)) {
        for reader in self.outsiders(pile).filter(|&reader| to.contains(reader)) {
            self.revise(pile, reader, &fact);
        }
        self.journal.note((pile, Change::Told(to.minus(self.audience(pile)))));
    }

    /// Shows the first item, or the first of that name.
    pub fn show(&mut self, pile: PileId, wanted: Option<Word>, to: SeatSet) -> Option<Word> {
        let (index, depth) = self.find(pile, wanted)?;
        let item = self.items(pile)[index];
        self.tell(pile, to, |notion| notion.show(depth, item));
        Some(item)
    }

    /// Lets some seats know that a pile, whose size they see, has none of these items.
    pub fn rule_out(&mut self, pile: PileId, items: &[Word], to: SeatSet) {
        self.tell(pile, to, |notion| notion.rule_out(items));
    }

    /// Lets some seats know that a pile has at least one of these items.
    pub fn rule_in(&mut self, pile: PileId, items: &[Word], to: SeatSet) {
        self.tell(pile, to, |notion| notion.rule_in(items));
    }

    /// Gives one seat what another knows of each pile now.
    pub(in crate::state) fn share_knowledge(&mut self, teller: Seat, learner: Seat) {
        for pile in 0..self.all.len() {
            if self.audience(pile).contains(learner) {
                continue;
            }
            if self.audience(pile).contains(teller) {
                let mut all = Notion::default();
                for &item in self.items(pile) {
                    all.add(Clue::exactly(item));
                }
                self.set_notion(pile, learner, all);
            } else if let Some(theirs) = self.notion(pile, teller).cloned() {
                let own = self.whole_notion(pile, learner).items();
                self.set_notion(pile, learner, theirs);
                for item in own.into_iter().filter(|&item| item != Word::HIDDEN) {
                    self.revise(pile, learner, |notion| notion.show(Depth::Anywhere, item));
                }
            }
        }
    }
}
