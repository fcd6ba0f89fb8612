//! Beliefs: the positions that a seat could be in, and how likely each is.
//!
//! A deal fills in what the view hides, from what is still unseen. Hidden pieces then change kinds in pairs, by the
//! Metropolis rule, until each arrangement is as likely as the game's `likely` hooks say.

use super::shopping::HiddenBaskets;
use crate::base::Result;
use crate::board::Cell;
use crate::engine::Simulator;
use crate::state::{Generator, KindId, KindSet, Perspective, PieceId, PileId, Seat, Slot, State, Viewer, Word};

/// With fewer, a kind of which there is only one would seldom find its likeliest places.
const SWAPS_PER_PIECE: usize = 8;

/// Something of which an owner has unseen ones left.
#[derive(Clone, Copy)]
struct Lot {
    word: Word,
    kind: Option<KindId>,
    left: u32,
}

struct Hidden {
    id: PieceId,
    kinds: KindSet,
    /// For each kind; empty in a game that weights nothing.
    weights: Vec<f32>,
}

/// What is unseen of one owner's, and the places where it may be.
struct Share {
    owner: Option<Seat>,
    lots: Vec<Lot>,
    /// Those with the fewest possible kinds come first, so that the others do not use those kinds up.
    pieces: Vec<Hidden>,
    /// Each with its size, if that is known.
    piles: Vec<(PileId, Option<usize>)>,
}

/// Built from a view, and so knows nothing that the viewer does not.
pub struct Beliefs {
    viewer: Viewer,
    shares: Vec<Share>,
    defaults: Vec<Slot>,
    baskets: HiddenBaskets,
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

impl Share {
    fn new(seen: Perspective, owner: Option<Seat>) -> Self {
        let state = seen.state;
        let schema = seen.schema();
        let unseen = seen.unseen(owner);
        let hidden = |id| Hidden { id, kinds: seen.could_be(id, &unseen), weights: Vec::new() };
        let mut pieces: Vec<_> = seen.hidden_pieces(owner).map(hidden).collect();
        pieces.sort_by_key(|piece| piece.kinds.count_ones());

        let size = |pile: PileId| {
            let items = state.piles.items(pile);
            (schema.piles[pile].counted || (owner == seen.viewer && items.is_empty())).then_some(items.len())
        };
        let is_hidden = |&pile: &PileId| schema.piles[pile].owner == owner && !seen.sees_pile(pile);
        let mut piles: Vec<_> = (0..schema.piles.len()).filter(is_hidden).map(|pile| (pile, size(pile))).collect();
        piles.sort_by_key(|(_, size)| size.is_none());

        let lot = |&(word, left): &(Word, u32)| Lot { word, kind: schema.kind_of_word(word), left };
        let lots = unseen.0.iter().filter(|(_, left)| *left > 0).map(lot).collect();
        Self { owner, lots, pieces, piles }
    }

    /// A kind for each piece, taken out of `lots`.
    fn deal_kinds(&self, lots: &mut [Lot], dice: &mut Generator) -> Vec<KindId> {
        let mut dealt = Vec::with_capacity(self.pieces.len());
        for Hidden { kinds, .. } in &self.pieces {
            let lot = take_lot(lots, dice, |lot| lot.kind.is_some_and(|kind| kinds >> kind & 1 != 0));
            // The unseen pieces can run out, after sandbox commands or rules that make new pieces.
            let any = || (0..=127).filter(|kind| kinds >> kind & 1 != 0).nth(dice.index(kinds.count_ones() as usize));
            dealt.push(lot.and_then(|lot| lot.kind).or_else(any).unwrap_or(0));
        }
        if self.pieces.first().is_some_and(|piece| !piece.weights.is_empty()) {
            self.swap_towards_likely(&mut dealt, dice);
        }
        dealt
    }

    fn swap_towards_likely(&self, dealt: &mut [KindId], dice: &mut Generator) {
        let weight = |piece: usize, kind: KindId| {
            let Hidden { kinds, weights, .. } = &self.pieces[piece];
            // Never quite 0 for a possible kind, so that a deal with two unlikely pieces can be mended one at a time.
            if kinds >> kind & 1 != 0 { weights[usize::from(kind)].max(1e-9) } else { 0.0 }
        };
        for _ in 0..SWAPS_PER_PIECE * dealt.len() {
            let one = dice.index(dealt.len());
            let other = dice.index(dealt.len());
            let now = weight(one, dealt[one]) * weight(other, dealt[other]);
            let swapped = weight(one, dealt[other]) * weight(other, dealt[one]);
            if dice.fraction() * now < swapped {
                dealt.swap(one, other);
            }
        }
    }
}

impl Beliefs {
    /// The simulator's position must be its viewer's view.
    pub fn new(simulator: &Simulator) -> Result<Self> {
        let mut beliefs = Self::by_counting(simulator.state().seen_by(simulator.viewer));
        beliefs.baskets = HiddenBaskets::new(simulator);
        if !simulator.rules().hooks.likely.is_empty() {
            for piece in beliefs.shares.iter_mut().flat_map(|share| &mut share.pieces) {
                piece.weights = simulator.likelihoods(piece.id)?;
            }
        }
        Ok(beliefs)
    }

    fn by_counting(seen: Perspective) -> Self {
        let schema = seen.schema();
        let owners = schema.all_seats().iter().map(Some).chain([None]);
        let values = |id| (0..schema.piece_vars.len()).map(move |index| Slot::Piece(id, index));
        let slots = schema.var_slots().map(|(slot, _)| slot).chain(seen.pieces(None).flat_map(values));
        let in_fog = seen.state.pieces.free().iter().take_while(|_| seen.is_foggy());
        Self {
            viewer: seen.viewer,
            shares: owners.map(|owner| Share::new(seen, owner)).collect(),
            defaults: slots.filter(|&slot| !seen.sees_var(slot)).collect(),
            baskets: HiddenBaskets::default(),
            dark: in_fog.filter(|&cell| !seen.sees_cell(cell)).collect(),
        }
    }

    /// Fills in the simulator's position, which must be the view. Rolling back takes the deal away.
    pub fn deal(&self, simulator: &Simulator, dice: &mut Generator) -> Result<()> {
        simulator.charge(self.shares.iter().map(|share| 10 * share.pieces.len()).sum::<usize>() + self.defaults.len());
        simulator.imagine(|state| {
            state.dice.reseed(dice.number());
            self.shares.iter().for_each(|share| self.deal_share(state, share, dice));
            self.defaults.iter().for_each(|&slot| state.reset_var(slot));
            self.baskets.imagine(state, simulator.rules(), simulator.baskets, dice);
        })
    }

    /// Runs `work` in one deal, and undoes it all.
    pub fn in_deal<T>(
        &self,
        simulator: &Simulator,
        dice: &mut Generator,
        work: impl FnOnce(&mut Generator) -> Result<T>,
    ) -> Result<T> {
        simulator.trying(|| self.deal(simulator, dice).and_then(|()| work(dice)))
    }

    fn deal_share(&self, state: &mut State, share: &Share, dice: &mut Generator) {
        if share.pieces.is_empty() && share.piles.is_empty() && self.dark.is_empty() {
            return;
        }
        let schema = state.schema.clone();
        let mut lots = share.lots.clone();
        for (piece, kind) in share.pieces.iter().zip(share.deal_kinds(&mut lots, dice)) {
            state.pieces.set_kind(piece.id, kind);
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
        if self.viewer.is_some_and(|seat| state.teams().are_rivals(seat, share.owner)) && !self.dark.is_empty() {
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
