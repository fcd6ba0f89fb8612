//! What is still unseen, and what a hidden piece could be.

use crate::base::text;
use crate::state::{Clue, KindId, KindSet, Perspective, PieceId, PileId, Seat, Word};

/// Of a longer list of what an item may be, people are told what is missing.
const MOST_NAMED: usize = 9;
/// Enough for the chances to settle within a per cent or so.
const BALANCING_ROUNDS: usize = 12;

/// How many there are of each kind of piece and each item.
#[derive(Clone, Default)]
pub struct Inventory(pub Vec<(Word, u32)>);

impl Inventory {
    pub fn add(&mut self, word: Word, number: u32) {
        match self.0.iter_mut().find(|(known, _)| *known == word) {
            Some((_, count)) => *count += number,
            None => self.0.push((word, number)),
        }
    }

    pub fn take(&mut self, word: Word) {
        if let Some((_, count)) = self.0.iter_mut().find(|(known, _)| *known == word) {
            *count = count.saturating_sub(1);
        }
    }

    pub fn count(&self, word: Word) -> u32 {
        self.0.iter().find(|(known, _)| *known == word).map_or(0, |(_, count)| *count)
    }
}

impl Perspective<'_> {
    /// What the declarations say that an owner has, less all that the viewer knows of it. With no owner it is the common
    /// stock, such as a deck.
    pub fn unseen(self, owner: Option<Seat>) -> Inventory {
        let state = self.state;
        let schema = self.schema();
        let mut unseen = Inventory::default();
        if let Some(seat) = owner {
            for kind in &schema.kinds {
                unseen.add(kind.word, kind.counts[seat.index()]);
            }
        }
        let piles = || schema.piles.iter().enumerate().filter(|(_, pile)| pile.owner == owner);
        for &item in piles().filter(|(_, pile)| !pile.is_army).flat_map(|(_, pile)| &pile.start) {
            unseen.add(item, 1);
        }
        let transfers = || state.pieces.transfers().iter().filter(|transfer| transfer.known.admits(self.viewer));
        for gained in transfers().filter(|transfer| transfer.to == owner) {
            unseen.add(schema.kind(gained.kind).word, 1);
        }
        for lost in transfers().filter(|transfer| transfer.from == owner) {
            unseen.take(schema.kind(lost.kind).word);
        }
        let owned = self.pieces(owner).filter(|&id| state.pieces[id].owner == owner);
        for kind in owned.filter_map(|id| self.known_kind(id)) {
            unseen.take(schema.kind(kind).word);
        }
        for (pile, _) in piles() {
            self.items(pile).iter().flat_map(|items| items.iter()).for_each(|&item| unseen.take(item));
        }
        if owner.is_none() && !unseen.0.is_empty() {
            schema.all_seats().iter().for_each(|seat| self.take_drawn(seat, &mut unseen));
        }
        unseen
    }

    /// Takes from the common stock what a seat is known to have, and has no stock of itself.
    fn take_drawn(self, seat: Seat, common: &mut Inventory) {
        let schema = self.schema();
        let piles = || (0..schema.piles.len()).filter(|&pile| schema.piles[pile].owner == Some(seat));
        let is_in_army =
            |word| schema.kind_of_word(word).is_some_and(|kind| schema.kind(kind).counts[seat.index()] > 0);
        let is_own_stock = |word| is_in_army(word) || piles().any(|pile| schema.piles[pile].start.contains(&word));
        let on_board = self.pieces(Some(seat)).filter_map(|id| self.known_kind(id)).map(|kind| schema.kind(kind).word);
        let in_piles = piles().flat_map(|pile| self.items(pile).unwrap_or_default().into_owned());
        for word in on_board.chain(in_piles).filter(|&word| !is_own_stock(word)) {
            common.take(word);
        }
    }

    /// Whether a pile may have an item, for all that the viewer knows.
    pub fn could_hold(self, pile: PileId, item: Word) -> bool {
        let known = self.items(pile).unwrap_or_default();
        let Some(seat) = self.viewer.filter(|_| !self.sees_pile(pile) && !known.contains(&item)) else {
            return known.contains(&item);
        };
        let has_room = !self.schema().piles[pile].counted
            || self.notion(pile).map_or(!known.is_empty(), |notion| notion.admits(item));
        has_room && !self.state.piles.can_place_every(item, seat)
    }

    /// The items that the viewer knows not to be in a pile, though they do not know where they are.
    pub fn ruled_out(self, pile: PileId) -> Vec<Word> {
        let Some((notion, seat)) = self.notion(pile).zip(self.viewer) else { return Vec::new() };
        let mut absent = Vec::new();
        for (clue, _) in notion.clues() {
            match clue {
                Clue::NoneOf(words) => absent.extend(words),
                Clue::OneOf(words) if words.len() > MOST_NAMED => absent.extend(&self.schema().piles[pile].holds),
                Clue::OneOf(_) => {}
            }
        }
        let mut absent: Vec<Word> = text::distinct(absent);
        absent.retain(|&item| !notion.admits(item) && !self.state.piles.can_place_every(item, seat));
        absent.sort_by_key(|&item| self.schema().piles[pile].rank_of(item));
        absent
    }

    /// Each short list that the viewer knows some unseen items of a pile to come from, with how many do.
    pub fn ruled_in(self, pile: PileId) -> Vec<(Vec<Word>, u32)> {
        let holds = &self.schema().piles[pile].holds;
        let short_list = |(clue, count): &(Clue, u32)| match clue {
            Clue::OneOf(words) if (2..=MOST_NAMED).contains(&words.len()) && clue.tells_apart(holds) => {
                Some((words.clone(), *count))
            }
            _ => None,
        };
        self.notion(pile).into_iter().flat_map(|notion| notion.clues().filter_map(short_list)).collect()
    }

    /// An owner's pieces that the viewer sees, but does not know.
    pub fn hidden_pieces(self, owner: Option<Seat>) -> impl Iterator<Item = PieceId> {
        self.pieces(owner).filter(move |&id| self.state.pieces[id].owner == owner && self.known_kind(id).is_none())
    }

    /// The kinds that a hidden piece could be: by what it has done and, unless that leaves none, by what is unseen.
    pub fn could_be(self, id: PieceId, unseen: &Inventory) -> KindSet {
        self.possible_kinds(unseen)(self.state.pieces[id].could_be)
    }

    /// Turns what a piece's deeds allow into what it could be.
    fn possible_kinds(self, unseen: &Inventory) -> impl Fn(KindSet) -> KindSet {
        let schema = self.schema();
        let left = schema.kinds_where(|kind| unseen.count(schema.kind(kind).word) > 0);
        let hidden = schema.kinds_where(|kind| schema.kind(kind).hidden);
        let all = schema.kinds_where(|_| true);
        move |allowed| {
            [left, hidden, all].into_iter().map(|kinds| kinds & allowed).find(|&kinds| kinds != 0).unwrap_or(all)
        }
    }

    /// How likely a hidden piece is to be each kind that it could be, going by counts alone.
    ///
    /// The other hidden pieces matter: where all but two have moved, those two are what cannot move. So pieces that
    /// could be the same kinds make a group, and the groups' claims on each kind are balanced against its count.
    pub fn chances(self, id: PieceId) -> Vec<(KindId, f64)> {
        let schema = self.schema();
        let pieces = &self.state.pieces;
        let unseen = self.unseen(pieces[id].owner);
        let possible = self.possible_kinds(&unseen);
        let counts: Vec<f64> = schema.kinds.iter().map(|kind| unseen.count(kind.word).into()).collect();

        let mut groups = vec![(possible(pieces[id].could_be), 0.0)];
        for kinds in self.hidden_pieces(pieces[id].owner).map(|other| possible(pieces[other].could_be)) {
            match groups.iter_mut().find(|(known, _)| *known == kinds) {
                Some((_, size)) => *size += 1.0,
                None => groups.push((kinds, 1.0)),
            }
        }
        let elsewhere = counts.iter().sum::<f64>() - groups.iter().map(|(_, size)| size).sum::<f64>();
        groups.push((possible(!0), elsewhere.max(0.0)));

        let members = |kinds: KindSet| (0..counts.len()).filter(move |kind| kinds >> kind & 1 != 0);
        let mut weights: Vec<f64> = counts.iter().map(|&count| count.max(f64::EPSILON)).collect();
        for _ in 0..BALANCING_ROUNDS {
            let mut claims = vec![0.0; counts.len()];
            for &(kinds, size) in &groups {
                let total: f64 = members(kinds).map(|kind| weights[kind]).sum();
                for kind in members(kinds) {
                    claims[kind] += size * weights[kind] / total;
                }
            }
            for kind in (0..counts.len()).filter(|&kind| claims[kind] > 0.0 && counts[kind] > 0.0) {
                weights[kind] *= counts[kind] / claims[kind];
            }
        }
        let total: f64 = members(groups[0].0).map(|kind| weights[kind]).sum();
        members(groups[0].0).map(|kind| (kind as KindId, weights[kind] / total)).collect()
    }
}
