//! The results of games in which the special moves were dealt.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::variety::{Signature, Variety};

/// A special move that is for sale.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Ware {
    pub name: String,
    pub price: i64,
    /// A seat is dealt from none to this many copies.
    pub most_dealt: u8,
}

/// What each seat was dealt, and who won.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Deal {
    /// The first seat's copies of each special move, then the next seat's, and so on.
    pub copies: Vec<u8>,
    pub has_won: Vec<bool>,
}

impl Deal {
    /// Each seat's copies of one special move.
    pub fn copies_of(&self, special: usize) -> impl Iterator<Item = u8> {
        self.copies.iter().skip(special).step_by(self.copies.len() / self.has_won.len()).copied()
    }
}

#[derive(Serialize, Deserialize)]
pub struct DealtGame {
    pub deal: Deal,
    /// For each special move, how many of the dealt copies were played.
    pub played: Vec<u64>,
    pub was_cut_off: bool,
    pub signature: Signature,
    /// By the meter, if that was running.
    pub work: u64,
}

/// How much one special move was played.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Usage {
    pub copies_played: u64,
    pub games_played_in: u64,
}

/// They add up in any order. Games that went alike are kept once, with their number.
#[derive(Serialize, Deserialize)]
pub struct Deals {
    pub games: u64,
    pub draws: u64,
    pub unfinished: u64,
    pub usage: Vec<Usage>,
    pub variety: Variety,
    #[serde(with = "indexmap::map::serde_seq")]
    results: IndexMap<Deal, u64>,
}

impl Deals {
    pub fn new(wares: &[Ware]) -> Self {
        let usage = vec![Usage::default(); wares.len()];
        Self { games: 0, draws: 0, unfinished: 0, usage, variety: Variety::default(), results: IndexMap::new() }
    }

    pub fn count(&mut self, game: DealtGame) {
        self.games += 1;
        self.unfinished += u64::from(game.was_cut_off);
        self.draws += u64::from(!game.was_cut_off && !game.deal.has_won.contains(&true));
        for (usage, played) in self.usage.iter_mut().zip(game.played) {
            usage.copies_played += played;
            usage.games_played_in += u64::from(played > 0);
        }
        self.variety.count(game.signature);
        *self.results.entry(game.deal).or_default() += 1;
    }

    pub fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        for (usage, part) in self.usage.iter_mut().zip(&other.usage) {
            usage.copies_played += part.copies_played;
            usage.games_played_in += part.games_played_in;
        }
        self.variety.add(&other.variety);
        for (deal, games) in &other.results {
            *self.results.entry(deal.clone()).or_default() += games;
        }
    }

    /// Each way that a game went, with how many did. The order does not depend on that of the games.
    pub fn results(&self) -> Vec<(&Deal, u64)> {
        let mut results: Vec<_> = self.results.iter().map(|(deal, games)| (deal, *games)).collect();
        results.sort_unstable();
        results
    }

    /// Puts the results in their order, so that the same games give the same file.
    pub fn tidy(&mut self) {
        self.results.sort_unstable_keys();
    }

    /// Whether counts that were read from a file could have come from such a game.
    pub fn fits(&self, seats: usize, wares: &[Ware]) -> bool {
        let is_possible = |deal: &Deal| {
            let is_within = |(copies, ware): (&u8, &Ware)| *copies <= ware.most_dealt;
            (deal.has_won.len(), deal.copies.len()) == (seats, seats * wares.len())
                && !deal.copies.is_empty()
                && deal.copies.iter().zip(wares.iter().cycle()).all(is_within)
        };
        let is_plausible =
            |usage: &Usage| usage.games_played_in <= self.games && usage.copies_played / 2 <= self.games * seats as u64;
        self.games < 1 << 40
            && self.results.values().try_fold(0, |sum, games| games.checked_add(sum)) == Some(self.games)
            && self.draws.saturating_add(self.unfinished) <= self.games
            && self.usage.len() == wares.len()
            && self.usage.iter().all(is_plausible)
            && wares.iter().all(|ware| ware.most_dealt <= 2 && (0..1 << 40).contains(&ware.price))
            && self.results.keys().all(is_possible)
    }
}
