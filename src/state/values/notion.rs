//! What one seat remembers of a pile that it does not see.
//!
//! A notion has a clue for each item. It changes only by what its seat observes, never by where an item truly is, so it
//! gives nothing else away. Where clues cannot say all that follows from an observation, they say less, and never more.

use crate::state::{Clue, Word};

/// Items that lie together in an unknown order: each different clue, with how many items it is for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clump(pub Vec<(Clue, u32)>);

/// Its clumps, from the top of the pile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notion(pub Vec<Clump>);

/// Where in a pile an item is seen to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Top,
    Anywhere,
}

impl Clump {
    fn add(&mut self, clue: Clue, number: u32) {
        match self.0.iter_mut().find(|(known, _)| *known == clue) {
            Some((_, count)) => *count += number,
            None => self.0.push((clue, number)),
        }
        self.0.retain(|(_, count)| *count > 0);
    }

    fn admits(&self, item: Word) -> bool {
        self.0.iter().any(|(clue, _)| clue.admits(item))
    }

    /// Takes out one item, whose clue is one that `may_be_it`. It gives those clues, the narrowest first.
    ///
    /// It is not known which clue was that item's, so the narrowest goes. If it was another's, the narrowest's item has
    /// taken that one's place, and so each of the others is widened to admit it.
    fn release(&mut self, may_be_it: impl Fn(&Clue) -> bool) -> Vec<Clue> {
        let mut suspects = Vec::new();
        for (clue, count) in self.0.iter_mut().filter(|(clue, _)| may_be_it(clue)) {
            suspects.push(clue.clone());
            *count -= 1;
        }
        self.0.retain(|(_, count)| *count > 0);
        suspects.sort_by_key(Clue::breadth);
        for other in suspects.iter().skip(1) {
            self.add(other.or(&suspects[0]), 1);
        }
        suspects
    }

    /// Takes out one item, which may have been seen, and gives what is known of it.
    fn take(&mut self, seen: Option<Word>) -> Clue {
        let suspects = self.release(|clue| seen.is_none_or(|item| clue.admits(item)));
        let Some((narrowest, others)) = suspects.split_first() else {
            // What was believed has turned out wrong, as it can in a position that a bot imagines.
            if seen.is_some() {
                self.take(None);
            }
            return seen.map_or(Clue::NOTHING, Clue::exactly);
        };
        seen.map_or_else(|| others.iter().fold(narrowest.clone(), |all, other| all.or(other)), Clue::exactly)
    }
}

impl Notion {
    /// Of so many items, about which nothing is known.
    pub fn blank(size: usize) -> Self {
        let mut clump = Clump::default();
        clump.add(Clue::NOTHING, size as u32);
        Self(vec![clump])
    }

    pub fn clues(&self) -> impl Iterator<Item = &(Clue, u32)> {
        self.0.iter().flat_map(|clump| &clump.0)
    }

    pub fn is_blank(&self) -> bool {
        self.clues().all(|(clue, _)| clue.is_nothing())
    }

    pub fn admits(&self, item: Word) -> bool {
        self.0.iter().any(|clump| clump.admits(item))
    }

    /// Each item, or [`Word::HIDDEN`]. Within a clump the known ones come first.
    pub fn items(&self) -> Vec<Word> {
        let mut items = Vec::new();
        for clump in &self.0 {
            let start = items.len();
            for (clue, count) in &clump.0 {
                items.extend(std::iter::repeat_n(clue.item().unwrap_or(Word::HIDDEN), *count as usize));
            }
            items[start..].sort_by_key(|&item| item == Word::HIDDEN);
        }
        items
    }

    /// Adds an item at the bottom.
    pub fn add(&mut self, clue: Clue) {
        self.0.push(Clump(vec![(clue, 1)]));
    }

    /// Takes out an item, which may have been seen, and gives what is known of it.
    pub fn take(&mut self, depth: Depth, seen: Option<Word>) -> Clue {
        let clump = self.gather(depth, seen.as_slice());
        self.0[clump].take(seen)
    }

    pub fn show(&mut self, depth: Depth, item: Word) {
        let clump = self.gather(depth, &[item]);
        let clue = self.0[clump].take(Some(item));
        match depth {
            Depth::Top => self.0.insert(0, Clump(vec![(clue, 1)])),
            Depth::Anywhere => self.0[clump].add(clue, 1),
        }
    }

    pub fn rule_out(&mut self, items: &[Word]) {
        for clump in &mut self.0 {
            for (clue, count) in std::mem::take(&mut clump.0) {
                clump.add(clue.without(items), count);
            }
        }
    }

    /// Notes that at least one item is one of these.
    pub fn rule_in(&mut self, items: &[Word]) {
        let possible: Vec<Word> = items.iter().copied().filter(|&item| self.admits(item)).collect();
        if possible.is_empty() || self.clues().any(|(clue, _)| clue.is_within(&possible)) {
            return;
        }
        let clump = self.gather(Depth::Anywhere, &possible);
        self.0[clump].release(|clue| possible.iter().any(|&item| clue.admits(item)));
        self.0[clump].add(Clue::OneOf(possible), 1);
    }

    pub fn forget_order(&mut self) {
        self.gather(Depth::Anywhere, &[]);
    }

    /// Makes one clump of all those in which an item may be, and gives its index. The item is one of these, if there are
    /// any.
    fn gather(&mut self, depth: Depth, items: &[Word]) -> usize {
        let may_have_it = |clump: &Clump| items.is_empty() || items.iter().any(|&item| clump.admits(item));
        let first = self.0.iter().position(may_have_it).filter(|_| depth == Depth::Anywhere).unwrap_or(0);
        let last = self.0.iter().rposition(may_have_it).filter(|_| depth == Depth::Anywhere).unwrap_or(0);
        let mut whole = Clump::default();
        for (clue, count) in self.0.drain(first..self.0.len().min(last + 1)).flat_map(|clump| clump.0) {
            whole.add(clue, count);
        }
        self.0.insert(first, whole);
        first
    }

    /// Drops empty clumps, and joins neighbours whose items are all alike.
    pub fn tidy(&mut self) {
        self.0.retain(|clump| !clump.0.is_empty());
        self.0.dedup_by(|later, earlier| match (&mut earlier.0[..], &later.0[..]) {
            ([(clue, count)], [(other, more)]) if clue == other => {
                *count += more;
                true
            }
            _ => false,
        });
    }

    /// For a pile whose size is secret: keeps only the clues that say something.
    pub fn forget_size(&mut self) {
        for clump in &mut self.0 {
            clump.0.retain(|(clue, _)| !clue.is_nothing());
        }
    }

    pub fn words_mut(&mut self) -> impl Iterator<Item = &mut Word> {
        self.0.iter_mut().flat_map(|clump| &mut clump.0).flat_map(|(clue, _)| clue.words_mut())
    }
}
