//! Deals out what a view hides, making one of the positions that the viewer could be in.

use crate::base::Result;
use crate::board::Cell;
use crate::engine::Simulator;
use crate::state::{Generator, KindId, KindSet, PieceId, PileId, Seat, Slot, State, View, Viewer, Word};

/// Something of which an owner has unseen ones left.
#[derive(Clone, Copy)]
struct Lot {
    word: Word,
    kind: Option<KindId>,
    left: u32,
}

/// What is unseen of one owner's, and the places where it may be.
struct Share {
    owner: Option<Seat>,
    lots: Vec<Lot>,
    /// Those with the fewest possible kinds come first, so that the others do not use those kinds up.
    pieces: Vec<(PieceId, KindSet)>,
    /// Each with its size, if that is known.
    piles: Vec<(PileId, Option<usize>)>,
}

/// Built from a view, and so knows nothing that the viewer does not.
pub struct Dealer {
    viewer: Viewer,
    shares: Vec<Share>,
    defaults: Vec<Slot>,
    /// The cells where fog may hide a piece.
    dark: Vec<Cell>,
}

/// Takes one of the lots that fit, each as likely as there are left of it.
fn take_lot(lots: &mut [Lot], dice: &mut Generator, fits: impl Fn(&Lot) -> bool) -> Option<Lot> {
    let total: u32 = lots.iter().filter(|lot| fits(lot)).map(|lot| lot.left).sum();
    let mut rank = dice.below(total.into()) as u32;
    let lot = lots
        .iter_mut()
        .filter(|lot| fits(lot))
        .find(|lot| rank.checked_sub(lot.left).map(|rest| rank = rest).is_none())?;
    lot.left -= 1;
    Some(*lot)
}

impl Dealer {
    pub fn new(view: &View) -> Self {
        let (state, viewer, schema) = (&view.state, view.viewer, &view.state.schema);
        let share = |owner| {
            let unseen = view.unseen(owner);
            let is_hidden =
                |&id: &PieceId| state.pieces[id].owner == owner && state.seen_by(viewer).known_kind(id).is_none();
            let mut pieces: Vec<_> = state
                .seen_by(viewer)
                .pieces(None)
                .filter(is_hidden)
                .map(|id| (id, view.could_be(id, &unseen)))
                .collect();
            pieces.sort_by_key(|(_, kinds)| kinds.count_ones());
            let size = |pile: PileId| {
                (schema.piles[pile].counted || (owner == viewer && state.piles.items(pile).is_empty()))
                    .then(|| state.piles.items(pile).len())
            };
            let hidden_piles = (0..schema.piles.len())
                .filter(|&pile| schema.piles[pile].owner == owner && !state.seen_by(viewer).sees_pile(pile));
            let mut piles: Vec<_> = hidden_piles.map(|pile| (pile, size(pile))).collect();
            piles.sort_by_key(|(_, size)| size.is_none());
            let lots = unseen
                .0
                .iter()
                .filter(|(_, left)| *left > 0)
                .map(|&(word, left)| Lot { word, kind: schema.kind_of_word(word), left })
                .collect();
            Share { owner, lots, pieces, piles }
        };
        let shares = schema.all_seats().iter().map(Some).chain([None]).map(share).collect();
        let piece_slots = state
            .seen_by(viewer)
            .pieces(None)
            .flat_map(|id| (0..schema.piece_vars.len()).map(move |index| Slot::Piece(id, index)));
        let defaults = schema
            .var_slots()
            .map(|(slot, _)| slot)
            .chain(piece_slots)
            .filter(|&slot| !state.seen_by(viewer).sees_var(slot))
            .collect();
        let dark = if state.seen_by(viewer).is_foggy() {
            state.pieces.free().iter().filter(|&cell| !state.seen_by(viewer).sees_cell(cell)).collect()
        } else {
            Vec::new()
        };
        Self { viewer, shares, defaults, dark }
    }

    /// Fills in the simulator's position, which must be this dealer's view. Rolling back takes the deal away.
    pub fn deal(&self, simulator: &Simulator, dice: &mut Generator) -> Result<()> {
        simulator.imagine(|state| {
            state.dice.reseed(dice.number());
            self.shares.iter().for_each(|share| self.deal_share(state, share, dice));
            self.defaults.iter().for_each(|&slot| state.reset_var(slot));
        })
    }

    fn deal_share(&self, state: &mut State, share: &Share, dice: &mut Generator) {
        if share.pieces.is_empty() && share.piles.is_empty() && self.dark.is_empty() {
            return;
        }
        let (schema, mut lots) = (state.schema.clone(), share.lots.clone());
        for &(id, kinds) in &share.pieces {
            let dealt = take_lot(&mut lots, dice, |lot| lot.kind.is_some_and(|kind| kinds >> kind & 1 != 0))
                .and_then(|lot| lot.kind);
            // The stock can run out, after sandbox commands or rules that make new pieces.
            let kind = dealt.or_else(|| {
                (0..=127).filter(|kind| kinds >> kind & 1 != 0).nth(dice.index(kinds.count_ones() as usize))
            });
            state.pieces.set_kind(id, kind.unwrap_or(0));
        }
        for &(pile, size) in &share.piles {
            let holds = &schema.piles[pile].holds;
            let any = |dice: &mut Generator| holds.get(dice.index(holds.len())).copied().unwrap_or(Word::HIDDEN);
            let mut next =
                |dice: &mut Generator| take_lot(&mut lots, dice, |lot| holds.contains(&lot.word)).map(|lot| lot.word);
            let mut items: Vec<Word> = match size {
                Some(size) => (0..size).map(|_| next(dice).unwrap_or_else(|| any(dice))).collect(),
                None => std::iter::from_fn(|| next(dice)).collect(),
            };
            if items.is_empty() && share.owner == self.viewer && !state.piles.items(pile).is_empty() {
                items.push(any(dice));
            }
            state.piles.set_items(pile, items);
        }
        if self.viewer.is_some_and(|seat| schema.are_rivals(seat, share.owner)) && !self.dark.is_empty() {
            while let Some(kind) = take_lot(&mut lots, dice, |lot| lot.kind.is_some()).and_then(|lot| lot.kind) {
                if let Some(cell) =
                    (0..8).map(|_| self.dark[dice.index(self.dark.len())]).find(|&cell| state.pieces.at(cell).is_none())
                {
                    state.put(cell, share.owner, kind);
                }
            }
        }
    }
}
