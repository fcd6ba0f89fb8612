//! Dealing the piles that a seat does not see, so that each agrees with all that the seat remembers of it.
//!
//! The piles are dealt together, since a card that one cannot hold must be in another.

use std::collections::VecDeque;

use super::stock::{Lot, Stock};
use crate::state::{Clue, Generator, Notion, Perspective, PileId, State, Word};

/// How often each item is offered a change of place, so that every deal that fits is about as likely.
const SWAPS_PER_ITEM: usize = 3;

/// What is known of some unseen items.
struct Want {
    /// The lots that they may come from, in order.
    lots: Vec<usize>,
    /// What they may be if those have run out, as they can after sandbox commands or rules that make new items.
    spares: Vec<Word>,
}

#[derive(Clone, Copy)]
enum Item {
    Known(Word),
    /// The index of its vacancy.
    Unknown(usize),
}

struct HiddenPile {
    pile: PileId,
    /// From the top. The order within each is unknown.
    clumps: Vec<Vec<Item>>,
    /// If its size is secret, it has all that is left of this want's lots.
    rest: Option<usize>,
    /// Whether the viewer can tell that it is not empty.
    has_some: bool,
}

#[derive(Default)]
pub struct HiddenPiles {
    piles: Vec<HiddenPile>,
    wants: Vec<Want>,
    /// The want of each unknown item.
    vacancies: Vec<usize>,
    has_clues: bool,
}

impl HiddenPiles {
    /// `seen` must be of a view.
    pub fn new(seen: Perspective, stock: &Stock) -> Self {
        let mut hidden = Self::default();
        for pile in (0..seen.schema().piles.len()).filter(|&pile| !seen.sees_pile(pile)) {
            hidden.add_pile(seen, stock, pile);
        }
        hidden
    }

    pub fn unknown_items(&self) -> usize {
        self.vacancies.len()
    }

    fn add_pile(&mut self, seen: Perspective, stock: &Stock, pile: PileId) {
        let spec = &seen.schema().piles[pile];
        let size = seen.state.piles.items(pile).len();
        let blank = Notion::blank(if spec.counted { size } else { 0 });
        let mut clumps = Vec::new();
        for clump in &seen.notion(pile).unwrap_or(&blank).0 {
            let mut items = Vec::new();
            for (clue, count) in &clump.0 {
                if let Some(item) = clue.item() {
                    items.extend(vec![Item::Known(item); *count as usize]);
                    continue;
                }
                let want = self.add_want(seen, stock, pile, clue);
                for _ in 0..*count {
                    items.push(Item::Unknown(self.vacancies.len()));
                    self.vacancies.push(want);
                }
            }
            clumps.push(items);
        }
        let is_own = spec.owner == seen.viewer;
        let is_size_known = spec.counted || (is_own && size == 0);
        let rest = (!is_size_known).then(|| self.add_want(seen, stock, pile, &Clue::NOTHING));
        self.piles.push(HiddenPile { pile, clumps, rest, has_some: is_own && size > 0 });
    }

    fn add_want(&mut self, seen: Perspective, stock: &Stock, pile: PileId, clue: &Clue) -> usize {
        let spec = &seen.schema().piles[pile];
        let may_hold = |lot: &Lot| {
            let is_at_hand = lot.owner == spec.owner || lot.owner.is_none();
            // A hand that does not say what it holds is dealt from the common stock.
            if spec.holds.is_empty() {
                spec.counted && lot.owner.is_none()
            } else {
                is_at_hand && spec.holds.contains(&lot.word)
            }
        };
        let lots = stock.matching(|lot| may_hold(lot) && clue.admits(lot.word));
        let named = if let Clue::OneOf(words) = clue { words } else { &spec.holds };
        self.wants.push(Want { lots, spares: named.iter().copied().filter(|&word| clue.admits(word)).collect() });
        self.has_clues |= !clue.is_nothing();
        self.wants.len() - 1
    }

