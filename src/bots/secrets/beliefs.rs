//! Beliefs: the positions that a seat could be in, and how likely each is.
//!
//! A deal fills in what the view hides, from what is still unseen. Hidden pieces then change kinds in pairs, by the
//! Metropolis rule, until each arrangement is as likely as the game's `likely` hooks say.

use super::hidden_piles::HiddenPiles;
use super::stock::Stock;
use crate::base::Result;
use crate::board::Cell;
use crate::bots::shopping::HiddenBaskets;
use crate::engine::Simulator;
use crate::state::{Generator, KindId, KindSet, Perspective, PieceId, Seat, Slot, State, Viewer, placing};

/// With fewer, a kind of which there is only one would seldom find its likeliest places.
const SWAPS_PER_PIECE: usize = 8;

pub struct Hidden {
    pub id: PieceId,
    kinds: KindSet,
    /// The lots that it may be of.
    lots: Vec<usize>,
    /// For each kind; empty in a game that weights nothing.
    weights: Vec<f32>,
}

impl Hidden {
    /// Never quite 0 for a possible kind, so that a deal with two unlikely pieces can be mended one at a time.
    #[inline]
    pub fn weight(&self, kind: KindId) -> f32 {
        let weight = self.weights.get(usize::from(kind)).map_or(1.0, |weight| weight.max(1e-9));
        if self.kinds >> kind & 1 != 0 { weight } else { 0.0 }
    }
}

/// One owner's hidden pieces.
struct Share {
    owner: Option<Seat>,
    /// Those with the fewest possible kinds come first, so that the others do not use those kinds up.
    pieces: Vec<Hidden>,
}

/// Built from a view, and so knows nothing that the viewer does not.
pub struct Beliefs {
    viewer: Viewer,
    stock: Stock,
    shares: Vec<Share>,
    piles: HiddenPiles,
    defaults: Vec<Slot>,
    baskets: HiddenBaskets,
    /// The cells where fog may hide a piece.
    dark: Vec<Cell>,
}

impl Share {
    fn new(seen: Perspective, stock: &Stock, owner: Option<Seat>) -> Self {
        let unseen = seen.unseen(owner);
        let hidden = |id| {
            let kinds = seen.could_be(id, &unseen);
            let lots = stock.matching(|lot| lot.owner == owner && lot.kind.is_some_and(|kind| kinds >> kind & 1 != 0));
            Hidden { id, kinds, lots, weights: Vec::new() }
        };
        let mut pieces: Vec<_> = seen.hidden_pieces(owner).map(hidden).collect();
        pieces.sort_by_key(|piece| piece.kinds.count_ones());
        Self { owner, pieces }
    }

    /// A kind for each piece, taken out of the stock.
    fn deal_kinds(&self, stock: &mut Stock, dice: &mut Generator) -> Vec<KindId> {
        let mut dealt = Vec::with_capacity(self.pieces.len());
        for Hidden { kinds, lots, .. } in &self.pieces {
            let lot = stock.take(lots, dice);
            // The unseen pieces can run out, after sandbox commands or rules that make new pieces.
            let any = || (0..=127).filter(|kind| kinds >> kind & 1 != 0).nth(dice.index(kinds.count_ones() as usize));
            dealt.push(lot.and_then(|lot| stock.0[lot].kind).or_else(any).unwrap_or(0));
        }
        if self.pieces.first().is_some_and(|piece| !piece.weights.is_empty()) {
            self.swap_towards_likely(&mut dealt, dice);
        }
        dealt
    }

    fn swap_towards_likely(&self, dealt: &mut [KindId], dice: &mut Generator) {
        let weight = |piece: usize, kind: KindId| self.pieces[piece].weight(kind);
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
        let stock = Stock::unseen(seen);
        Self {
            viewer: seen.viewer,
            shares: owners.map(|owner| Share::new(seen, &stock, owner)).collect(),
            piles: HiddenPiles::new(seen, &stock),
            stock,
            defaults: slots.filter(|&slot| !seen.sees_var(slot)).collect(),
            baskets: HiddenBaskets::default(),
            dark: in_fog.filter(|&cell| !seen.sees_cell(cell)).collect(),
        }
    }

    pub fn hidden_pieces(&self, seat: Seat) -> &[Hidden] {
        &self.shares[seat.index()].pieces
    }

    /// How many of a seat's pieces of a kind the viewer has not seen.
    pub fn unseen(&self, seat: Seat, kind: KindId) -> u32 {
        self.stock.0.iter().filter(|lot| lot.owner == Some(seat) && lot.kind == Some(kind)).map(|lot| lot.left).sum()
    }

    /// Fills in the simulator's position, which must be the view. Rolling back takes the deal away.
    pub fn deal(&self, simulator: &Simulator, dice: &mut Generator) -> Result<()> {
        simulator.charge(self.shares.iter().map(|share| 10 * share.pieces.len()).sum::<usize>() + self.defaults.len());
        simulator.charge(2 * self.piles.unknown_items());
        simulator.imagine(|state| {
            state.dice.reseed(dice.number());
            self.deal_stock(state, dice);
            self.defaults.iter().for_each(|&slot| state.reset_var(slot));
            self.baskets.imagine(state, simulator.rules(), simulator.baskets, dice);
        })?;
        simulator.imagine_held(dice)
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

    fn deal_stock(&self, state: &mut State, dice: &mut Generator) {
        let mut stock = self.stock.clone();
        for share in &self.shares {
            for (piece, kind) in share.pieces.iter().zip(share.deal_kinds(&mut stock, dice)) {
                state.pieces.set_kind(piece.id, kind);
            }
        }
        self.piles.deal(state, &mut stock, dice);
        for share in self.shares.iter().filter(|_| !self.dark.is_empty()) {
            if self.viewer.is_some_and(|seat| state.teams().are_rivals(seat, share.owner)) {
                self.put_in_the_dark(state, &mut stock, share.owner, dice);
            }
        }
    }

    fn put_in_the_dark(&self, state: &mut State, stock: &mut Stock, owner: Option<Seat>, dice: &mut Generator) {
        let lots = stock.matching(|lot| lot.owner == owner && lot.kind.is_some());
        while let Some(kind) = stock.take(&lots, dice).and_then(|lot| stock.0[lot].kind) {
            let has_room = |&cell: &Cell| state.seen_by(None).has_room(cell, state.schema.kind(kind).size, None);
            if let Some(cell) = (0..8).map(|_| self.dark[dice.index(self.dark.len())]).find(has_room) {
                _ = placing::put(state, cell, owner, kind);
            }
        }
    }
}