    fn lots_for(&self, vacancy: usize) -> &[usize] {
        &self.wants[self.vacancies[vacancy]].lots
    }

    fn spare(&self, want: usize, dice: &mut Generator) -> Word {
        let spares = &self.wants[want].spares;
        spares.get(dice.index(spares.len())).copied().unwrap_or(Word::HIDDEN)
    }

    pub fn deal(&self, state: &mut State, stock: &mut Stock, dice: &mut Generator) {
        let mut filled = vec![None; self.vacancies.len()];
        for vacancy in 0..filled.len() {
            filled[vacancy] = stock.take(self.lots_for(vacancy), dice);
            if filled[vacancy].is_none() && self.has_clues {
                self.make_room_for(vacancy, &mut filled, stock, dice);
            }
        }
        if self.has_clues {
            self.even_out(&mut filled, stock, dice);
        }
        for pile in &self.piles {
            let items = self.items_of(pile, &filled, stock, dice);
            state.piles.deal_items(pile.pile, items);
        }
    }

    /// Fills a vacancy from another, and that from a third, along the shortest chain that ends in the stock.
    fn make_room_for(&self, empty: usize, filled: &mut [Option<usize>], stock: &mut Stock, dice: &mut Generator) {
        let mut gives_to = vec![None; filled.len()];
        let mut waiting = VecDeque::from([empty]);
        while let Some(taker) = waiting.pop_front() {
            if let Some(lot) = stock.take(self.lots_for(taker), dice) {
                let mut in_hand = Some(lot);
                for vacancy in std::iter::successors(Some(taker), |&giver| gives_to[giver]) {
                    in_hand = std::mem::replace(&mut filled[vacancy], in_hand);
                }
                return;
            }
            for giver in 0..filled.len() {
                if gives_to[giver].is_none() && self.fits(taker, filled[giver]) {
                    gives_to[giver] = Some(taker);
                    waiting.push_back(giver);
                }
            }
        }
    }

    fn fits(&self, vacancy: usize, lot: Option<usize>) -> bool {
        lot.is_some_and(|lot| self.lots_for(vacancy).binary_search(&lot).is_ok())
    }

    /// Dealing in order favours some deals. Random exchanges, with each other and with the stock, undo that.
    fn even_out(&self, filled: &mut [Option<usize>], stock: &mut Stock, dice: &mut Generator) {
        let has_stock_left = stock.0.iter().any(|lot| lot.left > 0);
        for _ in 0..SWAPS_PER_ITEM * filled.len() {
            let one = dice.index(filled.len());
            let other = dice.index(filled.len());
            if self.fits(one, filled[other]) && self.fits(other, filled[one]) {
                filled.swap(one, other);
            }
            if let Some(lot) = filled[one].filter(|_| has_stock_left) {
                stock.0[lot].left += 1;
                filled[one] = stock.take(self.lots_for(one), dice);
            }
        }
    }

    fn items_of(
        &self,
        pile: &HiddenPile,
        filled: &[Option<usize>],
        stock: &mut Stock,
        dice: &mut Generator,
    ) -> Vec<Word> {
        let mut items = Vec::new();
        for clump in &pile.clumps {
            let start = items.len();
            items.extend(clump.iter().map(|&item| match item {
                Item::Known(word) => word,
                Item::Unknown(vacancy) => match filled[vacancy] {
                    Some(lot) => stock.0[lot].word,
                    None => self.spare(self.vacancies[vacancy], dice),
                },
            }));
            dice.shuffle(&mut items[start..]);
        }
        let Some(rest) = pile.rest else { return items };
        while let Some(lot) = stock.take(&self.wants[rest].lots, dice) {
            items.push(stock.0[lot].word);
        }
        if items.is_empty() && pile.has_some {
            items.push(self.spare(rest, dice));
        }
        dice.shuffle(&mut items);
        items
    }
}
